//! Ageing and falling, in one sweep up each strip with a lane for each column.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::schedule::widen;
use super::{Activity, Context, SIDE};
use crate::planes::PerPlane;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::{LIQUID_START_SPEED, SPEED_IN_GAS, SPLASH_SPEED, top_speed};
use crate::rules::{Phase, Wakes};
use crate::storage::Grid;
use crate::storage::Ranking;
use crate::storage::across::cut;
use crate::storage::indexing::{Indexing, out_of_range};
use crate::storage::lanes::{Lanes, Mask, load, ones, only, roll, splat, starts, store, trade, within};
use crate::storage::line::{CellLine, FLAGS, LIFE, PlaneLine, RANK, VX};
use crate::{Cell, Edge};

pub(super) fn run(grid: &mut Grid, context: Context<'_>) {
    let dice = context.moment.dice(Purpose::Fall);
    let mut lines = &mut *grid.lines;
    let mut planes = grid.planes.map_mut(|lines| &mut **lines);
    let mut chunks = &mut *grid.chunks;
    let (pitch, bands) = (grid.pitch, grid.bands);
    let next = || (cut(&mut lines, pitch), planes.map_mut(|lines| cut(lines, pitch)), cut(&mut chunks, bands));
    context.workers.share(grid.strips, next, |strip, (lines, planes, chunks)| {
        if chunks.iter().any(|chunk| chunk.touched_before != 0) {
            let mut strip = Strip { x: strip * SIDE, lines, planes, dice, context };
            dispatch!(lite_cpu::level(), simd => strip.sweep(simd, chunks));
        }
    });
}

struct Strip<'a> {
    x: usize,
    lines: &'a mut [CellLine],
    /// Empty for a plane that is off.
    planes: PerPlane<&'a mut [PlaneLine]>,
    dice: Dice,
    context: Context<'a>,
}

/// What each column has under the row that the sweep has reached.
#[derive(Clone, Copy)]
struct Below<S: Simd> {
    /// The cells of air directly below, which need not be counted beyond the longest fall.
    gap: Lanes<S>,
    /// The cell under that air, and the speed to which it slows one that touches it.
    index: Lanes<S>,
    speed: Lanes<S>,
    /// That cell has just been pushed up, and cannot be again.
    displaced: Mask<S>,
}

/// The sweep of one vector's columns, which pauses between bands.
#[derive(Clone, Copy)]
struct Sweep<S: Simd> {
    below: Below<S>,
    /// The row that `below` is under.
    y: usize,
    /// The row before it changed, so it must be visited even if asleep.
    disturbed: bool,
}

/// What a sweep did in one band, with a bit for each row at which a cell started.
#[derive(Default)]
struct Trace {
    changed: u64,
    dropped: u64,
    sank: u64,
    waiting: u64,
    may_spread: u64,
    columns: u64,
    /// A cell dropped into the band below.
    spilled: bool,
}

impl Strip<'_> {
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, chunks: &mut [Activity]) {
        let mut sweeps = [Sweep { below: Below::floor(simd, &self.context), y: 0, disturbed: false }; 4];
        const WAKES: Wakes = Phase::Fall.wakes();
        const { assert!(WAKES.below == 0 && WAKES.sideways == 0, "each column is swept alone, and upward") };
        let mut awake_below = 0;
        for band in 0..chunks.len() {
            let awake = chunks.at(band).touched_before;
            let due = widen([awake_below, awake, 0], WAKES.below, WAKES.above);
            awake_below = awake;

            let mut trace = Trace::default();
            for (sweep, at) in sweeps.iter_mut().zip(starts::<S>()) {
                if due != 0 || sweep.disturbed {
                    *sweep = self.sweep_band(simd, *sweep, at, band, due, &mut trace);
                }
            }
            trace.record(chunks.span_mut(0, band + 1), due, self.context.options.max_fall);
        }
    }

    #[inline(always)]
    fn sweep_band<S: Simd>(
        &mut self,
        simd: S,
        mut sweep: Sweep<S>,
        at: usize,
        band: usize,
        due: u64,
        trace: &mut Trace,
    ) -> Sweep<S> {
        let mut columns = Mask::<S>::splat(simd, false);
        let mut row = 0;
        while row < SIDE {
            if !sweep.disturbed && due >> row & 1 == 0 {
                row += (due >> row).trailing_zeros() as usize;
                continue;
            }
            let y = band * SIDE + row;
            if sweep.y != y {
                sweep.below = self.look_below(simd, at, y);
            }
            let changed = self.visit(simd, &mut sweep.below, at, y, trace);
            columns |= changed;
            (sweep.y, sweep.disturbed) = (y + 1, changed.any_true());
            trace.changed |= u64::from(sweep.disturbed) << row;
            row += 1;
        }
        trace.columns |= columns.to_bitmask() << at;
        sweep
    }

    /// Reads what is under row `y`, after the sweep has skipped the rows there.
    #[inline(always)]
    fn look_below<S: Simd>(&self, simd: S, at: usize, y: usize) -> Below<S> {
        let ranking = self.context.ranking;
        let mut below = Below::floor(simd, &self.context);
        let rows = y.min(usize::from(self.context.options.max_fall) + 1);
        for line in self.lines.span(y - rows, rows) {
            let (index, speed) = (load(simd, &line.0[RANK], at), load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK);
            below.pass(ranking, index, speed, splat(simd, 0));
        }
        below
    }

    /// Ages and moves the cells of one vector, and returns the lanes that changed.
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, below: &mut Below<S>, at: usize, y: usize, trace: &mut Trace) -> Mask<S> {
        let Context { ranking, options, .. } = self.context;
        let (place, bit) = ([(self.x + at) as i32, y as i32], 1 << (y % SIDE));
        let [lower @ .., line] = self.lines.span_mut(0, y + 1) else { out_of_range() };
        let none = Mask::<S>::splat(simd, false);

        let touching = below.gap.simd_eq(0);
        let on_gas = touching & below.index.simd_lt(ranking.air);
        if (load(simd, &line.0[RANK], at).simd_eq(ranking.air) & !on_gas).all_true() {
            (below.gap, below.displaced) = (below.gap.saturating_add(1), none);
            return none;
        }

        let (life, mut vx) = (load(simd, &line.0[LIFE], at), load(simd, &line.0[VX], at));
        let mut ageing = none;
        let mut is_plain = (life | vx).simd_eq(0).all_true();
        if !is_plain {
            ageing = life.simd_ne(0);
            store::<S>(life.saturating_sub(1), &mut line.0[LIFE], at);
            let ending = life.simd_eq(1).to_bitmask();
            if ending != 0 {
                decay(line, ending << at, &self.context);
                vx = load(simd, &line.0[VX], at);
            }
        }

        let (index, flags) = (load(simd, &line.0[RANK], at), load(simd, &line.0[FLAGS], at));
        let falls = within::<S>(index, ranking.air + 1, ranking.first_fixed);
        let old_speed = flags & Cell::SPEED_MASK;
        let least = only::<S>(index.simd_lt(ranking.first_powder), splat(simd, LIQUID_START_SPEED));
        let free_speed = only::<S>(falls, (old_speed + 1).max(least).min(top_speed(options.max_fall)));
        let most = (free_speed + 3) >> 2;
        let distance = most.min(below.gap);
        let mut speed = below.gap.simd_le(most).select(free_speed.min(below.speed), free_speed);

        let mut can_sink =
            touching & below.index.simd_lt(index.min(ranking.first_powder)) & index.simd_lt(ranking.first_fixed);
        let mut splashes = speed.simd_eq(0) & old_speed.simd_ge(SPLASH_SPEED);
        let mut sinks = none;
        if (can_sink | splashes).any_true() {
            let rolls = roll(simd, self.dice, place);
            can_sink &= below.index.simd_lt(ranking.sinks_below.look_up(simd, index));
            sinks = can_sink & !below.displaced & (rolls & 3).simd_ne(0);
            trace.waiting |= if can_sink.any_true() { bit } else { 0 };
            speed = only::<S>(!can_sink | on_gas, speed);

            splashes = speed.simd_eq(0) & old_speed.simd_ge(SPLASH_SPEED) & vx.simd_eq(0);
            let strength = old_speed.min(rolls >> 3);
            vx = splashes.select((rolls & 4).simd_eq(0).select(strength, splat(simd, 0) - strength), vx);
            store::<S>(vx, &mut line.0[VX], at);
            is_plain = false;
        }
        let new_flags = flags ^ old_speed ^ speed;
        let lively = falls & speed.simd_eq(0) | vx.simd_ne(0) | index.simd_lt(ranking.air);
        trace.may_spread |= if lively.any_true() { bit } else { 0 };

        let stays = distance.simd_eq(0);
        store::<S>(only::<S>(stays, new_flags), &mut line.0[FLAGS], at);
        let mut air_left = distance;
        if !stays.all_true() {
            trace.dropped |= bit;
            if y % SIDE < usize::from(options.max_fall) {
                let spills = distance.simd_gt((y % SIDE) as u8);
                trace.spilled |= spills.any_true();
                if y < SIDE {
                    air_left = spills.select(splat(simd, u8::MAX), distance);
                    // What leaves through the open bottom takes its carried values along.
                    for (plane, lines) in self.planes.carried_mut() {
                        if let Some(PlaneLine([low, high])) = lines.get_mut(y) {
                            let at_rest = plane.at_rest(options).to_le_bytes();
                            put(simd, spills, splat(simd, at_rest[0]), low, at);
                            put(simd, spills, splat(simd, at_rest[1]), high, at);
                        }
                    }
                }
            }
            let life = load(simd, &line.0[LIFE], at);
            let mut arrived = stays;
            // Most cells that fall at all fall at full speed, so the loop usually ends after one turn.
            let deepest = y.min(options.max_fall.into());
            for (above_deepest, target) in lower.span_mut(y - deepest, deepest).iter_mut().enumerate() {
                let lands = distance.simd_eq((deepest - above_deepest) as u8);
                put(simd, lands, index, &mut target.0[RANK], at);
                put(simd, lands, new_flags, &mut target.0[FLAGS], at);
                if !is_plain {
                    put(simd, lands, vx, &mut target.0[VX], at);
                    put(simd, lands, life, &mut target.0[LIFE], at);
                }
                trade_carried(simd, lands, &mut self.planes, [y - deepest + above_deepest, y], at);
                arrived |= lands;
                if arrived.all_true() {
                    break;
                }
            }
            store::<S>(stays.select(index, splat(simd, ranking.air)), &mut line.0[RANK], at);
            if !is_plain {
                store::<S>(only::<S>(stays, vx), &mut line.0[VX], at);
                store::<S>(only::<S>(stays, life), &mut line.0[LIFE], at);
            }
        }

        let before = *below;
        below.pass(ranking, index, speed, air_left);
        below.displaced = sinks;
        if sinks.any_true()
            && let Some(target) = lower.last_mut()
        {
            trace.sank |= bit;
            for (a, b) in line.0.iter_mut().zip(&mut target.0) {
                trade(simd, sinks, a, b, at);
            }
            trade_carried(simd, sinks, &mut self.planes, [y - 1, y], at);
            below.gap = only::<S>(!sinks, below.gap);
            below.index = sinks.select(before.index, below.index);
            below.speed = sinks.select(before.speed, below.speed);
        }
        ageing | !stays | sinks | speed.simd_ne(old_speed)
    }
}

impl<S: Simd> Below<S> {
    #[inline(always)]
    fn floor(simd: S, context: &Context<'_>) -> Self {
        Self {
            gap: splat(simd, if context.options.edges.bottom == Edge::Open { u8::MAX } else { 0 }),
            index: splat(simd, context.ranking.wall),
            speed: splat(simd, 0),
            displaced: Mask::<S>::splat(simd, false),
        }
    }

    /// Moves up past a row whose cells fell by `distance`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pass(&mut self, ranking: &Ranking, index: Lanes<S>, speed: Lanes<S>, distance: Lanes<S>) {
        let is_air = index.simd_eq(ranking.air);
        let slows_to = index.simd_lt(ranking.air).select(splat(index.token(), SPEED_IN_GAS), speed);
        self.gap = is_air.select(self.gap.saturating_add(1), distance);
        self.index = is_air.select(self.index, index);
        self.speed = is_air.select(self.speed, slows_to);
    }
}

impl Trace {
    /// Marks the band's chunk, the last of `chunks`, and the one below it, into which cells may have fallen.
    fn record(&self, chunks: &mut [Activity], visited: u64, max_fall: u8) {
        let [lower @ .., chunk] = chunks else { return };
        chunk.touched |= self.waiting;
        chunk.may_spread = chunk.may_spread & !visited | self.may_spread;
        if self.changed == 0 {
            return;
        }
        // A fluid that is pushed up may spread from its new row.
        let (changed, lively) =
            (self.reached(self.changed, max_fall), self.reached(self.may_spread | self.sank, max_fall));
        chunk.mark_changed(changed[0], self.columns);
        chunk.may_spread |= lively[0];
        if let Some(below) = lower.last_mut().filter(|_| self.spilled || self.sank & 1 != 0) {
            below.mark_changed(changed[1], self.columns);
            below.may_spread |= lively[1];
        }
    }

    /// Where the cells that started in `rows` may be now: the rows of this chunk, and of the one below.
    fn reached(&self, rows: u64, max_fall: u8) -> [u64; 2] {
        let (dropped, sank) = (self.dropped & rows, self.sank & rows);
        let mut reached = [rows | sank >> 1, sank << 63];
        for depth in 1..max_fall + 1 {
            reached = [reached[0] | dropped >> depth, reached[1] | dropped << (64 - depth)];
        }
        reached
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn put<S: Simd>(simd: S, mask: Mask<S>, lanes: Lanes<S>, plane: &mut [u8], at: usize) {
    store::<S>(mask.select(lanes, load(simd, plane, at)), plane, at);
}

/// Trades the lanes of `mask` between two rows of a strip, in every carried plane that is on.
#[inline(always)]
fn trade_carried<S: Simd>(
    simd: S,
    mask: Mask<S>,
    planes: &mut PerPlane<&mut [PlaneLine]>,
    [lower, upper]: [usize; 2],
    at: usize,
) {
    for (_, lines) in planes.carried_mut() {
        if let Some([a, .., b]) = lines.get_mut(lower..upper + 1) {
            for (a, b) in a.0.iter_mut().zip(&mut b.0) {
                trade(simd, mask, a, b, at);
            }
        }
    }
}

#[inline(never)]
fn decay(line: &mut CellLine, columns: u64, context: &Context<'_>) {
    for column in ones(columns) {
        line.set(column, context.materials.decayed(line.get(column, context.ranking)), context.ranking);
    }
}
