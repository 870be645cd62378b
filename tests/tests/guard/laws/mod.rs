//! The guard's laws on robots so simple that each gap is known in closed form.

mod in_time;
mod margin;
mod opening;
mod progress;
mod readings;
mod rigs;
mod ways_inside;
