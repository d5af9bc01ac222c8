//! Turns the events of the mouse and of fingers into [`Gestures`].
//!
//! egui's own clicks and drags will not do. It follows one pointer, it loses a flick that ends within one frame, and it
//! has fingers play the mouse as well. A browser even runs a frame with that false mouse before it tells of the finger.

use eframe::egui::{self, Event, PointerButton, Pos2, TouchPhase, Vec2};

use super::{Gestures, PadButton, SECONDS_TO_DECIDE, SLOP, Stroke, Thumb};

/// The points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 350.0;
/// If a second finger comes this soon after the first, the first one's stroke is taken back. Either limit will do, as a
/// slow machine can spend the whole second on one frame.
const SECONDS_TO_TAKE_BACK: f64 = 1.0;
const FRAMES_TO_TAKE_BACK: u64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Mouse(PointerButton),
    Finger(u64),
}

/// What a contact does is decided by where and when it comes down.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stroke,
    Pan,
    /// With the index of its button.
    Thumb(usize),
}

/// A mouse button or a finger that came down on the canvas, and is still down.
struct Contact {
    source: Source,
    role: Role,
    start: Pos2,
    at: Pos2,
    has_moved: bool,
    /// When it came down.
    time: f64,
    frame: u64,
    /// The stroke so far, while it may yet turn out to be a pinch or a false mouse.
    held_back: Option<Vec<Stroke>>,
}

impl Contact {
    const fn is_finger(&self) -> bool {
        matches!(self.source, Source::Finger(_))
    }

    fn is_pinching(&self) -> bool {
        self.is_finger() && self.role == Role::Pan
    }
}

#[derive(Default)]
pub(crate) struct Pointers {
    contacts: Vec<Contact>,
    time: f64,
    frame: u64,
}

impl Pointers {
    pub(crate) fn read(&mut self, canvas: &egui::Response, pad: &[PadButton]) -> Gestures {
        let ctx = &canvas.ctx;
        let events = ctx.input(|input| input.events.clone());
        self.time = ctx.input(|input| input.time);
        self.frame = ctx.cumulative_frame_nr();
        let mut gestures = Gestures {
            strokes: Vec::new(),
            drag: Vec2::ZERO,
            pan: Vec2::ZERO,
            zoom: wheel_zoom(canvas),
            pivot: canvas.hover_pos().unwrap_or(canvas.rect.center()),
            right_click: None,
            hover: canvas.hover_pos(),
            thumbs: Vec::new(),
            shows_pad: ctx.input(|input| input.has_touch_screen()),
        };

        // 1. Follow the events. While there are fingers, those of the mouse are only their echo.
        let has_fingers = ctx.input(super::has_fingers);
        let is_ours = |point| canvas.rect.contains(point) && !super::is_blocked(ctx);
        for event in events {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    let finger = Source::Finger(id.0);
                    match phase {
                        TouchPhase::Start if is_ours(pos) => self.touch(finger, pos, pad, &mut gestures),
                        TouchPhase::Start => {}
                        TouchPhase::Move => self.slide(finger, pos, &mut gestures),
                        TouchPhase::End => self.lift(finger, pos, &mut gestures),
                        TouchPhase::Cancel => self.contacts.retain(|contact| contact.source != finger),
                    }
                }
                _ if has_fingers => {}
                Event::PointerButton { pos, button, pressed: true, .. } if is_ours(pos) => {
                    let role = if button == PointerButton::Primary { Role::Stroke } else { Role::Pan };
                    self.press(Source::Mouse(button), role, pos);
                }
                Event::PointerButton { pos, button, pressed: false, .. } => {
                    self.lift(Source::Mouse(button), pos, &mut gestures);
                }
                Event::PointerMoved(pos) => {
                    let sources: Vec<_> = self.contacts.iter().map(|contact| contact.source).collect();
                    sources.into_iter().for_each(|source| self.slide(source, pos, &mut gestures));
                }
                _ => {}
            }
        }
        if has_fingers {
            self.contacts.retain(Contact::is_finger);
            gestures.hover = None;
        }

        // 2. Report what is still down. This comes last, so that a second finger counts however slow the frame was.
        for contact in &mut self.contacts {
            let is_decided = match contact.source {
                Source::Mouse(_) => self.frame > contact.frame,
                Source::Finger(_) => self.time - contact.time > SECONDS_TO_DECIDE,
            };
            match contact.role {
                Role::Stroke if is_decided => {
                    gestures.strokes.extend(contact.held_back.take().unwrap_or_default());
                    gestures.strokes.push(Stroke::Move(contact.at));
                    gestures.hover = Some(contact.at);
                }
                // Waiting decides it, and no event comes meanwhile.
                Role::Stroke => ctx.request_repaint(),
                Role::Thumb(button) => gestures.thumbs.push(Thumb { button, at: contact.at }),
                Role::Pan => {}
            }
        }
        gestures
    }

    fn press(&mut self, source: Source, role: Role, at: Pos2) {
        self.contacts.retain(|contact| contact.source != source);
        let held_back = (role == Role::Stroke).then(|| vec![Stroke::Begin(at)]);
        let Self { time, frame, .. } = *self;
        self.contacts.push(Contact { source, role, start: at, at, has_moved: false, time, frame, held_back });
    }

    fn touch(&mut self, finger: Source, at: Pos2, pad: &[PadButton], gestures: &mut Gestures) {
        if let Some(button) = pad.iter().position(|button| button.contains(at)) {
            return self.press(finger, Role::Thumb(button), at);
        }
        let mut role = Role::Stroke;
        let is_other = |contact: &&mut Contact| {
            contact.is_finger() && contact.source != finger && !matches!(contact.role, Role::Thumb(_))
        };
        for other in self.contacts.iter_mut().filter(is_other) {
            // A second finger makes it a pinch, and neither uses the tool until both have lifted.
            let has_acted = other.role == Role::Stroke && other.held_back.take().is_none();
            let is_soon =
                self.time - other.time < SECONDS_TO_TAKE_BACK || self.frame - other.frame < FRAMES_TO_TAKE_BACK;
            if has_acted && is_soon {
                gestures.strokes.push(Stroke::TakeBack);
            }
            other.role = Role::Pan;
            role = Role::Pan;
        }
        self.press(finger, role, at);
    }

    fn slide(&mut self, source: Source, to: Pos2, gestures: &mut Gestures) {
        let before = self.pinch();
        let Some(contact) = self.contacts.iter_mut().find(|contact| contact.source == source) else { return };
        let moved = to - std::mem::replace(&mut contact.at, to);
        contact.has_moved |= contact.start.distance(to) > SLOP;
        match contact.role {
            _ if moved == Vec2::ZERO => {}
            Role::Stroke => {
                gestures.drag += moved;
                contact.held_back.as_mut().unwrap_or(&mut gestures.strokes).push(Stroke::Move(to));
            }
            Role::Pan => match before.zip(self.pinch()) {
                Some(((old_middle, old_span), (middle, span))) => {
                    gestures.pan += middle - old_middle;
                    gestures.zoom *= span / old_span;
                    gestures.pivot = middle;
                }
                None => gestures.pan += moved,
            },
            Role::Thumb(_) => {}
        }
    }

    fn lift(&mut self, source: Source, at: Pos2, gestures: &mut Gestures) {
        self.slide(source, at, gestures);
        let Some(index) = self.contacts.iter().position(|contact| contact.source == source) else { return };
        let contact = self.contacts.remove(index);
        let is_tap = !contact.has_moved;
        match contact.role {
            Role::Stroke => {
                gestures.strokes.extend(contact.held_back.unwrap_or_default());
                gestures.strokes.push(Stroke::End { at, is_tap });
            }
            Role::Pan if is_tap && source == Source::Mouse(PointerButton::Secondary) => gestures.right_click = Some(at),
            // A tap that no frame has seen yet still counts for one.
            Role::Thumb(button) if contact.frame == self.frame => gestures.thumbs.push(Thumb { button, at }),
            Role::Pan | Role::Thumb(_) => {}
        }
    }

    /// The point between the two fingers of a pinch, and how far apart they are.
    fn pinch(&self) -> Option<(Pos2, f32)> {
        let mut fingers = self.contacts.iter().filter(|contact| contact.is_pinching());
        let first = fingers.next()?.at;
        let second = fingers.next()?.at;
        // Fingers that meet must not zoom without end.
        Some((first.lerp(second, 0.5), first.distance(second).max(SLOP)))
    }
}

/// The zoom of the wheel, and of a pinch on a track pad.
fn wheel_zoom(canvas: &egui::Response) -> f32 {
    if !canvas.contains_pointer() {
        return 1.0;
    }
    canvas.ctx.input(|input| {
        // egui counts a pinch on the screen in too.
        let pinch = if input.multi_touch().is_some() { 1.0 } else { input.zoom_delta() };
        pinch * (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp()
    })
}
