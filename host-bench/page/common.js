// What the page's scripts share. Names from users' files are only ever set as text.
/* exported KINDS, EVENT_COLOUR, byId, make, millimetres, count, counted, countUpTo, jointColour */
"use strict";

/** The kinds of intervention, the gravest first. */
const KINDS = {
  fault: { label: "fault", colour: "#8e24aa" },
  collision: { label: "collision", colour: "#d32f2f" },
  limit: { label: "position limit", colour: "#c77700" },
  other: { label: "other", colour: "#52606d" },
  speed: { label: "speed limit", colour: "#3f7fb5" },
};
const EVENT_COLOUR = "#12805c";

const PALETTE = ["#2f7fd8", "#e8710a", "#1e9e6a", "#9b51c9", "#c9a000", "#d6408b", "#0aa5b5", "#7a5c3e"];
const jointColour = (joint) => PALETTE[joint % PALETTE.length];

const byId = (id) => document.getElementById(id);
const millimetres = (metres) => (Number.isFinite(metres) ? `${(metres * 1000).toFixed(2)} mm` : "–");
const NUMBERS = new Intl.NumberFormat("en");
const count = (number) => NUMBERS.format(number);
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** How many of `items`, which are in the log's order, are at or before this row of it. */
function countUpTo(items, row) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].row <= row) low = middle + 1;
    else high = middle;
  }
  return low;
}
