//! Keeps the kernels from being compiled again in every crate that uses this one.

/// Defines `$name<D>`, which calls `$generic<D>` through one plain function for each number of dimensions.
///
/// A generic function is compiled in each crate that calls it, and a plain function only here.
macro_rules! compiled_here {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $output:ty)? = $generic:ident) => {
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name<const D: usize>($($argument: $type),*) $(-> $output)? {
            #[inline(never)]
            fn in_2d($($argument: $type),*) $(-> $output)? { $generic::<2>($($argument),*) }
            #[inline(never)]
            fn in_3d($($argument: $type),*) $(-> $output)? { $generic::<3>($($argument),*) }
            #[inline(never)]
            fn in_4d($($argument: $type),*) $(-> $output)? { $generic::<4>($($argument),*) }
            match D {
                2 => in_2d($($argument),*),
                3 => in_3d($($argument),*),
                _ => in_4d($($argument),*),
            }
        }
    };
}
pub(crate) use compiled_here;
