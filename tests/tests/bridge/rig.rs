//! The PC's side of a test: a bridge, the simulated arm behind it, and a record of all that happened.

use standoff_bridge::REFUSED;

use crate::arm::{Arm, counts};
use crate::firmware::{Firmware, Traffic};
use crate::servos::{ALL, GOAL, READ, SYNC_WRITE, TORQUE, WRITE, Wire, frame, frames};

/// LeRobot's wait for an answer.
const ANSWER_MS: u32 = 50;

pub struct Rig<F> {
    pub firmware: F,
    pub wire: Wire,
    /// The servos' true positions, in counts, at each millisecond.
    pub path: Vec<[f64; 6]>,
    /// Every byte that the bridge has sent.
    pub sent: Traffic,
    /// What it is about to hear.
    pub incoming: Traffic,
}

impl<F: Firmware> Rig<F> {
    pub fn new(firmware: F, arm: &Arm, start: [f64; 6], seed: u64) -> Self {
        let wire = Wire::new(arm.servos(start), seed);
        Self { firmware, wire, path: Vec::new(), sent: Traffic::default(), incoming: Traffic::default() }
    }

    pub fn positions(&self) -> [f64; 6] {
        std::array::from_fn(|joint| self.wire.servos[joint].position)
    }

    /// Bytes take no time, so a millisecond passes once the lines are quiet.
    pub fn run(&mut self, millis: u32) {
        for _ in 0..millis {
            self.wire.advance();
            self.path.push(self.positions());
            let mut elapsed = 1;
            while elapsed == 1 || !self.incoming[1].is_empty() {
                let [to_pc, to_servos] = self.firmware.exchange(elapsed, std::mem::take(&mut self.incoming));
                self.incoming[1] = self.wire.carry(&to_servos);
                self.sent[0].extend(to_pc);
                self.sent[1].extend(to_servos);
                elapsed = 0;
            }
        }
    }

    /// Sends a packet, and returns the bytes that come back. A broadcast write waits only a little.
    pub fn send(&mut self, id: u8, code: u8, parameters: &[u8]) -> Vec<u8> {
        let before = self.sent[0].len();
        self.incoming[0].extend(frame(id, code, parameters));
        for _ in 0..if id == ALL { 1 } else { ANSWER_MS } {
            if self.sent[0].len() == before {
                self.run(1);
            }
        }
        self.sent[0][before..].to_vec()
    }

    pub fn is_refused(&mut self, id: u8, code: u8, parameters: &[u8]) -> bool {
        self.send(id, code, parameters) == refusal(id)
    }

    /// Writes, with retries, and requires a clean answer, as LeRobot does.
    pub fn write(&mut self, id: u8, parameters: &[u8]) {
        let done = (0..8).any(|_| self.send(id, WRITE, parameters) == frame(id, 0, &[]));
        assert!(done, "servo {id} did not take {parameters:?}");
    }

    pub fn read(&mut self, id: u8, address: u8, length: u8) -> Vec<u8> {
        let answer = (0..8).find_map(|_| frames(&self.send(id, READ, &[address, length])).pop());
        answer.expect("an answer").2
    }

    /// The bridge's reason for its last refusal.
    pub fn reason(&mut self) -> String {
        String::from_utf8(self.read(1, 200, 100)).unwrap().trim_end_matches('\0').into()
    }

    pub fn switch_on(&mut self) {
        (1..=6).for_each(|id| self.write(id, &[TORQUE, 1]));
    }

    /// Sends a pose in radians, as LeRobot's `send_action` does.
    pub fn command(&mut self, pose: [f64; 6]) {
        self.send(ALL, SYNC_WRITE, &goals(pose));
    }

    pub fn is_at(&self, pose: [f64; 6]) -> bool {
        self.positions().iter().zip(counts(pose)).all(|(position, goal)| (position - f64::from(goal)).abs() < 1.0)
    }

    /// No servo leapt at torque-on or was set up under torque, and the arm kept its margin.
    pub fn assert_safe(&self, arm: &Arm) {
        for servo in &self.wire.servos {
            assert!(servo.leap <= 1.0, "a leap of {} counts", servo.leap);
            assert!(!servo.set_up_under_torque);
        }
        let least = self.path.iter().step_by(3).map(|&counts| arm.height(counts)).fold(f64::INFINITY, f64::min);
        assert!(least >= crate::arm::MARGIN, "the arm came within {least} m of the table");
    }
}

/// A stray byte, and a frame with the status of a refusal.
pub fn refusal(id: u8) -> Vec<u8> {
    [vec![0], frame(id, REFUSED, &[])].concat()
}

/// The parameters of a sync write of this pose.
pub fn goals(pose: [f64; 6]) -> Vec<u8> {
    let entries = (1..).zip(counts(pose)).flat_map(|(id, goal)| [id, goal as u8, (goal >> 8) as u8]);
    [GOAL, 2].into_iter().chain(entries).collect()
}
