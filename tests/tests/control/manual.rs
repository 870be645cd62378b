//! The code in the manual's task pages.

use std::path::Path;
use std::process::Command;

use standoff_host::embed::Embedded;
use standoff_tests::markdown::code_blocks;

use crate::arm::{self, in_checkout, run};

const BAKE: &str = include_str!("../../../docs/tasks/bake.md");
const IN_C: &str = include_str!("../../../docs/tasks/firmware-c.md");
const IN_RUST: &str = include_str!("../../../docs/tasks/firmware-rust.md");

#[test]
fn the_scene_and_the_c_are_those_that_the_tests_run() {
    assert!(arm::SCENE.starts_with(code_blocks(BAKE, "toml")[0]));
    assert_eq!(code_blocks(IN_C, "c"), [include_str!("../../../core/c/example/loop.c")]);
    assert!(include_str!("../../../core/c/example/CMakeLists.txt").ends_with(
        &code_blocks(IN_C, "cmake")[0].replace("standoff/core/c", "..").replace("your_board.c", "simulated_board.c")
    ));
}

#[test]
fn the_rust_compiles_in_a_new_crate_for_the_cortex_m4() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
    std::fs::create_dir_all(folder.join("src")).unwrap();
    let dependencies =
        code_blocks(IN_RUST, "toml")[0].replace("../standoff/core", in_checkout("core").to_str().unwrap());
    let manifest = format!("[workspace]\n[package]\nname = \"manual\"\nedition = \"2024\"\n{dependencies}");
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(in_checkout("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    std::fs::write(
        folder.join("src/lib.rs"),
        format!("#![no_std]\n#![deny(warnings)]\n{}", code_blocks(IN_RUST, "rust").concat()),
    )
    .unwrap();
    std::fs::write(folder.join("src/arm.rs"), Embedded::of(&arm::baked()).unwrap().rust()).unwrap();
    run(Command::new(env!("CARGO"))
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", folder.with_file_name("bridge"))
        .args(["check", "--release", "--target", "thumbv7em-none-eabihf"]));
}
