//! How the bodies move along a straight line in joint space. Time is the fraction of the line.

use super::Stretch;
use super::frame::{Amounts, Frame};
use crate::guard::proof::{ChainJoint, Piece, ROUND_UP};
use crate::math::{ROUNDOFF, Vec3, max};
use crate::model::records::BodyRecord;

pub struct Line<'l> {
    pub from: &'l [f32],
    pub to: &'l [f32],
    pub stretch: Stretch,
}

/// A body's velocity at one pose, by some of its joints.
#[derive(Clone, Copy, Default)]
pub struct Twist {
    pub spin: Vec3,
    /// That of its point at the origin.
    velocity: Vec3,
}

/// What holds all along the line, for some joints and every point that they carry.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub speed: f32,
    pub acceleration: f32,
    /// The metres that rounding a pose on the line, and its fraction, can move a point.
    pub rounding: f32,
    /// The radians that the joints turn and the metres that they slide, in all.
    turn: f32,
    slide: f32,
}

impl Twist {
    #[inline(always)]
    pub fn at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point)
    }

    /// Adds a joint, whose body is at `frame`.
    #[inline(always)]
    fn add(&mut self, joint: &ChainJoint, frame: &Frame, line: &Line) -> Option<()> {
        let axis = frame.axes.0[2].xyz() * (joint.gain * line.change(joint.joint.into())?);
        if joint.slides == 0 {
            self.spin += axis;
            self.velocity += frame.origin.xyz().cross(axis);
        } else {
            self.velocity += axis;
        }
        Some(())
    }
}

impl Limits {
    /// The most that rounding takes a speed off, when it is worked out from the twists for points of these pieces.
    #[inline(always)]
    pub fn speed_error(&self, [a, b]: [&Piece; 2], stretch: Stretch) -> f32 {
        let (angle, length) = (a.angular_error + b.angular_error, a.length + b.length + stretch.length);
        6.0 * (self.turn * (angle * length + a.error + b.error) + self.slide * angle)
    }
}

impl Line<'_> {
    #[inline(always)]
    pub fn change(&self, joint: usize) -> Option<f32> {
        Some(self.to.get(joint)? - self.from.get(joint)?)
    }

    #[inline(always)]
    pub fn position(&self, joint: usize, fraction: f32) -> Option<f32> {
        Some(self.from.get(joint)? + self.change(joint)? * fraction)
    }

    /// The sum of the limits of two chains, each with its tip first.
    #[inline(never)]
    pub fn limits(&self, sides: [&[ChainJoint]; 2]) -> Option<Limits> {
        let mut all = Limits::default();
        for side in sides {
            let mut speed = 0.0;
            for joint in side {
                let (from, to) = (*self.from.get(usize::from(joint.joint))?, *self.to.get(usize::from(joint.joint))?);
                let (change, gain, mut lever) = ((to - from).abs(), joint.gain.abs(), joint.lever.metres());
                if joint.slides == 0 {
                    lever += gain * (self.stretch.length + self.stretch.error);
                    // It turns its own velocity, and turns and is shifted by that of the joints that it carries.
                    all.acceleration += gain * change * (lever * change + 2.0 * speed);
                    all.turn += gain * change;
                } else {
                    all.slide += gain * change;
                }
                speed += lever * change;
                all.rounding += lever * max(from.abs(), to.abs());
            }
            all.speed += speed;
        }
        let (speed, acceleration) = (all.speed * ROUND_UP, all.acceleration * ROUND_UP);
        Some(Limits { speed, acceleration, rounding: all.rounding * (8.0 * ROUNDOFF * ROUND_UP), ..all })
    }

    /// By a chain's joints, with all the bodies at `frames`.
    #[inline(never)]
    pub fn twist(&self, chain: &[ChainJoint], frames: &[Frame]) -> Option<Twist> {
        let mut twist = Twist::default();
        for joint in chain {
            twist.add(joint, frames.get(usize::from(joint.body))?, self)?;
        }
        Some(twist)
    }

    /// The frame and the twist of a chain's tip, seen from the body that the chain hangs from.
    #[inline(never)]
    pub fn follow(&self, chain: &[ChainJoint], bodies: &[BodyRecord], fraction: f32) -> Option<(Frame, Twist)> {
        let (mut frame, mut twist) = (Frame::IDENTITY, Twist::default());
        let body = |joint: &ChainJoint| bodies.get(usize::from(joint.body).wrapping_sub(1));
        for four in chain.rchunks(4) {
            let amounts = Amounts::of(four.iter().rev().map(body), |joint| self.position(joint, fraction))?;
            for (lane, joint) in four.iter().rev().enumerate() {
                frame = frame.child(body(joint)?, amounts.get(lane)?);
                twist.add(joint, &frame, self)?;
            }
        }
        Some((frame, twist))
    }
}
