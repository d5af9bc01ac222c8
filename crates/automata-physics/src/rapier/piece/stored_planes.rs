//! The carried planes of pieces' cells in a save.
//!
//! Format 1 has each member's heat among its fields. Any later plane follows in format 2, by name.
//! This goes by the list of planes, so a new one needs no edit here.

use alloc::vec::Vec;

use lite_automata::backend::Plane;

use super::member::Member;
use crate::error::PhysicsError;

/// The format that has later planes.
pub(crate) const VERSION: u32 = 2;

/// A plane's name, and its value for each member.
pub(crate) type Column<'a> = (&'a str, Vec<u16>);

/// The carried planes that format 1 lacks.
pub(crate) fn later_planes() -> impl Iterator<Item = Plane> {
    Plane::carried().filter(|&plane| plane != Plane::Heat)
}

/// The values of `planes`. One that is all zeros, as in a world that has it off, is left out.
pub(crate) fn columns(members: &[&Member], planes: impl Iterator<Item = Plane>) -> Vec<Column<'static>> {
    let values = |plane| members.iter().map(|member| member.carried.get(plane)).collect::<Vec<_>>();
    let columns = planes.map(|plane| (plane.name(), values(plane)));
    columns.filter(|(_, values)| values.iter().any(|&value| value != 0)).collect()
}

/// Gives the members the values that [`columns`] took from them.
pub(crate) fn fill(members: &mut [&mut Member], columns: &[Column<'_>]) -> Result<(), PhysicsError> {
    for (name, values) in columns {
        // A plane that this release does not know would be lost.
        let plane = Plane::carried().find(|plane| plane.name() == *name);
        let plane = plane.ok_or(PhysicsError::Newer { version: VERSION })?;
        if values.len() != members.len() || values.iter().any(|&value| value > plane.max()) {
            return Err(PhysicsError::Corrupt);
        }
        for (member, &value) in members.iter_mut().zip(values) {
            member.carried.set(plane, value);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use lite_automata::backend::Carried;

    use super::*;

    /// A member whose every field is zero.
    fn blank() -> Member {
        postcard::from_bytes(&[0; 16]).unwrap()
    }

    #[test]
    fn every_carried_plane_comes_back_by_its_name() {
        let mut marked = blank();
        marked.carried = Carried::from_fn(Plane::max);
        assert_eq!(columns(&[&blank()], Plane::carried()), []);
        let stored = columns(&[&blank(), &marked], Plane::carried());

        let [mut first, mut second] = [blank(); 2];
        fill(&mut [&mut first, &mut second], &stored).unwrap();
        assert_eq!([first.carried, second.carried], [blank().carried, marked.carried]);
    }

    #[test]
    fn an_unknown_plane_a_wrong_count_and_a_value_out_of_range_are_refused() {
        let error = |column| fill(&mut [&mut blank()], &[column]).unwrap_err();
        assert_eq!(error(("no such plane", vec![1])), PhysicsError::Newer { version: VERSION });
        assert_eq!(error(("heat", vec![1, 2])), PhysicsError::Corrupt);
        assert_eq!(error(("heat", vec![u16::MAX])), PhysicsError::Corrupt);
    }
}
