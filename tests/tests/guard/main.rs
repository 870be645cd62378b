//! The guard and its queries on small robots of our own, against an `f64` oracle that shares no code with them.

mod cases;
mod clutter;
mod convex;
mod copies;
mod differential;
mod fitted;
mod inside;
mod laws;
mod model;
mod points;
mod prices;
mod properties;
mod queries;
mod query_edges;
mod robots;
mod servos;
mod stops;
mod turns;
mod world;
