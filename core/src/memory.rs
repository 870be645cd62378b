//! The caller's memory: a slice of words, cut into typed pieces.

use core::fmt;

use bytemuck::Pod;

/// A buffer was too small. Nothing was left out silently: call again with a larger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Full {
    /// A length that is enough, in the buffer's own elements.
    pub needed: usize,
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a buffer is too small: it needs room for {}", self.needed)
    }
}

impl core::error::Error for Full {}

/// The words that `count` values of `T` take.
pub(crate) const fn words_of<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>() / size_of::<u32>())
}

/// Cuts `count` values off the front of `memory`, if it holds that many.
pub(crate) fn take<'a, T: Pod>(memory: &mut &'a mut [u32], count: usize) -> Option<&'a mut [T]> {
    bytemuck::try_cast_slice_mut(take_words(memory, count, words_of::<T>(1))?).ok()
}

/// One copy in flash for all types.
#[inline(never)]
fn take_words<'a>(memory: &mut &'a mut [u32], count: usize, each: usize) -> Option<&'a mut [u32]> {
    let (front, rest) = core::mem::take(memory).split_at_mut_checked(count.saturating_mul(each))?;
    *memory = rest;
    Some(front)
}

/// What keeps its tables in the caller's memory, and can take on the state of another that is laid out alike.
pub(crate) trait CopyFrom {
    fn copy_from(&mut self, other: &Self);
}

impl<T: Copy> CopyFrom for &mut [T] {
    fn copy_from(&mut self, other: &Self) {
        self.iter_mut().zip(other.iter()).for_each(|(own, other)| *own = *other);
    }
}

/// Implements [`CopyFrom`] from a struct's fields: those that hold tables, then the others. It does not compile if one is left out.
macro_rules! copy_by_fields {
    ($name:ident { $($table:ident),*; $($value:ident),* }) => {
        impl $crate::memory::CopyFrom for $name<'_> {
            fn copy_from(&mut self, other: &Self) {
                let Self { $($table,)* $($value,)* } = self;
                $($crate::memory::CopyFrom::copy_from($table, &other.$table);)*
                $($value.clone_from(&other.$value);)*
            }
        }
    };
}

pub(crate) use copy_by_fields;
