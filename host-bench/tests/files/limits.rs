//! Files past the stated limits, and files mutated at random.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use standoff_host::bake::bake;
use standoff_host::log::Options;

use crate::logs;
use crate::support::*;

#[test]
fn files_past_the_limits_are_refused() {
    let folder = Folder::new();
    let inside = |text: String| edited(URDF, "</robot>", &(text + "</robot>"));
    let laughs = (1..10).map(|level| format!("<!ENTITY e{level} \"{}\">", format!("&e{};", level - 1).repeat(10)));
    let laughs = format!("<!DOCTYPE robot [<!ENTITY e0 \"ha\">{}]><robot name=\"&e9;\"/>", laughs.collect::<String>());
    let attributes: String = (0..100_000).map(|index| format!(" a{index}=\"\"")).collect();
    let aliases = (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)));
    let aliases = format!("a0: &a0 [1]\n{}joint_limits: {{pan: {{max_jerk: *a11}}}}", aliases.collect::<String>());
    let ball = "[[obstacle]]\nname = 'ball'\nsphere = 1\nxyz = [0, 0, 0]\n";
    let cases: [(&str, String, &str); 12] = [
        ("arm.srdf", laughs.clone(), "entities"),
        ("scene.toml", format!("margin = {}", "[".repeat(1_000_000)), "not valid TOML"),
        ("scene.toml", format!("{} = 1", "a.".repeat(500_000)), "not valid TOML"),
        ("scene.toml", "#".repeat(5 << 20), "4 MiB"),
        ("scene.toml", format!("margin = 0\n{}", ball.repeat(3073)), "3072"),
        ("limits.yaml", aliases, "limits.yaml"),
        ("limits.yaml", format!("joint_limits: {}", "[".repeat(500_000)), "limits.yaml"),
        ("arm.urdf", laughs, "entities"),
        ("arm.urdf", inside("<a>".repeat(1_000_000)), "128 deep"),
        ("arm.urdf", inside(format!("<a{attributes}/>")), "128 attributes"),
        ("arm.urdf", inside("<link name=\"a\"/>".repeat(2000)), "1024 links"),
        ("arm.urdf", inside(" ".repeat(17 << 20)), "16 MiB"),
    ];
    for (name, content, word) in cases {
        assert_refused(folder.with(name, content), &[name, word]);
    }
    let long_row = format!("{LOG}{}", "0".repeat(5 << 20));
    assert_refused(logs::read(&folder, long_row, &Options::default()), &["log.csv", "4 MiB"]);
    let wide = format!("time,pan,tilt,grip{}", ",x".repeat(5000));
    assert_refused(logs::read(&folder, wide, &Options::default()), &["log.csv:1", "4096 columns"]);
}

/// Flips, cuts and copies bytes, and swaps numbers for awkward ones.
pub fn mutated(text: &str, random: &mut SmallRng) -> Vec<u8> {
    let awkward =
        ["0", "-0", "-1", "1e308", "1e-320", "nan", "inf", "999", "0e99999999999", "\u{e9}", "\"", "\n", "'", "["];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..bytes.len());
        let end = (start + random.random_range(0..40)).min(bytes.len() - 1);
        match random.random_range(0..6) {
            0 => bytes[start] = random.random(),
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            _ => {
                let start = (start..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(start);
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
                bytes.splice(start..start + length, awkward.choose(random).unwrap().bytes());
            }
        }
    }
    bytes
}

#[test]
fn mutated_files_are_read_or_refused_by_name() {
    let mut random = SmallRng::seed_from_u64(4);
    let samples = [("arm.urdf", URDF), ("arm.srdf", SRDF), ("scene.toml", FULL_SCENE), ("limits.yaml", JOINT_LIMITS)];
    let samples = samples.into_iter().chain([("fitted.toml", FITTED_SCENE)]);
    for (name, text) in samples.chain([("log.csv", LOG), ("log.csv", logs::EVENTS)]) {
        let (folder, mut accepted) = (Folder::new(), 0);
        for _ in 0..1500 {
            let bytes = mutated(text, &mut random);
            let result = if name == "log.csv" {
                logs::read(&folder, &bytes, &Options::default()).map(drop)
            } else {
                // Fitting covers is slow beside reading, so only the first that are read go on to it.
                folder.with(name, &bytes).and_then(|setup| if accepted < 100 { bake(&setup).map(drop) } else { Ok(()) })
            };
            match result {
                Ok(()) => accepted += 1,
                Err(error) => assert_says(&format!("{error:#}"), &[&folder.path().display().to_string()]),
            }
        }
        assert!((20..1480).contains(&accepted), "{name}: {accepted} were accepted");
    }
}
