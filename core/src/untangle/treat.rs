//! Choosing the way out of one curve, and pushing its vertices that way.

use super::curve::{Curve, Ends};
use super::flood::{self, Limit, Side};
use super::volume::Solid;
use super::{Method, Untangler, contour, steps, unit};
use crate::math::Vec3;

/// A curve that shortens by less than this for each metre moved gives no direction as a whole.
const LEAST_SHORTENING: f32 = 0.01;

/// What is known to be wrong on each of a curve's two sheets.
struct Wrong {
    sides: [Option<Side>; 2],
    /// Whether a volume told, and not the side's size.
    is_inside: [bool; 2],
    limit: Limit,
}

impl Wrong {
    fn is_known(&self) -> bool {
        self.sides.iter().any(Option::is_some)
    }
}

impl Untangler<'_> {
    pub(super) fn treat(&mut self, curve: &mut Curve<'_>, method: Method) {
        if method == Method::Sdf && !self.concerns_a_volume(curve) {
            return;
        }
        let wrong = self.wrong_sides(curve, method);
        let mesh = (&self.adjacency, &self.vertices);
        if wrong.is_known() {
            flood::aim(curve, wrong.sides, &self.vertices);
        } else if method == Method::LocalContour || contour::aim_globally(mesh, curve) < LEAST_SHORTENING {
            contour::aim_locally(mesh, curve);
        }
        steps::measure(curve, &self.vertices, self.gap, self.vigour(), wrong.is_known());
        steps::part(curve, &mut self.vertices);
        let is_leashed = self.leash.holds(curve);
        steps::iron(curve, &self.adjacency, &mut self.vertices, is_leashed);
        if is_leashed {
            curve.stops.iter().flat_map(|stop| stop.pierce.vertices()).for_each(|vertex| self.vertices.leash(vertex));
        }
        for (side, is_inside) in wrong.sides.into_iter().zip(wrong.is_inside) {
            let limit = if is_inside && curve.ends != Ends::None { Limit::Depth(self.span) } else { wrong.limit };
            if let Some(side) = side {
                self.carry(curve, side, limit, is_inside);
            }
        }
    }

    /// Whether the curve is on a volume, or came about while one was being left.
    fn concerns_a_volume(&self, curve: &Curve<'_>) -> bool {
        let mut vertices = curve.stops.iter().flat_map(|stop| stop.pierce.vertices());
        vertices.any(|vertex| self.adjacency.is_on_volume(vertex) || self.vertices.shift(vertex) != Vec3::ZERO)
    }

    fn wrong_sides(&mut self, curve: &Curve<'_>, method: Method) -> Wrong {
        let mesh = (&self.adjacency, &self.vertices);
        let mut wrong = Wrong { sides: [None; 2], is_inside: [false; 2], limit: Limit::Size(f32::MAX) };
        if curve.ends == Ends::Inner || method == Method::LocalContour {
            return wrong;
        }
        if matches!(method, Method::Auto | Method::Sdf) {
            let inner = |sheet| Solid::pierced_by(mesh, &self.tree, curve, sheet)?.inner_side(curve, sheet, self.span);
            wrong.sides = [0, 1].map(inner);
            wrong.is_inside = wrong.sides.map(|side| side.is_some());
        }
        if curve.ends == Ends::None {
            for (sheet, side) in (0..).zip(&mut wrong.sides).filter(|_| method != Method::Contour) {
                *side = side.or_else(|| self.flood.smaller_side(mesh, curve, sheet));
            }
        } else if !wrong.is_known() {
            // A curve with an end on each sheet's border can also slide off, which takes its own length.
            let slides = curve.stops.first().map(|stop| stop.sheet) != curve.stops.last().map(|stop| stop.sheet);
            let most = if slides { curve.length(&self.vertices) } else { self.span };
            let side = self.flood.shallowest_side(mesh, curve, most);
            wrong.sides = [0, 1].map(|sheet| side.filter(|side| side.sheet == sheet));
            wrong.limit = Limit::Depth(most);
        }
        wrong
    }

    /// Moves a whole wrong side along with its rim; inside a volume, also along the gradient of its field.
    fn carry(&mut self, curve: &Curve<'_>, side: Side, limit: Limit, is_inside: bool) -> Option<()> {
        self.flood.allow(curve);
        self.flood.fill((&self.adjacency, &self.vertices), curve, side, limit)?;
        for (vertex, from) in self.flood.filled() {
            let stop = curve.stops.get(from as usize)?;
            let mesh = (&self.adjacency, &self.vertices);
            let solid = is_inside.then(|| Solid::pierced_by(mesh, &self.tree, curve, side.sheet)).flatten();
            let gradient =
                solid.and_then(|solid| solid.way_out(self.vertices.position(vertex))).map_or(Vec3::ZERO, unit);
            self.vertices.push(vertex, unit(gradient + stop.way * stop.sign()) * (0.5 * stop.step), steps::SIDE_WEIGHT);
        }
        Some(())
    }
}
