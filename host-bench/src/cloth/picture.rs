//! A demo's frames side by side as a PNG, drawn with a depth buffer, since layers a millimetre apart cannot be sorted.

use std::io::Write;

use anyhow::Result;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use crate::mesh_file::MeshFile;

/// Pixels across one frame, and the most frames in a row.
const SIDE: usize = 480;
const ROW: usize = 4;
const LIGHT: Vec3 = Vec3::new(0.36, -0.48, 0.8);

/// Where the picture is taken from.
pub struct View {
    eye: Vec3,
    looks_at: Vec3,
    /// The metres across one frame.
    field: f32,
    cable_pixels: f32,
}

impl View {
    pub const OF_A_FALL: Self =
        Self { eye: Vec3::new(1.2, -3.0, 2.0), looks_at: Vec3::new(0.05, 0.0, 0.62), field: 1.8, cable_pixels: 2.5 };
    pub const OF_THE_ARM: Self =
        Self { eye: Vec3::new(2.4, -1.3, 1.7), looks_at: Vec3::new(0.26, 0.02, 0.12), field: 0.95, cable_pixels: 5.0 };
}

const PAPER: [u8; 3] = [250; 3];
const FRONT: Vec3 = Vec3::new(235.0, 120.0, 40.0);
const BACK: Vec3 = Vec3::new(60.0, 130.0, 215.0);
const OBSTACLE: Vec3 = Vec3::splat(220.0);

#[derive(Clone, Copy)]
struct Pixel {
    nearness: f32,
    colour: [u8; 3],
}

/// Draws the mesh at each of these positions. Its first `loose` vertices are cloth or cable.
pub fn write(
    (mesh, loose): (&MeshFile, usize),
    view: &View,
    frames: &[Vec<standoff::math::Vec3>],
    out: &mut dyn Write,
) -> Result<()> {
    let (across, down) = (frames.len().min(ROW), frames.len().div_ceil(ROW));
    let mut panels: Vec<Vec<Pixel>> = frames.iter().map(|frame| draw(mesh, loose, view, frame)).collect();
    panels.resize(across * down, blank());
    let rows = panels.chunks(across).flat_map(|strip| {
        (0..SIDE).flat_map(move |row| strip.iter().flat_map(move |panel| &panel[row * SIDE..][..SIDE]))
    });
    let mut encoder = png::Encoder::new(out, (SIDE * across) as u32, (SIDE * down) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows.flat_map(|pixel| pixel.colour).collect::<Vec<u8>>())?;
    Ok(writer.finish()?)
}

fn blank() -> Vec<Pixel> {
    vec![Pixel { nearness: f32::NEG_INFINITY, colour: PAPER }; SIDE * SIDE]
}

fn draw(mesh: &MeshFile, loose: usize, view: &View, positions: &[standoff::math::Vec3]) -> Vec<Pixel> {
    let camera = Mat4::look_at_rh(view.eye, view.looks_at, Vec3::Z);
    let at = |vertex: u32| Vec3::from_array(positions[vertex as usize].into());
    let on_screen = |point: Vec3| {
        (camera.transform_point3(point) * Vec3::new(1.0, -1.0, 1.0) / view.field + Vec3::new(0.5, 0.5, 0.0))
            * SIDE as f32
    };
    let mut pixels = blank();
    for face in &mesh.triangles {
        let [a, b, c] = face.map(at);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let side = if normal.dot(view.eye - view.looks_at) > 0.0 { FRONT } else { BACK };
        let paint = if (face[0] as usize) < loose { side } else { OBSTACLE };
        fill(&mut pixels, [a, b, c].map(on_screen), paint * (0.45 + 0.55 * normal.dot(LIGHT).abs()));
    }
    for segment in &mesh.edges {
        let [a, b] = segment.map(at).map(on_screen);
        let aside = ((b - a).xy().perp().normalize_or_zero() * view.cable_pixels / 2.0).extend(0.0);
        fill(&mut pixels, [a - aside, a + aside, b + aside], FRONT);
        fill(&mut pixels, [a - aside, b + aside, b - aside], FRONT);
    }
    pixels
}

fn fill(pixels: &mut [Pixel], [a, b, c]: [Vec3; 3], colour: Vec3) {
    let area = |p: Vec2, q: Vec3, r: Vec3| (q.xy() - p).perp_dot(r.xy() - p);
    let (low, high) = (a.min(b).min(c), a.max(b).max(c) + 1.0);
    for row in low.y as usize..SIDE.min(high.y as usize) {
        for column in low.x as usize..SIDE.min(high.x as usize) {
            let centre = Vec2::new(column as f32, row as f32) + 0.5;
            let weights = Vec3::new(area(centre, b, c), area(centre, c, a), area(centre, a, b)) / area(a.xy(), b, c);
            let (nearness, pixel) = (weights.dot(Vec3::new(a.z, b.z, c.z)), &mut pixels[row * SIDE + column]);
            if weights.cmpge(Vec3::ZERO).all() && nearness > pixel.nearness {
                *pixel = Pixel { nearness, colour: colour.to_array().map(|channel| channel as u8) };
            }
        }
    }
}
