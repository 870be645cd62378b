//! Pointers from C, checked as far as they can be.

use core::ops::Range;

use crate::status::{Outcome, STANDOFF_MISALIGNED, STANDOFF_NULL, STANDOFF_OVERLAP, STANDOFF_WRONG_LENGTH};

pub fn check<T>(pointer: *const T) -> Outcome {
    if pointer.is_null() {
        return Err(STANDOFF_NULL);
    }
    if pointer.is_aligned() { Ok(()) } else { Err(STANDOFF_MISALIGNED) }
}

/// The addresses of `count` values.
pub fn span<T>(pointer: *const T, count: usize) -> Range<usize> {
    pointer.addr()..pointer.addr().saturating_add(count.saturating_mul(size_of::<T>()))
}

/// Checks that memory which is about to be overwritten holds none of the `others`.
pub fn apart(written: Range<usize>, others: &[Range<usize>]) -> Outcome {
    let overlaps = others.iter().any(|other| other.start.max(written.start) < other.end.min(written.end));
    if overlaps { Err(STANDOFF_OVERLAP) } else { Ok(()) }
}

/// # Safety
/// A `pointer` that is neither null nor misaligned has `count` values behind it, which do not change during `'a`.
pub unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    check(pointer)?;
    core::alloc::Layout::array::<T>(count).or(Err(STANDOFF_WRONG_LENGTH))?;
    // SAFETY: just checked, and the caller's promise.
    Ok(unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// As [`slice`], but a list of no values may be null.
///
/// # Safety
/// As for [`slice`].
pub unsafe fn list<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    // SAFETY: the caller's promise.
    if count == 0 { Ok(&[]) } else { unsafe { slice(pointer, count) } }
}

/// # Safety
/// As for [`slice`], with one value.
pub unsafe fn read<T: Copy>(pointer: *const T) -> Outcome<T> {
    check(pointer)?;
    // SAFETY: just checked, and the caller's promise.
    Ok(unsafe { pointer.read() })
}

/// Where a result goes. It is checked before the work, so that a call that fails has changed nothing.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// A `pointer` that is neither null nor misaligned may be written. Its target need not be initialised.
    pub unsafe fn new(pointer: *mut T) -> Outcome<Self> {
        check(pointer).map(|()| Self(pointer))
    }

    pub fn set(self, value: T) {
        // SAFETY: `new` checked the pointer, and its caller promised the rest.
        unsafe { self.0.write(value) }
    }
}
