"""Two arms and four legs, through the judge; and a long log, in constant memory."""

import os
import random
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from test_judge import SAFETY, guard_on_both, judge, read, write  # noqa: F401
from workloads import Workload

# The judge checks the jaws against each other, which the bake would leave out.
BAXTER_SCENE = """margin = 0.005
check = [
    ["l_gripper_l_finger", "l_gripper_r_finger_tip"],
    ["l_gripper_l_finger_tip", "l_gripper_r_finger"],
    ["l_gripper_l_finger_tip", "l_gripper_r_finger_tip"],
    ["r_gripper_l_finger", "r_gripper_r_finger_tip"],
    ["r_gripper_l_finger_tip", "r_gripper_r_finger"],
    ["r_gripper_l_finger_tip", "r_gripper_r_finger_tip"],
]
[[obstacle]]
name = "table"
box = [0.8, 1.6, 0.04]
xyz = [0.9, 0.0, -0.2]
[[obstacle]]
name = "post"
capsule = [0.04, 1.5]
xyz = [0.7, 0.0, 0.5]
"""

ANYMAL_SCENE = """margin = 0.005
[[obstacle]]
name = "ground"
box = [3.0, 3.0, 0.1]
xyz = [0.0, 0.0, -0.65]
[[obstacle]]
name = "rock"
sphere = 0.12
xyz = [0.0, 0.0, -0.45]
"""

LEGS = {
    f"{side}{end}_{joint}": sign * angle
    for side in "LR"
    for end, sign in (("F", 1), ("H", -1))
    for joint, angle in (("HFE", 0.7), ("KFE", -1.0))
}

ROBOTS = {
    "baxter": ("baxter_description", "baxter.urdf", "baxter_manipulation.srdf", BAXTER_SCENE, {}),
    "anymal": ("anymal_c_simple_description", "anymal.urdf", "anymal.srdf", ANYMAL_SCENE, LEGS),
}


def wandering_commands(urdf, start, seed):
    """The start, then poses from all over the joints' ranges, each held for 2.5 s at 20 Hz."""
    tags = [tag for tag in ET.parse(urdf).findall("joint") if tag.get("type") != "fixed" and tag.find("mimic") is None]
    ranges = {tag.get("name"): [float(tag.find("limit").get(end)) for end in ("lower", "upper")] for tag in tags}
    draw, poses = random.Random(seed), [{name: start.get(name, 0.0) for name in ranges}]
    for _ in range(12):
        poses += [{name: draw.uniform(max(low, -3), min(high, 3)) for name, (low, high) in ranges.items()}] * 50
    return [{"time": tick / 20, **pose} for tick, pose in enumerate(poses)]


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ROBOTS)
def test_the_judge_finds_nothing_unsafe(standoff, judge, shared, tmp_path, name, seed):  # noqa: F811
    package, urdf, srdf, scene, start = ROBOTS[name]
    folder = shared / "robots/example-robot-data/robots" / package
    work = Workload(
        name, folder / "urdf" / urdf, tmp_path / "scene.toml", tmp_path / "log.csv", folder / "srdf" / srdf, 0.01
    )
    work.scene.write_text(scene)
    write(work.commands, wandering_commands(work.urdf, start, seed))
    standoff("bake", work.urdf, *work.options(), "-o", tmp_path / "model")
    output = guard_on_both(standoff, tmp_path / "model", work.commands, tmp_path)
    _, found = judge(work, work.commands, output)
    assert [found[fault] for fault in SAFETY] == [0] * len(SAFETY), found
    rows = read(output)
    assert sum(row["status"] == "limited" for row in rows) > 150, "a robot that stands still proves nothing"
    assert any(" / " in row["blocked_by"] and float(row["clearance"]) < 0.007 for row in rows), (
        "nor does one that meets nothing"
    )


PENDULUM = """<robot name="pendulum">
  <link name="base"/>
  <link name="bob"><collision><geometry><sphere radius="0.1"/></geometry></collision></link>
  <joint name="swing" type="continuous"><parent link="base"/><child link="bob"/></joint>
</robot>"""


def peak_kib(urdf, rows):
    """The command's own peak of memory, read just before its log ends."""
    arguments = [os.environ["STANDOFF"], "guard", urdf, "/dev/stdin", "-o", urdf.with_name("out.csv")]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
        running.stdin.write("time,swing\n")
        running.stdin.writelines(f"{row}e-3,0.{row % 1000:03}\n" for row in range(rows))
        status = Path(f"/proc/{running.pid}/status").read_text()
        assert f"ticks: {rows - 1} " in running.communicate()[0]
    return int(status.split("VmHWM:")[1].split()[0])


def test_a_long_log_takes_no_more_memory_than_a_short_one(tmp_path):
    urdf = tmp_path / "pendulum.urdf"
    urdf.write_text(PENDULUM)
    assert peak_kib(urdf, 1_500_000) < peak_kib(urdf, 100_000) + 4096
