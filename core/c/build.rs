//! Makes `libstandoff_c.a` in a release build, with the header's functions as its only global symbols.
//!
//! The static library that rustc makes also exports Rust's runtime and its own `sqrtf` and `memcpy`. Those would
//! replace a firmware's, and collide with those of another Rust library. Cargo runs nothing after rustc, so this script
//! has that library built, links it into one object, and makes every other symbol local.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const LIBRARY: &str = "libstandoff_c.a";

fn main() -> Outcome {
    // The inner build ends here. So does a debug build, which would slow every test and lint of the workspace.
    if env::var_os("CARGO_FEATURE_API").is_some() || env::var("PROFILE")? != "release" {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    // A file that is missing makes this run each time. The inner cargo knows what has changed.
    println!("cargo::rerun-if-changed=always");
    let scratch = PathBuf::from(env::var("OUT_DIR")?);
    let whole = compile(&scratch)?;
    let is_elf = ["linux", "none"].contains(&env::var("CARGO_CFG_TARGET_OS")?.as_str());
    let library = fs::read(if is_elf { hide_internals(&whole, &scratch)? } else { whole })?;

    let builds = scratch.ancestors().find(|folder| folder.ends_with("build")).ok_or("OUT_DIR is in no `build`")?;
    let (staged, place) = (scratch.join("staged"), builds.with_file_name(LIBRARY));
    // An unchanged library keeps its date, so that nothing is linked again.
    if !fs::read(&place).is_ok_and(|old| old == library) {
        fs::write(&staged, library)?;
        fs::rename(staged, place)?;
    }
    Ok(())
}

/// Gives the static library as rustc makes it. Cargo hands on the user's flags in the environment.
fn compile(scratch: &Path) -> Outcome<PathBuf> {
    let (target, folder) = (env::var("TARGET")?, scratch.join("cargo"));
    run(Command::new(env::var("CARGO")?)
        .args(["rustc", "--release", "--lib", "--features", "api", "--crate-type", "staticlib", "--target", &target])
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", env::var("OPT_LEVEL")?)
        // A panic could not unwind into C in any case.
        .env("CARGO_PROFILE_RELEASE_PANIC", "abort"))?;
    Ok(folder.join(target).join("release").join(LIBRARY))
}

/// Each function keeps its own section, so the final link can still drop those that are not used.
fn hide_internals(whole: &Path, scratch: &Path) -> Outcome<PathBuf> {
    let header = fs::read_to_string("include/standoff.h")?;
    let called = header.split([' ', '*', '\n']).filter_map(|word| Some(word.split_once('(')?.0));
    let functions: Vec<_> = called.filter(|name| name.starts_with("standoff_")).collect();
    let [object, unindexed, library] = ["standoff.o", "unindexed.a", LIBRARY].map(|name| scratch.join(name));
    // Groups are dissolved, or the final link could drop ours for another Rust library's of the same name.
    run(tool("gcc-ld/ld.lld", "ld")?
        .args(["--relocatable", "--gc-sections", "--force-group-allocation"])
        .args(functions.iter().map(|name| format!("--undefined={name}")))
        .arg(whole)
        .arg("-o")
        .arg(&object))?;
    fs::write(&unindexed, archive_of(&fs::read(object)?))?;
    run(tool("rust-objcopy", "objcopy")?
        .args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd"])
        .args(functions.iter().map(|name| format!("--keep-global-symbol={name}")))
        .args([&unindexed, &library]))?;
    Ok(library)
}

/// An archive of one object. Its index is empty, for objcopy to fill. Rust comes with no `ar`.
fn archive_of(object: &[u8]) -> Vec<u8> {
    let mut archive = b"!<arch>\n".to_vec();
    for (name, content) in [("/", &[0; 4][..]), ("standoff.o/", object)] {
        archive.extend(format!("{name:16}{0:<12}{0:<6}{0:<6}{1:<8}{2:<10}`\n", 0, 644, content.len()).bytes());
        archive.extend(content);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}

/// The tool that rustup installs, which knows every target. A distribution's Rust leaves it to binutils.
fn tool(bundled: &str, of_binutils: &str) -> Outcome<Command> {
    let libraries = run(Command::new(env::var("RUSTC")?).args(["--print", "target-libdir"]))?;
    let path = Path::new(libraries.trim()).with_file_name("bin").join(bundled.to_owned() + env::consts::EXE_SUFFIX);
    Ok(if path.exists() { Command::new(path) } else { Command::new(of_binutils) })
}

fn run(command: &mut Command) -> Outcome<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run {program}: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(format!("{program} failed").into())
    }
}
