//! Tables of the stored form.

/// Declares a table: the fields that it needs, if any, and then those that may be left out.
///
/// Only a map is read as one. A derived reader would take a list too, field by field, and drop what is left over.
///
/// An `open` table may hold a game's own fields, as betterterrain.js allows. Whether they are allowed is only known
/// once the whole file is read, so its user must call `check_fields`.
macro_rules! table {
    (open $name:ident, $what:literal $(needs { $($needed:ident: $needed_type:ty),* })? has { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Self")]
        pub(super) struct $name {
            $($($needed: $needed_type,)*)?
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
            #[serde(flatten, skip_serializing)]
            others: alloc::collections::BTreeMap<alloc::string::String, serde::de::IgnoredAny>,
        }

        impl $name {
            fn check_fields(&self, path: impl core::fmt::Display, dialect: Dialect) -> Result<(), alloc::string::String> {
                let known = [$($(stringify!($needed),)*)? $(stringify!($field)),*];
                dialect.check_other_field(path, self.others.keys().next(), &known)
            }
        }

        table!(@serde $name, $what);
    };
    ($name:ident, $what:literal $(needs { $($needed:ident: $needed_type:ty),* })? has { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Self", deny_unknown_fields)]
        pub(super) struct $name {
            $($($needed: $needed_type,)*)?
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }

        table!(@serde $name, $what);
    };
    (@serde $name:ident, $what:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_map(Self::default())
            }
        }

        impl<'de> serde::de::Visitor<'de> for $name {
            type Value = Self;

            fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!($what, ", as a table in { }"))
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, fields: A) -> Result<Self, A::Error> {
                Self::deserialize(serde::de::value::MapAccessDeserializer::new(fields))
            }
        }
    };
}
pub(super) use table;

/// The name of the first of some fields that a table gives.
macro_rules! first_given {
    ($table:ident: $($field:ident)*) => {
        [$($table.$field.is_some().then_some(stringify!($field))),*].into_iter().flatten().next()
    };
}
pub(super) use first_given;
