//! Texts on their way in, as names and options, and on their way out.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::thread::LocalKey;

use serde::de::DeserializeOwned;

use crate::status::{Failure, LiteStatus, Outcome};

/// The longest text that is read, as in the `lite` command.
const MAX_BYTES: usize = 16 << 20;

/// The caller's `const char *`. Only the caller can make one, so it is null or ends in a zero.
#[repr(transparent)]
pub(crate) struct Text(*const c_char);

fn bad_text(name: &str, problem: impl Display) -> Failure {
    Failure::new(LiteStatus::BadText, format_args!("{name}: {problem}"))
}

impl Text {
    /// The text, without the byte order mark that a file may have had.
    pub(crate) fn get(&self, name: &str) -> Outcome<&str> {
        let pointer = crate::pointers::given((!self.0.is_null()).then_some(self.0), name)?;
        // SAFETY: the caller promises a text that ends in a zero and lasts for the call.
        let text = unsafe { CStr::from_ptr(pointer) };
        if text.count_bytes() > MAX_BYTES {
            return Err(bad_text(name, "the text is longer than 16 MiB; shorten it"));
        }
        let text = text.to_str().map_err(|_| bad_text(name, "the text is not UTF-8; convert it"))?;
        Ok(text.trim_start_matches('\u{feff}'))
    }

    /// Reads JSON if the text starts with a brace, and else TOML. Null gives `None`.
    pub(crate) fn read<T: DeserializeOwned>(&self, name: &str) -> Outcome<Option<T>> {
        if self.0.is_null() {
            return Ok(None);
        }
        let text = self.get(name)?;
        // That is what a file which failed to load looks like, so it must not pass for the defaults.
        if text.trim().is_empty() {
            return Err(bad_text(name, "the text is empty; pass none at all for the defaults"));
        }
        if !text.trim_start().starts_with('{') {
            #[cfg(not(target_family = "wasm"))]
            return toml::from_str(text).map(Some).map_err(|error| bad_text(name, error));
            #[cfg(target_family = "wasm")]
            return Err(bad_text(name, "this is no object; pass an object or its JSON, since TOML is not read here"));
        }
        serde_json::from_str(text).map(Some).map_err(|error| bad_text(name, error))
    }

    /// As [`read`](Self::read), where there is no default.
    pub(crate) fn require<T: DeserializeOwned>(&self, name: &str) -> Outcome<T> {
        crate::pointers::given(self.read(name)?, name)
    }
}

thread_local! {
    static NAME: Cell<Option<CString>> = const { Cell::new(None) };
}

/// A copy of `name` that lasts until this thread asks for the next.
pub(crate) fn lend_name(name: &str) -> *const c_char {
    keep(&NAME, name)
}

/// Puts a copy of `text` in `place`, and points to it.
pub(crate) fn keep(place: &'static LocalKey<Cell<Option<CString>>>, text: &str) -> *const c_char {
    let bytes: Vec<u8> = text.bytes().map(|byte| if byte == 0 { b'?' } else { byte }).collect();
    let text = CString::new(bytes).unwrap_or_default();
    let pointer = text.as_ptr();
    // A thread that is ending has nowhere to keep it.
    place.try_with(|place| place.set(Some(text))).map_or(c"".as_ptr(), |()| pointer)
}

/// Copies the fields that were given from options as they were read into the crate's own.
macro_rules! copy_given {
    ($from:expr => $to:expr; $($field:ident)*) => {
        $($to.$field = $from.$field.unwrap_or($to.$field);)*
    };
}
pub(crate) use copy_given;
