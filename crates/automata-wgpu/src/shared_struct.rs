//! Structs that Rust and WGSL both declare.

/// Declares a plain struct that has a twin of the same name in WGSL. Under test it lists its fields, so that
/// `shader_tests` can hold the two layouts equal. A field called `padding` needs no twin.
macro_rules! shared_struct {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)+
        }

        #[cfg(test)]
        impl $name {
            pub(crate) const LAYOUT: $crate::shared_struct::StructLayout = $crate::shared_struct::StructLayout {
                name: stringify!($name),
                size: size_of::<Self>(),
                fields: &[$((stringify!($field), std::mem::offset_of!(Self, $field), size_of::<$type>())),+],
            };
        }
    };
}

pub(crate) use shared_struct;

#[cfg(test)]
pub(crate) struct StructLayout {
    pub(crate) name: &'static str,
    pub(crate) size: usize,
    /// The name, the offset and the size of each.
    pub(crate) fields: &'static [(&'static str, usize, usize)],
}
