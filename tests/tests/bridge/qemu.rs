//! The STM32F405 image, over its UARTs.

use std::io::Write;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::arm::{self, Arm, BESIDE, HOME, IN_THE_TABLE};
use crate::firmware::{Firmware, Host, Qemu, Traffic, build};
use crate::mutation::mutated_packet;
use crate::rig::{Rig, refusal};
use crate::servos::*;

fn session(firmware: impl Firmware, arm: &Arm) -> Traffic {
    let mut rig = Rig::new(firmware, arm, HOME, 3);
    rig.wire.noise = 0.02;
    assert_eq!(rig.read(1, 3, 2), 777_u16.to_le_bytes());
    rig.switch_on();
    assert!(rig.is_refused(2, WRITE, &[33, 1]));
    for _ in 0..30 {
        rig.command(IN_THE_TABLE);
        rig.run(32);
    }
    assert!(arm.height(rig.positions()) < 0.02, "{}", arm.height(rig.positions()));
    let mut random = SmallRng::seed_from_u64(3);
    for _ in 0..60 {
        rig.incoming[0].extend(mutated_packet(&mut random));
        rig.run(3);
    }
    rig.run(50);
    rig.command(BESIDE);
    rig.run(1200);
    assert!(rig.is_at(BESIDE) && rig.wire.damaged > 20, "{:?}", rig.positions());
    rig.assert_safe(arm);
    rig.sent
}

#[test]
fn the_image_guards_lagging_servos_on_a_noisy_wire_byte_for_byte_as_the_host_does() {
    let Some(arm) = arm::so101() else { return };
    let mut qemu = Qemu::start(&build(arm, "stepped-clock"));
    qemu.await_idle();
    assert!(session(qemu, arm) == session(Host::start(arm), arm));
}

/// QEMU's crystal never starts, and its watchdog never bites.
#[test]
fn the_image_falls_back_from_its_crystal_and_feeds_the_watchdog_while_time_passes() {
    let Some(arm) = arm::so101() else { return };
    let mut qemu = Qemu::start(&build(arm, "stepped-clock"));
    qemu.await_idle();
    let mut rig = Rig::new(qemu, arm, HOME, 1);
    assert!(String::from_utf8(rig.read(1, 201, 100)).unwrap().contains("because the crystal did not start"));
    rig.run(50);
    for _ in 0..20 {
        rig.firmware.exchange(0, Traffic::default());
    }
    // QEMU has a second device at the watchdog's address, and may log either name.
    let keys = ["IWDG", "I2S2ext"].map(|device| rig.firmware.writes(device, 0)).concat();
    assert_eq!(keys, [vec![0xCCCC], vec![0xAAAA; rig.path.len()]].concat());
}

/// No servo answers, so the refusal comes only after the image's own timer has run out.
#[test]
fn the_image_to_flash_keeps_time_and_refuses_torque_without_servos() {
    let Some(arm) = arm::so101() else { return };
    let mut qemu = Qemu::start(&build(arm, ""));
    let mut sent = Traffic::default();
    let refused = (0..1200).any(|_| {
        qemu.lines[0].write_all(&frame(1, WRITE, &[TORQUE, 1])).unwrap();
        std::thread::sleep(Duration::from_millis(100));
        sent.iter_mut().zip(qemu.sent()).for_each(|(all, new)| all.extend(new));
        sent[0].starts_with(&refusal(1))
    });
    assert!(refused && !sent[1].is_empty());
    assert!(frames(&sent[1]).iter().all(|&(id, code, _)| (id, code) == (1, READ)));
}
