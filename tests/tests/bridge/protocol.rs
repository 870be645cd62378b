//! What the bridge does with each kind of packet.

use standoff_bridge::packet::{Packet, Parser};

use crate::arm::{self, Arm, BESIDE, HOME, IN_THE_TABLE, counts};
use crate::firmware::Host;
use crate::rig::{Rig, goals, refusal};
use crate::servos::*;

fn rig() -> Option<(&'static Arm, Rig<Host>)> {
    arm::so101().map(|arm| (arm, Rig::new(Host::start(arm), arm, HOME, 1)))
}

#[test]
fn frames_are_the_makers_examples() {
    let examples: [&[u8]; 6] = [
        &[0xFF, 0xFF, 0x01, 0x02, 0x01, 0xFB],
        &[0xFF, 0xFF, 0x01, 0x04, 0x02, 0x38, 0x02, 0xBE],
        &[0xFF, 0xFF, 0x01, 0x04, 0x00, 0x18, 0x05, 0xDD],
        &[0xFF, 0xFF, 0x01, 0x09, 0x03, 0x2A, 0x00, 0x08, 0x00, 0x00, 0xE8, 0x03, 0xD5],
        &[0xFF, 0xFF, 0xFE, 0x02, 0x05, 0xFA],
        &[0xFF, 0xFF, 0xFE, 0x06, 0x82, 0x38, 0x08, 0x01, 0x02, 0x36],
    ];
    let mut parser = Parser::default();
    for bytes in examples {
        let parameters = &bytes[5..bytes.len() - 1];
        let packet = Packet::new(bytes[2], bytes[4], parameters.iter().copied());
        assert_eq!(packet.bytes().collect::<Vec<_>>(), bytes);
        assert_eq!(frame(bytes[2], bytes[4], parameters), bytes, "the simulator's frame");
        let noisy = [0x00, 0xFF].iter().chain(bytes);
        assert_eq!(noisy.filter_map(|&byte| parser.push(byte)).collect::<Vec<_>>(), [packet]);
    }
}

#[test]
fn without_the_bridge_the_arm_leaps_and_hits_the_table() {
    let Some(arm) = arm::so101() else { return };
    let mut wire = Wire::new(arm.servos(HOME), 1);
    wire.carry(&frame(ALL, WRITE, &[TORQUE, 1]));
    wire.carry(&frame(ALL, SYNC_WRITE, &goals(IN_THE_TABLE)));
    (0..1000).for_each(|_| wire.advance());
    assert!(wire.servos.iter().all(|servo| servo.leap > 100.0));
    assert!(arm.height(std::array::from_fn(|joint| wire.servos[joint].position)) < -0.02);
}

#[test]
fn every_way_to_set_a_goal_is_guarded_and_obeyed() {
    fn each(rig: &mut Rig<Host>, pose: [f64; 6], send: impl Fn(&mut Rig<Host>, u8, [u8; 2])) {
        (1..).zip(counts(pose)).for_each(|(id, goal)| send(rig, id, goal.to_le_bytes()));
    }
    type Way = fn(&mut Rig<Host>, [f64; 6]);
    let ways: [(&str, Way); 6] = [
        ("sync write", |rig, pose| rig.command(pose)),
        ("write", |rig, pose| each(rig, pose, |rig, id, [low, high]| rig.write(id, &[GOAL, low, high]))),
        ("inside a longer write", |rig, pose| {
            each(rig, pose, |rig, id, [low, high]| rig.write(id, &[TORQUE, 1, 50, low, high, 0, 0, 0xE8, 3]));
            assert!(rig.wire.servos.iter().all(|servo| servo.table[41] == 50 && servo.word(46) == 1000));
        }),
        ("a byte at a time", |rig, pose| {
            each(rig, pose, |rig, id, [low, high]| {
                rig.write(id, &[GOAL - 1, 0, low]);
                rig.write(id, &[GOAL + 1, high, 0]);
            });
        }),
        ("deferred write", |rig, pose| {
            let before = rig.positions();
            each(rig, pose, |rig, id, [low, high]| {
                assert_eq!(rig.send(id, REG_WRITE, &[GOAL, low, high]), frame(id, 0, &[]));
            });
            rig.run(100);
            assert!(rig.positions().iter().zip(before).all(|(now, before)| (now - before).abs() < 30.0));
            rig.send(ALL, ACTION, &[]);
        }),
        ("sync write with speeds", |rig, pose| {
            let entries = (1..).zip(counts(pose)).flat_map(|(id, goal)| [id, 9, goal as u8, (goal >> 8) as u8, 0]);
            rig.send(ALL, SYNC_WRITE, &[vec![GOAL - 1, 4], entries.collect()].concat());
        }),
    ];
    for (name, way) in ways {
        let Some((arm, mut rig)) = rig() else { return };
        way(&mut rig, IN_THE_TABLE);
        rig.run(1500);
        let height = arm.height(rig.positions());
        assert!(height < 0.02, "{name}: stopped {height} m above the table");
        way(&mut rig, BESIDE);
        rig.run(1500);
        assert!(rig.is_at(BESIDE), "{name}: {:?}", rig.positions());
        rig.assert_safe(arm);
    }
}

#[test]
fn a_broadcast_goal_is_guarded() {
    let Some((arm, mut rig)) = rig() else { return };
    let [low, high] = 2600_u16.to_le_bytes();
    assert!(arm.height([2600.0; 6]) < 0.0);
    rig.send(ALL, WRITE, &[GOAL, low, high]);
    rig.run(1500);
    assert_eq!(rig.positions()[0].round(), 2600.0);
    rig.assert_safe(arm);
}

#[test]
fn lerobots_connection_passes_through() {
    let Some((arm, mut rig)) = rig() else { return };
    for id in 1..=6 {
        assert_eq!(rig.send(id, PING, &[]), frame(id, 0, &[]));
        assert_eq!(rig.read(id, 3, 2), 777_u16.to_le_bytes());
        for write in [[TORQUE, 0], [55, 0], [7, 0], [85, 254], [41, 254], [33, 0], [21, 16], [23, 0], [22, 32]] {
            rig.write(id, &write);
            assert_eq!(rig.read(id, write[0], 1), [write[1]]);
        }
    }
    assert!(rig.wire.servos.iter().all(|servo| !servo.has_torque()));
    rig.switch_on();
    rig.run(200);
    assert!(rig.wire.servos.iter().all(Servo::has_torque) && rig.is_at(HOME));
    let answers = frames(&rig.send(ALL, SYNC_READ, &[POSITION, 2, 1, 2, 3, 4, 5, 6]));
    let expected: Vec<_> = (1..).zip(counts(HOME)).map(|(id, count)| (id, 0, count.to_le_bytes().to_vec())).collect();
    assert_eq!(answers, expected);
    assert!(rig.send(9, PING, &[]).is_empty());
    rig.assert_safe(arm);
}

#[test]
fn the_setup_changes_only_with_torque_off() {
    let changes: [(u8, &[u8]); 12] = [
        (WRITE, &[5, 9]),
        (WRITE, &[6, 1]),
        (WRITE, &[7, 0, 1, 7]),
        (WRITE, &[12, 15]),
        (WRITE, &[18, 140]),
        (WRITE, &[30, 2]),
        (WRITE, &[31, 7, 0]),
        (WRITE, &[32, 7]),
        (WRITE, &[33, 1]),
        (WRITE, &[TORQUE, 128]),
        (0x06, &[]),
        (0x0B, &[0, 4]),
    ];
    for (code, parameters) in changes {
        let Some((arm, mut rig)) = rig() else { return };
        rig.write(1, &[TORQUE, 1]);
        let before = rig.wire.servos[1].table[..40].to_vec();
        assert!(rig.is_refused(2, code, parameters), "{parameters:?}");
        rig.send(ALL, code, parameters);
        if code == WRITE {
            let length = parameters.len() as u8 - 1;
            rig.send(ALL, SYNC_WRITE, &[&[parameters[0], length, 2], &parameters[1..]].concat());
            rig.send(2, REG_WRITE, parameters);
            assert!(rig.is_refused(2, ACTION, &[]));
        }
        rig.write(2, &[33, 0]);
        assert_eq!(rig.wire.servos[1].table[..40], before, "{parameters:?}");

        rig.write(1, &[TORQUE, 0]);
        assert_eq!(rig.send(2, code, parameters), frame(2, 0, &[]));
        assert_ne!(rig.wire.servos[1].table[..40], before, "{parameters:?}");
        // The calibration no longer holds. A real servo would also go silent at another baud rate.
        assert_eq!(rig.is_refused(1, WRITE, &[TORQUE, 1]), parameters != [6, 1], "{parameters:?}");
        rig.assert_safe(arm);
    }
}

#[test]
fn torque_that_outlived_a_reset_of_the_bridge_counts_as_armed() {
    let Some((_, mut rig)) = rig() else { return };
    let [low, high] = counts(HOME)[2].to_le_bytes();
    rig.wire.carry(&frame(3, WRITE, &[GOAL, low, high]));
    assert!(rig.is_refused(3, WRITE, &[31, 0, 1]));
    rig.send(ALL, WRITE, &[33, 1]);
    rig.run(20);
    assert!(rig.wire.servos.iter().all(|servo| servo.table[33] == 0 && !servo.set_up_under_torque));
}

#[test]
fn packets_of_unknown_effect_never_reach_a_servo() {
    let Some((_, mut rig)) = rig() else { return };
    let hidden = [&[21][..], &frame(ALL, WRITE, &[GOAL, 0, 0])].concat();
    assert!(rig.is_refused(9, WRITE, &hidden));
    assert!(rig.is_refused(1, 0x07, &[]));
    assert!(rig.is_refused(1, WRITE, &[250; 60]));
    assert!(rig.is_refused(1, WRITE, &[67, 0, 0]));
    assert!(rig.is_refused(1, WRITE, &[TORQUE, 3]));
    assert!(rig.is_refused(1, SYNC_WRITE, &[GOAL, 2, 1, 0, 0]));
    assert!(rig.is_refused(9, WRITE, &[GOAL, 0, 0]));
    rig.send(ALL, SYNC_WRITE, &[GOAL, 2, 1, 0]);
    rig.send(ALL, SYNC_WRITE, &[TORQUE, 1, 1, 0, 1, 1]);
    rig.send(ALL, SYNC_WRITE, &[TORQUE, 1, ALL, 0, 1, 1]);
    assert!(rig.sent[1].is_empty());
}

#[test]
fn torque_comes_on_where_the_arm_is_now() {
    let Some((arm, mut rig)) = rig() else { return };
    rig.switch_on();
    rig.command(BESIDE);
    rig.run(1000);
    rig.send(ALL, WRITE, &[TORQUE, 0]);
    rig.wire.servos.iter_mut().zip(counts(HOME)).for_each(|(servo, count)| servo.position = count.into());
    rig.run(100);
    rig.write(6, &[TORQUE, 1]);
    rig.run(100);
    assert_eq!(rig.wire.servos.iter().filter(|servo| servo.has_torque()).count(), 1);
    rig.switch_on();
    rig.run(300);
    assert!(rig.is_at(HOME));
    rig.assert_safe(arm);
}

#[test]
fn torque_stays_off_while_a_joint_is_out_of_range_or_a_servo_is_missing() {
    let Some((_, mut rig)) = rig() else { return };
    let shoulder = rig.wire.servos[0].position;
    rig.wire.servos[0].position = 200.0;
    assert!(rig.is_refused(2, WRITE, &[TORQUE, 1]));
    assert!(rig.reason().starts_with("servo 1 is outside") && rig.reason().ends_with("by hand"));
    rig.wire.servos[0].position = shoulder;
    rig.wire.servos[4].unplugged = true;
    assert!(rig.is_refused(2, WRITE, &[TORQUE, 1]));
    assert!(rig.reason().starts_with("servo 5 does not answer"));
    assert!(rig.wire.servos.iter().all(|servo| !servo.has_torque()));
}

#[test]
fn a_refused_broadcast_goal_fails_the_reads_of_positions_until_a_write_is_accepted() {
    let Some((_, mut rig)) = rig() else { return };
    let positions = |rig: &mut Rig<Host>| rig.send(ALL, SYNC_READ, &[POSITION, 2, 3, 4]);
    rig.wire.servos[2].table[31] ^= 0x40;
    rig.command(BESIDE);
    assert!((0..5).all(|_| positions(&mut rig) == refusal(3)));
    assert!(rig.reason().starts_with("servo 3 differs") && rig.reason().ends_with("again"));
    rig.write(1, &[TORQUE, 0]);
    assert_eq!(frames(&positions(&mut rig)).len(), 2);
}

#[test]
fn a_goal_past_the_range_stops_at_its_end_and_never_wraps() {
    let Some((arm, mut rig)) = rig() else { return };
    for (goal, end) in [(0x7FFF_u16, 1), (0x8005, 0), (4097, 1)] {
        rig.write(1, &[GOAL, goal as u8, (goal >> 8) as u8]);
        rig.run(2000);
        assert_eq!(rig.wire.servos[0].word(GOAL), arm::RANGES[0][end]);
    }
    rig.assert_safe(arm);
}

#[test]
fn a_silent_servo_holds_the_arm_and_raises_the_fault() {
    let Some((arm, mut rig)) = rig() else { return };
    rig.command(BESIDE);
    rig.run(100);
    assert!(!rig.firmware.fault.get());
    rig.wire.servos[5].unplugged = true;
    rig.run(200);
    let held = rig.wire.servos[0].word(GOAL);
    rig.run(500);
    assert!(rig.firmware.fault.get() && rig.wire.servos[0].word(GOAL) == held && !rig.is_at(BESIDE));
    rig.wire.servos[5].unplugged = false;
    rig.run(1000);
    assert!(!rig.firmware.fault.get() && rig.is_at(BESIDE));
    rig.assert_safe(arm);
}

#[test]
fn after_a_stop_the_arm_waits_for_a_new_goal() {
    let Some((_, mut rig)) = rig() else { return };
    rig.command(BESIDE);
    rig.run(100);
    rig.firmware.stop.set(true);
    rig.run(300);
    let stopped = rig.positions().map(f64::round);
    rig.firmware.stop.set(false);
    rig.run(500);
    assert!(rig.positions().map(f64::round) == stopped && !rig.is_at(BESIDE) && !rig.is_at(HOME));
    rig.command(BESIDE);
    rig.run(1000);
    assert!(rig.is_at(BESIDE));
}

#[test]
fn a_packet_cut_short_does_not_swallow_the_next() {
    let Some((_, mut rig)) = rig() else { return };
    rig.incoming[0].extend([0xFF, 0xFF, 1, 200, WRITE]);
    rig.run(50);
    assert_eq!(rig.send(1, PING, &[]), frame(1, 0, &[]));
}

#[test]
fn an_arm_that_is_parked_inside_its_margin_unfolds_and_parks_again() {
    const FOLDED: [f64; 6] = [0.0, -1.73, 1.57, 1.2, 0.0, 0.0];
    let Some(arm) = arm::so101() else { return };
    let mut rig = Rig::new(Host::start(arm), arm, FOLDED, 1);
    rig.switch_on();
    rig.command(HOME);
    rig.run(4000);
    assert!(rig.is_at(HOME), "{:?}", rig.positions());
    rig.command(FOLDED);
    rig.run(4000);
    let degree = 4096.0 / 360.0;
    let parked = rig.positions().iter().zip(counts(FOLDED)).all(|(at, goal)| (at - f64::from(goal)).abs() < degree);
    assert!(parked, "{:?} is not {:?}", rig.positions(), counts(FOLDED));
}
