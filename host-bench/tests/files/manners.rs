//! How the command treats its streams, the files that it replaces and the programs that it starts.

#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::io::{PipeWriter, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::command::{command, guard, run, text};
use crate::support::*;

fn unread_pipe() -> PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn streams_that_nobody_reads_change_no_file_and_no_status() {
    let folder = Folder::new();
    // The first has no velocity limit and the second a spare column, so that there are notes to print.
    folder.write("arm.urdf", edited(URDF, "velocity=\"2\"", "velocity=\"0\""));
    folder.write("log.csv", LOG.replace('\n', ",note\n"));
    let crossing = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv .5 .5 -.1\nv .5 .6 1\nv .6 .5 1\nf 1 2 3\nf 4 5 6\n";
    folder.write("crossing.obj", crossing);
    let cases = [
        ("bake arm.urdf -o out.obj", 0),
        ("guard arm.urdf log.csv -o out.obj", 0),
        ("audit arm.urdf --poses 100", 0),
        ("sdf cube.stl --cells 4 -o out.obj", 0),
        ("resolve cube.stl cube.stl -o out.obj", 0),
        ("untangle crossing.obj -o out.obj", 0),
        ("check crossing.obj", 1),
        ("bake missing.urdf -o out.obj", 2),
    ];
    for (arguments, status) in cases {
        let output = || fs::read(folder.path().join("out.obj")).unwrap();
        folder.write("out.obj", "");
        assert_ne!(run(&folder, arguments, status), "");
        let usual = output();
        folder.write("out.obj", "");
        let unread = command(&folder, arguments).stdout(unread_pipe()).stderr(unread_pipe()).status().unwrap();
        assert_eq!((unread.code(), output()), (Some(status), usual), "{arguments}");
    }
    let full = File::options().write(true).open("/dev/full").unwrap();
    let lost = command(&folder, "check cube.stl").stdout(full).output().unwrap();
    assert_eq!(lost.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&lost.stderr), &["cannot print"]);
}

#[test]
fn an_output_on_stdout_is_appended_whole_and_alone() {
    let folder = Folder::new();
    guard(&folder, SCENE, LOG);
    folder.write("bad.csv", format!("{LOG}oops\n"));
    symlink("/dev/stdout", folder.path().join("link")).unwrap();
    let (all, mut expected) = (folder.write("all.txt", "earlier\n"), "earlier\n".to_owned());
    for (log, output) in [("log", "/dev/stdout"), ("bad", "/dev/stdout"), ("log", "/dev/fd/1"), ("log", "link")] {
        let mut guard = command(&folder, &format!("guard arm.urdf {log}.csv --scene scene.toml -o {output}"));
        let done = guard.stdout(File::options().append(true).open(&all).unwrap()).output().unwrap();
        if log == "log" {
            expected += &text(&folder, "out.csv");
            assert_says(&String::from_utf8_lossy(&done.stderr), &["ticks: 2"]);
        }
        assert_eq!(text(&folder, "all.txt"), expected, "{output}");
    }
    let piped = command(&folder, "guard arm.urdf log.csv --scene scene.toml -o /dev/stdout").output().unwrap();
    assert_eq!(piped.stdout, text(&folder, "out.csv").as_bytes());
}

#[test]
fn a_replaced_output_keeps_its_mode_and_its_links() {
    let folder = Folder::new();
    guard(&folder, SCENE, LOG);
    let (link, kept) = (folder.path().join("links/link"), folder.path().join("kept"));
    folder.write("links/other", "");
    symlink("../kept", &link).unwrap();
    // The first run finds that the link leads nowhere yet.
    for mode in [None, Some(0o600), Some(0o666), Some(0o750)] {
        if let Some(mode) = mode {
            fs::set_permissions(folder.write("kept", "old"), Permissions::from_mode(mode)).unwrap();
        }
        run(&folder, "guard arm.urdf log.csv --scene scene.toml -o links/link", 0);
        assert!(link.is_symlink() && text(&folder, "kept") == text(&folder, "out.csv"));
        assert!(mode.is_none_or(|mode| kept.metadata().unwrap().permissions().mode() & 0o777 == mode));
    }
    symlink("loop", folder.path().join("loop")).unwrap();
    assert_says(&run(&folder, "guard arm.urdf log.csv -o loop", 2), &["loop", "cannot write"]);
}

#[test]
fn a_killed_command_leaves_no_emulator_and_no_file() {
    let (folder, temporary) = (Folder::new(), tempfile::tempdir().unwrap());
    folder.write("log.csv", LOG);
    // So that the image is built, and only QEMU is started below.
    run(&folder, "guard arm.urdf log.csv --on cortex-m4 -o out.csv", 0);
    let mut guard = command(&folder, "guard arm.urdf /dev/stdin --on cortex-m4 -o /dev/stdout");
    let mut running =
        guard.env("TMPDIR", temporary.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let rows: String = (0..20_000).map(|row| format!("{row},0,0,0\n")).collect();
    let mut input = running.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || write!(input, "time,pan,tilt,grip\n{rows}").map(|()| input));
    running.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();

    let state_and_parent = |process: &std::path::Path| {
        let stat = fs::read_to_string(process.join("stat")).ok().filter(|stat| stat.contains("(qemu"))?;
        let mut fields = stat.rsplit_once(") ")?.1.split(' ');
        Some((fields.next()?.to_owned(), fields.next()?.parse::<u32>().ok()?))
    };
    let mut processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let emulator = processes.find(|it| state_and_parent(it).is_some_and(|(_, parent)| parent == running.id())).unwrap();
    running.kill().unwrap();
    running.wait().unwrap();
    drop(feeder.join());
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        state_and_parent(&emulator).is_none_or(|(state, _)| state == "Z")
    });
    assert!(has_ended, "{} still runs", emulator.display());
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_most_room_of_each_kind_bakes_and_guards() {
    let folder = Folder::new();
    let log = "time,pan,tilt,grip\n0,0,0,0.02\n0.01,0.01,0,0.02\n";
    for (key, most) in
        [("obstacles", 3072), ("held", 8), ("held_pieces", 256), ("point_boxes", 4096), ("contacts", 4096)]
    {
        assert_eq!(guard(&folder, &format!("{SCENE}[room]\n{key} = {most}"), log)[1]["status"], "free", "{key}");
        folder.write("scene.toml", format!("{SCENE}[room]\n{key} = {}", most + 1));
        assert_says(&run(&folder, "bake arm.urdf --scene scene.toml -o model", 2), &[key, &most.to_string()]);
    }
}
