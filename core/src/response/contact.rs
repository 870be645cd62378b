//! One contact: a pair's gap made linear in its vertices' steps, and the exact solve of that one constraint.

use bytemuck::{Pod, Zeroable};

use super::gap::Gap;
use crate::barrier;
use crate::ccd::Kind;
use crate::math::{Vec3, max, min, sqrt};
use crate::sweep::Pair;

/// The least share of a contact that its free vertices must carry. Below it the contact is all but on a pin, and
/// opening it by a millimetre would throw them by over 64.
const LEAST_LEVERAGE: f32 = 1.0 / 64.0;
/// The violation that may stay, as a share of the thickness: half of an impact's headroom.
pub(super) const TOLERATED: f32 = 1.0 / 16.0;

/// A vertex as the solver sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mover {
    /// Its displacement from the start, in metres.
    pub step: Vec3,
    pub inverse_mass: f32,
}

impl Mover {
    #[inline(always)]
    pub fn at(movers: &[Self], vertex: u32) -> Self {
        movers.get(vertex as usize).copied().unwrap_or(Self::zeroed())
    }

    pub fn is_free(self) -> bool {
        self.inverse_mass > 0.0
    }
}

/// What a contact is between: a collider by its number, or a pair of one kind.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Source(pub u32);

impl Source {
    const VERTEX_FACE: Self = Self(u32::MAX);
    const EDGE_EDGE: Self = Self(u32::MAX - 1);

    pub fn of(kind: Kind) -> Self {
        if kind == Kind::VertexFace { Self::VERTEX_FACE } else { Self::EDGE_EDGE }
    }

    pub fn collider(self) -> Option<u32> {
        (self.0 < Self::EDGE_EDGE.0).then_some(self.0)
    }
}

/// A gap as a linear function: `gap + normal · (Σ weight × step - carry)`, in metres.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Linear {
    pub vertices: [u32; 4],
    /// Those of a pair sum to zero, which is why its impulse keeps linear momentum. Against a collider they sum to 1.
    pub weights: [f32; 4],
    pub normal: Vec3,
    /// How the collider's point moves.
    pub carry: Vec3,
    pub gap: f32,
    pub source: Source,
}

impl Linear {
    /// How the first point moves relative to the second, with these steps, when a collider gets as far as `progress`.
    #[inline(always)]
    pub fn motion_by(&self, step: impl Fn(u32) -> Vec3, progress: f32) -> Vec3 {
        let terms = self.vertices.iter().zip(&self.weights);
        terms.fold(self.carry * -progress, |sum, (&vertex, &weight)| sum + step(vertex) * weight)
    }

    #[inline(always)]
    pub fn motion(&self, movers: &[Mover]) -> Vec3 {
        self.motion_by(|vertex| Mover::at(movers, vertex).step, 1.0)
    }

    pub fn pair(&self) -> Pair {
        let kind = if self.source == Source::VERTEX_FACE { Kind::VertexFace } else { Kind::EdgeEdge };
        Pair { kind, vertices: self.vertices }
    }

    /// The sum of a function of each free vertex's weight and inverse mass.
    #[inline(always)]
    pub fn sum_free(&self, movers: &[Mover], term: impl Fn(f32, f32) -> f32) -> f32 {
        let terms = self.vertices.iter().zip(self.weights).map(|(&vertex, weight)| (Mover::at(movers, vertex), weight));
        terms.fold(0.0, |sum, (mover, weight)| {
            sum + if mover.is_free() { term(weight, mover.inverse_mass) } else { 0.0 }
        })
    }
}

/// The constraint that a gap is at least `aim`. Its impulses are kept as the metres by which they move it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Contact {
    pub linear: Linear,
    pub aim: f32,
    /// The least that a pinch may lower the aim to.
    pub least: f32,
    /// The width of the log barrier above the aim. At zero the contact is inelastic.
    pub band: f32,
    pub friction: f32,
    /// The impulse that opens the contact by one metre.
    pub mass: f32,
    /// How far the contact has been opened.
    pub push: f32,
    /// What a pinch presses with besides. The other side of the pinch balances it, so it only adds to friction.
    pub preload: f32,
    /// How much sliding friction has taken away.
    pub grip: Vec3,
    /// The way that its impulse is heading; before its first solve, the impulse of the last step.
    pub heading: Vec3,
    /// The next contact of the same zone.
    pub next: u32,
    /// What finds a resting contact again in the next step. Zero for an impact.
    pub key: u32,
    pub kept: Gap,
}

impl Contact {
    /// `None` if the free vertices have no hold on the nearest points.
    pub fn new(linear: Linear, aim: f32, kept: Gap, friction: f32, movers: &[Mover]) -> Option<Self> {
        let compliance = linear.sum_free(movers, |weight, inverse_mass| weight * weight * inverse_mass);
        let leverage = linear.sum_free(movers, |weight, _| weight.abs());
        (leverage >= LEAST_LEVERAGE && compliance.is_normal() && linear.normal != Vec3::ZERO).then(|| Self {
            linear,
            aim,
            least: min(aim, kept.least_aim(linear.gap)),
            friction,
            mass: 1.0 / compliance,
            kept,
            ..Self::zeroed()
        })
    }

    pub fn is_pushing(&self) -> bool {
        self.push + self.preload > 0.0
    }

    pub fn impulse(&self) -> Vec3 {
        self.linear.normal * self.push + self.grip
    }

    /// By how many metres the constraint holds after this motion.
    #[inline(always)]
    pub fn slack(&self, motion: Vec3) -> f32 {
        (self.linear.gap - self.aim) + self.linear.normal.dot(motion)
    }

    #[inline(always)]
    fn apply(&self, change: Vec3, movers: &mut [Mover]) {
        for (&vertex, &weight) in self.linear.vertices.iter().zip(&self.linear.weights) {
            if let Some(mover) = movers.get_mut(vertex as usize) {
                mover.step += change * (weight * self.mass * mover.inverse_mass);
            }
        }
    }

    /// The push and the grip that are right given all other contacts.
    #[inline(always)]
    fn balanced(&self, movers: &[Mover]) -> (f32, Vec3) {
        let motion = self.linear.motion(movers);
        let free = self.slack(motion) - self.push;
        let push = if self.band > 0.0 { barrier::push(free, self.band) } else { max(-free, 0.0) };
        let limit = self.friction * (push + self.preload);
        if limit == 0.0 {
            return (push, Vec3::ZERO);
        }
        let sticking = self.grip - self.across(motion);
        let squared = sticking.length_squared();
        (push, if squared > limit * limit { sticking * (limit / sqrt(squared)) } else { sticking })
    }

    /// The part of a vector that lies in the plane of contact.
    #[inline(always)]
    pub fn across(&self, vector: Vec3) -> Vec3 {
        vector - self.linear.normal * self.linear.normal.dot(vector)
    }

    /// How far one more visit would move it, in metres.
    pub fn residual(&self, movers: &[Mover]) -> f32 {
        let (push, grip) = self.balanced(movers);
        (self.linear.normal * (push - self.push) + (grip - self.grip)).length()
    }

    /// Balances its impulse, and says how that moved it.
    #[inline]
    pub fn relax(&mut self, movers: &mut [Mover]) -> Vec3 {
        let (push, grip) = self.balanced(movers);
        let change = self.linear.normal * (push - self.push) + (grip - self.grip);
        if change != Vec3::ZERO {
            (self.push, self.grip) = (push, grip);
            self.apply(change, movers);
        }
        change
    }

    /// Adds to its impulse, whatever the law says.
    #[inline]
    pub fn shift(&mut self, change: Vec3, movers: &mut [Mover]) {
        if change != Vec3::ZERO {
            self.push += self.linear.normal.dot(change);
            self.grip += self.across(change);
            self.apply(change, movers);
        }
    }

    /// Opens the contact by `factor` times its violation, unless the gate would pass that. Says whether it did.
    #[inline]
    pub fn project(&mut self, factor: f32, movers: &mut [Mover]) -> bool {
        let violation = -self.slack(self.linear.motion(movers));
        let tolerated = min(TOLERATED * self.kept.thickness, 0.5 * (self.aim - self.least) + 0.25 * self.kept.rounding);
        if violation > tolerated {
            self.push += violation * factor;
            self.apply(self.linear.normal * (violation * factor), movers);
        }
        violation > tolerated
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: [Vec3; 4] =
        [Vec3::new(0.1, 0.2, 0.5), Vec3::new(0.9, -0.3, 0.1), Vec3::new(0.3, 0.9, -0.1), Vec3::new(-0.4, -0.7, 0.0)];

    fn movers() -> [Mover; 4] {
        [1.0, 0.5, 2.0, 0.25].map(|inverse_mass| Mover { step: Vec3::ZERO, inverse_mass })
    }

    fn contact(kind: Kind, gap: f32) -> Contact {
        let (nearest, source) = (kind.closest(POINTS), Source::of(kind));
        let (weights, normal) = (nearest.weights, nearest.normal);
        let linear = Linear { vertices: [0, 1, 2, 3], weights, normal, carry: Vec3::ZERO, gap, source };
        Contact::new(linear, 0.0, Gap::zeroed(), 0.0, &movers()).unwrap()
    }

    fn slack(contact: &Contact, movers: &[Mover]) -> f32 {
        contact.slack(contact.linear.motion(movers))
    }

    fn nudges(size: f32) -> impl Iterator<Item = (usize, Vec3)> {
        (0..4).flat_map(move |vertex| [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| (vertex, axis * size)))
    }

    #[test]
    fn the_slack_has_the_slope_of_the_distance() {
        for kind in [Kind::VertexFace, Kind::EdgeEdge] {
            for (vertex, nudge) in nudges(1e-3) {
                let distance = |nudge| {
                    let mut points = POINTS;
                    points[vertex] += nudge;
                    kind.closest(points).distance
                };
                let mut movers = movers();
                movers[vertex].step = nudge;
                assert!(
                    (slack(&contact(kind, 0.0), &movers) - (distance(nudge) - distance(-nudge)) / 2.0).abs() < 1e-6
                );
            }
        }
    }

    #[test]
    fn the_barrier_solve_ends_where_the_energy_is_flat() {
        let band = 0.25;
        for (kind, gap) in [(Kind::VertexFace, -0.5), (Kind::EdgeEdge, -0.1), (Kind::VertexFace, 0.1)] {
            let (mut solved, mut contact) = (movers(), Contact { band, ..contact(kind, gap) });
            contact.relax(&mut solved);
            let energy = |vertex: usize, nudge| {
                let mut movers = solved;
                movers[vertex].step += nudge;
                let share = f64::from(slack(&contact, &movers) / band);
                let change = movers.iter().map(|it| f64::from(it.step.length_squared() / it.inverse_mass) / 2.0);
                change.sum::<f64>() + f64::from(contact.mass * band * band) * (share - 1.0 - share.ln())
            };
            assert!(contact.is_pushing() && (0.0..band).contains(&slack(&contact, &solved)));
            for (vertex, nudge) in nudges(1e-3) {
                let slope = (energy(vertex, nudge) - energy(vertex, -nudge)) / 2e-3;
                assert!(slope.abs() < 2e-4, "{kind:?} {vertex} {nudge:?}: {slope}");
            }
        }
    }
}
