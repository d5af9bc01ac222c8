//! Turning the caller's pointers into references, and ours into handles.

use crate::status::{Failure, LiteStatus, Outcome};

#[cold]
fn bad_pointer(name: &str, problem: &str) -> Failure {
    Failure::new(LiteStatus::BadPointer, format_args!("`{name}` is {problem}; pass a valid pointer"))
}

/// A pointer that may not be null. Rust receives a null one as `None`.
#[inline]
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| bad_pointer(name, "null"))
}

/// Builds a value and gives it to the caller. The handle is null if that fails, so it is always safe to free.
pub(crate) fn hand_over<T>(out: Option<&mut *mut T>, build: impl FnOnce() -> Outcome<T>) -> Outcome {
    let out = given(out, "out")?;
    *out = std::ptr::null_mut();
    *out = Box::into_raw(Box::new(build()?));
    Ok(())
}

fn check<T>(pointer: *const T, length: usize, name: &str) -> Outcome {
    if pointer.is_null() {
        Err(bad_pointer(name, "null"))
    } else if !pointer.is_aligned() {
        Err(bad_pointer(name, "not aligned for its type"))
    } else if length > isize::MAX as usize / size_of::<T>() {
        Err(Failure::value(format_args!("no memory is as long as `{name}` is said to be; correct its length")))
    } else {
        Ok(())
    }
}

/// The caller's array. An empty one may be null.
///
/// # Safety
/// `pointer` is null or has `length` values, which nothing writes during `'a`.
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, length: usize, name: &str) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check(pointer, length, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// The caller's buffer. An empty one may be null.
///
/// # Safety
/// `pointer` is null or has `length` values, which nothing else uses during `'a`.
pub(crate) unsafe fn slice_mut<'a, T>(pointer: *mut T, length: usize, name: &str) -> Outcome<&'a mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check(pointer, length, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer, length) })
}

/// A flat array as groups of `N`, such as points or pixels.
pub(crate) fn grouped<'a, T, const N: usize>(values: &'a [T], name: &str) -> Outcome<&'a [[T; N]]> {
    check_groups(values.len(), N, name)?;
    Ok(values.as_chunks().0)
}

/// As [`grouped`], to write.
pub(crate) fn grouped_mut<'a, T, const N: usize>(values: &'a mut [T], name: &str) -> Outcome<&'a mut [[T; N]]> {
    check_groups(values.len(), N, name)?;
    Ok(values.as_chunks_mut().0)
}

fn check_groups(length: usize, group: usize, name: &str) -> Outcome {
    if length.is_multiple_of(group) {
        return Ok(());
    }
    Err(Failure::value(format_args!("`{name}` holds {length} values; use a multiple of {group}")))
}

/// Copies as many `items` as fit, and counts them all.
pub(crate) fn list<T>(items: impl Iterator<Item = T>, out: &mut [T], count: Option<&mut usize>) -> Outcome {
    let count = given(count, "count")?;
    *count = 0;
    for item in items {
        if let Some(slot) = out.get_mut(*count) {
            *slot = item;
        }
        *count += 1;
    }
    Ok(())
}
