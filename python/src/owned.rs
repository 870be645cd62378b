//! A guard that owns its memory, can be copied, and can be called from any thread.
//!
//! All of a guard's state is in its struct and in its words of memory. The struct points into those words, so they
//! cannot move. A copy therefore has the same pointers, and takes turns with its original in the one memory: the words
//! of a guard whose turn it is not are parked beside its struct. No list of fields has to be kept in step with the core.

use std::ptr::{self, NonNull};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use pyo3::prelude::*;
use standoff::guard::Guard as Core;

use crate::model::Model;
use crate::named::{Named, Notes};
use crate::refused;

const _: () = assert!(!std::mem::needs_drop::<Core>(), "a copy of its bytes must own nothing");

pub struct Owned {
    state: Arc<Mutex<State>>,
    shared: Arc<Shared>,
}

struct State {
    /// It borrows from [`Shared`], and may only be used on its turn.
    guard: Named<'static>,
    parked: Vec<u32>,
}

/// What a guard and its copies point into.
struct Shared {
    model: Py<Model>,
    memory: Mutex<Memory>,
}

struct Memory {
    /// From a `Box`.
    words: NonNull<[u32]>,
    /// Whose words they are now.
    turn: Weak<Mutex<State>>,
}

// SAFETY: it owns the words, as the `Box` did.
unsafe impl Send for Memory {}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: they came from a `Box`, and every guard that points into them is gone.
        drop(unsafe { Box::from_raw(self.words.as_ptr()) });
    }
}

/// The core does not panic, so no panic leaves a tick half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Owned {
    pub fn new(model: Py<Model>, start: &[f32]) -> PyResult<Self> {
        // SAFETY: a model never changes or moves, and `Shared` keeps it for as long as any guard.
        let baked = unsafe { &*ptr::from_ref(model.get()) }.baked();
        let words = NonNull::from(Box::leak(vec![0; Core::words(&baked)].into_boxed_slice()));
        let mut memory = Memory { words, turn: Weak::new() };
        // SAFETY: nothing else points at the words yet, and `Shared` keeps them likewise.
        let core = Core::new(baked, unsafe { memory.words.as_mut() }, start).map_err(refused)?;
        let state = Arc::new(Mutex::new(State { guard: Named { core, notes: Notes::of(baked) }, parked: Vec::new() }));
        memory.turn = Arc::downgrade(&state);
        Ok(Self { state, shared: Arc::new(Shared { model, memory: Mutex::new(memory) }) })
    }

    pub fn model(&self) -> &Py<Model> {
        &self.shared.model
    }

    /// For short work. It keeps the GIL unless it has to wait, since getting that back can take milliseconds.
    pub fn briefly<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Named) -> T + Send) -> T {
        let free = self.shared.memory.try_lock().ok();
        match free {
            Some(mut memory) => work(&mut self.take_turn(&mut memory).guard),
            None => self.without_gil(py, work),
        }
    }

    /// The lock is never held while the GIL is waited for, so the two cannot deadlock.
    pub fn without_gil<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Named) -> T + Send) -> T {
        py.detach(|| {
            let mut memory = lock(&self.shared.memory);
            work(&mut self.take_turn(&mut memory).guard)
        })
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        let state = py.detach(|| {
            let mut memory = lock(&self.shared.memory);
            let original = self.take_turn(&mut memory);
            // SAFETY: the struct owns nothing, and the two are never used at once. No guard is at work on the words.
            let (core, parked) = unsafe { (ptr::read(&original.guard.core), memory.words.as_ref().to_vec()) };
            State { guard: Named { core, notes: original.guard.notes.clone() }, parked }
        });
        Self { state: Arc::new(Mutex::new(state)), shared: Arc::clone(&self.shared) }
    }

    /// Puts this guard's words into the memory, whose lock must be kept for as long as the state is used.
    fn take_turn(&self, memory: &mut Memory) -> MutexGuard<'_, State> {
        let state = lock(&self.state);
        if memory.turn.as_ptr() != Arc::as_ptr(&self.state) {
            // SAFETY: guards only work under the memory's lock, which is ours.
            let words = unsafe { memory.words.as_mut() };
            if let Some(last) = memory.turn.upgrade() {
                words.clone_into(&mut lock(&last).parked);
            }
            words.copy_from_slice(&state.parked);
            memory.turn = Arc::downgrade(&self.state);
        }
        state
    }
}
