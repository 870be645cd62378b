//! Proves a box cell by cell, each with a plane of its own, where one plane for all of it loses too much.
//!
//! Cell 1 is the whole box, and cells `2n` and `2n + 1` are the halves of cell `n`. Of a tube, only the core is cut.

use super::*;

/// A box that readings have widened starts with a cell for so many radians or metres of its widest error, from the
/// least on. Those of a servo model are wide, since each is a dear tube.
pub(super) const WIDE_CELL: f32 = 0.1;
const CELL: f32 = 0.015;
pub const LEAST_CUT: f32 = 0.01;
const MOST_FIRST_CELLS: f32 = 4.0;
/// A proof is tight at the pose that it starts from. So in a cell, that lies toward a lagging joint's worse end, by this
/// many radians or metres for each unit of its slope.
const LEAN: f32 = 4.0;
/// No joint has this error.
const NONE: f32 = -1.0;
pub const MOST_CUTS: u8 = 12;
const MOST_CELLS: usize = MOST_FIRST_CELLS as usize + MOST_CUTS as usize;

impl Prover<'_> {
    /// The least bound of a box's cells, which are first tried until they reach `aim`. If the worst has not `enough`, it
    /// is tried from its point nearest to the reading too, so that its bound does not fall as the output moves away from
    /// a stuck joint. Then the worst is halved, up to `cuts` times.
    #[inline(never)]
    pub(super) fn by_cells(
        &mut self,
        (pair, gap): (&PiecePair, usize),
        (span, cuts): (Span, u8),
        [enough, aim]: [f32; 2],
        budget: &mut Budget,
    ) -> Checked<f32> {
        let Tables { joints, courses, terms, cache, geometry, .. } = &mut self.tables;
        let error = joints.iter().fold(0.0, |widest, joint| max(widest, joint.error[0] + joint.error[1]));
        let width = if geometry.model.has_servo_model() { WIDE_CELL } else { CELL };
        let read = min(MOST_FIRST_CELLS, (error - LEAST_CUT) / width + 1.0) as u32;
        let count = read.max((cuts > 0 || is_longer((courses, span), LONG)).into());
        let (mut hint, [first, second]) = (sound(cache.gaps.get(gap))?.hint, sound(geometry.tree.sides(pair.path))?);
        let lean = if cuts > 0 && read == 0 { LEAN } else { 0.0 };
        // A joint with the error `far` is taken nearest to its reading.
        let mut of_cell = |cell: u32, far: f32, enough: f32| {
            let depth = cell.checked_ilog2().unwrap_or(0) as usize;
            afford(budget, cost::INSPECT + (3 + 2 * depth) * cost::POSE_JOINT * joints.len())?;
            budget.spend(cost::RANGE_JOINT * courses.len());
            let ranges = joints.iter().enumerate().map(|(index, joint)| joint.range_of(span, courses.get(index)));
            terms.iter_mut().zip(ranges).for_each(|(term, range)| term.range = range);
            for level in (0..depth).rev() {
                let (mut most, mut index, mut width) = (f32::MIN, 0, 0.0);
                for entry in first.iter().chain(second) {
                    let (joint, range) = (usize::from(entry.joint), sound(terms.get(usize::from(entry.joint)))?.range);
                    let [low, high] = courses.get(joint).map_or(range, |course| course.tube(span).core(range));
                    let own = (entry.lever.metres() * (high - low), joint, high - low);
                    (most, index, width) = if own.0 > most { own } else { (most, index, width) };
                }
                let [low, high] = &mut sound(terms.get_mut(index))?.range;
                // The halves overlap by more than they are rounded.
                let half = 0.5 * width - 8.0 * ROUNDOFF * (low.abs() + high.abs());
                if cell >> (level % 32) & 1 == 0 { *high -= half } else { *low += half }
            }
            self.elsewhere.set_pose(terms.iter_mut().zip(joints.iter()).map(|(Term { range, slope, .. }, joint)| {
                let ([low, high], lean) = (*range, if joint.sent[0] < joint.sent[1] { lean * *slope } else { 0.0 });
                let is_far = joint.error[0] + joint.error[1] == far;
                let pose = if is_far { joint.position() + joint.offset } else { 0.5 * (low + high) - lean };
                let pose = clamp(pose, low, high);
                *range = [min(0.0, low - pose), max(0.0, high - pose)];
                pose
            }));
            let placement = sound(geometry.place(pair, &mut self.elsewhere, budget))?;
            let normal = sound(Encounter::new(&placement, budget))?.measure(&mut hint, Vec3::ZERO, budget).0.normal;
            afford(budget, 0)?;
            let bound = placement.sweep(normal, &hint, enough, (terms, (courses, span)), budget);
            sound(bound.filter(|gap| !gap.is_nan()))
        };
        // With its length in sight, the compiler would unroll the loops over it.
        let cells = &mut [(f32::INFINITY, 0); MOST_CELLS];
        let (cells, mut spare) = (core::hint::black_box(cells.as_mut_slice()), count as usize);
        for (own, cell) in cells.iter_mut().zip(count..2 * count) {
            *own = (of_cell(cell, NONE, aim)?, cell);
        }
        // Each turn but the first takes a spare cell.
        for turn in u8::from(read == 0)..MOST_CUTS + 2 {
            let (bound, cell) = sound(cells.iter_mut().reduce(|a, b| if b.0 < a.0 { b } else { a }))?;
            if *bound >= enough || turn > cuts.min(MOST_CUTS) {
                return Ok(if count == 0 { f32::NEG_INFINITY } else { *bound });
            } else if turn == 0 {
                *bound = max(of_cell(*cell, error, enough)?, *bound);
            } else {
                let upper = (max(of_cell(2 * *cell + 1, NONE, enough)?, *bound), 2 * *cell + 1);
                (*bound, *cell) = (max(of_cell(2 * *cell, NONE, enough)?, *bound), 2 * *cell);
                (*sound(cells.get_mut(spare))?, spare) = (upper, spare + 1);
            }
        }
        Err(Refusal::Fault)
    }
}
