// Fills the page from its data, and wires up the controls. Names from users' files are only ever set as text.
/* global View, Plots */
"use strict";

const STATUSES = ["free", "limited", "held"];

/** How many poses of a log the camera takes in. */
const FRAMED_POSES = 40;

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const millimetres = (metres) => (metres === null ? "–" : `${(metres * 1000).toFixed(2)} mm`);
const count = (number) => number.toLocaleString("en");

function listParts({ parts, notes }, view) {
  for (const { name, pieces, bulge } of parts.filter((part) => part.pieces.length > 0)) {
    const corners = pieces.reduce((sum, piece) => sum + (piece.vertices?.length ?? 0) / 3, 0);
    const row = byId("parts").tBodies[0].insertRow();
    for (const text of [name, pieces.length, corners || "–", millimetres(bulge)]) row.insertCell().textContent = text;
    let before;
    row.addEventListener("pointerenter", () => {
      before = view.marked;
      view.mark([name]);
    });
    row.addEventListener("pointerleave", () => view.mark(before));
  }
  byId("notes").append(...notes.map((note) => make("li", { textContent: note })));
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
  const facts = [`${data.joints.length} joints`, `${pieces} pieces`, `margin ${millimetres(data.margin)}`];
  byId("summary").textContent = [...facts, `${count(data.bytes)} bytes of flash`].join(" · ");
  return view;
}

function summarise({ frames, counts, ticksPerFrame }, margin) {
  const clearances = frames.map((frame) => frame.least).filter((least) => least !== null);
  const worst = Math.max(...frames.map((frame) => frame.instructions));
  return [
    `ticks: ${STATUSES.map((status) => `${count(counts[status] ?? 0)} ${status}`).join(", ")}`,
    clearances.length > 0 && `least clearance ${millimetres(Math.min(...clearances))}`,
    `margin ${millimetres(margin)}`,
    worst > 0 && `at most ${count(worst)} instructions`,
    ticksPerFrame > 1 && `each frame stands for ${count(ticksPerFrame)} ticks`,
  ].filter(Boolean).join(" · ");
}

/** The blocked frame whose command is farthest from its output, or the first. */
function mostTelling(frames) {
  const gaps = frames.map(({ pair, command, position }) => (pair ? Math.hypot(...command.map((c, j) => c - position[j])) : 0));
  return Math.max(0, gaps.indexOf(Math.max(...gaps)));
}

/** Plays in the log's own time, from the slider's place. */
function wirePlayback(frames, slider, seek) {
  let request;
  const stop = () => {
    cancelAnimationFrame(request);
    request = undefined;
    byId("play").textContent = "Play";
  };
  const start = () => {
    let index = slider.valueAsNumber % (frames.length - 1) || 0;
    const origin = performance.now() / 1000 - frames[index].time;
    const advance = () => {
      while (frames[index + 1]?.time <= performance.now() / 1000 - origin) index += 1;
      seek(index);
      if (index + 1 < frames.length) request = requestAnimationFrame(advance);
      else stop();
    };
    byId("play").textContent = "Pause";
    advance();
  };
  byId("play").addEventListener("click", () => (request === undefined ? start() : stop()));
  return stop;
}

function showLog(data) {
  const { frames, worlds } = data.log;
  const framed = frames.filter((_, index) => index % Math.ceil(frames.length / FRAMED_POSES) === 0);
  const view = new View(byId("view"), data, framed.map((frame) => frame.position));
  const slider = Object.assign(byId("slider"), { max: frames.length - 1 });
  const seek = (index) => {
    const { time, position, command, status, clearance, blockedBy, astray, pair, world } = frames[index];
    const hasGhost = status !== "free" && !command.includes(null);
    view.show({ position, command: hasGhost ? command : undefined, world: worlds[world], marked: pair });
    plots.show(time);
    slider.value = index;
    byId("time").textContent = `${time.toFixed(3)} s`;
    Object.assign(byId("status"), { textContent: status, className: status });
    byId("clearance").textContent = `clearance ${millimetres(clearance)}`;
    byId("cause").textContent = blockedBy && `blocked by ${blockedBy}`;
    byId("astray").textContent = astray && `${astray} is outside its servo model`;
  };
  const stop = wirePlayback(frames, slider, seek);
  const jump = (index) => {
    stop();
    seek(index);
  };
  const plots = new Plots(byId("plots"), data, jump);
  slider.addEventListener("input", () => jump(slider.valueAsNumber));

  const starts = [...frames.keys()].filter((i) => frames[i].pair && frames[i].blockedBy !== frames[i - 1]?.blockedBy);
  byId("next").disabled = starts.length === 0;
  byId("next").addEventListener("click", () => jump(starts.find((index) => index > slider.valueAsNumber) ?? starts[0]));
  for (const id of ["readout", "transport", "ghost-layer"]) byId(id).hidden = false;
  byId("summary").textContent = summarise(data.log, data.margin);
  seek(mostTelling(frames));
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
