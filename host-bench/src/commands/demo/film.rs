//! What a mesh demo leaves in its folder: frames, and a picture of some moments.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use standoff::math::Vec3;

use crate::cloth::picture::{self, View};
use crate::mesh_file::{self, MeshFile};
use crate::output::write_whole;

pub struct Film<'a> {
    folder: &'a Path,
    mesh: MeshFile,
    every: u32,
    /// The steps that the picture shows, and the positions of those that have passed.
    pictured: &'a [u32],
    moments: Vec<Vec<Vec3>>,
    step: u32,
    progress: ProgressBar,
}

impl<'a> Film<'a> {
    /// Writes the first frame of so many steps, of which one in `every` is kept.
    pub fn start(folder: &'a Path, mesh: &MeshFile, [steps, every]: [u32; 2], pictured: &'a [u32]) -> Result<Self> {
        std::fs::create_dir_all(folder).with_context(|| format!("{}: cannot make this folder", folder.display()))?;
        let progress = ProgressBar::new(steps.into());
        let mut film = Self { folder, mesh: mesh.clone(), every, pictured, moments: Vec::new(), step: 0, progress };
        film.keep()?;
        Ok(film)
    }

    /// Takes the positions after one more step.
    pub fn add(&mut self, positions: &[Vec3]) -> Result<()> {
        self.step += 1;
        self.progress.inc(1);
        self.mesh.vertices.copy_from_slice(positions);
        self.keep()
    }

    fn keep(&mut self) -> Result<()> {
        if self.pictured.contains(&self.step) {
            self.moments.push(self.mesh.vertices.clone());
        }
        if self.step.is_multiple_of(self.every) {
            mesh_file::write(&self.frame_path(self.step / self.every), &self.mesh)?;
        }
        Ok(())
    }

    fn frame_path(&self, frame: u32) -> PathBuf {
        self.folder.join(format!("frame_{frame:05}.ply"))
    }

    /// Writes the picture. The mesh's first `loose` vertices are cloth or cable.
    pub fn draw(&self, name: &str, loose: usize, view: &View) -> Result<()> {
        self.progress.finish_and_clear();
        write_whole(&self.folder.join(name), |out| picture::write((&self.mesh, loose), view, &self.moments, out))
    }

    /// Prints where the frames and the picture of this name are.
    pub fn announce(&self, name: &str) {
        let frames = self.step / self.every + 1;
        println!("frames: {frames} in {}", self.folder.display());
        println!("picture: {}", self.folder.join(name).display());
        if self.frame_path(frames).exists() {
            eprintln!("note: {} and those after it are left from an earlier run", self.frame_path(frames).display());
        }
    }
}
