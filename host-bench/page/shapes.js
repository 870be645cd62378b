// The objects of the 3D view. Each belongs to a layer, and keeps its own colour for when it is not marked.
/* exported COLOURS, matrixOf, partObject, ghostObject, keepInObject, cloudObject, dispose */
"use strict";

const COLOURS = {
  mesh: 0xe4e9ef,
  cover: 0x2f7fd8,
  obstacle: 0x7d8794,
  held: 0x12a06c,
  points: 0x5f6f80,
  ghost: 0xf5a623,
  marked: 0xe5342c,
};

/** Degrees between two faces from which their edge is drawn. */
const CREASE = 28;

/** A part of more pieces than this, such as a scan, gets faint edges, which would otherwise hide it. */
const MANY_PIECES = 64;

function matrixOf([a, b, c, d, e, f, g, h, i, x, y, z]) {
  return new vendor.Matrix4().set(a, d, g, x, b, e, h, y, c, f, i, z, 0, 0, 0, 1);
}

const pointsGeometry = (coordinates) =>
  new vendor.BufferGeometry().setAttribute("position", new vendor.Float32BufferAttribute(coordinates, 3));

const isRound = ({ half, radius }) => half !== undefined && radius >= 0.01 * Math.max(...half);

function geometryOf(shape) {
  const { vertices, triangles, half, radius, pose } = shape;
  if (vertices) return pointsGeometry(vertices).setIndex(triangles);
  if (!isRound(shape)) {
    return new vendor.BoxGeometry(...half.map((size) => 2 * (size + radius))).applyMatrix4(matrixOf(pose));
  }
  // A ball with no vertex on a plane of symmetry, and each of its eighths moved out to a corner of the box.
  const ball = new vendor.SphereGeometry(radius, 20, 11, Math.PI / 20);
  const { array } = ball.attributes.position;
  array.forEach((value, i) => (array[i] = value + Math.sign(value) * half[i % 3]));
  return ball.applyMatrix4(matrixOf(pose));
}

/** One geometry is one call to draw, however many pieces it has. */
function joined(geometries) {
  const coordinates = (geometry) => [...(geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array];
  return geometries.length === 1 ? geometries[0] : pointsGeometry(geometries.flatMap(coordinates));
}

function inLayer(layer, object) {
  object.userData = { layer, colour: object.material.color.getHex(), opacity: object.material.opacity };
  return object;
}

function surface(layer, geometry, color, opacity) {
  const transparent = opacity < 1;
  const look = { color, opacity, transparent, depthWrite: !transparent, flatShading: true, side: vendor.DoubleSide };
  // Pushed back a little, so that covers and edges which lie on a solid surface show in front of it.
  const offset = { polygonOffset: !transparent, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
  const material = new vendor.MeshLambertMaterial({ ...look, ...offset, forceSinglePass: true });
  return inLayer(layer, new vendor.Mesh(geometry, material));
}

function edges(layer, geometries, color) {
  const opacity = geometries.length > MANY_PIECES ? 0.2 : 0.55;
  const lines = joined(geometries.map((geometry) => new vendor.EdgesGeometry(geometry, CREASE)));
  return inLayer(layer, new vendor.LineSegments(lines, new vendor.LineBasicMaterial({ color, opacity, transparent: true })));
}

function group(name, ...objects) {
  const all = Object.assign(new vendor.Group(), { name, matrixAutoUpdate: false });
  objects.filter(Boolean).forEach((object) => all.add(object));
  return all;
}

/** A part's true mesh and its cover. The pieces of primitives come first, and stand in for their shapes. */
function partObject({ name, isObstacle, pieces, mesh, primitives }) {
  const cover = pieces.map(geometryOf);
  if (isObstacle) {
    // A round shape has no edges to be seen by.
    const opacity = pieces.every(isRound) ? 0.25 : 0.1;
    return group(
      name,
      mesh && surface("obstacles", geometryOf(mesh), COLOURS.obstacle, 0.15),
      surface("obstacles", joined(cover), COLOURS.obstacle, opacity),
      edges("obstacles", cover, COLOURS.obstacle),
    );
  }
  const solids = mesh ? [geometryOf(mesh), ...cover.slice(0, primitives)] : cover;
  return group(
    name,
    ...solids.map((solid) => surface("meshes", solid, COLOURS.mesh, 1)),
    surface("covers", joined(cover), COLOURS.cover, 0.2),
    edges("covers", cover, COLOURS.cover),
  );
}

const ghostObject = ({ pieces }) => group("", surface("ghost", joined(pieces.map(geometryOf)), COLOURS.ghost, 0.22));

const keepInObject = (walls) => group("keep-in", edges("obstacles", [geometryOf(walls)], COLOURS.obstacle));

/** `fov` is the camera's, in degrees. */
function cloudObject({ points, unit, size }, fov) {
  // A point's size is measured against half the view's height at unit distance. At half its cube, it hides less.
  const material = new vendor.PointsMaterial({ color: COLOURS.points, size: size / 2 / Math.tan((fov * Math.PI) / 360) });
  return group("points", inLayer("points", new vendor.Points(pointsGeometry(points).scale(unit, unit, unit), material)));
}

function dispose(object) {
  object?.removeFromParent().traverse(({ geometry, material }) => [geometry, material].forEach((held) => held?.dispose()));
}
