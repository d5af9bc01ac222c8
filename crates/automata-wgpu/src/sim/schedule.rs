//! Which kernels a step runs, and in what order. That is the same for all steps of a world, so it is worked out once.
//!
//! A phase starts with `ListChunks`, which adds what the phases before it have woken to the list of chunks near
//! activity. All kernels of a phase then take the same chunks.

use lite_automata::Materials;
use lite_automata::backend::{self, Phase};

use super::kernels::{Binding, Kernel, Pass};
use super::layout::Layout;
use super::layout::waves::BEAT_PITCH;
use super::waves;

/// One run of a kernel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dispatch {
    pub(super) kernel: Kernel,
    /// The rows of the edit, for a kernel that works on one.
    pub(super) edit_rows: u32,
    /// The offset of its beat, if its pass binds one.
    pub(super) beat: Option<u32>,
}

impl Dispatch {
    pub(super) fn each_of(kernels: &[Kernel], edit_rows: u32) -> impl Iterator<Item = Self> {
        kernels.iter().map(move |&kernel| Self { kernel, edit_rows, beat: None })
    }
}

pub(super) fn of_step(layout: &Layout, materials: &Materials) -> Vec<Dispatch> {
    use Kernel::*;
    let is_needed = |kernel: &Kernel| kernel.pass().part().is_needed(&layout.options, materials);
    let mut schedule = Vec::new();
    schedule.extend(Dispatch::each_of(&[BeginStep], 0));
    for phase in Phase::ALL {
        if phase == Phase::Waves {
            schedule.extend(of_waves(layout));
        }
        // A phase that the world lacks needs no list either.
        let kernels = kernels_of(phase, layout);
        if kernels.iter().any(|kernel| kernel.pass() != Pass::Listing && is_needed(kernel)) {
            schedule.extend(Dispatch::each_of(kernels, 0).filter(|it| is_needed(&it.kernel)));
        }
    }

    // Only the GPU knows how many explosives wait, so every turn is recorded, with rows for the widest blast.
    if let Some(radius) = materials.iter().filter_map(|(_, it)| Some(it.behaviour.explosive?.radius)).max() {
        let rows = (2 * u32::from(radius) + 1).min(layout.size[1]);
        schedule.extend(Dispatch::each_of(&[FindExplosives], 0));
        for _ in 0..backend::BLASTS_PER_STEP {
            schedule.extend(Dispatch::each_of(&[ArmExplosive, FindReach, CountLoose, Blast, ReportBlast], rows));
        }
    }
    schedule.extend(Dispatch::each_of(&[Fly, Land, CompactDebris, FinishStep], 0));
    schedule
}

/// There is no `_` arm, so a new phase of the rules does not compile until it has kernels.
fn kernels_of(phase: Phase, layout: &Layout) -> &'static [Kernel] {
    use Kernel::*;
    match phase {
        Phase::Circuit => &[ListChunks, SpreadPower, KeepPower],
        // They come with beats, from `of_waves`.
        Phase::Waves => &[],
        Phase::Soak => &[ListChunks, Soak],
        Phase::Act => &[ListChunks, Act, ListIgnitions],
        Phase::Air => &[
            ListChunks,
            FindRooms,
            CarryAir,
            SoundFromCopies,
            SoundIntoCopies,
            SoundFromCopies,
            SoundIntoCopies,
            FadeAir,
        ],
        Phase::Blow => &[ListChunks, BlowUpright, BlowSideways, LiftGrains, SweepGrains],
        // It follows a falling column into chunks that sleep, so it reads their flags and no list.
        Phase::Fall => &[Fall],
        // Lifelike liquid takes no part in the flows.
        Phase::Spread if layout.options.waves => &[ListChunks, Slide],
        Phase::Spread => &[ListChunks, ListWindows, Slide, FlowFirst, FlowSecond],
        Phase::React => &[ListChunks, React, ListEvents],
        // `react` has conducted and drained as well, while it had the cells in workgroup memory.
        Phase::Conduct => &[ListHeatChanges],
    }
}

fn of_waves(layout: &Layout) -> impl Iterator<Item = Dispatch> {
    (0..).zip(waves::schedule(layout)).map(|(index, (kernel, _))| {
        let beat = kernel.pass().bindings().contains(&Binding::Beat).then_some(index * BEAT_PITCH);
        Dispatch { kernel, edit_rows: 0, beat }
    })
}
