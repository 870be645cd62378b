// The lists of interventions and of events, their marks over the slider, and Previous and Next.
/* global KINDS, EVENT_COLOUR, byId, make, count, counted */
/* exported Interventions, Events */
"use strict";

/** How many names of one kind an entry gives while it is not the current one. */
const BRIEF_NAMES = 2;

const colourOf = (kind) => KINDS[kind]?.colour ?? EVENT_COLOUR;

/** The commonest names of a group, and how much is left over. */
function namesOf({ kind, count: total, names }, most) {
  const listed = names.toSorted((a, b) => b[1] - a[1]).slice(0, most);
  const left = listed.reduce((rest, [, times]) => rest - times, total);
  const isEvent = kind === "event";
  const lines = listed.map(([name, times]) => (isEvent && times > 1 ? `${name} ×${count(times)}` : name));
  return left > 0 ? [...lines, isEvent ? `and ${count(left)} more` : "and others"] : lines;
}

/** A list in the log's order. Each entry has a button for each kind in it, and a mark on the timeline. */
class EpisodeList {
  constructor(section, episodes, player, heading) {
    Object.assign(this, { player, current: [], list: section.querySelector("ol") });
    this.entries = episodes.toSorted((a, b) => a.first - b.first).map((episode, index) => {
      const { from, to, groups } = episode;
      const times = from === to ? `${from} s` : `${from} – ${to} s`;
      const buttons = groups.map((group) => {
        const button = make("button", { onclick: () => player.jumpToRow(group.row) }, namesOf(group, BRIEF_NAMES).join("\n"));
        button.style.color = colourOf(group.kind);
        return button;
      });
      const head = make("div", { onclick: () => player.jumpToRow(groups[0].row) }, ...heading(episode, index, times));
      const item = make("li", {}, head, ...buttons);
      item.style.borderColor = colourOf(groups[0].kind);
      this.list.append(item);
      return { ...episode, item, buttons, mark: this.addMark(episode, `${times}: ${buttons[0].textContent}`) };
    });
    section.hidden = false;
  }

  addMark({ first, last, groups: [{ kind, row }] }, title) {
    const mark = make("i", { className: kind, title, onclick: () => this.player.jumpToRow(row) });
    // The slider runs over frames, and a long log has none for the two ends.
    const [left, right] = [first, last].map((end) => 100 * this.player.shareAt(end));
    const zIndex = Object.keys(KINDS).reverse().indexOf(kind);
    Object.assign(mark.style, { left: `${(left + right) / 2}%`, width: `${right - left}%`, background: colourOf(kind), zIndex });
    byId("marks").append(mark);
    return mark;
  }

  /** Opens the entries that this row of the log is in. */
  show(row) {
    const current = this.entries.filter(({ first, last }) => first <= row && row <= last);
    const opened = current.filter((entry) => !this.current.includes(entry));
    for (const entry of [...opened, ...this.current.filter((entry) => !current.includes(entry))]) {
      const isOpen = opened.includes(entry);
      entry.item.ariaCurrent = isOpen || null;
      entry.groups.forEach((group, i) => (entry.buttons[i].textContent = namesOf(group, isOpen ? Infinity : BRIEF_NAMES).join("\n")));
    }
    this.current = current;
    // Only the list scrolls, and not the page around it.
    const { offsetTop, offsetHeight } = opened.at(-1)?.item ?? {};
    const { scrollTop, clientHeight } = opened.length > 0 ? this.list : {};
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = offsetTop - Math.max(0, clientHeight - offsetHeight) / 2;
    }
  }
}

class Interventions extends EpisodeList {
  constructor(episodes, player) {
    super(byId("interventions"), episodes, player, ({ runs, groups }, index, times) => {
      const ticks = counted(groups.reduce((sum, group) => sum + group.count, 0), "tick");
      return [make("b", {}, count(index + 1)), make("span", {}, times), make("small", {}, runs > 1 ? `${count(runs)} in ${ticks}` : ticks)];
    });
    const total = episodes.reduce((sum, { runs }) => sum + runs, 0);
    const joined = total > episodes.length ? `, in ${count(episodes.length)} entries` : "";
    byId("interventions").querySelector("summary").textContent = `${counted(total, "intervention")}${joined}`;
    this.addFilters();
    const go = (entry) => player.jumpToRow(entry.groups[0].row);
    byId("next").onclick = () => go(this.chosen.find(({ first }) => first > player.frame.row) ?? this.chosen[0]);
    byId("previous").onclick = () => go(this.chosen.findLast(({ last }) => last < player.frame.row) ?? this.chosen.at(-1));
  }

  /** A box for each kind that occurs. An entry is listed, and stopped at, while any of its kinds is ticked. */
  addFilters() {
    const has = (kind) => (entry) => entry.groups.some((group) => group.kind === kind);
    const boxes = Object.entries(KINDS).flatMap(([kind, { label, colour }]) => {
      const entries = this.entries.filter(has(kind)).length;
      if (entries === 0) return [];
      const box = make("input", { type: "checkbox", name: kind, checked: true, onchange: () => choose() });
      const chip = make("label", {}, box, ` ${label} (${count(entries)})`);
      Object.assign(chip.style, { color: colour, accentColor: colour });
      byId("kinds").append(chip);
      return box;
    });
    const choose = () => {
      for (const entry of this.entries) {
        entry.item.hidden = entry.mark.hidden = !boxes.some((box) => box.checked && has(box.name)(entry));
      }
      this.chosen = this.entries.filter((entry) => !entry.item.hidden);
      byId("next").disabled = byId("previous").disabled = this.chosen.length === 0;
    };
    choose();
  }
}

class Events extends EpisodeList {
  constructor(episodes, player) {
    super(byId("events"), episodes, player, (_episode, _index, times) => [make("span", {}, times)]);
    const total = episodes.reduce((sum, { groups }) => sum + groups[0].count, 0);
    byId("events").querySelector("summary").textContent = counted(total, "event");
    byId("events").hidden = total === 0;
  }

  /** Also names, over the view, the events that are known to be of this very row. */
  show(row) {
    super.show(row);
    const now = this.current.filter(({ first, last }) => first === last);
    byId("happening").textContent = now.flatMap(({ groups }) => namesOf(groups[0], BRIEF_NAMES)).join(" · ");
  }
}
