//! Runs the core's follower along a log, as the guard does.

use standoff::unstable::model::ResponseRecord;
use standoff::unstable::servo::{Follower, Transition};

use super::samples::Samples;
use crate::bake::blueprint::Response;

pub struct Followers<'a> {
    samples: &'a Samples,
    record: ResponseRecord,
    transitions: Vec<Transition>,
}

impl<'a> Followers<'a> {
    pub fn new(samples: &'a Samples, response: &Response) -> Self {
        let record = response.record();
        let transitions = samples.periods.iter().map(|&period| Transition::over(&record, period)).collect();
        Self { samples, record, transitions }
    }

    /// The follower at each row's reading, when it has followed the `target` of the row before.
    pub fn along(&self, target: impl Fn(usize) -> f32) -> impl Iterator<Item = Follower> {
        let mut follower = Follower::at(target(0));
        self.samples.period_of.iter().enumerate().map(move |(row, &period)| {
            let transition = &self.transitions[period];
            if transition.period > 0.0 {
                follower.advance(target(row - 1), transition, &self.record);
            }
            follower
        })
    }
}
