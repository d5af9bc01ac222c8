use bytemuck::NoUninit;
use lite_cpu::InstructionSet;

use crate::crates::Crate;

/// Collects one crate's hashes. A name that is recorded more than once must have the same hash each time.
#[derive(Debug)]
pub struct Goldens {
    krate: &'static str,
    report: String,
}

impl Goldens {
    /// Runs the cases, and gives the active level followed by a line `CRATE KIND HASH NAME` for each hash.
    #[must_use]
    pub fn report(crates: &[Crate]) -> String {
        let mut goldens = Self { krate: "", report: format!("{}\n", InstructionSet::active()) };
        for (name, cases, _) in crates {
            goldens.krate = name;
            cases(&mut goldens);
        }
        goldens.report
    }

    /// Records the hash of `values`, which must hold no `usize` and no NaN: their bits differ between machines.
    pub fn hash<T: NoUninit>(&mut self, name: &str, values: &[T]) {
        assert!(!values.is_empty(), "the golden case `{name}` has no values");
        self.report += &format!("{} hashes {:016x} {name}\n", self.krate, fnv1a(bytemuck::cast_slice(values)));
    }

    /// Records a hash, computed in the original's way, that must equal the one in the crate's `published.txt`.
    pub fn published(&mut self, name: &str, hash: u32) {
        self.report += &format!("{} published {hash:08x} {name}\n", self.krate);
    }
}

/// The 64-bit FNV-1a hash of Fowler, Noll and Vo.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn the_hash_is_standard_fnv1a() {
    assert_eq!(fnv1a(b"foobar"), 0x8594_4171_f739_67e8);
}
