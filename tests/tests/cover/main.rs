//! Covers and the COLLADA reader, against brute force and against shapes whose inside is known.

mod collada;
mod enclosure;
mod hull;
mod large;
mod oracle;
mod shapes;
mod tightness;
