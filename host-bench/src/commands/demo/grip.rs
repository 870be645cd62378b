//! `standoff demo grip`: the guarded arm picks up a cloth and drags a cable.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use standoff::math::Vec3;
use standoff::model::Model;
use standoff::response::Outcome;

use super::files;
use super::film::Film;
use crate::bake::{self, Setup};
use crate::cloth::handling::{self, Handling};
use crate::cloth::picture::View;
use crate::cloth::{PERIOD, solids};
use crate::commands::Verdict;
use crate::cover::geometry::{narrow, widen};
use crate::mesh_file::MeshFile;

const PICTURE: &str = "grip.png";

#[derive(clap::Args)]
pub struct Grip {
    /// The folder for the frames and the picture
    #[arg(short, long, value_name = "FOLDER", default_value = "grip-demo")]
    output: PathBuf,
    /// Write only every Nth frame. Only the path from one step to the next is proven
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

impl Grip {
    pub fn run(self) -> Result<Verdict> {
        let (_folder, setup) = files::read(handling::SCENE)?;
        let (baked, handling) = (bake::bake(&setup)?, Handling::default());
        let (stage, loose) = (Stage::new(&setup, handling.mesh()), handling.mesh().vertices.len());
        let first =
            MeshFile { vertices: stage.at(&handling.mesh().vertices, &handling::start()), ..stage.mesh.clone() };
        let pictured = handling::pictured();
        let mut film = Film::start(&self.output, &first, [handling::steps(), self.every], &pictured)?;

        let (mut strain, mut limited, mut unresolved, mut pinched) = (0f32, 0, 0, 0);
        handling.run(Model::from_bytes(&baked.blob)?, |moment| {
            strain = strain.max(moment.strain);
            limited += u32::from(moment.is_limited);
            unresolved += u32::from(moment.outcome != Outcome::Resolved);
            pinched += u32::from(moment.is_pinched);
            film.add(&stage.at(moment.positions, moment.joints))
        })?;
        film.draw(PICTURE, loose, &View::OF_THE_ARM)?;

        println!("A guarded arm takes a cloth off a rail and lays it down, and then drags a cable across the table.\n");
        println!("steps: {} of {PERIOD} s", handling::steps());
        println!("steps with a grip: {pinched}");
        println!("steps that the guard limited: {limited}");
        println!("steps not resolved: {unresolved}");
        println!("greatest strain: {:.1}%", 100.0 * strain);
        println!("loose vertices: the first {loose}");
        film.announce(PICTURE);
        Ok(Verdict::Done)
    }
}

/// What is loose, and after it the true surface of each link and obstacle in its own frame.
struct Stage<'a> {
    setup: &'a Setup,
    mesh: MeshFile,
    /// The vertices of each part.
    parts: Vec<Range<usize>>,
}

impl<'a> Stage<'a> {
    fn new(setup: &'a Setup, loose: &MeshFile) -> Self {
        let mut mesh = loose.clone();
        let add = |part| {
            let first = mesh.vertices.len();
            setup.solids(part).iter().for_each(|solid| solids::append(&mut mesh, solid));
            first..mesh.vertices.len()
        };
        let parts = (0..setup.margins.len()).map(add).collect();
        Self { setup, mesh, parts }
    }

    fn at(&self, loose: &[Vec3], joints: &[f32]) -> Vec<Vec3> {
        let links = self.setup.robot.link_poses(&joints.iter().copied().map(f64::from).collect::<Vec<_>>());
        let poses = links.into_iter().chain(self.setup.obstacles.iter().map(|obstacle| obstacle.pose));
        let placed = self.parts.iter().zip(poses).flat_map(|(part, pose)| {
            self.mesh.vertices[part.clone()].iter().map(move |&vertex| narrow(pose.transform_point3(widen(vertex))))
        });
        loose.iter().copied().chain(placed).collect()
    }
}
