//! Packs the source of the core and of the firmware into the command, so that an installed copy can build its images.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let core = folder("DEP_STANDOFF_ROOT");
    let firmware = folder("CARGO_MANIFEST_DIR").join("firmware");
    let mut table = String::new();
    for (name, path) in [
        ("core/Cargo.toml", core.join("Cargo.toml")),
        ("core/src", core.join("src")),
        ("host-bench/firmware/jobs", firmware.join("jobs")),
        ("host-bench/firmware/src", firmware.join("src")),
        ("host-bench/firmware/runner/Cargo.toml", firmware.join("runner.toml")),
        ("host-bench/firmware/runner/Cargo.lock", firmware.join("runner.lock")),
    ] {
        println!("cargo::rerun-if-changed={}", path.display());
        list(name, &path, &mut table)?;
    }
    fs::write(folder("OUT_DIR").join("sources.rs"), format!("&[{table}]"))
}

/// Adds a row for each source file at or under `path`.
fn list(name: &str, path: &Path, table: &mut String) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        for entry in entries.iter().filter_map(|entry| entry.to_str()).filter(|entry| !entry.starts_with('.')) {
            list(&format!("{name}/{entry}"), &path.join(entry), table)?;
        }
        return Ok(());
    }
    writeln!(table, "({name:?}, include_bytes!({path:?})),").map_err(io::Error::other)
}
