//! The gap cache, which lets a tick skip everything that is not near.
//!
//! Each piece pair keeps a bound on its gap over the whole region. A *group* is up to 8 pieces of one part against up
//! to 8 of another, and has one margin. A *body pair* is all the groups between two carriers, which share a motion
//! bound. Body pairs, and blocks of their groups, know the motion bound at which a gap of theirs expires.

use core::ops::Range;

use super::*;

/// Marks a group whose world has changed since its cached gaps last kept the margin.
pub(super) const CHANGED: u32 = 1;

/// The groups in a block.
pub const BLOCK: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CachedGap {
    /// Over the region, as of the group's `visited`. For a group's enclosing hulls: what they last gave, for the search.
    pub bound: Gap,
    pub hint: Hint,
    /// Whether it is a close pair, and so counts in no [`Expiry`].
    pub is_close: u8,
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
    /// For gaps of at least `gap` that may close by `slack`.
    pub fn after(now: MotionBound, gap: Gap, slack: Gap) -> Self {
        Self { check: now.plus(MotionBound::of(slack)), touch: now.plus(MotionBound::of(gap)) }
    }

    pub fn never(now: MotionBound) -> Self {
        Self::after(now, Gap::NONE, Gap::NONE)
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

/// One part's pieces in a group: how many, and whether a hull that encloses them comes first.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Side(u8);

impl Side {
    /// The side that starts where a part has `left` pieces to go, its enclosing hulls among them.
    pub fn new(left: usize, is_enclosed: bool) -> Self {
        Self((left.min(records::GROUP).saturating_sub(usize::from(is_enclosed)) as u8) << 1 | u8::from(is_enclosed))
    }

    pub fn count(self) -> u16 {
        u16::from(self.0 >> 1)
    }

    fn hulls(self) -> u16 {
        u16::from(self.0 & 1)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    pub expiry: Expiry,
    pub visited: MotionBound,
    pub margin: f32,
    /// Twice its first gap, plus `CHANGED`.
    pub place: u32,
    pub slots: [u16; 2],
    pub first_pieces: [u16; 2],
    /// None while the group is not checked.
    pub sides: [Side; 2],
    pub body_pair: u16,
}

impl Group {
    /// For cached gaps of at least `least`. It expires `early` metres before its margin, or half way there.
    pub(super) fn renew(&mut self, now: MotionBound, least: Gap, early: f32) {
        let slack = least.less(Gap::above(self.margin));
        let early = Gap::below(early).min(Gap::below(0.5 * slack.metres())).max(Gap::zeroed());
        self.expiry = Expiry::after(now, least, slack.less(early));
        self.place &= !(CHANGED * u32::from(slack >= Gap::zeroed()));
    }

    pub fn gaps(&self) -> Range<usize> {
        let first = self.place as usize / 2;
        first..first + usize::from(self.sides[0].count() * self.sides[1].count())
    }

    /// The entry that has the hint for its `first_pieces`, if it has several gaps and those two enclose all the others.
    pub fn enclosing_gap(&self) -> Option<usize> {
        let is_whole = |side: &Side| side.hulls() != 0 || side.count() == 1;
        (self.gaps().len() > 1 && self.sides.iter().all(is_whole)).then_some(self.gaps().end)
    }

    /// The pieces of one of its gaps.
    pub fn pieces(&self, gap: usize) -> Option<[u16; 2]> {
        let index = self.gaps().contains(&gap).then(|| (gap - self.gaps().start) as u16)?;
        let columns = self.sides[1].count();
        let ([a, b], [first, second]) = (self.first_pieces, self.sides);
        Some([a + first.hulls() + index.checked_div(columns)?, b + second.hulls() + index.checked_rem(columns)?])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BodyPair {
    pub expiry: Expiry,
    pub path: Path,
    pub first_group: u32,
    pub group_count: u32,
    pub first_block: u32,
    pub carriers: [u8; 2],
    /// Zero, unless the world has changed since its cached gaps last kept their margins. Then the most of the allowance
    /// that a close pair of its had used: pieces that take that pair's place are not given it again.
    pub used: u16,
}

impl BodyPair {
    pub fn groups(&self) -> Range<usize> {
        self.first_group as usize..self.first_group as usize + self.group_count as usize
    }

    /// Each block, with its groups.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (Range { start, end }, first) = (self.groups(), self.first_block as usize);
        (0..(end - start).div_ceil(BLOCK))
            .map(move |block| (first + block, start + block * BLOCK..end.min(start + (block + 1) * BLOCK)))
    }
}

pub struct Cache<'a> {
    pub body_pairs: &'a mut [BodyPair],
    pub blocks: &'a mut [Expiry],
    pub groups: &'a mut [Group],
    pub gaps: &'a mut [CachedGap],
}

impl Cache<'_> {
    /// Forgets what a group's gaps have in common, so that it has expired, and its block and body pair with it.
    #[inline(never)]
    pub(super) fn expire(&mut self, index: usize, used: u16, tree: &Tree) -> Option<&mut Group> {
        let group = self.groups.get_mut(index)?;
        let pair = self.body_pairs.get_mut(usize::from(group.body_pair))?;
        let block = self.blocks.get_mut(pair.first_block as usize + index.wrapping_sub(pair.groups().start) / BLOCK)?;
        let expiry = Expiry::after(tree.motion_so_far(pair.path)?, Gap::UNKNOWN, Gap::UNKNOWN);
        (group.expiry, *block, pair.expiry) = (expiry, expiry, expiry);
        (pair.used, group.place) = (pair.used.max(used), group.place | (CHANGED * u32::from(used != 0)));
        Some(group)
    }

    /// Renews a body pair, and its expired blocks, from its groups. Gives its path, and a group that has expired.
    pub fn sum_up(&mut self, index: usize, now: MotionBound, budget: &mut Budget) -> Option<(Path, Option<usize>)> {
        let (pair, mut whole, mut expired) = (self.body_pairs.get_mut(index)?, Expiry::never(now), None);
        for (block, groups) in pair.blocks() {
            let block = self.blocks.get_mut(block)?;
            if block.has_come(now) {
                budget.spend(cost::GROUP * groups.len());
                *block =
                    self.groups.get(groups.clone())?.iter().fold(Expiry::never(now), |all, it| all.with(it.expiry));
            }
            if block.has_come(now) {
                expired = groups.clone().zip(self.groups.get(groups)?).find(|(_, group)| group.expiry.has_come(now));
            }
            whole = whole.with(*block);
        }
        (pair.expiry, pair.used) = (whole, if whole.has_come(now) { pair.used } else { 0 });
        Some((pair.path, expired.map(|(index, _)| index)))
    }
}
