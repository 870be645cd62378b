//! The pairs of bodies that MuJoCo does not collide, and the pairs of geoms that it is told to.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::compiler::Compiler;
use super::files::Tag;
use super::note;
use super::tree::{Tree, find};

/// Pairs of bodies, the lower index first.
pub struct Contacts {
    excluded: BTreeSet<[usize; 2]>,
    paired: BTreeSet<[usize; 2]>,
}

fn ordered([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl Contacts {
    /// Also marks the geoms of each `<pair>` as colliding, which they do whatever their masks say.
    pub fn read(root: &Tag, tree: &mut Tree) -> Result<Self> {
        let mut geoms = BTreeMap::new();
        for (index, body) in tree.bodies.iter().enumerate() {
            for (geom, place) in body.geoms.iter().zip(0..) {
                if geom.name.is_some_and(|name| geoms.insert(name, (index, place)).is_some()) {
                    return Err(geom.error("another geom has this name; rename one"));
                }
            }
        }
        root.all("contact").try_for_each(|section| section.check_tags(&["exclude", "pair"]))?;
        let mut contacts = Self { excluded: BTreeSet::new(), paired: BTreeSet::new() };
        for &Tag { element, .. } in root.within("contact") {
            if element.tag() == "exclude" {
                contacts.excluded.insert(ordered([tree.body(element, "body1")?, tree.body(element, "body2")?]));
                continue;
            }
            let pair: [(usize, usize); 2] =
                [find(&geoms, "geom", element, "geom1")?, find(&geoms, "geom", element, "geom2")?];
            pair.iter().for_each(|&(body, place)| tree.bodies[body].geoms[place].collides = true);
            contacts.paired.insert(ordered(pair.map(|(body, _)| body)));
        }
        Ok(contacts)
    }

    /// The pairs of links not to check, given the links that hold each body's geoms.
    pub fn excluded(
        mut self,
        tree: &Tree,
        compiler: &Compiler,
        links: &[Vec<usize>],
        notes: &mut Vec<String>,
    ) -> Vec<[usize; 2]> {
        if compiler.filters_parents {
            self.exclude_parents(tree, notes);
        }
        let of_links = |&[a, b]: &[usize; 2]| links[a].iter().flat_map(move |&a| links[b].iter().map(move |&b| [a, b]));
        self.excluded.difference(&self.paired).filter(|[a, b]| a != b).flat_map(of_links).map(ordered).collect()
    }

    /// The bake leaves out a body and its parent where one joint is between them. MuJoCo does so for several joints
    /// too, unless the parent is fixed to the world, and so such bodies are drawn to overlap.
    fn exclude_parents(&mut self, tree: &Tree, notes: &mut Vec<String>) {
        let bodies = &tree.bodies;
        let carrier = |body| tree.lineage(body).find(|&body| bodies[body].is_free || !bodies[body].joints.is_empty());
        let carriers: Vec<_> = (0..bodies.len()).map(carrier).collect();
        let carried_by =
            |carrier| carriers.iter().zip(0..).filter(move |(own, _)| **own == carrier).map(|(_, body)| body);
        let mut jointed = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let parent = carriers[body.parent];
            if body.joints.len() > 1 && parent.is_some() {
                self.excluded
                    .extend(carried_by(parent).flat_map(|a| carried_by(Some(index)).map(move |b| ordered([a, b]))));
                jointed.push(&body.name);
            }
        }
        let message = "as in MuJoCo, a body with several joints is not checked against its parent; `check` in the scene \
                       turns a pair on";
        note(notes, jointed, message);
    }
}
