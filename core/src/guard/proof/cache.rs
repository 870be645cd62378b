//! The gap cache, which lets a tick skip everything that is not near.
//!
//! A *body pair* is two carriers, which share a motion bound. Two of their leaves that are near each other are a
//! *group*, from a pool. One bound serves all the *rest*. A group can be split into a gap for each two of its pieces,
//! from another pool. All bounds hold over the whole region, and each knows the motion bound at which it expires.

use core::ops::Range;

use super::*;

/// The end of a list of groups.
pub const NO_GROUP: u16 = u16::MAX;

/// What a [`CachedGap`] is. A close pair counts in no [`Expiry`].
pub const VACANT: u8 = 0;
pub const CACHED: u8 = 1;
pub const CLOSE: u8 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CachedGap {
    /// Over the region, as of the group's `visited`. For a group's enclosing hulls: what they last gave, for the search.
    pub bound: Gap,
    pub hint: Hint,
    pub state: u8,
}

impl CachedGap {
    pub(super) fn unknown() -> Self {
        Self { bound: Gap::UNKNOWN, hint: Hint::zeroed(), state: CACHED }
    }
}

/// Two motion bounds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Expiry {
    /// Up to here, every gap keeps its margin.
    pub check: MotionBound,
    /// Where a gap could be zero: this less the motion so far bounds every gap.
    pub touch: MotionBound,
}

impl Expiry {
    /// For gaps of at least `least`. It comes `early` metres before their margin, or half way there.
    #[inline(never)]
    pub fn after(now: MotionBound, least: Gap, margin: f32, early: f32) -> Self {
        let slack = least.less(Gap::above(margin));
        let early = Gap::below(early).min(Gap::below(0.5 * slack.metres())).max(Gap::zeroed());
        let check = if least == Gap::NONE { least } else { slack.less(early) };
        Self { check: now.plus(MotionBound::of(check)), touch: now.plus(MotionBound::of(least)) }
    }

    pub fn of(now: MotionBound, gap: Gap) -> Self {
        Self { check: now.plus(MotionBound::of(gap)), touch: now.plus(MotionBound::of(gap)) }
    }

    pub fn with(self, other: Self) -> Self {
        Self { check: self.check.earlier(other.check), touch: self.touch.earlier(other.touch) }
    }

    pub fn has_come(&self, now: MotionBound) -> bool {
        self.check.is_before(now)
    }

    pub fn least_gap(&self, now: MotionBound) -> Gap {
        self.touch.minus(now).gap_below()
    }
}

/// Two leaves that are checked.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rule {
    pub margin: f32,
    /// Each leaf's first piece that is no enclosing hull, and how many it has.
    pub first_pieces: [u16; 2],
    pub counts: [u16; 2],
}

impl Rule {
    pub fn count(&self) -> usize {
        usize::from(self.counts[0]) * usize::from(self.counts[1])
    }

    pub fn pieces(&self, index: usize) -> Option<[u16; 2]> {
        let ([a, b], index, columns) = (self.first_pieces, index as u16, self.counts[1]);
        Some([a + index.checked_div(columns)?, b + index.checked_rem(columns)?])
    }
}

/// The gap with a group's own number is its only one, or else that of its enclosing hulls.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    pub expiry: Expiry,
    pub visited: MotionBound,
    pub rule: Rule,
    pub leaves: [u16; 2],
    pub body_pair: u16,
    pub next: u16,
    pub(super) first_gap: u16,
    /// None until it is split.
    pub(super) gap_count: u8,
    /// Whether its world has changed since its cached gaps last kept the margin.
    pub is_changed: u8,
}

impl Group {
    /// For cached gaps of at least `least`.
    pub(super) fn renew(&mut self, now: MotionBound, least: Gap, early: f32) {
        self.expiry = Expiry::after(now, least, self.rule.margin, early);
        self.is_changed &= u8::from(self.expiry.has_come(now));
    }

    pub fn gaps(&self) -> Range<usize> {
        usize::from(self.first_gap)..usize::from(self.first_gap) + usize::from(self.gap_count)
    }

    /// The pieces of one of its gaps.
    pub fn pieces(&self, gap: usize) -> Option<[u16; 2]> {
        self.rule.pieces(self.gaps().contains(&gap).then(|| gap - self.gaps().start)?)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BodyPair {
    pub expiry: Expiry,
    pub path: Path,
    /// For the leaves that are in no group, but those that the walk has yet to come to.
    pub rest: Expiry,
    /// The walk takes each of the first carrier's leaves through this range of the second's. It is over if that is empty.
    pub walk: [u16; 2],
    /// The positions of the two leaves that it has come to.
    pub cursor: [u16; 2],
    /// The slots of the last change, while `used` is not zero.
    pub changed: Touched,
    pub first_group: u16,
    pub carriers: [u8; 2],
    /// Zero, unless the world has changed since its cached gaps last kept their margins. Then the most of the allowance
    /// that a close pair of its had used: pieces that take that pair's place are not given it again.
    pub used: u32,
}

impl BodyPair {
    pub fn is_walking(&self) -> bool {
        self.walk[0] < self.walk[1]
    }

    /// Forgets the rest, and starts a walk through all of it.
    pub(super) fn start_walk(&mut self, now: MotionBound) {
        (self.rest, self.walk, self.cursor) = (Expiry::of(now, Gap::NONE), [0, u16::MAX], [0; 2]);
    }
}

pub struct Cache<'a> {
    pub body_pairs: &'a mut [BodyPair],
    pub groups: &'a mut [Group],
    pub gaps: &'a mut [CachedGap],
    /// The first group that is not in use.
    pub spare: u16,
}

impl Cache<'_> {
    /// A body pair's groups, with their numbers.
    pub fn groups_of(&self, pair: &BodyPair) -> impl Iterator<Item = (usize, &Group)> {
        let numbered = |index: u16| Some((usize::from(index), self.groups.get(usize::from(index))?));
        core::iter::successors(numbered(pair.first_group), move |(_, it)| numbered(it.next)).take(self.groups.len())
    }

    pub(super) fn clear(&mut self) {
        self.body_pairs.iter_mut().for_each(|pair| (pair.first_group, pair.used) = (NO_GROUP, 0));
        self.gaps.iter_mut().enumerate().for_each(|(index, gap)| gap.state = u8::from(index < self.groups.len()));
        self.spare = NO_GROUP;
        for (index, group) in self.groups.iter_mut().enumerate().rev() {
            (group.next, group.body_pair, group.gap_count, self.spare) = (self.spare, NO_GROUP, 0, index as u16);
        }
    }

    /// Gives two leaves a group that knows nothing yet; `None` if the pool is full.
    pub(super) fn open(&mut self, body_pair: usize, leaves: [u16; 2], rule: Rule) -> Option<&mut Group> {
        let (index, pair) = (self.spare, self.body_pairs.get_mut(body_pair)?);
        let (group, gap_count) = (self.groups.get_mut(usize::from(index))?, u8::from(rule.count() == 1));
        *self.gaps.get_mut(usize::from(index))? = CachedGap::unknown();
        (self.spare, group.next, pair.first_group) = (group.next, pair.first_group, index);
        *group = Group { leaves, rule, body_pair: body_pair as u16, first_gap: index, gap_count, ..*group };
        Some(group)
    }

    /// Makes a group that has no close pair part of the rest.
    #[inline(never)]
    pub(super) fn merge(&mut self, index: usize) -> Option<()> {
        let group = *self.groups.get(index)?;
        let pair = self.body_pairs.get(usize::from(group.body_pair))?;
        let before = self.groups_of(pair).take_while(|&(other, _)| other != index).last().map(|(before, _)| before);
        let gaps = self.gaps.get_mut(group.gaps()).filter(|gaps| gaps.iter().all(|gap| gap.state != CLOSE))?;
        gaps.iter_mut().filter(|_| group.gap_count > 1).for_each(|gap| gap.state = VACANT);
        let pair = self.body_pairs.get_mut(usize::from(group.body_pair))?;
        pair.rest = pair.rest.with(group.expiry);
        *before.map_or(Some(&mut pair.first_group), |before| Some(&mut self.groups.get_mut(before)?.next))? =
            group.next;
        let spare = self.groups.get_mut(index)?;
        (spare.next, spare.body_pair, spare.gap_count, self.spare) = (self.spare, NO_GROUP, 0, index as u16);
        Some(())
    }

    /// Forgets what a group's gaps have in common, so that it has expired, and its body pair with it.
    #[inline(never)]
    pub(super) fn expire(&mut self, index: usize, used: u16, tree: &Tree) -> Option<&mut Group> {
        let group = self.groups.get_mut(index)?;
        let pair = self.body_pairs.get_mut(usize::from(group.body_pair))?;
        group.expiry = Expiry::of(tree.motion_so_far(pair.path)?, Gap::UNKNOWN);
        (pair.expiry, pair.used) = (group.expiry, pair.used.max(used.into()));
        group.is_changed |= u8::from(used != 0);
        Some(group)
    }

    /// Renews a body pair from its groups and its rest. Gives its path, and the refusal if it has still expired.
    pub(super) fn sum_up(
        &mut self,
        index: usize,
        now: MotionBound,
        budget: &mut Budget,
    ) -> Option<(Path, Checked<()>)> {
        let pair = self.body_pairs.get(index)?;
        let mut whole = if pair.is_walking() { Expiry::of(now, Gap::UNKNOWN) } else { pair.rest };
        let mut refusal = Refusal::Crowded(index);
        for (number, group) in self.groups_of(pair) {
            budget.spend(cost::GROUP);
            whole = whole.with(group.expiry);
            refusal = if group.expiry.has_come(now) { Refusal::Expired(number) } else { refusal };
        }
        let pair = self.body_pairs.get_mut(index)?;
        pair.expiry = whole;
        if whole.has_come(now) {
            return Some((pair.path, Err(refusal)));
        }
        (pair.used, pair.changed) = (0, Touched::NOTHING);
        Some((pair.path, Ok(())))
    }
}
