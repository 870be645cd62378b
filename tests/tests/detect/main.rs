//! Mesh detection against exact arithmetic, brute force and public data.

mod broad;
mod cases;
mod continuous;
mod discrete;
mod energy;
mod inputs;
mod neighbours;
mod on_target;
mod public_meshes;
mod query_files;
mod sample_queries;
mod trees;
