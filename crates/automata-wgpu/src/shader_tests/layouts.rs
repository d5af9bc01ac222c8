//! Each struct that both languages declare has its fields in the same places.

use std::mem::offset_of;

use lite_automata::backend::{self, Carried, Particle};
use naga::{ArraySize, StructMember, TypeInner};

use super::{source_of, validate};
use crate::draw::lamp::LampRecord;
use crate::draw::{Frame, lifelike};
use crate::shared_struct::StructLayout;
use crate::sim::kernels::Pass;
use crate::sim::layout::air::{AirNode, SITE_BYTES};
use crate::sim::layout::events::EventRecord;
use crate::sim::layout::records::{Beat, DICE_KEYS, Edit, PlaneSetup, Setup, State};
use crate::sim::layout::tables::Meeting;
use crate::sim::layout::waves::OFFER_BYTES;
use crate::sim::layout::{FLIGHT_BYTES, SEGMENT_BYTES};

/// `lite-automata` declares it, so it is listed here. WGSL splits its position, as a vector would pad the struct.
const PARTICLE: StructLayout = StructLayout {
    name: "Particle",
    size: size_of::<Particle>(),
    fields: &[
        ("x", offset_of!(Particle, position), 4),
        ("y", offset_of!(Particle, position) + 4, 4),
        ("velocity", offset_of!(Particle, velocity), 4),
        ("cell", offset_of!(Particle, cell), 4),
        ("carried", offset_of!(Particle, carried), size_of::<Carried>()),
    ],
};

/// The members and the size of a struct in WGSL.
fn find<'a>(module: &'a naga::Module, name: &str) -> (&'a [StructMember], u32) {
    match module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)) {
        Some((_, naga::Type { inner: TypeInner::Struct { members, span }, .. })) => (members, *span),
        _ => panic!("WGSL has no struct {name}"),
    }
}

fn assert_same(module: &naga::Module, in_rust: &StructLayout) {
    let (members, mut size) = find(module, in_rust.name);
    let mut in_wgsl = Vec::new();
    for member in members {
        match &module.types[member.ty].inner {
            // A list of any length at the end starts where the struct ends in Rust.
            TypeInner::Array { size: ArraySize::Dynamic, .. } => size = member.offset,
            ty => {
                let name = member.name.as_deref().unwrap();
                in_wgsl.push((name, member.offset as usize, ty.size(module.to_ctx()) as usize));
            }
        }
    }
    let fields: Vec<_> = in_rust.fields.iter().copied().filter(|(name, ..)| *name != "padding").collect();
    assert_eq!(fields, in_wgsl, "the name, offset and size of each field of {}", in_rust.name);
    assert_eq!(in_rust.size, size as usize, "the size of {}", in_rust.name);
}

#[test]
fn of_the_simulation() {
    // Every pass has all of the structs.
    let (module, _) = validate(&source_of(Pass::Clock));
    let twins = [
        Setup::LAYOUT,
        PlaneSetup::LAYOUT,
        State::LAYOUT,
        Edit::LAYOUT,
        Beat::LAYOUT,
        EventRecord::LAYOUT,
        Meeting::LAYOUT,
        AirNode::LAYOUT,
        PARTICLE,
    ];
    for layout in &twins {
        assert_same(&module, layout);
    }
    assert_eq!(u64::from(find(&module, "Segment").1), SEGMENT_BYTES);
    assert_eq!(u64::from(find(&module, "Flight").1), FLIGHT_BYTES);
    assert_eq!(u64::from(find(&module, "Offer").1), OFFER_BYTES);
    assert_eq!(u64::from(find(&module, "AirSite").1), SITE_BYTES);

    // No struct joins the buffers unchecked.
    let records = include_str!("../sim/wgsl/shared/records.wgsl");
    for name in records.lines().filter_map(|line| line.strip_prefix("struct ")?.strip_suffix(" {")) {
        assert!(
            twins.iter().any(|twin| twin.name == name) || ["Segment", "Flight", "Offer", "AirSite"].contains(&name),
            "{name}"
        );
    }
}

#[test]
fn of_drawing() {
    assert_same(&validate(&crate::draw::source()).0, &Frame::LAYOUT);
    let (light, _) = validate(lifelike::light::SOURCE);
    for layout in [&lifelike::area::Area::LAYOUT, &lifelike::light::Stage::LAYOUT, &LampRecord::LAYOUT] {
        assert_same(&light, layout);
    }
}

#[test]
fn the_state_has_a_key_for_the_dice_of_every_purpose() {
    let purposes =
        backend::NUMBERS.iter().chain(backend::LIFELIKE_NUMBERS).filter(|(name, _)| name.starts_with("FOR_"));
    assert!(purposes.map(|&(_, number)| number as usize).max().unwrap() < DICE_KEYS);
}
