// The 3D view: the robot with its covers, the obstacles, and the commanded pose as a ghost.
/* global COLOURS, countUpTo, matrixOf, partObject, ghostObject, keepInObject, cloudObject, dispose */
/* exported View */
"use strict";

/** The camera starts this much farther off than the links need, and at least this many of their radii away. */
const BORDER = 1.1;
const NEAREST = 3;

const cornersOf = ({ min, max }) =>
  [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new vendor.Vector3(x, y, z))));

/** Each body's frame in the base's, the base first. */
function bodyFrames(bodies, pose) {
  const frames = [new vendor.Matrix4()];
  for (const { parent, origin, slides, joint, gain, offset } of bodies) {
    const amount = gain * pose[joint] + offset;
    const motion = slides ? new vendor.Matrix4().makeTranslation(0, 0, amount) : new vendor.Matrix4().makeRotationZ(amount);
    frames.push(frames[parent].clone().multiply(matrixOf(origin)).multiply(motion));
  }
  return frames;
}

/** What a track of changes says at a row of the log: `initial` until its first. */
function stateAt(track, row, initial) {
  const changes = countUpTo(track, row);
  return changes > 0 ? track[changes - 1].state : initial;
}

/** An object in the scene that is only built again when what it shows changes. */
class Slot {
  constructor(scene, build) {
    Object.assign(this, { scene, build });
  }

  show(subject) {
    // Each change of an obstacle brings its own copy of the shape.
    const isSame = subject === this.subject || (subject?.half && JSON.stringify(subject) === JSON.stringify(this.subject));
    if (isSame) return this.object;
    dispose(this.object);
    Object.assign(this, { subject, object: subject ? this.build(subject) : undefined });
    if (this.object) this.scene.add(this.object);
    return this.object;
  }
}

/** A link or an obstacle, with its ghost. `part` is as baked, if it was, and `track` has what events make of it. */
class Item {
  constructor(scene, name, part, track) {
    Object.assign(this, { part, track, initial: part && { body: part.body, pose: part.pose } });
    const asPart = (subject) => (subject === part ? part : { name, isObstacle: true, pieces: [subject] });
    this.solid = new Slot(scene, (subject) => partObject(asPart(subject)));
    this.ghost = new Slot(scene, (subject) => ghostObject(asPart(subject)));
  }

  /** `frames` and `commanded` are those of the bodies. Without the latter there is no ghost. */
  show(row, frames, commanded) {
    const state = stateAt(this.track, row, this.initial);
    const subject = state && (state.shape ?? this.part);
    const [solid, ghost] = [this.solid.show(subject), this.ghost.show(state?.body > 0 ? subject : undefined)];
    if (solid) {
      solid.matrix.multiplyMatrices(frames[state.body], matrixOf(state.pose));
      solid.userData.isHeld = state.body > 0 && (subject !== this.part || this.part.isObstacle);
    }
    if (ghost) ghost.visible = Boolean(commanded);
    if (ghost && commanded) ghost.matrix.multiplyMatrices(commanded[state.body], matrixOf(state.pose));
  }
}

class View {
  /** `poses` are those that the camera should take in. */
  constructor(element, data, poses) {
    this.data = data;
    this.world = data.log?.world ?? { obstacles: [], keepIn: [], clouds: [] };
    this.hiddenLayers = new Set();
    this.scene = new vendor.Scene();
    const tracks = new Map(this.world.obstacles.map(({ name, track }) => [name, track]));
    const parts = data.parts.filter((part) => part.pieces.length > 0);
    this.items = parts.map((part) => new Item(this.scene, part.name, part, tracks.get(part.name) ?? []));
    parts.forEach(({ name }) => tracks.delete(name));
    tracks.forEach((track, name) => this.items.push(new Item(this.scene, name, undefined, track)));
    this.keepIn = new Slot(this.scene, keepInObject);
    this.cloud = new Slot(this.scene, (cloud) => cloudObject(cloud, this.camera.fov));

    this.camera = new vendor.PerspectiveCamera(32);
    this.camera.up.set(0, 0, 1);
    const [sky, lamp] = [new vendor.HemisphereLight(0xffffff, 0x69727d, 1.7), new vendor.DirectionalLight(0xffffff, 1.7)];
    sky.position.set(0, 0, 1);
    lamp.position.set(-0.45, 0.55, 1);
    this.scene.add(sky, this.camera.add(lamp, lamp.target));
    const centre = this.aim(poses);
    try {
      this.renderer = new vendor.WebGLRenderer({ antialias: true, alpha: true, preserveDrawingBuffer: true });
    } catch {
      element.textContent = "This browser has no WebGL, so the 3D view is off.";
      return;
    }
    this.renderer.setPixelRatio(devicePixelRatio);
    element.append(this.renderer.domElement);
    const controls = new vendor.OrbitControls(this.camera, this.renderer.domElement);
    controls.target.copy(centre);
    controls.update();
    controls.addEventListener("change", () => this.draw());
    new ResizeObserver(() => {
      this.renderer.setSize(element.clientWidth, element.clientHeight);
      this.camera.aspect = element.clientWidth / element.clientHeight;
      this.camera.zoom = Math.min(1, this.camera.aspect);
      this.camera.updateProjectionMatrix();
      this.draw();
    }).observe(element);
  }

  /** Points the camera at the links alone, since a floor or a wall may be far larger. */
  aim(poses) {
    const links = this.items.filter(({ part }) => part && !part.isObstacle);
    const boxes = poses.flatMap((pose) => {
      const frames = bodyFrames(this.data.bodies, pose);
      links.forEach((link) => link.show(0, frames));
      this.scene.updateMatrixWorld(true);
      return links.map((link) => ({ box: new vendor.Box3().setFromObject(link.solid.object), moves: link.part.body > 0 }));
    });
    // An MJCF's floor is a fixed link.
    const moving = boxes.reduce((all, { box, moves }) => (moves ? all.union(box) : all), new vendor.Box3());
    const around = moving.isEmpty() ? moving : moving.expandByScalar(moving.min.distanceTo(moving.max));
    const corners = boxes.filter(({ box }) => around.isEmpty() || around.containsBox(box)).flatMap(({ box }) => cornersOf(box));
    const { center, radius } = new vendor.Box3().setFromPoints(corners).getBoundingSphere(new vendor.Sphere());
    this.camera.position.set(0.55, -0.72, 0.42).normalize();
    this.camera.lookAt(0, 0, 0);
    const [toCamera, slope] = [this.camera.quaternion.clone().invert(), Math.tan((this.camera.fov * Math.PI) / 360)];
    const seen = corners.map((corner) => corner.sub(center).applyQuaternion(toCamera));
    const distance = seen.reduce((most, { x, y, z }) => Math.max(most, z + Math.max(Math.abs(x), Math.abs(y)) / slope), 0);
    this.camera.position.multiplyScalar(Math.max(BORDER * distance, NEAREST * radius)).add(center);
    Object.assign(this.camera, { near: radius / 30, far: radius * 100 });
    return center;
  }

  /** Shows a pose, the ghost if there is a command, and what events have made of the scene by that row of the log. */
  show({ position, command, row = 0, marked }) {
    const [frames, commanded] = [position, command].map((pose) => pose && bodyFrames(this.data.bodies, pose));
    this.items.forEach((item) => item.show(row, frames, commanded));
    this.keepIn.show(stateAt(this.world.keepIn, row, this.data.keepIn));
    this.cloud.show(stateAt(this.world.clouds, row));
    this.marked = marked;
    this.draw();
  }

  /** Colours the part of this name, in place of the pair that blocks. */
  point(name) {
    this.pointed = name;
    this.draw();
  }

  setLayer(layer, isShown) {
    this.hiddenLayers[isShown ? "delete" : "add"](layer);
    this.draw();
  }

  /** Draws once before the next paint, however often it is asked to. */
  draw() {
    this.request ??= requestAnimationFrame(() => {
      this.request = undefined;
      const marked = this.pointed === undefined ? this.marked : [this.pointed];
      this.scene.traverse((object) => {
        const { layer, colour, opacity } = object.userData;
        if (!layer) return;
        object.visible = !this.hiddenLayers.has(layer);
        const isMarked = marked?.includes(object.parent.name);
        const special = isMarked ? COLOURS.marked : object.parent.userData.isHeld && COLOURS.held;
        object.material.color.set(special || colour);
        object.material.opacity = special ? Math.max(opacity, 0.3) : opacity;
      });
      this.renderer?.render(this.scene, this.camera);
    });
  }
}
