"""The guard's output, on the host and on the Cortex-M4, judged against the robots' true meshes."""

import contextlib
import csv
import importlib
import io
import random
import re
import xml.etree.ElementTree as ET

import pytest
from workloads import NAMES, workload

SAFETY = ("too close", "overstated", "unproven", "past a limit")


def read(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def guard_on_both(standoff, model, commands, folder):
    """The target's output file, once it is known to match the host's."""
    host, target = folder / "host.csv", folder / "target.csv"
    standoff("guard", model, commands, "-o", host)
    standoff("guard", model, commands, "--on", "cortex-m4", "-o", target)
    for tick, (expected, row) in enumerate(zip(read(host), read(target), strict=True)):
        assert int(row.pop("instructions") or 0) > 0 or tick == 0
        assert not expected.pop("instructions", "")
        assert row == expected, f"tick {tick}"
    return target


@pytest.fixture
def judge(shared, true_world, monkeypatch):
    """Gives the judge's exit status, and how often it found each fault."""
    monkeypatch.syspath_prepend(shared / "tools")
    program = importlib.import_module("judge")

    def run(name, commands, output):
        """`name` is that of a shared workload, or else a `Workload`."""
        is_shared = isinstance(name, str)
        work = workload(shared, name) if is_shared else name
        arguments = [work.urdf, commands, output, *work.options(), "--slack", work.slack]
        monkeypatch.setattr("sys.argv", ["judge.py", *map(str, arguments)])
        if is_shared:
            monkeypatch.setattr(program, "World", lambda *_: true_world(name))
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            status = program.main()
        print(printed.getvalue())
        found = {fault: int(count) for fault, count in re.findall(r"[:,] ([a-z ]+) (\d+)/\d+", printed.getvalue())}
        assert set(SAFETY) <= set(found)
        return status, found

    return run


def jumping_commands(work, ticks, dwell):
    """The workload's start, then poses drawn from past both ends of each joint's range, each held for `dwell` ticks."""
    start, second = read(work.commands)[:2]
    period = float(second["time"]) - float(start["time"])
    limits = {joint.get("name"): joint.find("limit") for joint in ET.parse(work.urdf).findall("joint")}
    ranges = {name: [float(limits[name].get(end)) for end in ("lower", "upper")] for name in start if name != "time"}
    draw, rows = random.Random(dwell), [start]
    for tick in range(ticks):
        if tick % dwell == 0:
            pose = {name: low + draw.uniform(-0.05, 1.05) * (high - low) for name, (low, high) in ranges.items()}
        rows.append({"time": float(start["time"]) + (tick + 1) * period, **pose})
    return rows


@pytest.mark.parametrize("name", NAMES)
def test_the_workload_passes(standoff, judge, workload_bake, shared, tmp_path, name):
    commands, (model, _) = workload(shared, name).commands, workload_bake(name)
    status, found = judge(name, commands, guard_on_both(standoff, model, commands, tmp_path))
    assert status == 0, found


# A new command on each tick keeps the arm near the middle of its range, so the other runs take it into contact: by
# holding each command for a while, or by ticks so long that the arm can cross much of its range in one.
@pytest.mark.parametrize(("dwell", "stretch"), [pytest.param(1, 1, marks=pytest.mark.slow), (1, 100), (25, 15)])
@pytest.mark.parametrize("name", NAMES)
def test_jumping_commands_are_safe(standoff, judge, workload_bake, shared, tmp_path, name, dwell, stretch):
    work, commands = workload(shared, name), tmp_path / "commands.csv"
    write(commands, [row | {"time": float(row["time"]) * stretch} for row in jumping_commands(work, 400, dwell)])
    output = guard_on_both(standoff, workload_bake(name)[0], commands, tmp_path)
    _, found = judge(name, commands, output)
    assert [found[fault] for fault in SAFETY] == [0] * len(SAFETY), found
    assert sum(row["status"] != "held" for row in read(output)) > 100, "an arm that stands still proves nothing"


def test_the_judge_fails_an_arm_that_obeys(judge, shared, tmp_path):
    work, commands = workload(shared, "so101"), tmp_path / "commands.csv"
    write(commands, [row | {"clearance": 1.0} for row in jumping_commands(work, 30, 1)])
    status, found = judge("so101", commands, commands)
    assert status == 1
    assert min(found["too close"], found["overstated"], found["past a limit"]) > 0
