"""The guard in closed loop with a simulated SO-101.

Run this file, with the wheel installed and the command in $STANDOFF, to rewrite the table in docs/figures.md and the
picture of a slam.
"""

import importlib
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/figures.md"
TABLE = re.compile(r"^\| job \|.*\n(?:\|.*\n)+", re.MULTILINE)
SETUPS = (("soft", 30), ("soft", 100), ("stiff", 60), ("sluggish", 30))

Figures = dict[tuple[str, str], tuple[float, float]]
"""By job and name: what was found, and what the judge allows."""


def title(servo: str, rate: int) -> str:
    return f"{servo}, {rate} Hz"


def measure(physics: ModuleType, bench: Any, jobs: list[str]) -> Figures:
    return {(job, name): (float(found), allowed) for job in jobs for name, found, allowed in physics.JOBS[job](bench)}


def documented(column: str) -> dict[tuple[str, str], float]:
    head, _, *rows = (line.strip("| ").split(" | ") for line in TABLE.findall(PAGE.read_text())[0].splitlines())
    return {(row[0], row[1]): float(row[head.index(column)].strip("*")) for row in rows}


def table(columns: dict[str, Figures], unguarded: Figures) -> str:
    def cell(found: float, allowed: float) -> str:
        return f"**{found:g}**" if found > allowed else f"{found:g}"

    rows = [["job", "figure", "goal", "unguarded", *columns], ["---", "---", *["---:"] * (2 + len(columns))]]
    for key, (found, allowed) in unguarded.items():
        bare = f"{found:g}" if key[1] == "mm inside the margin" else "-"
        rows.append([*key, f"{allowed:g}", bare, *(cell(*figures[key]) for figures in columns.values())])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def without_guard(physics: ModuleType) -> Any:
    bench = physics.Bench(physics.SERVOS["soft"], 30)
    bench.guard = lambda _: lambda command, *_: command
    return bench


def draw_slam(physics: ModuleType, guarded: Any, path: Path) -> None:
    pyplot = importlib.import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "slam"})
    figure, axes = pyplot.subplots(figsize=(7, 2.8), layout="constrained")
    for bench, label, colour in ((without_guard(physics), "unguarded", "#c0392b"), (guarded, "guarded", "#1f6fb2")):
        loop, goal = next(physics.jumps(bench))
        loop.send([goal] * (3 * bench.rate // 2))
        heights = 1e3 * loop.heights()[::3]
        axes.plot(np.arange(len(heights)) * 3 * physics.SAMPLE, heights, color=colour, label=label)
    axes.axhspan(-15, 0, color="#d9cbb3", label="table")
    axes.set(xlabel="seconds", ylabel="mm over the table", xlim=(0, 1.5), ylim=(-15, None))
    axes.set_title("A simulated SO-101 is told to jump to a pose under its table")
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    sys.path.insert(0, str(ROOT.parent / "shared/tools"))
    physics = importlib.import_module("physics")
    benches = {title(servo, rate): physics.Bench(physics.SERVOS[servo], rate) for servo, rate in SETUPS}
    columns = {name: measure(physics, bench, list(physics.JOBS)) for name, bench in benches.items()}
    rows = table(columns, measure(physics, without_guard(physics), list(physics.JOBS)))
    PAGE.write_text(TABLE.sub(rows, PAGE.read_text(), count=1))
    draw_slam(physics, benches[title(*SETUPS[0])], ROOT / "docs/slam.svg")
    print(rows, end="")


if __name__ == "__main__":
    main()
