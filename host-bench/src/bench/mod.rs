//! Measures standoff beside its peers, on the same inputs in the same run. See `docs/speed.md`.

mod clock;
mod clutter;
mod export;
mod firmware;
mod growth;
mod meshes;
pub mod page;
mod peers;
mod plot;
mod queries;
pub mod results;
mod robots;
mod wire;
pub mod workload;

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use clap::ValueEnum;
pub use peers::{Peer, Peers};
use results::Section;
use serde::{Deserialize, Serialize};
use workload::Workload;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
pub enum Part {
    /// The guard's tick on a Cortex-M4 under QEMU, beside parry3d
    M4,
    /// Ticks, poses and segments on this computer, beside parry3d and Coal
    Robots,
    /// The sample queries, beside Tight-Inclusion and additive CCD
    Ccd,
    /// Sweeps of a drape and of the cloth frames, beside ipctk
    Sweep,
    /// A tree's build, refit and pairs, beside parry3d
    Bvh,
    /// The tick with ten times the obstacles
    Obstacles,
    /// The M4's tick, RAM and changes among thousands of obstacles and points
    Clutter,
    /// A sweep with ten times the triangles
    Triangles,
}

pub struct Bench {
    /// The public data.
    shared: PathBuf,
    peers: Peers,
    /// Whether to take a small share of each input, once.
    is_quick: bool,
    workloads: OnceLock<Vec<Workload>>,
}

impl Bench {
    pub fn new(shared: PathBuf, peers: Peers, is_quick: bool) -> Self {
        Self { shared, peers, is_quick, workloads: OnceLock::new() }
    }

    pub fn run(&self, part: Part) -> Result<Section> {
        let mut section = Section::on_this_machine();
        match part {
            Part::M4 => firmware::measure(self, &mut section),
            Part::Robots => self.workloads()?.iter().try_for_each(|work| robots::measure(self, work, &mut section)),
            Part::Ccd => queries::measure(self, &mut section),
            Part::Sweep => meshes::sweep(self, &mut section),
            Part::Bvh => meshes::tree(self, &mut section),
            Part::Obstacles => growth::obstacles(self, &mut section),
            Part::Clutter => clutter::measure(self, &mut section),
            Part::Triangles => growth::triangles(self, &mut section),
        }?;
        Ok(section)
    }

    /// The Panda first. They are baked once for all parts.
    fn workloads(&self) -> Result<&[Workload]> {
        if let Some(workloads) = self.workloads.get() {
            return Ok(workloads);
        }
        let mut workloads = vec![Workload::panda(&self.shared, self.share(usize::MAX, 1500))?];
        if !self.is_quick {
            workloads.push(Workload::so101(&self.shared)?);
        }
        Ok(self.workloads.get_or_init(|| workloads))
    }

    fn passes(&self) -> u32 {
        self.share(7, 1)
    }

    fn share<T>(&self, whole: T, quick: T) -> T {
        if self.is_quick { quick } else { whole }
    }
}
