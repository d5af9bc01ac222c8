//! The baseline: the usual falling-sand engine, written for speed. It works in place, one cell at a time from the
//! bottom row up, and visits only each chunk's dirty rectangle, as Petri Purho described for Noita (GDC 2019).
//! It has our default materials, acceleration and terminal velocity, but no pressure, friction or momentum.

use lite_automata::MaterialId as M;

const CHUNK: usize = 64;
const TOP_SPEED: u8 = 13;

const AIR: u8 = M::AIR.0;
const WALL: u8 = M::BEDROCK.0;
const SAND: u8 = M::SAND.0;
const WATER: u8 = M::WATER.0;
const OIL: u8 = M::OIL.0;
const FIRE: u8 = M::FIRE.0;
const SMOKE: u8 = M::SMOKE.0;

/// By material: a falling cell takes the place of one that weighs less.
const WEIGHT: [u8; 8] = [1, 9, 9, 4, 3, 2, 9, 0];

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Cell {
    material: u8,
    life: u8,
    speed: u8,
    /// The step in which it last moved into a place that the sweep had yet to reach.
    moved_at: u8,
}

/// The first and last column and row.
#[derive(Clone, Copy)]
struct Area([usize; 2], [usize; 2]);

const NOTHING: Area = Area([usize::MAX; 2], [0; 2]);

impl Area {
    fn cover(&mut self, other: Self) {
        *self = Self(
            [0, 1].map(|axis| self.0[axis].min(other.0[axis])),
            [0, 1].map(|axis| self.1[axis].max(other.1[axis])),
        );
    }
}

#[derive(Clone)]
pub(super) struct Classic {
    size: [usize; 2],
    /// Inside a frame of walls, so that no move tests for an edge.
    cells: Vec<Cell>,
    stride: usize,
    dirty: Vec<Area>,
    next_dirty: Vec<Area>,
    tick: u8,
    random: u32,
}

impl Classic {
    pub(super) fn new(size: [u32; 2], cells: impl Iterator<Item = ([i32; 2], M)>) -> Self {
        let size @ [width, height] = size.map(|side| side as usize);
        // Wider than a frame needs, so that a column's cells do not share a cache set.
        let stride = width + 16;
        let dirty = vec![NOTHING; width.div_ceil(CHUNK) * height.div_ceil(CHUNK)];
        let walls = vec![Cell { material: WALL, ..Cell::default() }; stride * (height + 2)];
        let mut world = Self { size, cells: walls, stride, next_dirty: dirty.clone(), dirty, tick: 0, random: 1 };
        (1..=height).for_each(|row| world.cells[row * stride + 1..][..width].fill(Cell::default()));
        for ([x, y], M(material)) in cells {
            let life = if material == FIRE { 30 } else { 0 };
            world.cells[(y as usize + 1) * stride + x as usize + 1] = Cell { material, life, ..Cell::default() };
        }
        world.wake(Area([0, 0], size));
        world
    }

    pub(super) fn step(&mut self) {
        std::mem::swap(&mut self.dirty, &mut self.next_dirty);
        self.next_dirty.fill(NOTHING);
        self.tick = self.tick % 255 + 1;
        let across = self.size[0].div_ceil(CHUNK);
        let leftward = self.tick.is_multiple_of(2);
        for y in 0..self.size[1] {
            for turn in 0..across {
                let Area(low, high) = self.dirty[y / CHUNK * across + if leftward { across - 1 - turn } else { turn }];
                if (low[1]..=high[1]).contains(&y) {
                    let columns = low[0]..high[0] + 1;
                    if leftward { self.sweep(y, columns.rev()) } else { self.sweep(y, columns) }
                }
            }
        }
    }

    /// Updates part of a row, and wakes the surroundings of all that changed at once.
    fn sweep(&mut self, y: usize, columns: impl Iterator<Item = usize>) {
        let row = (y + 1) * self.stride + 1;
        let (mut left, mut right) = (usize::MAX, 0);
        for x in columns {
            let cell = self.cells[row + x];
            if cell.material >= SAND && self.update(row + x, cell) {
                (left, right) = (left.min(x), right.max(x));
            }
        }
        if left <= right {
            self.wake(Area([left.saturating_sub(4), y.saturating_sub(4)], [right + 4, y + 1]));
        }
    }

    fn wake(&mut self, Area(low, high): Area) {
        let high = [0, 1].map(|axis| high[axis].min(self.size[axis] - 1));
        for band in low[1] / CHUNK..=high[1] / CHUNK {
            for strip in low[0] / CHUNK..=high[0] / CHUNK {
                let corner = [strip * CHUNK, band * CHUNK];
                let part = Area(
                    [0, 1].map(|at| low[at].max(corner[at])),
                    [0, 1].map(|at| high[at].min(corner[at] + CHUNK - 1)),
                );
                self.next_dirty[band * self.size[0].div_ceil(CHUNK) + strip].cover(part);
            }
        }
    }

    /// Marsaglia's xorshift.
    fn roll(&mut self) -> u32 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        self.random
    }

    fn weight(&self, at: usize) -> u8 {
        WEIGHT[usize::from(self.cells[at].material & 7)]
    }

    fn trade(&mut self, from: usize, to: usize, cell: Cell) -> bool {
        self.cells[from] = std::mem::replace(&mut self.cells[to], cell);
        true
    }

    /// Returns whether anything changed.
    #[inline(always)]
    fn update(&mut self, at: usize, mut cell: Cell) -> bool {
        if cell.moved_at == self.tick {
            return true;
        }
        if cell.material >= FIRE {
            self.burn_or_rise(at, cell);
            return true;
        }
        let below = at - self.stride;
        if self.cells[below].material == AIR {
            cell.speed = (cell.speed + 1).min(TOP_SPEED);
            let mut to = below;
            for _ in 1..cell.speed.div_ceil(4) {
                if self.cells[to - self.stride].material != AIR {
                    break;
                }
                to -= self.stride;
            }
            (self.cells[to], self.cells[at]) = (cell, Cell::default());
            return true;
        }
        let weight = self.weight(at);
        cell.speed = 0;
        if self.weight(below) < weight {
            return self.trade(at, below, cell);
        }
        if self.weight(at - 1).min(self.weight(at + 1)) >= weight {
            return false;
        }
        let first: isize = if self.roll() & 1 == 0 { 1 } else { -1 };
        for side in [first, -first] {
            if self.weight(at.wrapping_add_signed(side)).max(self.weight(below.wrapping_add_signed(side))) < weight {
                return self.trade(at, below.wrapping_add_signed(side), cell);
            }
        }
        let dispersion = if cell.material == WATER { 4 } else { 3 };
        cell.material != SAND && [first, -first].into_iter().any(|side| self.run(at, cell, side, dispersion, weight))
    }

    /// Moves sideways through up to `most` cells that weigh less than `weight`.
    fn run(&mut self, at: usize, cell: Cell, side: isize, most: isize, weight: u8) -> bool {
        let free =
            (1..=most).take_while(|far| self.weight(at.wrapping_add_signed(side * far)) < weight).count() as isize;
        free > 0 && self.trade(at, at.wrapping_add_signed(side * free), Cell { moved_at: self.tick, ..cell })
    }

    fn burn_or_rise(&mut self, at: usize, mut cell: Cell) {
        let new = |material, life| Cell { material, life, speed: 0, moved_at: 0 };
        cell.life -= 1;
        self.cells[at] = cell;
        if cell.life == 0 {
            self.cells[at] = if cell.material == FIRE { new(SMOKE, 60) } else { Cell::default() };
        } else if cell.material == FIRE {
            for other in [at + 1, at - 1, at + self.stride, at - self.stride] {
                let material = self.cells[other].material;
                match material {
                    OIL if self.roll() & 255 < 229 => self.cells[other] = Cell { moved_at: self.tick, ..new(FIRE, 30) },
                    WATER => (self.cells[at], self.cells[other]) = (Cell::default(), new(SMOKE, 60)),
                    _ => {}
                }
            }
        } else {
            let roll = self.roll();
            if roll & 6 != 0 && self.cells[at + self.stride].material == AIR {
                self.trade(at, at + self.stride, Cell { moved_at: self.tick, ..cell });
            } else {
                self.run(at, cell, if roll & 1 == 0 { 1 } else { -1 }, 2, WEIGHT[usize::from(AIR)] + 1);
            }
        }
    }
}
