//! Merges the links that fixed joints join into bodies, each with its joint's axis as z.

use glam::{DAffine3, DMat3, DVec3};

use crate::robot::{Motion, Robot};

#[derive(Clone, Debug)]
pub struct Bodies {
    /// `moving[i]` is body `i + 1`. Body 0 is the fixed base.
    pub moving: Vec<Body>,
    /// Each link's body, and its frame in that body's frame.
    pub links: Vec<(usize, DAffine3)>,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub parent: usize,
    /// In the parent's frame, with the joint at zero.
    pub origin: DAffine3,
    pub motion: Motion,
}

impl Bodies {
    pub fn of(robot: &Robot) -> Self {
        let mut bodies = Self { moving: Vec::new(), links: Vec::new() };
        for link in &robot.links {
            let (parent, above) = link.parent.map_or((0, DAffine3::IDENTITY), |parent| bodies.links[parent]);
            let at_zero = above * link.origin;
            let placed = match link.motion {
                None => (parent, at_zero),
                Some(motion) => {
                    let turn = turn_z_to(motion.axis);
                    let origin = at_zero * DAffine3::from_mat3(turn);
                    bodies.moving.push(Body { parent, origin, motion: Motion { axis: DVec3::Z, ..motion } });
                    (bodies.moving.len(), DAffine3::from_mat3(turn.transpose()))
                }
            };
            bodies.links.push(placed);
        }
        bodies
    }

    /// For each moving body, the link that its joint moves.
    pub fn lead_links(robot: &Robot) -> impl Iterator<Item = usize> {
        robot.links.iter().enumerate().filter_map(|(index, link)| link.motion.map(|_| index))
    }

    /// Whether one of two bodies is the other's parent.
    pub fn are_adjacent(&self, a: usize, b: usize) -> bool {
        a != b && self.moving[a.max(b) - 1].parent == a.min(b)
    }

    /// The independent joint of each body on the way from one body to another.
    pub fn joints_between(&self, mut a: usize, mut b: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let later = (a != b).then(|| &self.moving[a.max(b) - 1])?;
            (a, b) = (a.min(b), later.parent);
            Some(later.motion.joint)
        })
    }

    /// The independent joint that alone moves two bodies against each other, if one does.
    pub fn sole_joint(&self, a: usize, b: usize) -> Option<usize> {
        let mut joints = self.joints_between(a, b);
        joints.next().filter(|&first| joints.all(|joint| joint == first))
    }
}

/// A rotation that takes z to a unit `axis`. It is exact for the coordinate axes.
pub fn turn_z_to(axis: DVec3) -> DMat3 {
    let (x, _) = axis.any_orthonormal_pair();
    DMat3::from_cols(x, axis.cross(x), axis)
}
