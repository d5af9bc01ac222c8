/// Defines a `with_*` method for each field of an options type. Every crate of the workspace uses it; it is no part of
/// the public interface.
///
/// The methods are `const`. After `into:` they convert their argument instead, which a `const fn` cannot.
///
/// ```
/// #[derive(Default)]
/// struct Options {
///     octaves: u32,
///     name: String,
/// }
///
/// impl Options {
///     lite_cpu::builders! { with_octaves => octaves: u32 }
///     lite_cpu::builders! { into: with_name => name: impl Into<String> }
/// }
///
/// let options = Options::default().with_octaves(4).with_name("hills");
/// assert_eq!((options.octaves, options.name.as_str()), (4, "hills"));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! builders {
    ($($method:ident => $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
    (into: $($method:ident => $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
