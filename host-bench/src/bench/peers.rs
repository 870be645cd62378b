//! Builds and runs the peers, which lie in a checkout's `host-bench/peers/` and are no part of the command.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::target::CORTEX_M4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Peer {
    Parry3d,
    Coal,
    Ipctk,
}

pub struct Peers {
    pub checkout: PathBuf,
    /// One that has the peers' packages; or `None`, to install them under `target/`.
    pub python: Option<PathBuf>,
    pub left_out: Vec<Peer>,
}

impl Peers {
    /// From a checkout's root.
    pub const FOLDER: &str = "host-bench/peers";

    pub(super) fn has(&self, peer: Peer) -> bool {
        !self.left_out.contains(&peer)
    }

    /// Where what is built is kept.
    pub(super) fn builds(&self) -> Result<PathBuf> {
        let folder = self.checkout.join("target/peers");
        std::fs::create_dir_all(&folder).with_context(|| format!("{}: cannot build here", folder.display()))?;
        Ok(folder)
    }

    fn build_parry(&self, example: &str) -> Result<Command> {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--quiet", "--locked", "--release", "--example", example, "--manifest-path"]);
        cargo.arg(self.checkout.join(Self::FOLDER).join("parry/Cargo.toml")).arg("--target-dir").arg(self.builds()?);
        Ok(cargo)
    }

    /// An image for the Cortex-M4, with the flags of our own.
    pub(super) fn parry_image(&self, example: &str) -> Result<PathBuf> {
        let mut cargo = self.build_parry(example)?;
        cargo.args(["--target", CORTEX_M4.triple]).env("STANDOFF_MEMORY", CORTEX_M4.memory_map());
        output(cargo.env("CARGO_ENCODED_RUSTFLAGS", CORTEX_M4.rust_flags()), "parry3d")?;
        Ok(self.builds()?.join(CORTEX_M4.triple).join("release/examples").join(example))
    }

    /// The seconds and the numbers that `parry/src/host.rs` gives for some work on two inputs.
    pub(super) fn parry(&self, work: &str, inputs: [&[u8]; 2], options: &[String]) -> Result<(Vec<f64>, Vec<u32>)> {
        output(self.build_parry("parry-host")?.args(["--features", "std"]), "parry3d")?;
        let files = [NamedTempFile::new()?, NamedTempFile::new()?];
        files.iter().zip(inputs).try_for_each(|(mut file, bytes)| file.write_all(bytes))?;
        let mut program = Command::new(self.builds()?.join("release/examples/parry-host"));
        program.arg(work).args(files.iter().map(NamedTempFile::path)).args(options);
        Ok(serde_json::from_slice(&output(&mut program, "parry3d")?)?)
    }

    /// Runs a script that reads and writes JSON. Its name starts with its peer's.
    pub(super) fn script<T: DeserializeOwned>(&self, name: &str, job: &serde_json::Value) -> Result<T> {
        let peer = name.split('_').next().unwrap_or(name);
        let mut input = tempfile::tempfile()?;
        input.write_all(&serde_json::to_vec(job)?)?;
        input.rewind()?;
        let mut python = Command::new(self.interpreter(peer)?);
        python.arg(self.checkout.join(Self::FOLDER).join(name)).stdin(input);
        // Idle threads that spin would be counted as the peer's time.
        python.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
        Ok(serde_json::from_slice(&output(&mut python, peer)?)?)
    }

    fn interpreter(&self, peer: &str) -> Result<PathBuf> {
        if let Some(python) = &self.python {
            return Ok(python.clone());
        }
        let (wanted, folder) = (self.checkout.join(Self::FOLDER).join("requirements.txt"), self.builds()?.join("venv"));
        let (installed, python) = (folder.join("requirements.txt"), folder.join("bin/python"));
        if std::fs::read(&installed).ok() != Some(std::fs::read(&wanted)?) {
            eprintln!("installing {} into {}, once", wanted.display(), folder.display());
            output(Command::new("python3").args(["-m", "venv"]).arg(&folder), peer)?;
            output(
                Command::new(&python).args(["-m", "pip", "install", "--quiet", "--requirement"]).arg(&wanted),
                peer,
            )?;
            std::fs::copy(wanted, installed)?;
        }
        Ok(python)
    }
}

fn output(command: &mut Command, peer: &str) -> Result<Vec<u8>> {
    let program = Path::new(command.get_program()).display().to_string();
    let advice = format!("`--without {peer}` leaves this peer out");
    let done =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("{program} did not start ({advice})"))?;
    ensure!(done.status.success(), "{program} failed ({}); {advice}", done.status);
    Ok(done.stdout)
}
