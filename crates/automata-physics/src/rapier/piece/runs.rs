//! The cells of a piece as runs along its rows, and which of them are joined.

use alloc::vec::Vec;

/// The cells of row `y` from `ends[0]` up to but without `ends[1]`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) y: i32,
    pub(super) ends: [i32; 2],
}

impl Run {
    pub(super) const fn len(&self) -> usize {
        (self.ends[1] - self.ends[0]) as usize
    }

    /// Meeting at a corner counts.
    const fn rests_on(&self, below: &Self) -> bool {
        self.y == below.y + 1 && self.ends[0] <= below.ends[1] && below.ends[0] <= self.ends[1]
    }
}

/// `cells` come row by row from the bottom left, and so do the runs.
pub(super) fn runs_of(cells: impl Iterator<Item = [i16; 2]>) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for [x, y] in cells.map(|cell| cell.map(i32::from)) {
        match runs.last_mut() {
            Some(run) if run.y == y && run.ends[1] == x => run.ends[1] += 1,
            _ => runs.push(Run { y, ends: [x, x + 1] }),
        }
    }
    runs
}

/// The indices of the runs that the run at `index` rests on.
pub(super) fn runs_below(runs: &[Run], index: usize) -> impl Iterator<Item = usize> {
    let run = runs[index];
    // The runs are sorted, so the search back can end with the row below.
    let nearby = (0..index).rev().take_while(move |&other| runs[other].y + 1 >= run.y);
    nearby.filter(move |&other| run.rests_on(&runs[other]))
}

/// For each run, the index of the first of those that it is joined to. It is a union-find.
pub(super) fn connected_groups(runs: &[Run]) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    for index in 0..runs.len() {
        for other in runs_below(runs, index) {
            let [a, b] = [index, other].map(|run| root(&parents, run));
            parents[a.max(b)] = a.min(b);
            // This keeps the way to the root short.
            parents[index] = a.min(b);
        }
    }
    // A parent never comes after its child, so one pass in order points every run at its root.
    for index in 0..runs.len() {
        parents[index] = parents[parents[index]];
    }
    parents
}

fn root(parents: &[usize], mut index: usize) -> usize {
    while parents[index] != index {
        index = parents[index];
    }
    index
}
