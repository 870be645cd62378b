//! Collision response, against the exact oracle and against known answers.

mod bodies;
mod cases;
mod colliders;
mod faithful;
mod grips;
mod interior;
mod limits;
mod links;
mod resting;
mod safe;
mod starts;
mod world;
