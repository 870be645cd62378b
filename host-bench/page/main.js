// Fills the page from its data, and wires up the controls.
/* global KINDS, byId, make, millimetres, count, counted, View, Plots, Interventions, Events, Values, Player */
"use strict";

const STATUSES = ["free", "limited", "held"];

/** How many poses of a log the camera takes in. */
const FRAMED_POSES = 40;

/** The rows of the bake's own tables. A link without geometry has no pieces. */
function listParts({ parts, notes }, view) {
  for (const { name, pieces, bulge, isObstacle } of parts) {
    const cells = [name, String(pieces.length), pieces.length > 0 ? millimetres(bulge) : "–"];
    const row = make("tr", { className: isObstacle ? "obstacle" : "link" }, ...cells.map((text) => make("td", {}, text)));
    row.title = name;
    row.addEventListener("pointerenter", () => view.point(name));
    row.addEventListener("pointerleave", () => view.point(undefined));
    byId("parts").tBodies[0].append(row);
  }
  const links = parts.filter((part) => !part.isObstacle).length;
  byId("covers").querySelector("summary").textContent = `${counted(links, "link")}, ${counted(parts.length - links, "obstacle")}`;
  byId("notes").append(...notes.map((note) => make("li", {}, note)));
}

/** Without a log, each joint gets a slider. */
function showModel(data) {
  const position = data.joints.map(({ lower, upper }) => Math.min(Math.max(0, lower), upper));
  const view = new View(byId("view"), data, [position]);
  data.joints.forEach(({ name, slides, lower, upper }, joint) => {
    // A continuous joint needs no more than a turn each way.
    const span = slides ? Infinity : 2 * Math.PI;
    const [min, max] = [Math.max(lower, position[joint] - span), Math.min(upper, position[joint] + span)];
    const slider = make("input", { type: "range", min, max, step: "any", value: position[joint] });
    const [label, output] = [make("label"), make("output")];
    const update = () => {
      position[joint] = slider.valueAsNumber;
      output.textContent = `${position[joint].toFixed(3)} ${slides ? "m" : "rad"}`;
      view.show({ position });
    };
    slider.addEventListener("input", update);
    update();
    label.append(make("span", { textContent: name }), slider, output);
    byId("joints").append(label);
  });
  byId("joints").hidden = false;
  const pieces = data.parts.reduce((sum, part) => sum + part.pieces.length, 0);
  const facts = [counted(data.joints.length, "joint"), counted(pieces, "piece"), `margin ${millimetres(data.margin)}`];
  byId("summary").textContent = [...facts, `${count(data.bytes)} bytes of flash`].join(" · ");
  return view;
}

function summarise({ frames, counts, ticksPerFrame }, margin) {
  const least = frames.reduce((low, { least, clearance }) => Math.min(low, least ?? clearance ?? low), Infinity);
  const worst = frames.reduce((most, { instructions = 0 }) => Math.max(most, instructions), 0);
  return [
    `ticks: ${STATUSES.map((status) => `${count(counts[status] ?? 0)} ${status}`).join(", ")}`,
    least < Infinity && `least clearance ${millimetres(least)}`,
    `margin ${millimetres(margin)}`,
    worst > 0 && `at most ${count(worst)} instructions`,
    ticksPerFrame > 1 && `a frame stands for up to ${count(ticksPerFrame)} ticks`,
  ].filter(Boolean).join(" · ");
}

/** The first fault; or else, of the gravest kind, the frame whose command is farthest from its output. */
function mostTelling(frames) {
  const kind = Object.keys(KINDS).find((kind) => frames.some((frame) => frame.kind === kind));
  const distance = ({ command, position }) => (kind === "fault" ? 0 : Math.hypot(...command.map((c, j) => c - position[j])) || 0);
  const scores = frames.map((frame) => (kind && frame.kind === kind ? distance(frame) : -1));
  return scores.indexOf(scores.reduce((most, score) => Math.max(most, score)));
}

function showReadout({ status, clearance, kind, blockedBy, astray }) {
  Object.assign(byId("status"), { textContent: status, className: status });
  byId("clearance").textContent = `clearance ${millimetres(clearance)}`;
  byId("cause").textContent = blockedBy && `${kind === "fault" ? "fault:" : "blocked by"} ${blockedBy}`;
  byId("cause").style.color = KINDS[kind]?.colour ?? "";
  byId("astray").textContent = astray && `${astray} is outside its servo model`;
}

function showLog(data) {
  const { log } = data;
  const { frames } = log;
  for (const id of ["readout", "transport", "ghost-layer"]) byId(id).hidden = false;
  byId("points-layer").hidden = log.world.clouds.length === 0;
  byId("summary").textContent = summarise(log, data.margin);
  const opening = mostTelling(frames);
  const framed = frames.filter((_, index) => index === opening || index % Math.ceil(frames.length / FRAMED_POSES) === 0);
  const view = new View(byId("view"), data, framed.map((frame) => frame.position));
  const player = new Player(frames, (frame, index) => {
    const { row, position, command, pair } = frame;
    view.show({ row, position, command: command?.every(Number.isFinite) ? command : undefined, marked: pair });
    showReadout(frame);
    values.show(frame);
    plots.show(index);
    lists.forEach((list) => list.show(row));
  });
  const values = new Values(data.joints, Boolean(frames[0].measured), (joint, show) => plots.showJoint(joint, show));
  const plots = new Plots(byId("plots"), data, player);
  const lists = [new Interventions(log.interventions, player), new Events(log.events, player)];
  player.jump(opening);
  return view;
}

const data = JSON.parse(byId("data").textContent);
byId("title").textContent = data.title;
document.title = `${data.title} · standoff`;
const view = data.log ? showLog(data) : showModel(data);
listParts(data, view);
for (const box of byId("layers").querySelectorAll("input")) {
  box.addEventListener("change", () => view.setLayer(box.name, box.checked));
  view.setLayer(box.name, box.checked);
}
