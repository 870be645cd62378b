// Groups the runs of ticks that are not free into interventions, as someone who watched the arm would count them.
/* global KINDS */
/* exported isMinor, interventionsOf */
"use strict";

/** In seconds: about the shortest pause that a watcher would notice. */
const BRIEF_PAUSE = 0.3;

/** These come with most collisions: the arm is slowed on its way in, and catches up afterwards. */
const isMinor = ({ kind }) => kind === "speed" || kind === "other";

const follows = (earlier, later) => Number(later.from) - Number(earlier.to) < BRIEF_PAUSE;

/** A brief pause does not end a slowing, nor a collision of the same pair. A fault or a position limit stands alone. */
function continues({ last, lastGrave }, run) {
  const [gravest, earlier] = [run.groups[0], lastGrave?.groups[0]];
  if (!follows(last, run) || [gravest, earlier].some((group) => ["fault", "limit"].includes(group?.kind))) return false;
  if (isMinor(gravest) || !earlier) return true;
  return follows(lastGrave, run) && gravest.names.some(([name]) => earlier.names.some(([known]) => known === name));
}

/** The groups of one kind as one, which is shown by the longest of them. */
function merged(groups) {
  const names = new Map();
  groups.flatMap((group) => group.names).forEach(([name, ticks]) => names.set(name, (names.get(name) ?? 0) + ticks));
  const longest = groups.reduce((best, group) => (group.count > best.count ? group : best));
  return { ...longest, count: groups.reduce((sum, { count }) => sum + count, 0), names: [...names] };
}

/** Each has the fields of a run, and its own runs as `members`. */
function interventionsOf(runs) {
  const found = [];
  for (const run of runs) {
    if (found.length === 0 || !continues(found.at(-1), run)) found.push({ members: [] });
    const open = found.at(-1);
    open.members.push(run);
    open.last = run;
    if (!isMinor(run.groups[0])) open.lastGrave = run;
  }
  return found.map(({ members, last: { last, to } }) => {
    const all = members.flatMap((run) => run.groups);
    const byKind = Object.keys(KINDS).map((kind) => all.filter((group) => group.kind === kind));
    const groups = byKind.filter((groups) => groups.length > 0).map(merged);
    return { ...members[0], last, to, runs: members.reduce((sum, { runs }) => sum + runs, 0), groups, members };
  });
}
