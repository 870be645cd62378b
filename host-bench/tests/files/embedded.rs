//! The Rust module and the C header that the bake writes, compiled and run.

use std::process::Command;

use standoff::guard::Guard;
use standoff::model::Model;
use standoff_host::bake::{bake, encode};
use standoff_host::embed::Embedded;

use crate::command::{run, text};
use crate::support::*;

/// Runs a command line that must succeed, and gives its output.
#[track_caller]
fn tool(folder: &Folder, line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let program = words.next().unwrap().replace("./", &format!("{}/", folder.path().display()));
    let output = Command::new(program).args(words).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Writes `arm` by the command, and `2-odd` with names that no URDF may have. Gives what the programs below print.
fn two_models(folder: &Folder) -> Vec<u8> {
    run(folder, "bake arm.urdf -o model --rust arm.rs --c-header arm.h", 0);
    let mut robot = bake(&folder.robot(URDF).unwrap()).unwrap().blueprint;
    let names = ["a-b", "A_b", "a b 1", "\"'\\", "*/ /* //\n#error\r", "??/", "é1 左\u{202e}", "9", "{x}%s\\"];
    robot.joints.resize(names.len(), robot.joints[0].clone());
    robot.bodies.resize(names.len(), robot.bodies[0].clone());
    robot.joints.iter_mut().zip(names).for_each(|(joint, name)| joint.name = name.to_owned());
    let odd = encode(&robot).unwrap();
    folder.write("odd.rs", Embedded::of(&odd).unwrap().rust());
    folder.write("2-odd.h", Embedded::of(&odd).unwrap().c_header("2-odd"));

    let printed = |blob: &[u8], joint: &str| {
        let model = Model::from_bytes(blob).unwrap();
        let names: String = model.joints().map(|joint| joint.name.to_owned() + "|").collect();
        [format!("{names}{joint} {}", Guard::words(&model)).as_bytes(), blob].concat()
    };
    [printed(&std::fs::read(folder.path().join("model")).unwrap(), "tilt"), printed(&odd, "a-b")].concat()
}

#[test]
fn two_rust_modules_hold_their_models_and_names() {
    let folder = Folder::new();
    let expected = two_models(&folder);
    folder.write("baked.rs", "//! Models.\n#![no_std]\n/// It.\npub mod arm;\nmod odd { include!(\"odd.rs\"); }");
    tool(&folder, "rustc --edition 2024 --crate-type lib --emit metadata -D warnings -D missing_docs baked.rs");
    let main = r#"mod arm; mod odd;
        fn show(names: &[&str], joint: usize, words: usize, model: &[u8]) {
            print!("{}|{} {words}", names.join("|"), names[joint]);
            std::io::Write::write_all(&mut std::io::stdout(), model).unwrap();
        }
        fn main() {
            show(&arm::JOINT_NAMES, arm::INDEX_TILT, arm::MEMORY_WORDS, &arm::MODEL);
            show(&odd::JOINT_NAMES, odd::INDEX_A_B_0, odd::MEMORY_WORDS, &odd::MODEL);
        }"#;
    folder.write("main.rs", main);
    tool(&folder, "rustc -D warnings main.rs");
    assert!(tool(&folder, "./main") == expected);
}

#[test]
fn two_c_headers_hold_their_models_and_names() {
    let folder = Folder::new();
    let expected = two_models(&folder);
    let main = r#"#include <stdio.h>
        #include "arm.h"
        #include "2-odd.h"
        #include "arm.h"
        static void show(const char *const *names, int joints, int joint, int words, const uint8_t *model, size_t size) {
            for (int index = 0; index < joints; index++) printf("%s|", names[index]);
            printf("%s %d", names[joint], words);
            fwrite(model, 1, size, stdout);
        }
        int main(void) {
            show(arm_joint_names, ARM_JOINTS, ARM_INDEX_TILT, ARM_MEMORY_WORDS, arm_model, ARM_MODEL_SIZE);
            show(robot_2_odd_joint_names, ROBOT_2_ODD_JOINTS, ROBOT_2_ODD_INDEX_A_B_0, ROBOT_2_ODD_MEMORY_WORDS,
                 robot_2_odd_model, sizeof robot_2_odd_model);
        }"#;
    folder.write("main.c", format!("{main}\n"));
    let strict = "-Wall -Wextra -pedantic -Werror";
    tool(&folder, &format!("cc -std=c99 {strict} main.c -o main"));
    assert!(tool(&folder, "./main") == expected);
    tool(&folder, &format!("cc -std=c99 {strict} -c -x c 2-odd.h -o alone.o"));
    tool(&folder, &format!("arm-none-eabi-g++ -std=c++11 {strict} -c -x c++ main.c"));
}

#[test]
fn a_source_file_replaces_no_input_or_other_output_and_a_refusal_writes_nothing() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--rust arm.urdf", "replace an input"),
        ("--c-header ./cube.stl", "replace an input"),
        ("--rust model", "another name"),
        ("--rust same --c-header same", "another name"),
        ("--c-header same --report same", "another name"),
        ("--rust same --c-header missing/arm.h", "does not exist"),
        ("--rust .", "a folder"),
    ] {
        assert_says(&run(&folder, &format!("bake arm.urdf -o model {flags}"), 2), &[cause]);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!([text(&folder, "arm.urdf"), text(&folder, "cube.stl")], [URDF.to_owned(), cube()]);
}
