//! A guard that owns its memory, can be copied, and can be called from any thread.

use std::ptr::{self, NonNull};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use standoff::guard::{Guard as Core, StartError};

use crate::model::Model;
use crate::named::{Named, Notes};
use crate::refused;

pub struct Owned {
    /// It borrows from the fields below, which are dropped after it.
    guard: Mutex<Named<'static>>,
    model: Py<Model>,
    _memory: Memory,
}

/// Words from a `Box`. Moving that would end the guard's borrow of them.
struct Memory(NonNull<[u32]>);

// SAFETY: it owns the words, as the `Box` did, and only touches them to free them.
unsafe impl Send for Memory {}
// SAFETY: a reference to it gives no access to them.
unsafe impl Sync for Memory {}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: they came from a `Box`, and the guard that points into them is gone.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

impl Owned {
    pub fn new(model: Py<Model>, start: &[f32]) -> PyResult<Self> {
        // SAFETY: a model never changes or moves, and is kept for as long as the guard.
        let baked = unsafe { &*ptr::from_ref(model.get()) }.baked();
        Self::with(model, |memory| Ok(Named { core: Core::new(baked, memory, start)?, notes: Notes::of(baked) }))
    }

    /// `make` must not keep the memory anywhere but in the guard that it gives.
    fn with(
        model: Py<Model>,
        make: impl FnOnce(&'static mut [u32]) -> Result<Named<'static>, StartError>,
    ) -> PyResult<Self> {
        let words = vec![0; Core::words(&model.get().baked())];
        let mut memory = Memory(NonNull::from(Box::leak(words.into_boxed_slice())));
        // SAFETY: nothing else points at the words, and they are kept for as long as the guard.
        let guard = make(unsafe { memory.0.as_mut() }).map_err(refused)?;
        Ok(Self { guard: Mutex::new(guard), model, _memory: memory })
    }

    pub fn model(&self) -> &Py<Model> {
        &self.model
    }

    /// For short work. It keeps the GIL unless it has to wait, since getting that back can take milliseconds.
    pub fn briefly<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Named) -> T + Send) -> T {
        match self.guard.try_lock().ok() {
            Some(mut guard) => work(&mut guard),
            None => self.without_gil(py, work),
        }
    }

    /// The lock is never held while the GIL is waited for, so the two cannot deadlock.
    pub fn without_gil<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Named) -> T + Send) -> T {
        py.detach(|| work(&mut self.lock()))
    }

    pub fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let model = self.model.clone_ref(py);
        py.detach(|| {
            let original = self.lock();
            Self::with(model, |memory| {
                Ok(Named { core: original.core.copy_into(memory)?, notes: original.notes.clone() })
            })
        })
    }

    /// The core does not panic, so no panic leaves a tick half done.
    fn lock(&self) -> MutexGuard<'_, Named<'static>> {
        self.guard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
