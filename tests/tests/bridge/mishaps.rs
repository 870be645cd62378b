//! Ways for a servo to move that no single packet shows.

use crate::arm::{self, Arm, BESIDE, HOME, counts};
use crate::firmware::Host;
use crate::rig::Rig;
use crate::servos::*;

fn armed() -> Option<(&'static Arm, Rig<Host>)> {
    let arm = arm::so101()?;
    let mut rig = Rig::new(Host::start(arm), arm, HOME, 1);
    rig.switch_on();
    rig.run(100);
    Some((arm, rig))
}

fn goals(rig: &Rig<Host>) -> Vec<u16> {
    rig.wire.servos.iter().map(|servo| servo.word(GOAL)).collect()
}

#[test]
fn servos_that_come_back_from_a_power_cut_do_not_leap_to_their_old_goals() {
    // The supply returns at each phase of the tick.
    for outage in 300..325 {
        let Some((arm, mut rig)) = armed() else { return };
        for servo in &mut rig.wire.servos {
            (servo.unplugged, servo.table[usize::from(TORQUE)]) = (true, 0);
        }
        rig.run(outage);
        for (servo, count) in rig.wire.servos.iter_mut().zip(counts(BESIDE)) {
            (servo.unplugged, servo.position) = (false, count.into());
        }
        rig.run(100);
        assert!(rig.is_at(BESIDE) && rig.firmware.fault.get(), "{outage} ms: {:?}", rig.positions());
        if outage == 300 {
            rig.command(HOME);
            rig.run(1500);
            assert!(rig.is_at(HOME) && !rig.firmware.fault.get());
            rig.assert_safe(arm);
        }
    }
}

#[test]
fn a_frame_that_loses_an_ff_is_not_completed_by_the_next_header() {
    let Some((_, mut rig)) = armed() else { return };
    rig.write(1, &[GOAL, 0xFF, 7]);
    rig.run(500);
    rig.sent[1].clear();
    rig.write(2, &[48, 0xFF, 1]);
    rig.run(30);
    let (sent, meant) = (&rig.sent[1], frames(&rig.sent[1]));
    assert!(meant.iter().any(|(_, _, parameters)| parameters.starts_with(&[GOAL, 2, 1, 0xFF, 7])));
    for lost in (0..sent.len()).filter(|&at| sent[at] == 0xFF) {
        for heard in frames(&[&sent[..lost], &sent[lost + 1..]].concat()) {
            assert!(meant.contains(&heard), "{heard:?}");
        }
    }
}

#[test]
fn switching_one_servo_on_does_not_let_the_others_sink() {
    let Some((_, mut rig)) = armed() else { return };
    let before = goals(&rig);
    rig.wire.servos[1].misreading = 4.0;
    for _ in 0..5 {
        rig.write(6, &[TORQUE, 0]);
        rig.write(6, &[TORQUE, 1]);
        assert_eq!(goals(&rig), before);
        rig.run(100);
    }
}

#[test]
fn after_a_start_in_mid_motion_the_old_goals_run_out_before_new_ones_come() {
    let Some((arm, mut rig)) = armed() else { return };
    rig.command(BESIDE);
    rig.run(150);
    rig.write(6, &[TORQUE, 0]);
    rig.write(6, &[TORQUE, 1]);
    let held = goals(&rig);
    rig.run(50);
    assert_eq!(goals(&rig), held);
    rig.command(BESIDE);
    rig.run(1500);
    assert!(rig.is_at(BESIDE));
    rig.assert_safe(arm);
}

#[test]
fn a_servo_that_lost_its_calibration_gets_no_torque_while_others_have_it() {
    let Some((_, mut rig)) = armed() else { return };
    rig.write(3, &[TORQUE, 0]);
    rig.wire.servos[2].table[31] ^= 0x40;
    assert!(rig.is_refused(3, WRITE, &[TORQUE, 1]));
}

#[test]
fn a_servo_that_has_counted_past_its_turn_gets_no_torque() {
    let Some((_, mut rig)) = armed() else { return };
    rig.write(5, &[TORQUE, 0]);
    rig.wire.servos[4].misreading = 4096.0;
    assert!(rig.is_refused(5, WRITE, &[TORQUE, 1]) && !rig.wire.servos[4].has_torque());
}

#[test]
fn no_header_can_be_stored_for_a_read_to_put_on_the_wire() {
    let Some(arm) = arm::so101() else { return };
    let mut rig = Rig::new(Host::start(arm), arm, HOME, 1);
    for address in (0..=u8::MAX).rev().filter(|address| ![GOAL, GOAL + 1].contains(address)) {
        rig.send(1, WRITE, &[address, 0xFF]);
    }
    let mut table = rig.wire.servos[0].table;
    table[usize::from(GOAL)] = 0xFF;
    assert!(table[48] == 0xFF && !table.windows(2).any(|pair| pair == [0xFF; 2]));
}

#[test]
fn after_the_watchdog_the_arm_stays_until_torque_has_been_off() {
    let Some((arm, mut rig)) = armed() else { return };
    rig.firmware = Host::boot(arm, true);
    rig.command(BESIDE);
    rig.run(500);
    assert!(rig.is_at(HOME) && rig.is_refused(1, WRITE, &[TORQUE, 1]) && rig.firmware.fault.get());
    assert!(rig.reason().starts_with("the watchdog"));
    rig.send(ALL, WRITE, &[TORQUE, 0]);
    rig.command(BESIDE);
    rig.run(1500);
    assert!(rig.is_at(BESIDE));
    rig.assert_safe(arm);
}
