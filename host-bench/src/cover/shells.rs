//! Sorts a mesh's triangles into shells, and decides what "inside" means for each.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::DVec3;

use super::Fill;
use super::geometry::{area_vector, bounds};

/// An obstacle whose opening is at least this share of its area is a tray or a bin, not a solid with a flaw.
const WIDE_OPENING: f64 = 0.1;

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn face(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|corner| self.vertices[corner as usize])
    }

    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|&triangle| self.face(triangle))
    }

    pub fn area(&self) -> f64 {
        self.faces().map(|face| area_vector(face).length()).sum()
    }

    /// Each side of each triangle: its ends in order, and the triangle turned to start with it. They are sorted.
    pub fn sides(&self) -> Vec<([u32; 2], [u32; 3])> {
        let turns = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
        let mut sides: Vec<_> = turns.map(|turn @ [a, b, _]| ([a.min(b), a.max(b)], turn)).collect();
        sides.sort_unstable();
        sides
    }

    /// Joins equal corners, and keeps one of each set of triangles that share all three, as two-sided exports do.
    pub fn welded(faces: impl Iterator<Item = [DVec3; 3]>) -> Self {
        let (mut mesh, mut numbers, mut seen) = (Self::default(), HashMap::new(), HashSet::new());
        for face in faces {
            let triangle = face.map(|corner| {
                // Adding zero makes -0 and 0 one number.
                *numbers.entry((corner + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(corner);
                    mesh.vertices.len() as u32 - 1
                })
            });
            let mut sorted = triangle;
            sorted.sort_unstable();
            if seen.insert(sorted) {
                mesh.triangles.push(triangle);
            }
        }
        mesh
    }
}

/// How a ray's crossings of a shell tell that it started inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inside {
    /// Closed, with all faces turned the same way: it leaves more or less often than it enters.
    Winding,
    /// Closed, with faces turned either way: it crosses an odd number of times.
    Parity,
    /// With holes or cracks: as for `Winding`, but some rays slip through.
    Leaky,
    /// A sheet whose only inside is its hollows that open downward.
    Beneath,
    /// A sheet has no inside.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    Closed,
    /// Its openings are small, or face each other as a tube's do.
    Slight,
    Wide,
}

impl Openness {
    pub fn of(mesh: &Mesh) -> Self {
        let (patch_of, patches) = patches(mesh);
        let open = mesh.faces().zip(patch_of).filter(|&(_, patch)| patches[patch].rule == Inside::Leaky);
        // The area vectors of a closed surface cancel, so their sum is that of the openings.
        let sums = open.map(|(face, _)| area_vector(face)).map(|area| (area, area.length()));
        match sums.reduce(|a, b| (a.0 + b.0, a.1 + b.1)) {
            None => Self::Closed,
            Some((opening, area)) if opening.length() >= WIDE_OPENING * area => Self::Wide,
            Some(_) => Self::Slight,
        }
    }
}

/// Each triangle's shell, and each shell's rule. Every closed shell stands alone, so overlapping or inverted ones
/// cannot cancel. The open ones of one rule count as one, since together they may be one cracked surface.
pub fn shells(mesh: &Mesh, fill: Fill) -> (Vec<usize>, Vec<Inside>) {
    let (patch_of, patches) = patches(mesh);
    let (mut numbers, mut rules) = (BTreeMap::new(), Vec::new());
    let shell = |patch: usize| {
        let rule = patches[patch].rule_under(fill);
        let alone = (patches[patch].rule != Inside::Leaky).then_some(patch);
        *numbers.entry((alone, rule)).or_insert_with(|| {
            rules.push(rule);
            rules.len() - 1
        })
    };
    (patch_of.into_iter().map(shell).collect(), rules)
}

/// Triangles that hang together.
struct Patch {
    /// As a solid.
    rule: Inside,
    area: f64,
    /// The sum of the areas of its holes, whichever way each faces.
    holes: f64,
    bounds: (DVec3, DVec3),
}

impl Patch {
    /// A thing that is closed, or nearly so, stays solid in a room or on a sheet.
    fn rule_under(&self, fill: Fill) -> Inside {
        let is_sheet = self.rule == Inside::Leaky && self.holes >= WIDE_OPENING * self.area;
        let is_around = |point: DVec3| self.rule == Inside::Leaky && point.clamp(self.bounds.0, self.bounds.1) == point;
        match fill {
            Fill::Surface => Inside::Nowhere,
            Fill::Sheets { .. } if is_sheet => Inside::Beneath,
            Fill::Room { robot } if is_sheet || is_around(robot) => Inside::Nowhere,
            _ => self.rule,
        }
    }
}

/// Each triangle's patch, and the patches.
fn patches(mesh: &Mesh) -> (Vec<usize>, Vec<Patch>) {
    let mut sets = DisjointSets((0..mesh.vertices.len()).collect());
    let mut sides = Vec::with_capacity(3 * mesh.triangles.len());
    for &[a, b, c] in &mesh.triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            sets.join(from as usize, to as usize);
            if from != to {
                sides.push(([from.min(to), from.max(to)].map(|end| end as usize), if from < to { 1 } else { -1 }));
            }
        }
    }
    let (mut numbers, mut patches) = (vec![None; mesh.vertices.len()], Vec::new());
    let mut patch_at = Vec::with_capacity(mesh.vertices.len());
    for (vertex, &point) in mesh.vertices.iter().enumerate() {
        let patch = *numbers[sets.root(vertex)].get_or_insert_with(|| {
            patches.push(Patch { rule: Inside::Winding, area: 0.0, holes: 0.0, bounds: (point, point) });
            patches.len() - 1
        });
        patches[patch].bounds = bounds([patches[patch].bounds.0, patches[patch].bounds.1, point]);
        patch_at.push(patch);
    }
    let patch_of: Vec<_> = mesh.triangles.iter().map(|triangle| patch_at[triangle[0] as usize]).collect();
    for (face, &patch) in mesh.faces().zip(&patch_of) {
        patches[patch].area += area_vector(face).length();
    }

    sides.sort_unstable();
    let mut rims = Vec::new();
    for edge in sides.chunk_by(|a, b| a.0 == b.0) {
        let (ends, excess) = (edge[0].0, edge.iter().map(|side| side.1).sum::<i32>());
        let rule = &mut patches[patch_at[ends[0]]].rule;
        if edge.len() % 2 == 1 {
            *rule = Inside::Leaky;
            rims.push(if excess > 0 { ends } else { [ends[1], ends[0]] });
        } else if *rule == Inside::Winding && excess != 0 {
            *rule = Inside::Parity;
        }
    }
    for (vertex, hole) in holes(mesh, &rims) {
        patches[patch_at[vertex]].holes += hole.length();
    }
    (patch_of, patches)
}

/// A vertex of each loop of these edges, and the area vector that the loop spans.
fn holes(mesh: &Mesh, rims: &[[usize; 2]]) -> BTreeMap<usize, DVec3> {
    let (mut loops, mut holes) = (DisjointSets((0..mesh.vertices.len()).collect()), BTreeMap::new());
    rims.iter().for_each(|&[from, to]| loops.join(from, to));
    for &[from, to] in rims {
        let first = loops.root(from);
        *holes.entry(first).or_default() += area_vector([first, from, to].map(|vertex| mesh.vertices[vertex]));
    }
    holes
}

struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
