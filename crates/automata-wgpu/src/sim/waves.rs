//! The dispatches that move lifelike liquid in one step. Their kernels are in `wgsl/waves`.
//!
//! A kernel that runs several times learns its round and its turn from a *beat*. The beats of a step lie in one uniform
//! buffer, and each dispatch binds its own by an offset. All that the rules hand from one step to the next is in the
//! planes, so uploads and snapshots need only those.
//!
//! No scene can make the work explode. A chunk makes a limited number of offers, an offer finds its turn and its
//! partner by binary search, and each search for a body's root shortens the path that it takes. No thread waits for
//! another. The longest loop of one thread is a column of new liquid or a run of heat, and so at most a side of the
//! world.

use super::kernels::Kernel;
use super::layout::Layout;
use super::layout::records::Beat;
use super::layout::waves::{LISTS_PER_ROUND, ROUNDS, SOUND_PASSES};

/// The axes, and the two ways along each.
const AXES: u32 = 2;
const SIDES: u32 = 2 * AXES;

/// Each kernel in order, with what it is told about its place in the step. It is empty for a world without waves.
pub(super) fn schedule(layout: &Layout) -> Vec<(Kernel, Beat)> {
    use Kernel::*;
    let mut schedule = Vec::new();
    if !layout.options.waves {
        return schedule;
    }
    // Each kernel comes with how many times in a row it runs.
    let mut add = |beat: Beat, kernels: &[(Kernel, u32)]| {
        for &(kernel, times) in kernels {
            schedule.extend((0..times).map(|turn| (kernel, Beat { turn, ..beat })));
        }
    };

    // 1. See what edits and the other phases have done, and choose the chunks in which the field runs.
    add(Beat::default(), &[(Watch, 1), (AdmitColumns, 1), (Notice, 1), (FeelBorders, 1)]);
    add(Beat::default(), &[(ChooseChunks, 1), (StartOrStill, 1)]);

    for parity in 0..ROUNDS {
        // 2. Update the field.
        let beat = Beat { parity, list: parity * LISTS_PER_ROUND, ..Beat::default() };
        add(beat, &[(FindSites, 1), (ReadField, 1), (CarrySpeed, AXES), (Drag, 1), (Sound, SOUND_PASSES)]);
        add(beat, &[(Extend, 1), (MoveFill, AXES), (WriteField, 1)]);

        // 3. Make the hops, and list the offers.
        add(beat, &[(FindUrges, 1), (MakeWishes, 1), (HearWishes, 1)]);
        add(beat, &[(LabelRuns, 1), (JoinRuns, 1), (NameBodies, 1)]);

        // 4. Match the offers, which makes a second list, and trade by that.
        let sort = (MergeOffers, layout.merge_passes());
        add(beat, &[sort, (ChoosePairs, 1)]);
        add(Beat { list: beat.list + 1, ..beat }, &[sort, (Trade, 1)]);
    }

    // 5. Let the current carry what is not at the surface.
    let heat_passes = if layout.options.heat { SIDES } else { 0 };
    add(Beat::default(), &[(FindCurrents, 1), (NudgeGrains, 1), (CarryHeat, heat_passes)]);
    schedule
}
