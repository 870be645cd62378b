"""A smoke test of `standoff bench`. It asserts no time, and builds no peer: Coal is installed for the judge anyway."""

import sys

import pytest


def rows(text):
    """The cells of both tables, with each row's work filled in."""
    found = []
    for line in text.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if cells:
            found.append([cells[0] or found[-1][0], *cells[1:]])
    return found


@pytest.fixture(scope="module")
def quick(standoff, root, shared):
    options = ["--quick", "--without", "parry3d,ipctk", "--python", sys.executable, "--shared", shared]
    return rows(standoff("bench", *options, cwd=root).stdout)


def test_every_part_gives_figures(quick):
    costs = {row[0]: row[2] for row in quick if len(row) == 7 and row[1].startswith("standoff")}
    for part in ("M4F, mean tick", "a segment", "CCD", "a sweep on 1", "refit", "obstacles, M4F", "sweep, memory"):
        [cost] = [cost for work, cost in costs.items() if part in work]
        assert float(cost.split()[0].replace(",", "")) > 0
    assert not any("parry3d" in row[1] or "ipctk" in row[1] for row in quick)


def test_we_miss_nothing_and_coal_agrees_on_the_exported_robot(quick):
    judged = {
        (row[0], row[1].split(":")[0]): (int(row[4]), int(row[5])) for row in quick if row[4:] and row[4].isdigit()
    }
    assert [misses for (_, side), (misses, _) in judged.items() if side == "standoff"] == [0] * 5
    misses, false_alarms = judged["Panda, a random pose", "Coal"]
    assert misses == 0 and false_alarms <= 2


def test_cost_follows_what_is_near(quick):
    """These goals are for instructions and bytes, which are the same on every run."""
    goals = [row for row in quick if len(row) == 4 and row[0].startswith("clutter")]
    assert len(goals) == 6 and all(row[3] == "met" for row in goals), goals


def test_a_partial_run_cannot_rewrite_the_docs(standoff, root):
    assert "--quick" in standoff("bench", "--quick", "--write", cwd=root, status=2).stderr


def test_what_is_missing_is_named(standoff, root, shared, tmp_path):
    assert "inside a checkout" in standoff("bench", cwd=tmp_path, status=2).stderr
    assert "--shared" in standoff("bench", "--shared", tmp_path / "none", cwd=root, status=2).stderr
    options = ["--quick", "--python", tmp_path / "none", "--shared", shared]
    assert "--without ipctk" in standoff("bench", "ccd", *options, cwd=root, status=2).stderr
