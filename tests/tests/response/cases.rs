//! Seeded steps that collide.

use glam::{DQuat, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::math::Vec3;
use standoff::response::{Method, Report, Settings};
use standoff_host::mesh_file::MeshFile;
use standoff_host::respond;
use standoff_tests::exact::{narrow, widen};

pub const METHODS: [Method; 4] = [Method::Auto, Method::Barrier, Method::Zones, Method::Rigid];
type Maker = fn(u64) -> Case;
pub const HARD: [(&str, Maker); 4] =
    [("projectile", projectile), ("twist", twist), ("stack", stack), ("crumple", crumple)];

#[derive(Clone, Default)]
pub struct Case {
    pub mesh: MeshFile,
    pub wanted: Vec<Vec3>,
    pub inverse_masses: Vec<f32>,
    pub thickness: f32,
}

pub fn settings(method: Method, friction: f32) -> Settings {
    let mut settings = Settings::DEFAULT;
    (settings.method, settings.friction) = (method, friction);
    settings
}

impl Case {
    pub fn new(thickness: f32) -> Self {
        Self { thickness, ..Self::default() }
    }

    pub fn vertex(&mut self, from: DVec3, to: DVec3, inverse_mass: f32) -> u32 {
        self.mesh.vertices.push(narrow(from));
        self.wanted.push(narrow(to));
        self.inverse_masses.push(inverse_mass);
        self.wanted.len() as u32 - 1
    }

    /// Adds a grid of `side` by `side` vertices. `ends` takes a point of the unit square about the origin.
    pub fn sheet(&mut self, side: u32, inverse_mass: f32, mut ends: impl FnMut(DVec3) -> (DVec3, DVec3)) {
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let along = |index| f64::from(index) / f64::from(side - 1) - 0.5;
            let (from, to) = ends(DVec3::new(along(column), along(row), 0.0));
            let c = self.vertex(from, to, inverse_mass);
            if row > 0 && column > 0 {
                self.mesh.triangles.extend([[c - side - 1, c - side, c], [c - side - 1, c, c - 1]]);
            }
        }
    }

    /// Adds a grid that is wanted where it is.
    pub fn still_sheet(&mut self, side: u32, inverse_mass: f32, place: impl Fn(DVec3) -> DVec3) {
        self.sheet(side, inverse_mass, |point| (place(point), place(point)));
    }

    /// Adds a free cable of this many vertices. `ends` takes a vertex's number.
    pub fn cable(&mut self, count: u32, ends: impl Fn(f64) -> (DVec3, DVec3)) {
        for index in 0..count {
            let (from, to) = ends(index.into());
            let vertex = self.vertex(from, to, 1.0);
            self.mesh.edges.extend((index > 0).then(|| [vertex - 1, vertex]));
        }
    }

    /// Adds a box of 8 vertices and 12 triangles, which is wanted `step` further on.
    pub fn block(&mut self, size: DVec3, centre: DVec3, step: DVec3, inverse_mass: f32) {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|bits: u32| {
            let from = centre + size * DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
            self.vertex(from, from + step, inverse_mass)
        });
        for [a, b, c, d] in [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]] {
            self.mesh.triangles.extend([[a, b, c], [a, c, d]].map(|face| face.map(|corner: usize| corners[corner])));
        }
    }

    /// The same case, turned at random, at this scale, and this many sizes from the origin.
    pub fn placed(mut self, seed: u64, scale: f64, offset: f64) -> Self {
        let mut random = SmallRng::seed_from_u64(seed);
        let (turn, away) = (DQuat::from_scaled_axis(noise(&mut random) * 2.0), noise(&mut random) * offset);
        for point in self.mesh.vertices.iter_mut().chain(&mut self.wanted) {
            *point = narrow((turn * widen(*point) + away) * scale);
        }
        self.thickness *= scale as f32;
        self
    }

    pub fn solve(&self, settings: &Settings) -> (Vec<Vec3>, Report) {
        respond::resolve(&self.mesh, &self.wanted, &self.inverse_masses, self.thickness, settings).unwrap()
    }

    /// The squared distance of a state from the wanted one, as a share of that of standing still.
    pub fn loss(&self, state: &[Vec3]) -> f64 {
        let far = |state: &[Vec3]| -> f64 {
            state.iter().zip(&self.wanted).map(|(&a, &b)| widen(a).distance_squared(widen(b))).sum()
        };
        far(state) / far(&self.mesh.vertices)
    }
}

pub fn noise(random: &mut SmallRng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)))
}

/// A needle, 4 mm wide, flies 20 m through two sheets.
pub fn projectile(seed: u64) -> Case {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut case = Case::new(0.001);
    for height in [0.0, -0.05] {
        case.sheet(12, 1.0, |point| (point + DVec3::Z * height, point + DVec3::Z * height));
    }
    let (target, way) = (noise(&mut random) * DVec3::new(0.3, 0.3, 0.0), noise(&mut random) * 0.3 - DVec3::Z);
    let corners = [DVec3::ZERO, DVec3::X * 0.004 - way * 0.2, DVec3::Y * 0.004 - way * 0.2, -way * 0.2];
    let [a, b, c, d] =
        corners.map(|corner| case.vertex(target + corner - way * 0.5, target + corner + way * 20.0, 1.0));
    case.mesh.triangles.extend([[a, b, c], [a, c, d], [a, d, b], [b, d, c]]);
    case
}

/// A wavy strip is wrung by over a full turn.
pub fn twist(seed: u64) -> Case {
    let mut random = SmallRng::seed_from_u64(seed);
    let (angle, phase) = (random.random_range(7.0..10.0), random.random_range(0.0..6.0));
    let mut case = Case::new(0.001);
    case.sheet(16, 1.0, |point| {
        let from =
            DVec3::new(point.x, 0.6 * point.y, 0.05 * (9.0 * point.y + phase).sin()) + noise(&mut random) * 0.005;
        (from, DQuat::from_rotation_x(angle * point.x) * from * DVec3::new(0.5, 1.0, 1.0))
    });
    case
}

/// The top one of five uneven layers is pushed through the rest, slantwise.
pub fn stack(seed: u64) -> Case {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut case = Case::new(0.001);
    for layer in 0..5 {
        let (turn, shove) = (DQuat::from_rotation_z(random.random_range(-0.3..0.3)), noise(&mut random) * 0.05);
        case.sheet(10, 1.0, |point| {
            let from = turn * point + DVec3::Z * 0.02 * f64::from(layer) + noise(&mut random) * 0.003;
            (from, if layer == 4 { from + shove - DVec3::Z * 0.2 } else { from })
        });
    }
    case
}

/// A sheet is squeezed to under a third, and each vertex is thrown by about two edges.
pub fn crumple(seed: u64) -> Case {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut case = Case::new(0.001);
    case.sheet(16, 1.0, |point| (point + noise(&mut random) * 0.01, point * 0.3 + noise(&mut random) * 0.12));
    case
}
