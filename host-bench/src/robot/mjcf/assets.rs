//! Mesh assets, each loaded when a geom first needs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{DAffine3, DQuat, DVec3};

use super::attributes::{self, list, quaternion};
use super::compiler::Compiler;
use super::defaults::Classes;
use super::files::Tag;
use super::geom::Placed;
use crate::cover::Shape;
use crate::cover::geometry::{area_vector, box_corners, diagonal};
use crate::cover::polytope::Polytope;
use crate::input::LONGEST;
use crate::input::names::{self, quoted};
use crate::input::xml::Element;
use crate::robot::meshes::Meshes;

const ATTRIBUTES: &str = "builtin class content_type face facetexcoord file inertia material maxhullvert name normal \
    params refpos refquat scale smoothnormal texcoord vertex";

/// In the frame of a geom that names it.
pub struct Mesh {
    /// Its own triangles, or its hull's if it has only vertices.
    pub surface: Polytope,
    pub hull: Polytope,
    pub volume: f64,
    /// Of the volume.
    pub centre: DVec3,
}

pub struct Assets<'a, 'm, 'p> {
    compiler: &'a Compiler<'a>,
    classes: &'a Classes<'a>,
    main_folder: &'a Path,
    meshes: &'m mut Meshes<'p>,
    tags: BTreeMap<&'a str, &'a Tag<'a>>,
    /// An asset that failed is not read again for each geom that is only weighed.
    loaded: BTreeMap<&'a str, Result<Rc<Mesh>, String>>,
}

impl<'a, 'm, 'p> Assets<'a, 'm, 'p> {
    pub fn read(
        root: &'a Tag<'a>,
        compiler: &'a Compiler<'a>,
        classes: &'a Classes<'a>,
        meshes: &'m mut Meshes<'p>,
    ) -> Result<Self> {
        let mut tags = BTreeMap::new();
        for tag in root.all("asset").flat_map(|section| section.all("mesh")) {
            let element = tag.element;
            attributes::check(element, ATTRIBUTES)?;
            let name = match attributes::name(element)? {
                Some(name) => name,
                None => {
                    let file = without_folders(element.text("file")?);
                    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
                }
            };
            if tags.insert(name, tag).is_some() {
                return Err(element.error(format!("a second mesh called {}; rename one", quoted(name))));
            }
        }
        Ok(Self { compiler, classes, main_folder: root.element.file.folder(), meshes, tags, loaded: BTreeMap::new() })
    }

    /// The asset that a geom names, as its name and its tag.
    fn find(&self, geom: &Placed) -> Result<(&'a str, &'a Tag<'a>)> {
        let name = geom.mesh.ok_or_else(|| geom.error("the `type` mesh needs the attribute `mesh`"))?;
        let unknown = || geom.error(names::unknown("mesh", name, self.tags.keys().copied()));
        self.tags.get_key_value(name).map(|(&name, &tag)| (name, tag)).ok_or_else(unknown)
    }

    /// Whether a geom names an asset. Unlike a refusal, it is quick.
    pub fn has(&self, geom: &Placed) -> bool {
        geom.mesh.is_some_and(|name| self.tags.contains_key(name))
    }

    pub fn mesh(&mut self, geom: &Placed) -> Result<Rc<Mesh>> {
        let (name, tag) = self.find(geom)?;
        if !self.loaded.contains_key(name) {
            let mesh = self.load(tag).map(Rc::new).map_err(|error| format!("{error:#}"));
            self.loaded.insert(name, mesh);
        }
        self.loaded[name].clone().map_err(anyhow::Error::msg)
    }

    fn load(&mut self, tag: &Tag) -> Result<Mesh> {
        let element = tag.element;
        if element.node.has_attribute("builtin") || !tag.children.is_empty() {
            return Err(element.error("a `builtin` mesh, or one from a plugin, is not supported; give it a `file`"));
        }
        let scale = element.numbers("scale")?.map_or(self.classes.of(element)?.mesh_scale, DVec3::from);
        let (scaling, vertices, triangles) = match element.node.attribute("file") {
            Some(_) if element.node.has_attribute("vertex") => {
                return Err(element.error("the mesh has both a `file` and a `vertex` list; keep one"));
            }
            Some(file) => {
                let reference = self.reference(element, file);
                let solid = self.meshes.load(&reference, self.main_folder, DAffine3::IDENTITY, scale);
                let solid = solid.with_context(|| element.place())?;
                let Shape::Mesh { vertices, triangles } = solid.shape else { unreachable!("a mesh file holds a mesh") };
                (solid.placement, vertices, triangles.iter().map(|face| face.map(|corner| corner as usize)).collect())
            }
            None => {
                let (vertices, triangles) = inline(element)?;
                (DAffine3::from_scale(scale), vertices, triangles)
            }
        };
        let turn = quaternion(element, "refquat")?.unwrap_or(DQuat::IDENTITY).conjugate();
        let shift = element.numbers("refpos")?.map_or(DVec3::ZERO, DVec3::from);
        let corners: Vec<_> =
            vertices.iter().map(|&vertex| scaling.transform_point3(turn * (vertex - shift))).collect();
        if !corners.iter().all(|corner| corner.length() <= LONGEST) {
            return Err(element.error(format!("the mesh reaches beyond {LONGEST} m, the limit; check its `scale`")));
        }
        let hull = enclosing_hull(&corners);
        let surface = if triangles.is_empty() { hull.clone() } else { Polytope { corners, triangles } };
        let (volume, centre) = bulk(&surface);
        Ok(Mesh { surface, hull, volume, centre })
    }

    /// A mesh's path from the main file's folder. That of an included file's mesh may also start at that file.
    fn reference(&self, element: Element, file: &str) -> String {
        let file = if self.compiler.strips_paths { without_folders(file) } else { file }.replace('\\', "/");
        if file.contains("://") {
            return file;
        }
        let folder = PathBuf::from(self.compiler.mesh_folder.replace('\\', "/"));
        let including = element.file.folder().strip_prefix(self.main_folder).unwrap_or(element.file.folder());
        let paths = [folder.join(&file), folder.join(including).join(&file), including.join(&folder).join(&file)];
        let found = paths.iter().find(|path| self.main_folder.join(path).is_file());
        found.unwrap_or(&paths[0]).to_string_lossy().into_owned()
    }
}

fn without_folders(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn inline(element: Element) -> Result<(Vec<DVec3>, Vec<[usize; 3]>)> {
    let (numbers, indices) = (list(element, "vertex")?, list(element, "face")?);
    let ((vertices, stray_numbers), (faces, stray_indices)) = (numbers.as_chunks::<3>(), indices.as_chunks::<3>());
    if vertices.len() < 4 || !stray_numbers.is_empty() {
        return Err(
            element.error("a mesh needs a `file`, or a `vertex` list of four or more points, of three numbers each")
        );
    }
    let is_vertex = |index: &f64| index.fract() == 0.0 && (0.0..vertices.len() as f64).contains(index);
    if !stray_indices.is_empty() || !indices.iter().all(is_vertex) {
        let last = vertices.len() - 1;
        return Err(element.error(format!("`face` must have three whole numbers from 0 to {last} for each triangle")));
    }
    let faces = faces.iter().map(|face| face.map(|index| index as usize));
    Ok((vertices.iter().copied().map(DVec3::from).collect(), faces.collect()))
}

/// A hull is found on a grid, and may miss points by a hair. This one is grown by what two such hulls may miss.
fn enclosing_hull(points: &[DVec3]) -> Polytope {
    let growth = box_corners(DVec3::splat(2.0 * Polytope::slop(diagonal(points))));
    let corners = Polytope::around(points, 0.0).corners;
    Polytope::around(&corners.iter().flat_map(|&corner| growth.map(|step| corner + step)).collect::<Vec<_>>(), 0.0)
}

/// The volume and its centre as MuJoCo has them by default: of the pyramids from the middle of the surface to each
/// face, whichever way the face is turned. They are exact for a convex mesh.
fn bulk(surface: &Polytope) -> (f64, DVec3) {
    let mean = |part: &dyn Fn([DVec3; 3]) -> (f64, DVec3)| {
        let add = |(sum, moment): (f64, DVec3), (weight, at): (f64, DVec3)| (sum + weight, moment + weight * at);
        let (sum, moment) = surface.faces().map(part).fold((0.0, DVec3::ZERO), add);
        (sum, moment / sum.max(f64::MIN_POSITIVE))
    };
    let (_, apex) = mean(&|[a, b, c]| (area_vector([a, b, c]).length(), (a + b + c) / 3.0));
    mean(&|[a, b, c]| (area_vector([a, b, c]).dot(a - apex).abs() / 3.0, (a + b + c + apex) / 4.0))
}
