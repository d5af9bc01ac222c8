use lite_geom::{Bvh, BvhBytesError, Ray};

use crate::scenes::{Dice, bvh, level, litter};

const FIXTURE: &[u8] = include_bytes!("../../../../goldens/geom/fixtures/tree-v1.bin");
const UNUSED: u32 = u32::MAX;
const LEAF: u32 = 1 << 31;

/// Writes the format as the manual gives it, with a checksum worked out bit by bit.
fn file(corners: &[f32], nodes: &[&[u32]], leaves: &[&[u32]]) -> Vec<u8> {
    let counts = [corners.len() / 9, nodes.len(), leaves.len()].map(|count| count as u32);
    let rows = nodes.iter().chain(leaves).flat_map(|row| (0..8).map(|slot| *row.get(slot).unwrap_or(&UNUSED)));
    let words = counts.into_iter().chain(corners.iter().map(|x| x.to_bits())).chain(rows);
    let body: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    let add_byte = |crc: u32, &byte: &u8| (0..8).fold(crc ^ u32::from(byte), |c, _| (c >> 1) ^ ((c & 1) * 0xedb8_8320));
    [&b"LBVH"[..], &1_u32.to_le_bytes(), &(!body.iter().fold(!0, add_byte)).to_le_bytes(), &body[..]].concat()
}

#[test]
fn a_loaded_tree_answers_as_a_built_one() {
    let stored = [level(2), litter(1, 1), vec![]].map(|soup| (bvh(&soup).to_bytes(), soup));
    for (bytes, soup) in stored.into_iter().chain([(FIXTURE.to_vec(), litter(100, 7))]) {
        let built = bvh(&soup);
        // The bytes need no alignment.
        let loaded = Bvh::from_bytes(&[&[0][..], &bytes].concat()[1..]).unwrap();
        assert_eq!((loaded.to_bytes(), loaded.bounds()), (bytes, built.bounds()));
        let mut dice = Dice::new(1);
        for _ in 0..soup.len() {
            let ray = dice.ray(&soup);
            let capsule = dice.capsule(&soup);
            assert_eq!(loaded.raycast(&ray), built.raycast(&ray));
            assert_eq!(loaded.capsule_contact(&capsule), built.capsule_contact(&capsule));
        }
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for place in 0..FIXTURE.len() {
        let mut changed = FIXTURE.to_vec();
        changed[place] ^= 1 << (place % 8);
        assert!(Bvh::from_bytes(&changed).is_err() && Bvh::from_bytes(&FIXTURE[..place]).is_err());
    }
}

#[test]
fn a_right_checksum_does_not_excuse_a_wrong_tree() {
    let two = [[-1.0, 0.0, -1.0, 0.0, 0.0, 1.0, 1.0, 0.0, -1.0]; 2].concat();
    let load = |nodes: &[&[u32]], leaves: &[&[u32]]| Bvh::from_bytes(&file(&two, nodes, leaves));
    let chain = |depth: u32| {
        let links: Vec<_> = (1..depth).chain([LEAF]).map(|child| [UNUSED, child]).collect();
        load(&links.iter().map(|link| &link[..]).collect::<Vec<_>>(), &[&[1, 0]])
    };
    let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0]).unwrap();
    assert_eq!(chain(17).unwrap().raycast(&down).map(|hit| (hit.distance, hit.triangle)), Some((2.0, 0)));
    let faulty = [
        chain(18),
        load(&[], &[&[0, 1]]),
        load(&[&[0, LEAF]], &[&[0, 1]]),
        load(&[&[1, 1], &[LEAF]], &[&[0, 1]]),
        load(&[&[7, LEAF]], &[&[0, 1]]),
        load(&[&[1, LEAF], &[]], &[&[0, 1]]),
        load(&[&[LEAF], &[LEAF + 1]], &[&[0], &[1]]),
        load(&[&[LEAF, LEAF]], &[&[0, 1]]),
        load(&[&[LEAF, LEAF + 1]], &[&[0, 1]]),
        load(&[&[LEAF]], &[&[0], &[1]]),
        load(&[&[LEAF, LEAF + 1]], &[&[0, 1], &[]]),
        load(&[&[LEAF]], &[&[0]]),
        load(&[&[LEAF]], &[&[0, 1, 1]]),
        load(&[&[LEAF]], &[&[0, 1, 2]]),
        load(&[&[LEAF]], &[&[0, UNUSED, 1]]),
    ];
    for (index, result) in faulty.into_iter().enumerate() {
        assert_eq!(result.err(), Some(BvhBytesError::Structure), "{index}");
    }
}

#[test]
fn errors_name_the_cause_and_the_remedy() {
    let with = |place: usize, byte: u8| [&FIXTURE[..place], &[byte], &FIXTURE[place + 1..]].concat();
    let faulty = [
        b"solid cube".to_vec(),
        with(4, 2),
        with(15, 0xff),
        [FIXTURE, b"\n"].concat(),
        with(100, 0x5a),
        file(&[f32::NAN; 9], &[&[LEAF]], &[&[0]]),
        file(&[], &[], &[]),
    ];
    insta::assert_snapshot!(faulty.map(|bytes| Bvh::from_bytes(&bytes).unwrap_err().to_string()).join("\n"));
}
