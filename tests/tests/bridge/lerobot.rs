//! Real LeRobot against the bridge. `tests/python/lerobot_pc.py` gives it pseudo-terminals, and relays their packets.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::arm::{self, Arm, HOME, IN_THE_TABLE, counts};
use crate::firmware::Host;
use crate::manual::{self, ARMS};
use crate::rig::Rig;
use crate::servos::{Servo, Wire};

/// In degrees, as real arms park: past the URDF's limits, with some links under 2 mm apart, and by the URDF a
/// little in the table.
const PARKED: [f64; 6] = [0.0, -103.0, 96.5, 71.0, 0.0, -9.0];

const SESSION: &str = r#"
import time
from lerobot.robots.so_follower import SO101Follower, SO101FollowerConfig

def drive(counts):
    action = {f"{name}.pos": at for name, at in zip(robot.bus.motors, robot.bus._normalize(counts).values())}
    for _ in range(120):
        robot.get_observation()
        robot.send_action(action)
        time.sleep(1 / 30)

def must_fail(call):
    try:
        call()
    except (ConnectionError, RuntimeError):
        return
    raise AssertionError("a refusal went unnoticed")

def show_status():
    run(STATUS, **{"standoff-bridge-status": "lerobot_robot_standoff.bridge_status:main"})

STAND_INS.add("standoff")
robot = SO101Follower(SO101FollowerConfig(port=bench.ports[0], id="my_arm"))
show_status()
robot.connect()
drive(HOME)
bench.is_home()
drive(IN_THE_TABLE)
bench.is_at_the_table()
must_fail(lambda: robot.bus.write("Homing_Offset", "elbow_flex", 9))
drive(HOME)
robot.disconnect()
bench.is_limp()
show_status()

bench.turn_past_the_range()
must_fail(robot.connect)
bench.is_limp()
must_fail(lambda: drive(HOME))
robot.disconnect()
show_status()

bench.turn_back()
run(TELEOPERATE + " --teleop_time_s=3")
bench.is_at_the_table()
"#;

fn session(release: &str) {
    let Some(arm) = arm::so101() else { return };
    let python = manual::root().join(".venv/lerobot/python");
    if !python.exists() {
        assert!(std::env::var_os("CI").is_none(), "LeRobot is missing, and CI must run the tests that need it");
        // Past the test harness, which hides what passing tests print.
        return std::io::stderr().write_all(b"skipped: needs LeRobot, which tests/setup.sh installs\n").unwrap();
    }
    let home = tempfile::tempdir().unwrap();
    for name in [&format!("{ARMS}/my_arm.json"), &format!("{ARMS}/../../teleoperators/so_leader/my_leader.json")] {
        manual::save(&home.path().join(name), arm.calibration.as_bytes());
    }
    let [_, teleoperate, status] = manual::commands();
    let program = format!(
        "TELEOPERATE, STATUS = {teleoperate:?}, {status:?}\n\
         HOME, IN_THE_TABLE = (dict(enumerate(pose, 1)) for pose in {:?})\n{SESSION}",
        [HOME, IN_THE_TABLE].map(counts)
    );
    let log = home.path().join("output");
    let mut pc = Command::new(python)
        .arg(manual::root().join("tests/python/lerobot_pc.py"))
        .args([release, &program])
        .env_clear()
        .env("HOME", home.path())
        .env("PYTHONPATH", manual::root().join("python/lerobot"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(&log).unwrap())
        .spawn()
        .unwrap();

    let mut rig = Rig::new(Host::start(arm), arm, PARKED.map(f64::to_radians), 1);
    let mut leader = Wire::new(arm.servos(IN_THE_TABLE), 1);
    let mut answers = pc.stdin.take().unwrap();
    for request in BufReader::new(pc.stdout.take().unwrap()).lines() {
        let answer = serve(&request.unwrap(), arm, &mut rig, &mut leader);
        let hex: String = answer.iter().map(|byte| format!("{byte:02x}")).collect();
        answers.write_all(format!("\"{hex}\"\n").as_bytes()).unwrap();
    }
    let (status, output) = (pc.wait().unwrap(), std::fs::read_to_string(log).unwrap());
    assert!(status.success(), "{output}");
    let reasons: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("last refusal: ")).collect();
    let expected = ["none", "a servo's setup may not change", "servo 1 is outside its calibrated range"];
    assert!(reasons.len() == 3 && reasons.iter().zip(expected).all(|(told, it)| told.starts_with(it)), "{reasons:?}");
    let start = arm.height(rig.path[0]);
    let unfolding = rig.path.iter().take_while(|&&counts| arm.height(counts) < arm::MARGIN).count();
    assert!(rig.path.drain(..unfolding).all(|counts| arm.height(counts) > start - 0.001));
    rig.assert_safe(arm);
}

fn serve(request: &str, arm: &Arm, rig: &mut Rig<Host>, leader: &mut Wire) -> Vec<u8> {
    let words: Vec<_> = request.split(' ').map(|word| word.trim_matches('"')).collect();
    let millis = (words[1].parse::<f64>().unwrap() * 1e3) as usize;
    rig.run(millis.saturating_sub(rig.path.len()) as u32);
    match words[..] {
        ["carry", _, port, hex] => {
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            let packet: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
            return match port {
                "0" => rig.send(packet[2], packet[4], &packet[5..packet.len() - 1]),
                _ => leader.carry(&packet).split_off(packet.len()),
            };
        }
        ["is_home", _] => assert!(rig.is_at(HOME), "{:?}", rig.positions()),
        ["is_at_the_table", _] => assert!(arm.height(rig.positions()) < 0.02, "{:?}", rig.positions()),
        ["is_limp" | "end", _] => assert!(!rig.wire.servos.iter().any(Servo::has_torque)),
        ["turn_past_the_range", _] => rig.wire.servos[0].position = 700.0,
        ["turn_back", _] => rig.wire.servos[0].position = 2000.0,
        _ => panic!("{request}"),
    }
    Vec::new()
}

#[test]
fn current_lerobot_unfolds_stops_at_the_table_and_fails_at_each_refusal() {
    session("current");
}

#[test]
fn old_lerobot_does_so_too() {
    session("old");
}
