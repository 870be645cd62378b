//! The C example and `api.c`, built by CMake for this machine and for the Cortex-M4F.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use standoff::guard::Guard;
use standoff::model::Model;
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

/// The header's functions, in order.
fn functions() -> Vec<&'static str> {
    let words = include_str!("../../../core/c/include/standoff.h").split([' ', '*', '\n']);
    let mut functions: Vec<_> = words.filter_map(|word| Some(word.split_once('(')?.0)).collect();
    functions.retain(|name| name.starts_with("standoff_"));
    functions.sort();
    functions
}

#[test]
fn every_function_answers_as_the_header_says() {
    let (functions, calls) = (functions(), concat!(include_str!("api.c"), include_str!("mesh_calls.h")));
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

/// The names that `nm` lists with these flags, in order.
fn symbols(nm: &str, flags: &str, file: &Path) -> Vec<String> {
    let listed = run(Command::new(nm).args(flags.split(' ')).arg("--format=posix").arg(file));
    let mut names: Vec<_> = listed.lines().filter(|line| !line.ends_with(':')).collect();
    names.sort();
    names.iter().filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn the_library_exports_the_functions_of_the_header_and_nothing_else() {
    let cargo = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-cargo");
    let from_libc = ["bcmp", "memcmp", "memcpy", "memmove", "memset", "strlen"];
    for (built, nm, target, may_need) in
        [(&HOST, "nm", "", &from_libc[..]), (&M4, "arm-none-eabi-nm", "thumbv7em-none-eabihf", &[])]
    {
        LazyLock::force(built);
        let library = cargo.join(target).join("release/libstandoff_c.a");
        assert_eq!(symbols(nm, "--extern-only --defined-only", &library), functions());
        let needed = symbols(nm, "--undefined-only", &library);
        assert!(needed.iter().all(|name| may_need.contains(&name.as_str())), "{needed:?}");
    }
}

#[test]
fn a_firmware_keeps_its_own_routines_and_its_other_rust_library() {
    let gap = |output: &str| output.lines().next().unwrap().to_owned();
    for (own, rust) in outputs("beside_own").iter().zip(outputs("beside_rust")) {
        assert!(own.ends_with("own sqrtf: 1, own memcpy: 1\n"), "{own}");
        assert!(rust.ends_with("second library: 7\n"), "{rust}");
        assert_eq!(gap(own), gap(&rust), "the guard must not use the firmware's sqrtf");
    }
}

#[test]
fn the_linker_drops_what_is_not_called() {
    let has_queries = |program: &str| {
        let names = symbols("arm-none-eabi-nm", "--defined-only", &M4.join(program));
        ["standoff_check_segment", "7queries7segment"].map(|part| names.iter().any(|name| name.contains(part)))
    };
    assert_eq!([has_queries("api"), has_queries("example/example")], [[true; 2], [false; 2]]);
}

#[test]
fn the_library_gives_the_bits_of_the_crate() {
    let (printed, blob) = (run(&mut Command::new(HOST.join("example/example"))), HOST.join("arm.standoff"));
    let blob = std::fs::read(blob).unwrap();
    let model = Model::from_bytes(&blob).unwrap();
    let (mut memory, mut pose) = (vec![0; Guard::words(&model)], [0.0; 3]);
    let mut guard = Guard::new(model, &mut memory, &pose).unwrap();
    // The example's board, while its operator drives at the table.
    for tick in 1..400 {
        let step = match tick % 97 {
            50 => guard.stop(0.005),
            _ => guard.step_measured(&[0.5, 1.0, 0.5], &pose, 0.005),
        };
        for ((position, goal), eagerness) in pose.iter_mut().zip(step.position()).zip([0.25, 0.5, 0.25]) {
            *position += eagerness * (goal - *position);
        }
        let row = printed.lines().nth(tick).unwrap().split(' ').skip(1).take(3);
        assert_eq!(row.map(|cell| cell.parse().unwrap()).collect::<Vec<f32>>(), pose, "tick {tick}");
    }
}

#[test]
fn nothing_is_proven_in_another_floating_point_mode() {
    assert_eq!(outputs("float_mode"), ["0 failed\n"; 2]);
}
