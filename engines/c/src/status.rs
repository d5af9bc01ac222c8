//! Errors. No panic crosses the border: it becomes a status too.

use std::cell::Cell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::text::keep;

/// How a call ended. After any but `LITE_OK`, `lite_error` tells the cause and the remedy.
#[repr(i32)]
#[derive(Clone, Copy)]
pub(crate) enum LiteStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = 1,
    /// A text is not TOML or JSON, or has an unknown field or a value of the wrong type.
    BadText = 2,
    /// A number, a name or a length is not allowed.
    BadValue = 3,
    /// A save is damaged, too large, or of a kind that this version cannot read.
    BadSave = 4,
    /// There is not enough memory for a sand world.
    OutOfMemory = 5,
    /// A fault in lite, which was caught. Free the handles that the call was given, and please report it.
    Panic = 6,
}

/// A status and its message.
pub(crate) struct Failure(LiteStatus, String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: LiteStatus, message: impl Display) -> Self {
        Self(status, message.to_string())
    }

    pub(crate) fn value(message: impl Display) -> Self {
        Self::new(LiteStatus::BadValue, message)
    }
}

/// Most errors of the crates refuse a value. Those that mean something else are mapped where they arise.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::value(error)
    }
}

thread_local! {
    static MESSAGE: Cell<Option<CString>> = const { Cell::new(None) };
    static MESSAGE_POINTER: Cell<*const c_char> = const { Cell::new(c"".as_ptr()) };
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> LiteStatus {
    // After a panic a handle may hold a half-done step, but no broken memory. `LITE_PANIC` says to free it.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => LiteStatus::Ok,
        Ok(Err(failure)) => record(failure),
        Err(panic) => record(describe(&*panic)),
    }
}

#[cold]
fn describe(panic: &(dyn std::any::Any + Send)) -> Failure {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Failure::new(LiteStatus::Panic, format_args!("lite has a fault ({cause}); free the handle, and please report this"))
}

#[cold]
fn record(Failure(status, message): Failure) -> LiteStatus {
    MESSAGE_POINTER.set(keep(&MESSAGE, &message));
    status
}

/// The message of the last call that failed on this thread, or "". It is valid until the next that fails there.
#[unsafe(no_mangle)]
extern "C" fn lite_error() -> *const c_char {
    // The message is gone once the thread has begun to end.
    MESSAGE.try_with(|_| MESSAGE_POINTER.get()).unwrap_or(c"".as_ptr())
}

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
extern "C" fn lite_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Panics on purpose and returns `LITE_PANIC`, so that you can test how your binding handles that.
#[unsafe(no_mangle)]
extern "C" fn lite_test_panic() -> LiteStatus {
    guard(|| panic!("lite_test_panic was called"))
}
