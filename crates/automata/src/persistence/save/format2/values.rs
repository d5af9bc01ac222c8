//! How each type is stored. Ours are turned into plain numbers, tuples and lists, and `borsh` encodes those. Its
//! encoding is a specification that gives each value exactly one form, so no new version of it can change a save.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Archetype, Cell, Edge, Light, LoadError, MaterialId, Palette, Temperature, Transition};

/// What a field of a table can be. Our public types do not implement `borsh`'s traits, so users never depend on it.
pub(super) trait Value: PartialEq + Sized {
    /// It can never change, once released. Store anything new in a field of its own.
    type Stored: BorshSerialize + BorshDeserialize;

    fn to_stored(&self) -> Self::Stored;

    /// `None` for what this version has no meaning for, such as the number of a later archetype.
    fn from_stored(stored: Self::Stored) -> Option<Self>;
}

/// Appends a value in `borsh`'s encoding.
pub(super) fn encode(stored: &impl BorshSerialize, bytes: &mut Vec<u8>) {
    // `expect` would bring in the code to print the error, which is several kilobytes of wasm.
    let is_written = stored.serialize(bytes).is_ok();
    assert!(is_written, "only a NaN fails to be written, and no world holds one");
}

/// Reads a value that takes up all of `bytes`.
pub(super) fn decode<T: BorshDeserialize>(mut bytes: &[u8]) -> Result<T, LoadError> {
    let value = T::deserialize(&mut bytes).ok();
    value.filter(|_| bytes.is_empty()).ok_or(LoadError::Corrupt)
}

macro_rules! stored_as_it_is {
    ($($type:ty),*) => {$(
        impl Value for $type {
            type Stored = Self;

            fn to_stored(&self) -> Self {
                *self
            }

            fn from_stored(stored: Self) -> Option<Self> {
                Some(stored)
            }
        }
    )*};
}

stored_as_it_is!(bool, u8, u16, u32, u64, i16, i32, f32);

impl<T: Value> Value for [T; 2] {
    type Stored = [T::Stored; 2];

    fn to_stored(&self) -> Self::Stored {
        self.each_ref().map(T::to_stored)
    }

    fn from_stored([first, second]: Self::Stored) -> Option<Self> {
        Some([T::from_stored(first)?, T::from_stored(second)?])
    }
}

impl<T: Value> Value for Option<T> {
    type Stored = Option<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.as_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Stored) -> Option<Self> {
        match stored {
            Some(inner) => Some(Some(T::from_stored(inner)?)),
            None => Some(None),
        }
    }
}

impl Value for Cow<'static, str> {
    type Stored = String;

    fn to_stored(&self) -> String {
        String::from(&**self)
    }

    fn from_stored(text: String) -> Option<Self> {
        Some(Cow::Owned(text))
    }
}

impl Value for MaterialId {
    type Stored = u8;

    fn to_stored(&self) -> u8 {
        self.0
    }

    fn from_stored(id: u8) -> Option<Self> {
        Some(Self(id))
    }
}

impl Value for Temperature {
    type Stored = u16;

    fn to_stored(&self) -> u16 {
        self.to_raw()
    }

    fn from_stored(raw: u16) -> Option<Self> {
        (raw <= Self::MAX.to_raw()).then_some(Self::from_raw(raw))
    }
}

impl Value for Archetype {
    type Stored = u8;

    fn to_stored(&self) -> u8 {
        *self as u8
    }

    fn from_stored(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}

impl Value for Edge {
    type Stored = u8;

    fn to_stored(&self) -> u8 {
        match self {
            Self::Wall => 0,
            Self::Open => 1,
        }
    }

    fn from_stored(number: u8) -> Option<Self> {
        [Self::Wall, Self::Open].into_iter().find(|edge| edge.to_stored() == number)
    }
}

impl Value for Cell {
    type Stored = [u8; 4];

    fn to_stored(&self) -> [u8; 4] {
        bytemuck::cast(*self)
    }

    fn from_stored(bytes: [u8; 4]) -> Option<Self> {
        Some(bytemuck::cast(bytes))
    }
}

impl Value for Palette {
    type Stored = Vec<[u8; 4]>;

    fn to_stored(&self) -> Self::Stored {
        self.colors().into()
    }

    fn from_stored(colors: Self::Stored) -> Option<Self> {
        Self::from_colors(&colors)
    }
}

impl Value for Light {
    type Stored = ([u8; 4], f32);

    fn to_stored(&self) -> Self::Stored {
        let Self { color, radius } = *self;
        (color, radius)
    }

    fn from_stored((color, radius): Self::Stored) -> Option<Self> {
        Some(Self { color, radius })
    }
}

impl Value for Transition {
    type Stored = (u16, u8);

    fn to_stored(&self) -> Self::Stored {
        let Self { at, into } = self;
        (at.to_stored(), into.to_stored())
    }

    fn from_stored((at, into): Self::Stored) -> Option<Self> {
        Some(Self { at: Temperature::from_stored(at)?, into: MaterialId(into) })
    }
}
