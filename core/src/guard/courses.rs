//! A model's courses. The feature `plain` tells the compiler that there are none, so that it drops all their code.

use core::ops::{Deref, DerefMut};

use super::proof::Course;

#[derive(Clone, Copy)]
pub struct Courses<T>(pub T);

impl<T: AsRef<[Course]>> Deref for Courses<T> {
    type Target = [Course];

    #[inline(always)]
    fn deref(&self) -> &[Course] {
        if cfg!(feature = "plain") { &[] } else { self.0.as_ref() }
    }
}

impl DerefMut for Courses<&mut [Course]> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Course] {
        if cfg!(feature = "plain") { &mut [] } else { self.0 }
    }
}
