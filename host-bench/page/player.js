// The cursor: which frame of the log is shown. It has the slider, the time and Play.
/* global byId, countUpTo */
/* exported Player */
"use strict";

class Player {
  /** `show` is called with each frame that the cursor moves to, and its index. */
  constructor(frames, show) {
    Object.assign(this, { frames, show, index: 0 });
    const slider = Object.assign(byId("slider"), { max: frames.length - 1 });
    slider.addEventListener("input", () => this.jump(slider.valueAsNumber));
    byId("play").addEventListener("click", () => (this.request === undefined ? this.play() : this.pause()));
    // So that the slider keeps its length.
    byId("time").style.width = `${frames.reduce((most, { time }) => Math.max(most, time.length), 0) + 2}ch`;
  }

  get frame() {
    return this.frames[this.index];
  }

  /** How far along the slider a row of the log is, from 0 to 1. */
  shareAt(row) {
    const index = countUpTo(this.frames, row) - 1;
    const [before, after] = [this.frames[index], this.frames[index + 1]];
    return after ? (index + (row - before.row) / (after.row - before.row)) / (this.frames.length - 1) : 1;
  }

  jump(index) {
    this.pause();
    this.seek(index);
  }

  jumpToRow(row) {
    this.jump(countUpTo(this.frames, row) - 1);
  }

  seek(index) {
    this.index = byId("slider").value = index;
    byId("time").textContent = byId("slider").ariaValueText = `${this.frame.time} s`;
    this.show(this.frame, index);
  }

  /** Plays in the log's own time, from the cursor. */
  play() {
    let index = this.index % (this.frames.length - 1) || 0;
    const origin = performance.now() / 1000 - Number(this.frames[index].time);
    const advance = () => {
      while (Number(this.frames[index + 1]?.time) <= performance.now() / 1000 - origin) index += 1;
      this.seek(index);
      if (index + 1 < this.frames.length) this.request = requestAnimationFrame(advance);
      else this.pause();
    };
    byId("play").textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = undefined;
    byId("play").textContent = "Play";
  }
}
