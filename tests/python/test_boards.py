"""One hash of a whole guarded run is the same on the host and on every board."""

import csv
import hashlib

import pytest
import small_arm
from workloads import workload

# Each board needs its own build of the core.
OTHER_BOARDS = pytest.param(("cortex-m3", "cortex-m7", "cortex-m33"), marks=pytest.mark.slow)


def run_hash(standoff, arguments, target, folder):
    """A hash of every column but `instructions`. Numbers are printed with every bit."""
    output = folder / f"{target}.csv"
    standoff("guard", *arguments, "--on", target, "-o", output)
    with output.open(newline="") as file:
        rows = list(csv.DictReader(file))
    counted = [int(row.pop("instructions", "") or 0) > 0 for row in rows]
    assert all(counted[1:]) == (target != "host")
    assert {"free", "limited"} <= {row["status"] for row in rows}
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def check_same(standoff, arguments, boards, folder):
    hashes = {target: run_hash(standoff, arguments, target, folder) for target in ("host", *boards)}
    assert len(set(hashes.values())) == 1, hashes


@pytest.mark.parametrize("boards", [("cortex-m0", "cortex-m4"), OTHER_BOARDS], ids=" ".join)
def test_a_small_arm_on_every_board(standoff, tmp_path, boards):
    check_same(standoff, small_arm.write(tmp_path, ticks=1200), boards, tmp_path)


@pytest.mark.parametrize("boards", [("cortex-m4",), OTHER_BOARDS], ids=" ".join)
def test_the_so101_workload_on_the_boards_that_hold_it(standoff, workload_bake, shared, tmp_path, boards):
    work, (model, _) = workload(shared, "so101"), workload_bake("so101")
    check_same(standoff, [model, work.commands], boards, tmp_path)


def test_the_hash_sees_one_bit(standoff, tmp_path):
    one_bit = 2.0**-30  # of an f32 near 0.014, which is the first command
    plain, nudged = (
        run_hash(standoff, small_arm.write(tmp_path, 300, nudge), "host", tmp_path) for nudge in (0.0, one_bit)
    )
    assert plain != nudged
