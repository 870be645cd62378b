//! What the caller chooses.

/// Which stages [`resolve`](super::resolve) runs. All give the same proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Method {
    /// Resting contacts, impact zones, the barrier, and rigid zones, each only if those before it fail.
    Auto,
    /// The interior-point method, which descends a log barrier from the safe state through proven iterates.
    Barrier,
    /// Impact zones, which move the colliding vertices as little as they can. What they leave is made rigid.
    Zones,
    /// Rigid zones: what collides moves as one body, or stays where it was.
    Rigid,
}

/// The method, the friction and the budget. Start from [`Settings::DEFAULT`], and set the fields that differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Settings {
    /// The stages to run.
    pub method: Method,
    /// Coulomb's coefficient in [`resolve`](super::resolve). A [`Resolver`](super::Resolver) takes that of each body
    /// instead. Rigid zones always stick.
    pub friction: f32,
    /// The most rounds that each stage may take. A round is one pass over the mesh, or up to three for the barrier.
    pub rounds: u32,
    /// The most Gauss-Seidel sweeps over a zone's contacts in one round, or up to 16 times as many where its masses
    /// differ widely. As many projections may follow.
    pub sweeps: u32,
    /// The impulse with which a contact in a pinch presses for each metre that it lacks of its resting gap. That is a
    /// spring's newtons a metre times the square of the step's seconds, in the unit of the masses. `None` stands for
    /// 1,000 times the mass of the contact's lightest free vertex.
    pub stiffness: Option<f32>,
}

impl Settings {
    /// [`Method::Auto`] without friction, in 64 rounds of 64 sweeps.
    pub const DEFAULT: Self = Self { method: Method::Auto, friction: 0.0, rounds: 64, sweeps: 64, stiffness: None };
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
