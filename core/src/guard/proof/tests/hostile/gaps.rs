//! Judges the outputs, and their boxes, against the oracle's own account of the gap that each two pieces must keep.

use standoff_tests::guard::scene::{Part, PiecePair, Posed, Scene};

use super::*;

/// Metres by which pieces that are inside their margin may close, in all.
const TOLERANCE: f64 = 1e-4;
/// Metres beyond the margin that no run's resolution reaches across.
const NEAR: f64 = 0.015;
/// Seconds that the longest stop takes.
const STOPPING: f64 = 0.5;

/// Two pieces that were found inside their margin, or within the resolution and the tolerance of it.
#[derive(Clone, Copy)]
struct Inside {
    /// The least gap that their boxes may have.
    in_box: f64,
    /// The widest gap at an output since.
    best: f64,
    /// The seconds and the number of their steered steps since they were last inside.
    outside: (f64, usize),
}

pub struct GapJudge {
    pub scene: Scene,
    inside: BTreeMap<[usize; 2], Inside>,
    /// The widest gap at an output, for pairs whose box at rest has been inside the margin ever since.
    held: BTreeMap<[usize; 2], f64>,
    /// Pairs that have not been steered since the world changed them: their stop and their lag were never proven.
    overtaken: Vec<[usize; 2]>,
    /// The outputs within the lag, with the seconds since each was replaced.
    sent: Vec<(Vec<f32>, f64)>,
    resolution: Vec<f32>,
    period: f64,
    /// The periods of the last stop and lag, and seconds since one was longer than a stop's boxes are proven for.
    periods: Vec<f64>,
    since_late: f64,
    least_gap: f64,
}

fn keeps(pair: &PiecePair, gap: f64, required: f64, place: &str) -> Result<(), String> {
    holds(gap >= required, || format!("{pair:?} are at {:.4} mm {place}, under {:.4}", 1e3 * gap, 1e3 * required))
}

impl GapJudge {
    pub fn new(scene: Scene, start: &[f32]) -> Self {
        let error = |joint: usize| scene.robot.servo_model.as_ref().map_or(0.0, |model| model.joints[joint].error);
        let resolution =
            scene.robot.joints.iter().enumerate().map(|(index, it)| it.resolution + error(index)).collect();
        let (inside, held, overtaken, sent, periods, (period, since_late, least_gap)) = Default::default();
        let mut judge =
            Self { scene, inside, held, overtaken, sent, resolution, period, periods, since_late, least_gap };
        judge.find(start, |_| true);
        judge
    }

    pub fn least_gap(&self) -> f64 {
        self.least_gap
    }

    pub fn pass(&mut self, period: f32) {
        self.period = period.into();
        let is_late = self.periods.iter().rev().take(60).any(|before| self.period > 1.99 * before);
        self.since_late = if is_late { -f64::from(self.scene.robot.lag) } else { self.since_late + self.period };
        // A long period counts for a while.
        self.periods.push(self.period.max(0.9 * self.periods.last().unwrap_or(&0.0)));
        self.sent.iter_mut().for_each(|(_, age)| *age += f64::from(period));
        self.sent.retain(|(_, age)| *age < self.scene.robot.lag.into());
    }

    pub fn change(&mut self, index: usize, part: Part, output: &[f32]) {
        let (before, old) = (self.scene.clone(), self.inside.clone());
        self.scene.replace(index, part);
        self.held.clear();
        let touched = self.scene.pairs().iter().filter(|pair| pair.parts.contains(&index));
        self.overtaken.extend(touched.map(|pair| pair.pieces));
        self.overtaken.sort_unstable();
        self.overtaken.dedup();
        self.find(output, |pair| pair.parts.contains(&index));
        // The box of pieces that stay inside keeps the room that it had under their gap.
        let posed = before.at(output);
        for pair in before.pairs().iter().filter(|pair| pair.parts.contains(&index)) {
            if let (Some(old), Some(new)) = (old.get(&pair.pieces), self.inside.get_mut(&pair.pieces)) {
                new.in_box = new.in_box.min(old.in_box + new.best - posed.gap(pair).min(pair.margin + TOLERANCE));
            }
        }
    }

    /// A part is put where it was. Its pieces that are right at their margin count as found there, and no more is forgiven.
    pub fn put_in_place(&mut self, index: usize, output: &[f32]) {
        let known = self.inside.clone();
        self.find(output, |pair| pair.parts.contains(&index) && !known.contains_key(&pair.pieces));
    }

    fn find(&mut self, pose: &[f32], is_touched: impl Fn(&PiecePair) -> bool) {
        let posed = self.scene.at(pose);
        for pair in self.scene.pairs().iter().filter(|pair| is_touched(pair)) {
            match self.found(&posed, pair, posed.gap(pair)) {
                Some(inside) => self.inside.insert(pair.pieces, inside),
                None => self.inside.remove(&pair.pieces),
            };
        }
        self.least_gap = posed.least_gap(f64::INFINITY);
    }

    /// What the resolution can cost a bound. The oracle's levers are only about the certificate's, so they count twice.
    fn widening(&self, posed: &Posed, pair: &PiecePair) -> f64 {
        2.0 * posed.motion_bound(pair, &self.resolution)
    }

    fn found(&self, posed: &Posed, pair: &PiecePair, gap: f64) -> Option<Inside> {
        let in_box = gap - TOLERANCE - self.widening(posed, pair);
        (in_box < pair.margin).then_some(Inside { in_box, best: gap, outside: (0.0, 0) })
    }

    /// Two pieces as they are at the rest pose, if it lists them and the step is in its zone.
    fn at_rest(&self, pair: &PiecePair, taken: &Taken) -> Option<Inside> {
        let rest = self.scene.robot.rests.first().filter(|rest| rest.pairs.contains(&pair.parts))?;
        let is_in_zone = |pose: &[f32]| (0..pose.len()).all(|j| (pose[j] - rest.pose[j]).abs() <= rest.within[j]);
        let posed =
            [&taken.from, &taken.to, &taken.stop].iter().all(|it| is_in_zone(it)).then(|| self.scene.at(&rest.pose))?;
        self.found(&posed, pair, posed.gap(pair))
    }

    pub fn judge(
        &mut self,
        taken: &Taken,
        readings: Option<&[f32]>,
        random: &mut SmallRng,
        counts: &mut Counts,
    ) -> Result<(), String> {
        self.sent.push((taken.from.clone(), 0.0));
        if taken.from == taken.to && !taken.steered.contains(&1.0) {
            return Ok(());
        }
        let at_outputs = self.judge_output(taken, counts)?;
        self.judge_held(taken, random, counts)?;
        // The arm of a servo model is in no joint box: `tests/tests/guard/fitted.rs` simulates it.
        if self.scene.robot.servo_model.is_some() {
            return Ok(());
        }
        let in_box = self.judge_box(taken, random)?;
        let is_steered = taken.from != taken.to && taken.steered.contains(&1.0);
        counts.add("moves to within 0.1 mm of a required gap", is_steered && at_outputs.min(in_box) < 1e-4);
        readings.filter(|_| is_steered).map_or(Ok(()), |readings| self.judge_measured(taken, readings, counts))
    }

    /// Gives the least slack of the steered pairs.
    fn judge_output(&mut self, taken: &Taken, counts: &mut Counts) -> Result<f64, String> {
        let (posed, stopped) = (self.scene.at(&taken.to), self.scene.at(&taken.stop));
        let step: Vec<_> = taken.to.iter().zip(&taken.from).map(|(to, from)| to - from).collect();
        let (mut slack, mut deepest, mut needs_rest) = (f64::INFINITY, f64::INFINITY, false);
        for pair in self.scene.pairs() {
            let is_steered = posed.motion_bound(pair, &taken.steered) > 0.0;
            if !is_steered && posed.motion_bound(pair, &step) == 0.0 {
                continue;
            }
            let gap = posed.gap_under(pair, pair.margin + NEAR).unwrap_or(pair.margin + NEAR);
            let (mut known, here) = (self.inside.get(&pair.pieces).copied(), self.found(&posed, pair, gap));
            let with = |known: Option<Inside>, other: Inside| {
                Some(Inside {
                    in_box: other.in_box.min(known.map_or(f64::INFINITY, |it| it.in_box)),
                    best: gap,
                    ..other
                })
            };
            if is_steered {
                self.overtaken.retain(|pieces| *pieces != pair.pieces);
                let mut required = known.map_or(pair.margin, |it| pair.margin.min(it.best - TOLERANCE));
                if let Some(rest) = self.at_rest(pair, taken) {
                    needs_rest |= gap < required;
                    (required, known) = (required.min(rest.best - TOLERANCE), with(known, rest));
                }
                keeps(pair, gap, required, "at the output")?;
                keeps(pair, stopped.gap_under(pair, required).unwrap_or(required), required, "at the stop")?;
                (slack, deepest) = (slack.min(gap - required), deepest.min(gap - pair.margin));
                known = known.map(|it| Inside {
                    best: it.best.max(gap),
                    outside: (it.outside.0 + self.period.min(PERIOD.into()), it.outside.1 + 1),
                    ..it
                });
            } else if self.overtaken.contains(&pair.pieces) {
                known = here.map_or(known, |here| with(known, here));
            } else {
                keeps(pair, gap, known.map_or(pair.margin, |it| it.in_box), "along a stop")?;
                known = known.map(|it| Inside { best: gap, ..it });
            }
            // A box holds outputs from inside for over the lag, is itself within the lag as long, and so may its stop be.
            let remembered = 3.0 * f64::from(self.scene.robot.lag) + STOPPING;
            match known.map(|it| if here.is_some() { Inside { outside: (0.0, 0), ..it } } else { it }) {
                Some(it) if it.outside.0 < remembered || it.outside.1 < 4 => self.inside.insert(pair.pieces, it),
                _ => self.inside.remove(&pair.pieces),
            };
        }
        self.least_gap = posed.least_gap(f64::INFINITY);
        counts.add("moves inside the margin", deepest < 0.0);
        counts.add("moves in overlap", deepest < -f64::from(self.scene.robot.margin));
        counts.add("moves that only a rest pose allows", needs_rest);
        Ok(slack)
    }

    /// While an arm at rest may be inside the margin, its outputs get no closer, even if they are outside it.
    fn judge_held(&mut self, taken: &Taken, random: &mut SmallRng, counts: &mut Counts) -> Result<(), String> {
        let (posed, before) = (self.scene.at(&taken.to), core::mem::take(&mut self.held));
        let ranges: Vec<_> = taken.to.iter().zip(&self.resolution).map(|(x, blur)| [x - blur, x + blur]).collect();
        for (pair, gap) in posed.near(NEAR).into_iter().filter(|(pair, gap)| *gap > pair.margin) {
            let may_be_inside =
                gap - self.widening(&posed, &pair) < pair.margin && self.at_rest(&pair, taken).is_none();
            if may_be_inside && self.worst_corner(&pair, &ranges, random) < pair.margin {
                // A stop may give gap back.
                let best = before.get(&pair.pieces).filter(|_| posed.motion_bound(&pair, &taken.steered) > 0.0);
                counts.add("moves with only the box inside the margin", best.is_some() && taken.from != taken.to);
                keeps(&pair, gap, best.map_or(gap, |best| best - TOLERANCE), "with their box inside")?;
                self.held.insert(pair.pieces, best.map_or(gap, |best| best.max(gap)));
            }
        }
        Ok(())
    }

    /// The box of the outputs within the lag and of these poses, widened by the resolution.
    fn ranges(&self, others: &[&Vec<f32>]) -> Vec<[f32; 2]> {
        let range = |(joint, resolution): (usize, &f32)| {
            let poses = self.sent.iter().map(|(pose, _)| pose).chain(others.iter().copied());
            let [low, high] = poses.fold([f32::MAX, f32::MIN], |[a, b], pose| [a.min(pose[joint]), b.max(pose[joint])]);
            [low - resolution, high + resolution]
        };
        self.resolution.iter().enumerate().map(range).collect()
    }

    /// The box of the lag and the step, and the stop's end. Gives the least slack of the steered pairs.
    fn judge_box(&self, taken: &Taken, random: &mut SmallRng) -> Result<f64, String> {
        let (ranges, posed) = (self.ranges(&[&taken.to]), self.scene.at(&taken.to));
        let required = |pair: &PiecePair| self.inside.get(&pair.pieces).map_or(pair.margin, |it| it.in_box);
        let near = |pose: &[f32], beyond: f64| {
            let mut near = self.scene.at(pose).near(beyond);
            near.retain(|(pair, _)| !self.overtaken.contains(&pair.pieces));
            near.retain(|(pair, _)| self.since_late > 0.0 || posed.motion_bound(pair, &taken.steered) > 0.0);
            near
        };
        let at_stop =
            self.resolution.iter().zip(&taken.stop).map(|(resolution, stop)| [stop - resolution, stop + resolution]);
        let at_stop = random_corner(random, &at_stop.collect::<Vec<_>>());
        for pose in [random_corner(random, &ranges), random_inner_pose(random, &ranges), at_stop] {
            near(&pose, 0.0).iter().try_for_each(|(pair, gap)| keeps(pair, *gap, required(pair), "in the box"))?;
        }
        let (mut nearest, mut slack) = (near(&taken.to, NEAR), f64::INFINITY);
        nearest.retain(|(pair, _)| posed.motion_bound(pair, &taken.steered) > 0.0);
        nearest.sort_by(|a, b| (a.1 - required(&a.0)).total_cmp(&(b.1 - required(&b.0))));
        for (pair, _) in nearest.iter().take(2) {
            let gap = self.worst_corner(pair, &ranges, random);
            keeps(pair, gap, required(pair), "at the worst corner")?;
            slack = slack.min(gap - required(pair));
        }
        Ok(slack)
    }

    /// The gap at the corner that is reached by trying the other end of each joint in turn.
    fn worst_corner(&self, pair: &PiecePair, ranges: &[[f32; 2]], random: &mut SmallRng) -> f64 {
        let mut corner = random_corner(random, ranges);
        let mut least = self.scene.at(&corner).gap(pair);
        for (joint, &[low, high]) in ranges.iter().enumerate().filter(|(_, [low, high])| low != high) {
            let mut flipped = corner.clone();
            flipped[joint] = if corner[joint] == low { high } else { low };
            let gap = self.scene.at(&flipped).gap(pair);
            if gap < least {
                (least, corner) = (gap, flipped);
            }
        }
        least
    }

    /// An arm that takes the step from where it was read is not steered inside the margin, or deeper.
    fn judge_measured(&self, taken: &Taken, readings: &[f32], counts: &mut Counts) -> Result<(), String> {
        let moved: Vec<_> = (0..readings.len()).map(|j| readings[j] + (taken.to[j] - taken.from[j])).collect();
        let (before, after, mut is_inside) = (self.scene.at(readings), self.scene.at(&moved), false);
        for (pair, gap) in after.near(0.0) {
            if after.motion_bound(&pair, &taken.steered) > 0.0 && self.at_rest(&pair, taken).is_none() {
                let required = before.gap(&pair).min(pair.margin) - TOLERANCE - 2.0 * self.widening(&after, &pair);
                keeps(&pair, gap, required, "as measured")?;
                is_inside |= readings != taken.from;
            }
        }
        counts.add("moves with the measured arm inside", is_inside);
        Ok(())
    }
}
