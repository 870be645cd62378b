//! Equality constraints. Linear ones between joints make mimics, and those that close a loop are refused.

use anyhow::Result;

use super::attributes::{self, flag, set_first};
use super::compiler::Compiler;
use super::defaults::Classes;
use super::files::Tag;
use super::note;
use super::tree::{Tree, label};
use crate::input::names::quoted;
use crate::input::xml::Element;
use crate::robot::LARGEST_GAIN;

/// Two equalities whose gains and offsets differ by less say the same.
const SAME: f64 = 1e-9;

/// A joint's position is `gain` times its leader's, plus `offset`. An independent joint leads itself.
#[derive(Clone, Copy)]
pub struct Drive {
    /// `None` where an equality holds the joint still.
    pub leader: Option<usize>,
    pub gain: f64,
    pub offset: f64,
}

impl Drive {
    fn constant(offset: f64) -> Self {
        Self { leader: None, gain: 0.0, offset }
    }

    fn scaled(self, gain: f64, offset: f64) -> Self {
        let leader = self.leader.filter(|_| gain * self.gain != 0.0);
        Self { leader, gain: gain * self.gain, offset: gain * self.offset + offset }
    }
}

/// The drive of each of the tree's joints.
pub fn resolve(
    root: &Tag,
    compiler: &Compiler,
    classes: &Classes,
    tree: &Tree,
    notes: &mut Vec<String>,
) -> Result<Vec<Drive>> {
    let mut drives: Vec<_> =
        (0..tree.joints.len()).map(|joint| Drive { leader: Some(joint), gain: 1.0, offset: 0.0 }).collect();
    let mut dragged = Vec::new();
    for &Tag { element, .. } in root.within("equality").filter(|_| compiler.keeps_equalities) {
        if !flag(element, "active")?.unwrap_or(classes.of(element)?.equality_is_active) {
            continue;
        }
        let (tag, name) = (element.tag(), label(element));
        match tag {
            "joint" => couple(element, tree, &mut drives)?,
            "weld" | "connect" => {
                let body = |attribute| element.node.attribute(attribute).map(|_| tree.body(element, attribute));
                let ends = [body("body1").transpose()?, Some(body("body2").transpose()?.unwrap_or(0))];
                match ends {
                    [Some(a), Some(b)] if tree.bodies[a].is_mocap => dragged.push(&tree.bodies[b].name),
                    [Some(a), Some(b)] if tree.bodies[b].is_mocap => dragged.push(&tree.bodies[a].name),
                    [Some(a), Some(b)] if tree.mover(a) == tree.mover(b) && !element.node.has_attribute("relpose") => {}
                    _ => {
                        return Err(element.error(format!(
                            "the equality <{tag}>{name} closes a kinematic loop, which is not supported; remove it, \
                             and let the loop's other joints follow one by <joint> equalities"
                        )));
                    }
                }
            }
            _ => {
                return Err(element.error(format!(
                    "the equality <{tag}>{name} is not supported; couple the joints by <joint> equalities, or remove it"
                )));
            }
        }
    }
    note(notes, dragged, "the equality with a mocap body is how a simulation steers it, and is passed over");
    Ok(drives)
}

/// Takes one degree of freedom away: that of `joint1`, or of the joint that it already follows.
fn couple(element: Element, tree: &Tree, drives: &mut [Drive]) -> Result<()> {
    attributes::check(element, "active class joint1 joint2 name polycoef solimp solref")?;
    let first = tree.joint(element, "joint1")?;
    let refuse = |cause: &str| element.error(format!("the equality of {} {cause}", quoted(&tree.joints[first].name)));
    let mut terms = [0.0, 1.0, 0.0, 0.0, 0.0];
    set_first(&mut terms, element, "polycoef")?;
    // The polynomial is of how far each joint is from its reference.
    let at_reference = tree.joints[first].reference + terms[0];
    let wanted = if element.node.has_attribute("joint2") {
        if terms[2..] != [0.0; 3] {
            return Err(refuse(
                "is nonlinear, which is not supported; only the first two of `polycoef` may differ from 0",
            ));
        }
        let second = tree.joint(element, "joint2")?;
        drives[second].scaled(terms[1], at_reference - terms[1] * tree.joints[second].reference)
    } else {
        Drive::constant(at_reference)
    };

    let own = drives[first];
    if own.leader == wanted.leader {
        let is_repeated = (own.gain - wanted.gain).abs().max((own.offset - wanted.offset).abs()) < SAME;
        return if is_repeated { Ok(()) } else { Err(refuse("contradicts another, or runs in a ring; remove one")) };
    }
    let (lost, kept) = if own.leader.is_some() { (own, wanted) } else { (wanted, own) };
    let lost_leader = kept.scaled(1.0 / lost.gain, -lost.offset / lost.gain);
    for drive in drives.iter_mut().filter(|drive| drive.leader == lost.leader) {
        *drive = lost_leader.scaled(drive.gain, drive.offset);
        if ![drive.gain, drive.offset].iter().all(|term| term.abs() <= LARGEST_GAIN) {
            return Err(refuse(&format!("gives a multiplier or an offset beyond {LARGEST_GAIN}, the limit")));
        }
    }
    Ok(())
}
