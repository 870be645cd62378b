//! Distances between shapes.

mod convex;
pub(crate) mod polygon;
mod polytope;
mod primitives;
mod simplex;

pub(crate) use convex::{Bounds, Measure, along, measure, measure_above, rough};
pub use convex::{Separation, convex};
pub use primitives::{Closest, edge_edge, point_triangle};
pub(crate) use simplex::{Hint, Simplex, Vertex};
