//! Keeps the chunks around the eye: fine ones near it and coarse ones far off, in a quadtree and in a [`Scene`].

use std::collections::HashMap;

use anyhow::Result;
use glam::{DVec3, IVec2, Vec3};
use lite_geom::{InstanceId, Ray, Scene, Transform};

use super::chunk::{Chunk, Relief};
use super::land::Land;
use super::models::Solids;
use super::place::{Place, TOP_LEVEL};
use super::workers::Workers;

/// How far the land reaches, in tiles.
pub(super) const HORIZON: f64 = 12_000.0;
/// A chunk is kept until it is this many times as far off as where it came, so that pacing to and fro makes none.
const KEEP: f64 = 1.25;
/// The scene's layers.
const GROUND: u32 = 1;
const PROPS: u32 = 2;
/// More instances than a walk through a forest has, so that the scene does not grow in a frame.
const CAPACITY: usize = 16_384;

/// A chunk that has arrived. `P` is what its picture needs.
pub(super) struct Resident<P> {
    pub(super) relief: Relief,
    pub(super) picture: P,
    ground: InstanceId,
    props: Vec<InstanceId>,
    /// How many of the land's craters it has, or is too far from to have.
    craters: usize,
    sharpness: u32,
    is_shown: bool,
    /// The last round of choosing that had a use for it.
    kept_in: u64,
}

pub(super) struct Stream<P> {
    pub(super) land: Land,
    /// Only what is shown is on a layer, so what you see is what you hit.
    pub(super) scene: Scene,
    /// A chunk gives way to its four children when the eye is within this many of its widths.
    detail: f64,
    /// Counts the changes to what is shown.
    pub(super) version: u64,
    workers: Workers,
    solids: Solids,
    residents: HashMap<Place, Resident<P>>,
    /// They cover the land once.
    shown: Vec<Place>,
    missing: usize,
    round: u64,
}

/// The outcome of a round of choosing.
#[derive(Default)]
struct Choice {
    shown: Vec<Place>,
    /// Each with how long it can wait.
    wanted: Vec<(f64, Place)>,
}

impl<P> Stream<P> {
    pub(super) fn new(land: Land, threads: usize) -> Result<Self> {
        Ok(Self {
            workers: Workers::new(land.clone(), threads),
            land,
            scene: Scene::with_capacity(CAPACITY),
            detail: 1.0,
            version: 0,
            solids: Solids::new()?,
            residents: HashMap::new(),
            shown: Vec::new(),
            missing: 1,
            round: 0,
        })
    }

    /// From 1 up. Most of a chunk's cost is its texture, so the least detail has a coarser one.
    pub(super) fn set_detail(&mut self, detail: f64) {
        if detail != self.detail {
            self.detail = detail;
            self.land.sharpness = if detail > 1.0 { 2 } else { 1 };
            self.workers.change(self.land.clone());
        }
    }

    /// Whether every chunk that the last update wanted is there.
    pub(super) const fn is_complete(&self) -> bool {
        self.missing == 0
    }

    pub(super) fn resident_count(&self) -> usize {
        self.residents.len()
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = (Place, &Resident<P>)> {
        self.shown.iter().map(|place| (*place, &self.residents[place]))
    }

    /// Does a frame's share of streaming. Each piece of work is short, and none is begun once `has_time` says no.
    pub(super) fn update(
        &mut self,
        eye: DVec3,
        mut has_time: impl FnMut() -> bool,
        mut upload: impl FnMut(&Chunk) -> P,
    ) -> Result<()> {
        // 1. Take in what has been made. One is always taken, so that a slow machine gets on too.
        while let Some(chunk) = self.workers.collect() {
            let chunk = chunk?;
            self.admit(upload(&chunk), chunk)?;
            if !has_time() {
                break;
            }
        }

        // 2. Choose what to show and what to make.
        let Choice { shown, mut wanted } = self.choose(eye);
        self.show(shown)?;
        self.missing = wanted.len();
        wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.workers.request(wanted.into_iter().map(|(_, place)| place).collect());

        // 3. Let go of the rest.
        let unused = self.residents.iter().filter(|(_, resident)| resident.kept_in != self.round);
        for place in unused.map(|(&place, _)| place).collect::<Vec<_>>() {
            self.evict(place);
            if !has_time() {
                break;
            }
        }

        // 4. Without threads, make chunks in what time is left.
        while has_time() && self.workers.step() {}
        Ok(())
    }

    fn admit(&mut self, picture: P, chunk: Chunk) -> Result<()> {
        let Chunk { place, relief, tree, props, craters, sharpness, .. } = chunk;
        // One that takes the place of an older one is shown at once.
        let is_shown = self.evict(place);
        self.version += u64::from(is_shown);
        let ground = self.scene.insert(tree, Transform::at(place.corner().into()))?;
        // Only the finest chunks are ever within a walker's reach.
        let solid = |(model, prop): &(_, super::props::Prop)| {
            let position = place.corner() + Vec3::from(prop.position).as_dvec3();
            let transform = Transform::at(position.into()).with_axis_angle([0.0, 1.0, 0.0], prop.angle);
            Some((self.solids.of(*model).filter(|_| place.level == 0)?.clone(), transform.with_scale(prop.scale)))
        };
        let props = props.iter().filter_map(solid).map(|(tree, transform)| self.scene.insert(tree, transform));
        let props = props.collect::<Result<_, _>>()?;
        let mut resident = Resident { relief, picture, ground, props, craters, sharpness, is_shown, kept_in: 0 };
        resident.set_shown(&mut self.scene, is_shown)?;
        self.residents.insert(place, resident);
        Ok(())
    }

    /// Returns whether the chunk was shown.
    fn evict(&mut self, place: Place) -> bool {
        let Some(resident) = self.residents.remove(&place) else { return false };
        for id in resident.props.into_iter().chain([resident.ground]) {
            self.scene.remove(id);
        }
        resident.is_shown
    }

    fn choose(&mut self, eye: DVec3) -> Choice {
        self.round += 1;
        let mut choice = Choice::default();
        let middle = Place::around(eye, TOP_LEVEL);
        let reach = (HORIZON / f64::from(middle.size())).ceil() as i32;
        for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
            let root = Place { index: middle.index + step, ..middle };
            let distance = root.distance(eye, [eye.y; 2]);
            if distance < HORIZON && self.require(root, distance, &mut choice) {
                self.descend(root, eye, true, &mut choice);
            }
        }
        choice
    }

    /// Keeps a chunk, and asks for it if it is missing or out of date. Returns whether there is one to show.
    fn require(&mut self, place: Place, distance: f64, choice: &mut Choice) -> bool {
        // What looks largest is most urgent.
        let patience = distance / f64::from(place.size());
        let Some(resident) = self.residents.get_mut(&place) else {
            choice.wanted.push((patience, place));
            return false;
        };
        resident.kept_in = self.round;
        let is_dug = self.land.craters[resident.craters..].iter().any(|crater| crater.touches(place));
        if is_dug || resident.sharpness != self.land.sharpness {
            choice.wanted.push((if resident.is_shown { -1.0 } else { patience }, place));
        } else {
            resident.craters = self.land.craters.len();
        }
        true
    }

    /// Shows a resident chunk, or its children once all four are there. If `may_show` is false, it only keeps them.
    fn descend(&mut self, place: Place, eye: DVec3, may_show: bool, choice: &mut Choice) {
        let distance = place.distance(eye, self.residents[&place].relief.range.map(f64::from));
        let split_within = self.detail * f64::from(place.size());
        let Some(children) = place.children().filter(|_| distance < KEEP * split_within) else {
            return choice.shown.extend(may_show.then_some(place));
        };
        let is_near = distance < split_within;
        let are_there = children
            .map(|child| (is_near || self.residents.contains_key(&child)) && self.require(child, distance, choice));
        let is_split = is_near && are_there == [true; 4];
        choice.shown.extend((may_show && !is_split).then_some(place));
        for (child, _) in children.into_iter().zip(are_there).filter(|&(_, is_there)| is_there) {
            self.descend(child, eye, may_show && is_split, choice);
        }
    }

    fn show(&mut self, shown: Vec<Place>) -> Result<()> {
        if shown != self.shown {
            self.version += 1;
            let hidden = std::mem::replace(&mut self.shown, shown);
            for (places, is_shown) in [(&hidden, false), (&self.shown, true)] {
                for place in places {
                    if let Some(resident) = self.residents.get_mut(place) {
                        resident.set_shown(&mut self.scene, is_shown)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The heights of the ground that is shown at a point, and of the water there. On dry land they are equal.
    pub(super) fn heights_at(&self, point: DVec3) -> Option<[f64; 2]> {
        (0..=TOP_LEVEL).find_map(|level| {
            let place = Place::around(point, level);
            let relief = &self.residents.get(&place).filter(|resident| resident.is_shown)?.relief;
            let within = (point - place.corner()).as_vec3();
            Some([relief.ground_at(within.x, within.z), relief.surface_at(within.x, within.z)].map(f64::from))
        })
    }

    /// Digs where a ray meets the ground. Returns whether it does.
    pub(super) fn dig(&mut self, eye: DVec3, direction: Vec3, radius: f32) -> Result<bool> {
        let query = self.scene.query().with_origin(eye.into())?.with_layers(GROUND);
        let Some((_, hit)) = query.raycast(&Ray::new([0.0; 3], direction.into())?) else { return Ok(false) };
        self.land.dig(eye + Vec3::from(hit.point).as_dvec3(), radius)?;
        self.workers.change(self.land.clone());
        self.missing += 1;
        Ok(true)
    }
}

impl<P> Resident<P> {
    fn set_shown(&mut self, scene: &mut Scene, is_shown: bool) -> Result<()> {
        self.is_shown = is_shown;
        scene.set_layers(self.ground, if is_shown { GROUND } else { 0 })?;
        for &id in &self.props {
            scene.set_layers(id, if is_shown { PROPS } else { 0 })?;
        }
        Ok(())
    }
}
