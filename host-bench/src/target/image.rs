//! Builds firmware images from the source that the command carries, and keeps them in the user's cache.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, ensure};

use super::Board;
use super::jobs::Job;
use super::tether::tethered;
use crate::output::write_whole;

/// Each file's path from the project's root, and its content.
const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Images older than this are deleted whenever one is built.
const SHELF_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// What an image holds.
#[derive(Clone, Copy)]
pub enum Program {
    /// A job, and what links it to the command.
    Runner(Job),
    /// Only the guard in a loop, to measure its size: with the feature `plain`, or without.
    GuardAlone { is_plain: bool },
}

impl Program {
    /// The smallest image that guards this model.
    pub fn guarding(blob: &[u8]) -> Result<Self> {
        Ok(Self::GuardAlone { is_plain: standoff::model::Model::from_bytes(blob)?.is_plain() })
    }
}

/// The path of an image, built now unless the cache has it.
pub fn build_image(board: &Board, program: Program) -> Result<PathBuf> {
    let features = if matches!(program, Program::GuardAlone { is_plain: true }) { "plain" } else { "" };
    let (program, job) = match program {
        Program::Runner(job) => ("runner", job.name),
        Program::GuardAlone { .. } => ("guard-alone", "guard-alone"),
    };
    let cache = match env::var_os("STANDOFF_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(folder)?,
        None => dirs::cache_dir().context("no folder for built images: set STANDOFF_CACHE to one")?.join("standoff"),
    };
    let mut hasher = DefaultHasher::new();
    (SOURCES, program, job, features, board.memory_map(), board.rust_flags()).hash(&mut hasher);
    let images = cache.join("images");
    let image = images.join(format!("{job}-{}-{:016x}.elf", board.cpu, hasher.finish()));
    if image.exists() {
        return Ok(image);
    }
    check_toolchain(board)?;
    let unwritable = || format!("{}: cannot build here; set STANDOFF_CACHE to a folder you can write", cache.display());
    fs::create_dir_all(&images).with_context(unwritable)?;
    // One build at a time: they share a folder, so that dependencies are compiled once.
    let lock = File::create(cache.join("lock")).with_context(unwritable)?;
    lock.lock().with_context(unwritable)?;
    if !image.exists() {
        eprintln!("building the {job} image for {}, once", board.cpu);
        unpack(&cache.join("source")).with_context(unwritable)?;
        let built = compile(&cache, board, [program, job, features])?;
        discard_old(&images).with_context(unwritable)?;
        write_whole(&image, |file| Ok(io::copy(&mut File::open(built)?, file)?))?;
    }
    Ok(image)
}

fn check_toolchain(board: &Board) -> Result<()> {
    let Board { cpu, triple, .. } = board;
    let answer = Command::new("rustc").args(["--print", "target-libdir", "--target", triple]).output();
    let answer = answer.with_context(|| {
        format!(
            "--on {cpu} builds its image with Rust, and rustc did not start. Install it from https://rustup.rs, \
             then run `rustup target add {triple}`"
        )
    })?;
    ensure!(answer.status.success(), "rustc failed: {}", String::from_utf8_lossy(&answer.stderr).trim());
    ensure!(
        Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir(),
        "--on {cpu} needs Rust's {triple} target. Install it with `rustup target add {triple}`"
    );
    Ok(())
}

/// Writes the source under `root`. Files that are already right keep their dates, so cargo does not rebuild them.
fn unpack(root: &Path) -> Result<()> {
    remove_strays(root, root)?;
    for &(name, content) in SOURCES {
        let content = if name == "core/Cargo.toml" { standalone(content)? } else { content.to_vec() };
        let path = root.join(name);
        if fs::read(&path).ok().as_ref() != Some(&content) {
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(path, content)?;
        }
    }
    Ok(())
}

/// Removes Rust files that another version left: `x.rs` beside `x/mod.rs` would not compile.
fn remove_strays(root: &Path, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            remove_strays(root, &path)?;
        } else if path.extension() == Some("rs".as_ref()) && !SOURCES.iter().any(|(name, _)| root.join(name) == path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// The core's manifest, without its ties to the workspace and to files that were not packed.
fn standalone(manifest: &[u8]) -> Result<Vec<u8>> {
    let mut manifest: toml_edit::DocumentMut = str::from_utf8(manifest)?.parse()?;
    manifest.retain(|key, _| ["dependencies", "features", "target"].contains(&key));
    let version = env!("CARGO_PKG_VERSION");
    Ok(format!("[package]\nname = 'standoff'\nversion = '{version}'\nedition = '2024'\n\n{manifest}").into_bytes())
}

fn compile(cache: &Path, board: &Board, [program, job, features]: [&str; 3]) -> Result<PathBuf> {
    let target = cache.join("target");
    let built = tethered("cargo")
        .args(["build", "--quiet", "--release", "--example", program, "--target", board.triple, "--manifest-path"])
        .arg(cache.join("source/host-bench/firmware/runner/Cargo.toml"))
        .args(["--features", features, "--target-dir"])
        .arg(&target)
        // This overrides every other source of flags, which the user meant for the host.
        .env("CARGO_ENCODED_RUSTFLAGS", board.rust_flags())
        .env("STANDOFF_JOB", job)
        .env("STANDOFF_MEMORY", board.memory_map())
        .output()
        .context("cargo did not start; install it from https://rustup.rs")?;
    ensure!(
        built.status.success(),
        "cannot build the image for {} (the first build downloads a few crates):\n{}",
        board.cpu,
        String::from_utf8_lossy(&built.stderr).trim()
    );
    Ok(target.join(board.triple).join("release/examples").join(program))
}

fn discard_old(images: &Path) -> io::Result<()> {
    for entry in fs::read_dir(images)? {
        let entry = entry?;
        let old = entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > SHELF_LIFE);
        if old && entry.path().extension() == Some("elf".as_ref()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
