// The table of joint values at the cursor, which is also the legend of the joints' plot.
/* global byId, make, jointColour */
/* exported Values */
"use strict";

/** A value that is not finite comes as text. */
function valueText(value) {
  if (typeof value !== "number") return value;
  return Math.abs(value) < 1e5 ? value.toFixed(4) : value.toExponential(2);
}

class Values {
  /** `showJoint` is called with a joint's index, and whether it is to be plotted. */
  constructor(joints, hasReadings, showJoint) {
    const table = Object.assign(byId("values"), { hidden: false });
    table.tHead.rows[0].cells[3].hidden = !hasReadings;
    this.rows = joints.map(({ name, slides }, joint) => {
      const box = make("input", { type: "checkbox", checked: true, onchange: () => showJoint(joint, box.checked) });
      box.style.accentColor = jointColour(joint);
      const cells = [make("td"), make("td"), make("td", { hidden: !hasReadings })];
      const label = make("label", { title: "Show it in the plot" }, box, name);
      table.tBodies[0].append(make("tr", {}, make("td", {}, label), ...cells, make("td", {}, slides ? "m" : "rad")));
      return cells;
    });
  }

  /** A free frame has no command of its own: it is the position. */
  show({ position, command = position, measured }) {
    this.rows.forEach((cells, joint) => {
      [command, position, measured].forEach((pose, column) => (cells[column].textContent = valueText(pose?.[joint])));
      cells[0].className = cells[0].textContent === cells[1].textContent ? "" : "refused";
    });
  }
}
