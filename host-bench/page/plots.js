// The plots of a log: joints, clearance and instructions over the log's own time.
/* global KINDS, EVENT_COLOUR, byId, make, jointColour */
/* exported Plots */
"use strict";

/** In pixels: the least width of an intervention, the height of its solid bar, and the width of a digit on an axis. */
const THINNEST_BAND = 3;
const BAR_HEIGHT = 4;
const DIGIT_WIDTH = 8;

/** In pixels: what the plots' headings take of the column, and the least height of a plot. */
const HEADINGS_HEIGHT = 100;
const LOWEST_PLOT = 100;

const finite = (value) => (Number.isFinite(value) ? value : null);
const valueLabels = (_, values) => values.map((value) => value.toLocaleString("en", { maximumFractionDigits: 6 }));

class Plots {
  /** A click moves the `player`. */
  constructor(element, { log, joints, margin }, player) {
    const { frames } = log;
    Object.assign(this, { element, log, player, plots: [], times: frames.map((frame) => Number(frame.time)) });
    const line = (stroke, value, style) => ({ stroke, width: 1.5, values: frames.map((frame) => finite(value(frame))), ...style });
    const lines = (pose, style) => joints.map((_, joint) => line(jointColour(joint), (frame) => pose(frame)[joint], style));
    // A wild command or reading must not flatten the plot, so only the outputs set its range.
    const [dashed, dotted] = [[5, 4], [1.5, 2.5]].map((dash) => ({ dash, width: 1, auto: false }));
    const hasReadings = Boolean(frames[0].measured);
    const unit = joints.some((joint) => joint.slides) ? "rad or m" : "rad";
    const hasInstructions = frames.some((frame) => frame.instructions);
    const free = element.parentElement.clientHeight - byId("values").offsetHeight - HEADINGS_HEIGHT;
    const height = Math.min(Math.max(free / (hasInstructions ? 3.5 : 2.5), LOWEST_PLOT), 2 * LOWEST_PLOT);
    this.jointCount = joints.length;
    this.joints = this.add(`Joints, ${unit}`, `dashed: commanded${hasReadings ? "; dotted: measured" : ""}`, 1.5 * height, [
      ...lines((frame) => frame.position),
      ...lines((frame) => frame.command ?? frame.position, dashed),
      ...(hasReadings ? lines((frame) => frame.measured, dotted) : []),
    ]);
    this.add("Proven clearance, mm", "dashed: the scene's margin", height, [
      line("#1f5fa8", ({ least, clearance }) => (least ?? clearance) * 1000),
      line("#1f2933", () => margin * 1000, { ...dashed, auto: true }),
    ]);
    if (hasInstructions) {
      this.add("Instructions a tick", "counted by QEMU; not cycles", height, [line("#52606d", (frame) => frame.instructions)]);
    }
    new ResizeObserver(() => {
      this.plots.forEach((plot) => plot.setSize({ width: element.clientWidth, height: plot.height }));
    }).observe(element);
    byId("zoom-out").addEventListener("click", () => this.zoom(this.times[0], this.times.at(-1)));
  }

  add(title, remark, height, lines) {
    const axis = { stroke: "#52606d", grid: { stroke: "#e8ebef", width: 1 }, ticks: { show: false } };
    // Seconds since 1970 need wide labels.
    const digits = Math.max(...[this.times[0], this.times.at(-1)].map((time) => time.toFixed(0).length));
    const space = (_plot, _axis, min, max) => DIGIT_WIDTH * (digits + 4 + Math.max(0, Math.ceil(1 - Math.log10(max - min))));
    const options = {
      height: Math.floor(height),
      width: this.element.clientWidth,
      padding: [8, 8, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, sync: { key: "time" }, drag: { dist: 4 } },
      scales: { x: { time: false, range: (_, min, max) => (min < max ? [min, max] : [min - 1, max + 1]) } },
      axes: [{ ...axis, size: 26, gap: 8, space, values: timeLabels }, { ...axis, size: 56, space: 22, values: valueLabels }],
      series: [{}, ...lines.map((line) => ({ ...line, values: undefined, points: { show: false } }))],
      hooks: { drawClear: [(plot) => this.shade(plot)], draw: [(plot) => this.placePlayhead(plot)] },
    };
    this.element.append(make("h2", {}, title, make("small", {}, remark)));
    const plot = new vendor.Plot(options, [this.times, ...lines.map((line) => line.values)], this.element);
    plot.over.append(make("div", { className: "playhead" }));
    // A double click zooms out, and its first click is taken back.
    let before;
    plot.over.addEventListener("click", ({ detail, offsetX }) => {
      if (detail > 1) return;
      before = this.player.index;
      this.player.jump(plot.posToIdx(offsetX));
    });
    plot.over.addEventListener("dblclick", () => {
      this.player.jump(before ?? this.player.index);
      this.zoom(this.times[0], this.times.at(-1));
    });
    this.plots.push(plot);
    return plot;
  }

  zoom(min, max) {
    const range = min < max ? { min, max } : { min: min - 1, max: max + 1 };
    this.plots.forEach((plot) => plot.setScale("x", range));
  }

  showJoint(joint, show) {
    for (let series = 1 + joint; series < this.joints.series.length; series += this.jointCount) {
      this.joints.setSeries(series, { show });
    }
  }

  /** Interventions are bands with a bar on top, the gravest drawn last. Events are marks along the foot. */
  shade(plot) {
    const { ctx, bbox } = plot;
    const [thinnest, bar] = [THINNEST_BAND * devicePixelRatio, BAR_HEIGHT * devicePixelRatio];
    const fill = (episodes, colour, top, height) => {
      ctx.fillStyle = colour;
      ctx.beginPath();
      for (const { from, to } of episodes) {
        const [left, right] = [from, to].map((time) => plot.valToPos(Number(time), "x", true));
        const width = Math.max(right - left, thinnest);
        ctx.rect(Math.round((left + right - width) / 2), top, width, height);
      }
      ctx.fill();
    };
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left - thinnest / 2, 0, bbox.width + thinnest, ctx.canvas.height);
    ctx.clip();
    for (const [kind, { colour }] of Object.entries(KINDS).reverse()) {
      const episodes = this.log.interventions.filter(({ groups }) => groups[0].kind === kind);
      fill(episodes, `${colour}20`, bbox.top, bbox.height);
      fill(episodes, colour, bbox.top - bar, bar);
    }
    fill(this.log.events, EVENT_COLOUR, bbox.top + bbox.height, bar);
    ctx.restore();
  }

  /** If the time has left a zoomed view, the view goes after it. */
  show(index) {
    const time = (this.time = this.times[index]);
    const { min, max } = this.joints.scales.x;
    if (min !== null && (time < min || time > max)) {
      const [width, first, last] = [max - min, this.times[0], this.times.at(-1)];
      const start = Math.max(first, Math.min(time - width / 2, last - width));
      this.zoom(start, Math.max(time, start + width));
    }
    this.plots.forEach((plot) => this.placePlayhead(plot));
  }

  placePlayhead(plot) {
    const [playhead, { min, max }] = [plot.over.querySelector(".playhead"), plot.scales.x];
    playhead.hidden = !(min <= this.time && this.time <= max);
    playhead.style.left = `${plot.valToPos(this.time, "x")}px`;
    byId("zoom-out").disabled = min <= this.times[0] && this.times.at(-1) <= max;
  }
}

/** With the decimals that the step between them needs, and none that would be cut off at the right. */
function timeLabels(plot, times, _axis, _space, step) {
  const labels = times.map((time) => `${Number(time.toFixed(Math.max(0, Math.ceil(1 - Math.log10(step)))))} s`);
  const room = (time) => plot.width - (plot.bbox.left / devicePixelRatio + plot.valToPos(time, "x"));
  return labels.map((label, index) => (room(times[index]) < 0.4 * DIGIT_WIDTH * label.length ? null : label));
}
