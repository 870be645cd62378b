// The lists of interventions and of events, their marks over the slider, and Previous and Next.
/* global KINDS, EVENT_COLOUR, byId, make, count, counted, isMinor, interventionsOf */
/* exported Interventions, Events */
"use strict";

/** How many names of one kind an entry shows. The rest are in its tooltip. */
const BRIEF_NAMES = 3;

const colourOf = (kind) => KINDS[kind]?.colour ?? EVENT_COLOUR;
const timesOf = ({ from, to }) => (from === to ? `${from} s` : `${from} – ${to} s`);

/** The commonest names of a group, and how much is left over. */
function namesOf({ kind, count: total, names }, most = BRIEF_NAMES) {
  const listed = names.toSorted((a, b) => b[1] - a[1]).slice(0, most);
  const left = listed.reduce((rest, [, times]) => rest - times, total);
  const isEvent = kind === "event";
  const lines = listed.map(([name, times]) => (isEvent && times > 1 ? `${name} ×${count(times)}` : name));
  return left > 0 ? [...lines, isEvent ? `and ${count(left)} more` : "and others"] : lines;
}

/** The groups that an entry is about. The others only came with them. */
const mainGroups = ({ groups }) => groups.filter((group, index) => index === 0 || !isMinor(group));

/** A list in the log's order. An entry has a button for each kind in it, and a mark over the slider for each run. */
class EpisodeList {
  constructor(section, episodes, player, heading) {
    Object.assign(this, { player, current: [], list: section.querySelector("ol") });
    this.entries = episodes.map((episode, index) => {
      const { groups, members = [episode] } = episode;
      const head = make("div", { onclick: () => player.jumpToRow(groups[0].row) }, ...heading(episode, index));
      const item = make("li", {}, head, ...groups.map((group) => this.button(group, mainGroups(episode).includes(group))));
      item.style.borderColor = colourOf(groups[0].kind);
      this.list.append(item);
      return { ...episode, item, marks: members.map((run) => this.addMark(run)) };
    });
    section.hidden = false;
  }

  button(group, isMain) {
    const { kind, row, names } = group;
    const text = isMain ? namesOf(group).join("\n") : `+ ${names.length > 1 || kind === "speed" ? KINDS[kind].label : names[0][0]}`;
    const [className, title] = [isMain ? "" : "minor", namesOf(group, Infinity).join("\n")];
    const button = make("button", { className, title, onclick: () => this.player.jumpToRow(row) }, text);
    button.style.color = colourOf(kind);
    return button;
  }

  addMark(run) {
    const { first, last, groups: [{ kind, row }] } = run;
    const title = [timesOf(run), ...namesOf(run.groups[0])].join("\n");
    const mark = make("i", { className: kind, title, onclick: () => this.player.jumpToRow(row) });
    const [left, right] = [first, last].map((end) => 100 * this.player.shareAt(end));
    const zIndex = Object.keys(KINDS).reverse().indexOf(kind);
    Object.assign(mark.style, { left: `${(left + right) / 2}%`, width: `${right - left}%`, background: colourOf(kind), zIndex });
    byId("marks").append(mark);
    return mark;
  }

  /** Highlights the entries that this row of the log is in, and scrolls to one that was not. */
  show(row) {
    const current = this.entries.filter(({ first, last }) => first <= row && row <= last);
    const entered = current.findLast((entry) => !this.current.includes(entry));
    this.current.forEach(({ item }) => (item.ariaCurrent = null));
    current.forEach(({ item }) => (item.ariaCurrent = true));
    this.current = current;
    if (!entered) return;
    // Only the list scrolls, and not the page around it.
    const [{ offsetTop, offsetHeight }, { scrollTop, clientHeight }] = [entered.item, this.list];
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = offsetTop - Math.max(0, clientHeight - offsetHeight) / 2;
    }
  }
}

class Interventions extends EpisodeList {
  constructor(runs, player) {
    super(byId("interventions"), interventionsOf(runs), player, (episode, index) => {
      const ticks = counted(episode.groups.reduce((sum, group) => sum + group.count, 0), "tick");
      const title = `in ${counted(episode.runs, "run")}`;
      return [make("b", {}, count(index + 1)), make("span", {}, timesOf(episode)), make("small", { title }, ticks)];
    });
    const remark = runs.some((run) => run.runs > 1) ? ", after joining close ones" : "";
    byId("interventions").querySelector("summary").textContent = counted(this.entries.length, "intervention") + remark;
    this.addFilters();
    const go = (entry) => player.jumpToRow(entry.groups[0].row);
    byId("next").onclick = () => go(this.chosen.find(({ first }) => first > player.frame.row) ?? this.chosen[0]);
    byId("previous").onclick = () => go(this.chosen.findLast(({ last }) => last < player.frame.row) ?? this.chosen.at(-1));
  }

  /** A box for each kind that occurs. An entry is listed, and stopped at, while one of its main kinds is ticked. */
  addFilters() {
    const has = (kind) => (entry) => mainGroups(entry).some((group) => group.kind === kind);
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
        const hidden = !boxes.some((box) => box.checked && has(box.name)(entry));
        [entry.item, ...entry.marks].forEach((element) => (element.hidden = hidden));
      }
      this.chosen = this.entries.filter((entry) => !entry.item.hidden);
      byId("next").disabled = byId("previous").disabled = this.chosen.length === 0;
    };
    choose();
  }
}

class Events extends EpisodeList {
  constructor(episodes, player) {
    const inOrder = episodes.toSorted((a, b) => a.first - b.first || a.order - b.order);
    super(byId("events"), inOrder, player, (episode) => [make("span", {}, timesOf(episode))]);
    const total = episodes.reduce((sum, { groups }) => sum + groups[0].count, 0);
    byId("events").querySelector("summary").textContent = counted(total, "event");
    byId("events").hidden = total === 0;
  }

  /** Also names, over the view, the events that are known to be of this very row. */
  show(row) {
    super.show(row);
    const now = this.current.filter(({ first, last }) => first === last);
    byId("happening").textContent = now.flatMap(({ groups }) => namesOf(groups[0])).join(" · ");
  }
}
