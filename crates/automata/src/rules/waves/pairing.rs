//! Matches the offers of a round, and moves the cells. Every move is a trade of places, so no cell is lost. A cell of
//! liquid only ever goes from one site of its body to a site beside that body, so none passes a wall or another liquid.

use super::numbers::{FULL, LEAST_FILL, LONGEST_CHAIN, MOST_CHAINS, MOST_FILL, TRADING_EAGERNESS};
use super::{Places, Surface};
use crate::Archetype;

/// A site's offer to leave one body and join another. Air counts as one body. Which numbers bodies have never matters.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Offer {
    /// The body that the site is in.
    pub(crate) own: u32,
    /// The body that is taking it over.
    pub(crate) invader: u32,
    x: u16,
    y: u16,
    /// Its eagerness, with six random bits under it.
    priority: u16,
    /// Its place in the queue of the sites that its invader is taking over.
    turn: u16,
}

impl Offer {
    /// The body of air, gas and rafts.
    pub(crate) const AIR: u32 = u32::MAX;

    #[inline]
    pub(crate) fn new([x, y]: [i32; 2], [own, invader]: [u32; 2], eagerness: i16, luck: u16) -> Self {
        Self { own, invader, x: x as u16, y: y as u16, priority: ((eagerness as u16) << 6) | (luck >> 10), turn: 0 }
    }

    pub(crate) fn place(&self) -> [i32; 2] {
        [self.x.into(), self.y.into()]
    }

    fn eagerness(&self) -> i32 {
        i32::from(self.priority >> 6)
    }

    /// Sorts from left to right, and then upward.
    fn position(&self) -> u32 {
        (u32::from(self.x) << 16) | u32::from(self.y)
    }

    /// Sorts the most eager first. No two offers have the same.
    fn order(&self) -> u64 {
        (u64::from(!self.priority) << 32) | u64::from(self.position())
    }

    /// The two bodies that meet here, whichever is the invader.
    fn border(&self) -> u64 {
        (u64::from(self.own.min(self.invader)) << 32) | u64::from(self.own.max(self.invader))
    }
}

/// Two neighbours trade places.
pub(crate) fn hop(places: &mut impl Places, a: [i32; 2], b: [i32; 2]) {
    places.swap(a, b);
    record_arrival(places, a, 0);
    record_arrival(places, b, 0);
}

/// Makes the trades that these offers allow. It uses them as scratch.
pub(crate) fn settle(places: &mut impl Places, offers: &mut [Offer]) {
    let unmatched = trade_in_pairs(places, offers);
    let offers = &mut offers[..unmatched];
    if offers.iter().any(|offer| offer.own != Offer::AIR && offer.invader != Offer::AIR) {
        trade_in_chains(places, offers);
    }
}

/// Along the border of two bodies, the sites that most want to go one way trade with those that most want to go the
/// other. Moves the offers that are left to the front, and returns how many they are.
fn trade_in_pairs(places: &mut impl Places, offers: &mut [Offer]) -> usize {
    offers.sort_unstable_by_key(|offer| (offer.border(), (u64::from(offer.own < offer.invader) << 48) | offer.order()));
    let mut unmatched = 0;
    let mut start = 0;
    while let Some(&first) = offers.get(start) {
        // 1. Find the two queues of this border.
        let middle = start + offers[start..].iter().take_while(|offer| is_alike(offer, &first)).count();
        let end = middle + offers[middle..].iter().take_while(|offer| offer.border() == first.border()).count();
        let (one_way, other_way) = offers[start..end].split_at_mut(middle - start);

        // 2. Count the pairs that are eager enough.
        let is_eager = |(a, b): &(&Offer, &Offer)| a.eagerness() + b.eagerness() > TRADING_EAGERNESS.into();
        let count = one_way.iter().zip(&*other_way).take_while(is_eager).count();

        // 3. Pair those from left to right, so that cells and their heat stay as near home as they can.
        one_way[..count].sort_unstable_by_key(Offer::position);
        other_way[..count].sort_unstable_by_key(Offer::position);
        for (a, b) in one_way.iter().zip(&*other_way).take(count) {
            pass_along(places, &[a.place(), b.place()]);
        }

        for left_over in [start + count..middle, middle + count..end] {
            offers.copy_within(left_over.clone(), unmatched);
            unmatched += left_over.len();
        }
        start = end;
    }
    unmatched
}

fn is_alike(a: &Offer, b: &Offer) -> bool {
    a.own == b.own && a.invader == b.invader
}

/// When water pushes oil up a pipe, no two sites want each other's cells. Instead air wants oil, oil further down wants
/// water, and water in the other arm wants air. This finds such chains.
fn trade_in_chains(places: &mut impl Places, offers: &mut [Offer]) {
    // 1. The n-th site that a body is taking over gets the cell of the n-th site that is leaving that body.
    offers.sort_unstable_by_key(|offer| (offer.invader, offer.order()));
    for queue in offers.chunk_by_mut(|a, b| a.invader == b.invader) {
        for (turn, offer) in queue.iter_mut().enumerate() {
            offer.turn = turn.min(MOST_CHAINS as usize) as u16;
        }
    }
    offers.sort_unstable_by_key(|offer| (offer.own, offer.order()));
    let giver_to = |taker: &Offer| {
        let first = offers.partition_point(|offer| offer.own < taker.invader);
        let giver = offers.get(first + usize::from(taker.turn))?;
        (giver.own == taker.invader && taker.turn < MOST_CHAINS as u16).then_some(giver)
    };

    // 2. Follow that from each site of air, until a site wants air.
    for first in offers.iter().filter(|offer| offer.own == Offer::AIR) {
        let mut chain = [first.place(); LONGEST_CHAIN as usize];
        let mut eagerness = first.eagerness();
        let mut last = first;
        for length in 2..=chain.len() {
            let Some(next) = giver_to(last) else { break };
            chain[length - 1] = next.place();
            eagerness += next.eagerness();
            last = next;
            if last.invader == Offer::AIR {
                // A chain of two is a pair, and those have had their chance.
                if length > 2 && 2 * eagerness > i32::from(TRADING_EAGERNESS) * length as i32 {
                    pass_along(places, &chain[..length]);
                }
                break;
            }
        }
    }
}

/// Each site takes the cell of the next, and the last takes that of the first.
fn pass_along(places: &mut impl Places, chain: &[[i32; 2]]) {
    for &place in chain {
        lift_raft(places, place);
    }
    for pair in chain.windows(2) {
        places.swap(pair[0], pair[1]);
    }
    #[cfg(feature = "behaviours")]
    super::flames::keep_in_place(places, chain);
    for &place in chain {
        // What was still to be taken over is now what the old kind has left.
        let fill = FULL - places.surface(place).fill;
        record_arrival(places, place, fill.clamp(LEAST_FILL, MOST_FILL));
    }
}

/// A raft gives way by sending its lowest grain to the top of its stack, which brings air down.
fn lift_raft(places: &mut impl Places, place @ [x, y]: [i32; 2]) {
    let mut top = y;
    while places.archetype([x, top]) == Archetype::Powder {
        top += 1;
    }
    if top != y {
        places.swap(place, [x, top]);
    }
}

fn record_arrival(places: &mut impl Places, place: [i32; 2], fill: i16) {
    let is_liquid = places.archetype(place) == Archetype::Liquid;
    places.set_surface(place, if is_liquid { Surface::arrived(fill) } else { Surface { fill, ..Surface::AT_REST } });
}
