//! Work counted in units, never in time, so that every target stops at the same place.

/// The units of work left. Each routine is priced near its Cortex-M4F instruction count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget(i32);

impl Budget {
    pub(crate) fn new(units: u32) -> Self {
        Self(i32::try_from(units).unwrap_or(i32::MAX))
    }

    /// Enough for any one routine to run to its own bound.
    pub(crate) const fn ample() -> Self {
        Self(i32::MAX)
    }

    /// Callers look at [`Self::is_spent`] between routines, so the count never falls far below zero.
    #[inline(always)]
    pub(crate) fn spend(&mut self, units: usize) {
        self.0 = self.0.wrapping_sub(units as i32);
    }

    /// The units spent since there were `units`.
    pub(crate) fn spent_of(self, units: u32) -> u32 {
        Self::new(units).0.wrapping_sub(self.0) as u32
    }

    /// Spends `units` on a routine that is about to run, or gives `None`, and spends nothing, if none are left.
    #[inline(always)]
    pub(crate) fn afford(&mut self, units: usize) -> Option<()> {
        (!self.is_spent()).then(|| self.spend(units))
    }

    pub(crate) fn left(self) -> u32 {
        u32::try_from(self.0).unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn is_spent(self) -> bool {
        self.0 <= 0
    }
}
