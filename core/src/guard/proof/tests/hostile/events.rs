//! What happens between ticks: loads, restarts and changes of the world.

use glam::DAffine3;
use standoff_tests::guard::scene::{Part, Role};
use standoff_tests::guard::{case::beside, oracle::frames};

use super::*;
use crate::math::Rotation;
use crate::model::PartId;

impl Run<'_> {
    pub fn maybe_event(&mut self) {
        let parts = self.gaps.scene.parts();
        let index = self.random.random_range(self.case.scene.robot.bodies.len()..parts.len());
        let part = parts[index].clone();
        match self.random.random_range(0..200) {
            _ if self.tick == 0 && self.seed % 2 == 1 => self.restart(),
            0..2 => self.restart(),
            2..6 => self.sag = None,
            6..10 => {
                let (size, random) = (magnitude(&mut self.random, -3.5..-1.3), &mut self.random);
                self.sag =
                    Some(self.case.joints.iter().map(|it| it.velocity * random.random_range(-size..size)).collect());
            }
            10..15 if part.role == Role::Obstacle => self.move_beside_the_arm(index, part),
            15..25 if part.role == Role::Obstacle => {
                self.gaps.put_in_place(index, &self.output);
                self.put(index, part.pose);
            }
            25 => {
                let margin = self.random.random_range(0.002..0.012);
                self.guard.set_margin(PartId(index as u16), margin).unwrap();
                if f64::from(margin) != part.margin {
                    self.gaps.change(index, Part { margin: margin.into(), ..part }, &self.output);
                }
                self.end_change();
            }
            26 => self.pick_up(index, part),
            27..37 => self.inspect_in_an_odd_tick(),
            _ => {}
        }
    }

    /// What is learnt in a tick whose stop is endlessly slow, or over at once, must hold along the stop that follows.
    fn inspect_in_an_odd_tick(&mut self) {
        let period = if self.random.random() { 1e-30 } else { 10.0 };
        self.begin(period, None, &mut Budget::ample());
        for index in 0..self.guard.prover.close_pairs().len() {
            let answer = self.guard.prover.inspect(index, &mut Budget::ample()).map(drop);
            self.watch(answer);
        }
        if period < PERIOD {
            self.follow_stop();
        }
        self.begin(PERIOD, None, &mut Budget::ample());
        self.follow_stop();
    }

    fn end_change(&mut self) {
        (self.is_open, self.open_body_pair) = (false, None);
        self.counts.add("changes", true);
        self.watch(Ok(()));
    }

    /// No honest search looks at the world afterwards.
    fn restart(&mut self) {
        self.guard.prover.restart(&self.guard.key, &self.output).unwrap();
        self.gaps = GapJudge::new(self.gaps.scene.clone(), &self.output);
        self.limits.restart();
        self.end_change();
    }

    fn move_beside_the_arm(&mut self, index: usize, part: Part) {
        let (scene, gap) = (&self.gaps.scene, self.random.random_range(-0.002..0.015));
        let place = beside(&mut self.random, &scene.at(&self.output), &scene.robot.parts[index].pieces[0], gap);
        let pose = DAffine3::from_translation(wide(narrow(place.translation)));
        self.gaps.change(index, Part { pose, ..part }, &self.output);
        self.put(index, pose);
    }

    /// Tells the kernel alone where an obstacle is.
    fn put(&mut self, index: usize, pose: DAffine3) {
        let ([x, y, z], model) = (pose.matrix3.to_cols_array_2d().map(|axis| narrow(axis.into())), *self.guard.model());
        let pose = Pose { rotation: Rotation { x, y, z }, translation: narrow(pose.translation) };
        let number = model.parts[index].pieces.start as usize;
        let piece = &model.pieces[number];
        let edit = |_: &mut World, geometry: &mut Geometry| {
            geometry.set_piece(number, (piece.half, piece.radius, number as u16), [&pose, &{ piece.pose }])?;
            geometry.refit(0, geometry.pieces[number].position.into())
        };
        self.guard.prover.change(&self.guard.key, &[Touched([index as u16, Touched::ANY])], edit).unwrap();
        self.end_change();
    }

    fn pick_up(&mut self, index: usize, part: Part) {
        let robot = &self.case.scene.robot;
        let body = robot.bodies.len();
        if self.guard.pick_up(PartId(index as u16), PartId(body as u16 - 1)).is_ok() {
            let pose = frames(robot, &self.output)[body].inverse() * part.pose;
            self.gaps.change(index, Part { role: Role::Held, body, pose, ..part }, &self.output);
            self.end_change();
        }
    }
}
