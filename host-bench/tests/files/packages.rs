//! Finding a mesh's package.

use std::process::Command;

use crate::support::*;

const MESH: &str = "package://parts/meshes/cube.stl";

fn add_package(folder: &Folder, path: &str, name: &str) {
    let manifest = format!("<?xml version=\"1.0\"?>\n<package format=\"3\"><name>\n  {name}\n</name></package>");
    folder.write(&format!("{path}/package.xml"), manifest);
    folder.write(&format!("{path}/meshes/cube.stl"), cube());
}

/// What the command says on stderr, if it bakes the URDF at `path` with this mesh; and if not, as the error.
fn bake(
    folder: &Folder,
    path: &str,
    mesh: &str,
    options: &[&str],
    variables: &[(&str, &[&str])],
) -> anyhow::Result<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_standoff"));
    command.arg("bake").arg(folder.write(path, edited(URDF, "cube.stl", mesh))).args(["-o", "model"]).args(options);
    command.current_dir(folder.path()).env_remove("AMENT_PREFIX_PATH").env_remove("ROS_PACKAGE_PATH");
    for (name, folders) in variables {
        command.env(name, std::env::join_paths(folders.iter().map(|name| folder.path().join(name)))?);
    }
    let output = command.output()?;
    let said = String::from_utf8(output.stderr)?;
    anyhow::ensure!(output.status.success(), said);
    Ok(said)
}

#[test]
fn a_package_is_known_by_its_package_xml() {
    for (package, urdf) in [
        ("home/parts-main", "home/parts-main/urdf/arm.urdf"),
        ("home/parts-main", "home/arm/urdf/arm.urdf"),
        ("ws/src/vendor/kit/v2", "ws/src/mine/arm/urdf/arm.urdf"),
    ] {
        let folder = Folder::new();
        add_package(&folder, package, "parts");
        // Folders of that name: a build's, and another package's.
        folder.write("ws/src/mine/parts/CMakeCache.txt", "");
        add_package(&folder, "home/arm/parts", "other_parts");
        folder.write("home/arm/parts/meshes/cube.stl", "not this one");
        bake(&folder, urdf, MESH, &[], &[]).unwrap();
    }
}

#[test]
fn two_copies_of_a_package_need_a_choice() {
    let folder = Folder::new();
    add_package(&folder, "ws/src/new", "parts");
    add_package(&folder, "ws/src/old", "parts");
    let bake = |urdf, options| bake(&folder, urdf, MESH, options, &[]);
    assert_refused(bake("ws/src/arm/arm.urdf", &[]), &["src/new", "src/old", "--package parts=DIR"]);
    bake("ws/src/arm/arm.urdf", &["--package", "parts=ws/src/new"]).unwrap();
    bake("ws/src/old/arm.urdf", &[]).unwrap();
    folder.write("ws/src/old/COLCON_IGNORE", "");
    bake("ws/src/arm/arm.urdf", &[]).unwrap();
}

#[test]
fn ros_variables_are_searched_in_order() {
    let folder = Folder::new();
    for (variable, inside) in [("AMENT_PREFIX_PATH", "share/parts"), ("ROS_PACKAGE_PATH", "kit/parts-1.2")] {
        let [good, bad] = ["good", "bad"].map(|root| format!("{variable}/{root}"));
        add_package(&folder, &format!("{good}/{inside}"), "parts");
        add_package(&folder, &format!("{bad}/{inside}"), "parts");
        folder.write(&format!("{bad}/{inside}/meshes/cube.stl"), "");
        #[cfg(unix)]
        std::os::unix::fs::symlink(".", folder.path().join(&good).join("loop")).unwrap();
        let bake = |roots: &[&str]| bake(&folder, "robot/arm.urdf", MESH, &[], &[(variable, roots)]);
        bake(&["gone", &good, &bad]).unwrap();
        assert_refused(bake(&[&bad, &good]), &[&bad, "empty"]);
        assert_refused(bake(&["gone"]), &[variable, "--package parts=DIR"]);
    }
}

#[test]
fn a_path_from_another_computer_leads_to_its_package_with_a_note() {
    let folder = Folder::new();
    add_package(&folder, "far/away/source", "parts");
    let stale = [
        "file:///no_such_ws/install/parts/share/parts/meshes/cube.stl",
        "/no_such_home/ws/src/parts/meshes/cube.stl",
        "file:///C:\\no_such_ws\\share\\parts\\meshes\\cube.stl",
    ];
    for mesh in stale {
        let said = bake(&folder, "robot/arm.urdf", mesh, &["--package", "parts=far/away/source"], &[]).unwrap();
        assert_says(&said, &["`cube.stl`", "package `parts`", "far/away/source"]);
        bake(&folder, "far/away/source/urdf/arm.urdf", mesh, &[], &[]).unwrap();
        assert_refused(bake(&folder, "robot/arm.urdf", mesh, &[], &[]), &["missing"]);
    }
    // A file of the same name is no evidence.
    folder.write("robot/meshes/cube.stl", cube());
    assert_refused(bake(&folder, "robot/arm.urdf", stale[1], &[], &[]), &["missing"]);
}

#[test]
fn a_package_without_a_name_is_the_urdfs_folder() {
    let folder = Folder::new();
    folder.write("robot/part.stl", cube());
    folder.write("robot/assets/inner.stl", cube());
    for mesh in ["package:///part.stl", "package://part.stl", "package:///assets/inner.stl"] {
        bake(&folder, "robot/arm.urdf", mesh, &[], &[]).unwrap();
    }
    assert_refused(bake(&folder, "robot/arm.urdf", "package:///cube.stl", &[], &[]), &["robot/cube.stl"]);
}
