//! The C example and `api.c`, built by CMake for this machine and for the Cortex-M4F.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use standoff_host::embed::Embedded;

use crate::arm::{self, MARGIN, in_checkout, run};

static HOST: LazyLock<PathBuf> = LazyLock::new(|| build("host", None));
static M4: LazyLock<PathBuf> = LazyLock::new(|| build("m4", Some("core/c/example/cortex-m4.cmake")));

fn build(name: &str, toolchain: Option<&str>) -> PathBuf {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = scratch.join(format!("c-{name}"));
    // CMake's cache would keep the paths of another checkout.
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let lagging = arm::baked_with(|scene| scene + "[room]\npoint_boxes = 8\n");
    let fitted = arm::baked_with(|_| format!("{}[joint.pan]\njerk = 500\n", arm::SCENE));
    for (name, blob) in [("arm", lagging), ("fitted", fitted)] {
        std::fs::write(folder.join(name).with_extension("h"), Embedded::of(&blob).unwrap().c_header(name)).unwrap();
        std::fs::write(folder.join(name).with_extension("standoff"), blob).unwrap();
    }
    run(Command::new("cmake")
        .current_dir(&folder)
        .arg(in_checkout("tests/tests/control"))
        .arg(format!("-DMODEL={}", folder.join("arm.standoff").display()))
        .arg(format!("-DSTANDOFF_CARGO_DIR={}", scratch.join("c-cargo").display()))
        .args(toolchain.map(|file| format!("-DCMAKE_TOOLCHAIN_FILE={}", in_checkout(file).display()))));
    run(Command::new("cmake").arg("--build").arg(&folder));
    folder
}

/// What a program prints, here and under QEMU.
fn outputs(program: &str) -> [String; 2] {
    let qemu = "qemu-system-arm -M mps2-an386 -display none -semihosting-config enable=on,target=native -kernel";
    let on_m4 = run(Command::new("timeout").arg("300").args(qemu.split(' ')).arg(M4.join(program)));
    [run(&mut Command::new(HOST.join(program))), on_m4]
}

#[test]
fn every_function_answers_as_the_header_says() {
    let (header, calls) = (include_str!("../../../core/c/include/standoff.h"), include_str!("api.c"));
    let functions = header.split([' ', '*', '\n']).filter_map(|word| Some(word.split_once('(')?.0));
    let functions: Vec<_> = functions.filter(|name| name.starts_with("standoff_")).collect();
    assert!(functions.len() > 20);
    functions.iter().for_each(|name| assert!(calls.contains(&format!("{name}(")), "api.c never calls {name}"));
    assert_eq!(outputs("api"), ["0 failed\n"; 2]);
}

#[test]
fn two_baked_headers_give_the_sizes_of_both_targets() {
    assert_eq!(outputs("sizes"), ["both start: 1, the same words: 1\n"; 2]);
}

#[test]
fn the_example_stops_at_the_table_with_the_same_bits_on_both() {
    let [host, m4] = outputs("example/example");
    assert!(host == m4, "{host}\n{m4}");
    let rows: Vec<Vec<f64>> =
        host.lines().map(|row| row.split(' ').map(|cell| cell.parse().unwrap()).collect()).collect();
    let least = rows.iter().map(|row| arm::height([row[1], row[2], row[3]])).fold(f64::INFINITY, f64::min);
    assert!((MARGIN..2.0 * MARGIN).contains(&least), "{least}");
    assert!(rows.iter().all(|row| (row[4] == 1.0) == (row[0] % 97.0 == 50.0)), "the lamp shows each lost reading");
    assert!((rows[490][2] - rows[499][2]).abs() < 1e-4, "the stop button holds the arm");
    assert!((rows[800][2] + 0.75).abs() < 1e-5);
}

#[test]
fn a_program_that_calls_everything_links_no_panic() {
    let symbols = run(Command::new("arm-none-eabi-nm").arg(M4.join("api")));
    assert!(symbols.contains("standoff_step_measured"));
    let panics: Vec<_> = symbols.lines().filter(|line| line.contains("panic") || line.contains("rust_begin")).collect();
    assert!(panics.is_empty(), "{panics:#?}");
}
