"""`standoff audit` against Pinocchio and Coal, and against robots whose answers are known in closed form."""

import math
import re
import tomllib

import numpy as np
import pytest
from workloads import NAMES, workload


def table(text):
    """Each pair's shares of poses in which it touches and is inside its margin, and whether and why it is checked."""
    rows = re.findall(r"^(\S.*? / .*?) +([\d.]+%|-) +([\d.]+%|-)  ((?:yes|no): .*)$", text, re.M)
    share = lambda cell: None if cell == "-" else float(cell[:-1]) / 100  # noqa: E731
    return {frozenset(names.split(" / ")): (share(touch), share(near), why) for names, touch, near, why in rows}


def findings(text):
    """The pose that is printed for each unchecked pair that collides."""
    found = re.findall(r"^  (.*): in [\d.]+% of poses.*\n    at (.*)$", text, re.M)
    pose = lambda words: {name: float(value) for name, value in (word.split("=") for word in words.split())}  # noqa: E731
    return {frozenset(names.split(" / ")): pose(words) for names, words in found}


def pasted(text, key):
    return re.search(rf"^{key} = \[\n.*?^\]\n", text, re.M | re.S)[0]


def covers(text):
    """Free poses and those refused; poses that are too close and those passed."""
    return [
        int(count)
        for count in re.search(r"mm: (\d+)\n.*refuse (\d+).*margin: (\d+)\n.*pass (\d+)", text, re.S).groups()
    ]


def agree(first, second, first_count, second_count):
    """Whether two sampled shares are within four standard errors."""
    pooled = (first * first_count + second * second_count) / (first_count + second_count)
    return abs(first - second) <= 4 * math.sqrt(pooled * (1 - pooled) * (1 / first_count + 1 / second_count)) + 1e-4


def gaps(world, pose, within):
    """Coal's least gap for each two parts that are nearer than `within`."""
    least = {}
    for (a, b), gap in world.near(np.array(pose), within).items():
        names = frozenset((world.names[a], world.names[b]))
        least[names] = min(gap, least.get(names, within))
    return least


def assert_poses_collide(world, text):
    # Pinocchio does not fall back on a link's visual geometry.
    known = {names: pose for names, pose in findings(text).items() if names <= set(world.names)}
    assert known
    for names, pose in known.items():
        assert gaps(world, [pose[joint] for joint in world.joints], 1e-3).get(names, 1) <= 1e-6, names


@pytest.fixture(scope="module")
def audits(standoff, shared):
    works = {name: workload(shared, name) for name in NAMES}
    return {name: standoff("audit", work.urdf, *work.options(), "--poses", 2000).stdout for name, work in works.items()}


@pytest.mark.parametrize("name", NAMES)
def test_the_covers_refuse_under_one_percent_of_free_poses(audits, name):
    free, refused, too_close, passed = covers(audits[name])
    assert free > 500 and too_close > 200
    assert refused < free / 100
    assert passed == 0


@pytest.mark.parametrize("name", NAMES)
def test_the_checked_pairs_are_those_of_the_judge(audits, true_world, name):
    world = true_world(name)
    checked = {names for names, row in table(audits[name]).items() if row[2].startswith("yes")}
    assert checked == {frozenset((world.names[a], world.names[b])) for a, b in world.pairs}


def test_every_share_of_the_panda_agrees_with_coal(audits, shared, exact):
    work, count = workload(shared, "panda"), 1000
    world, draw = exact.World(work.urdf, work.scene), np.random.default_rng(1)
    near = [gaps(world, draw.uniform(world.lower, world.upper), world.margin) for _ in range(count)]
    sampled = {names: row for names, row in table(audits["panda"]).items() if row[0] is not None}
    assert len(sampled) > 100
    for names, (touching, in_margin, _) in sampled.items():
        assert agree(in_margin, sum(names in pose for pose in near) / count, 2000, count), names
        assert agree(touching, sum(pose.get(names, 1) <= 1e-9 for pose in near) / count, 2000, count), names
    assert_poses_collide(world, audits["panda"])


def test_the_pandas_hand_meets_link5_and_check_guards_it(audits, standoff, shared, tmp_path):
    work, pair, scene = workload(shared, "panda"), frozenset(("panda_link5", "panda_hand")), tmp_path / "scene.toml"
    touching, _, why = table(audits["panda"])[pair]
    assert 0.05 < touching < 0.09 and why.startswith("no: disabled by the SRDF")
    assert pair in findings(audits["panda"])
    standoff("audit", work.urdf, "--srdf", work.srdf, "--poses", 500, "-o", scene)
    for text in scene.read_text(), pasted(audits["panda"], "check"):
        checked = set(map(frozenset, tomllib.loads(text)["check"]))
        assert pair in checked and frozenset(("panda_leftfinger", "panda_rightfinger")) not in checked
    after = standoff("audit", work.urdf, "--srdf", work.srdf, "--scene", scene, "--poses", 500).stdout
    assert table(after)[pair][2] == "yes: margin 5 mm"
    assert pair not in findings(after) and "would pin the arm: 0" in after


def test_baxter_has_a_never_pair_that_collides(standoff, shared, exact, tmp_path):
    folder, scene = shared / "robots/example-robot-data/robots/baxter_description", tmp_path / "scene.toml"
    scene.write_text("margin = 0.005\n")
    text = standoff("audit", folder / "urdf/baxter.urdf", "--srdf", folder / "srdf/baxter_manipulation.srdf").stdout
    assert any("(Never)" in table(text)[names][2] for names in findings(text))
    assert_poses_collide(exact.World(folder / "urdf/baxter.urdf", scene), text)


def slider(tmp_path, fixed, moving, lower, upper, moving_name="slider"):
    """One shape slides along x through another, with a bare link between so that they are not adjacent."""
    urdf = tmp_path / "slider.urdf"
    urdf.write_text(f"""<robot name="slider">
      <link name="base"><collision><geometry>{fixed}</geometry></collision></link> <link name="rail"/>
      <link name="{moving_name}"><collision><geometry>{moving}</geometry></collision></link>
      <joint name="turn" type="continuous"><parent link="base"/><child link="rail"/><axis xyz="1 0 0"/></joint>
      <joint name="slide" type="prismatic"><parent link="rail"/><child link="{moving_name}"/>
        <limit lower="{lower}" upper="{upper}" velocity="1"/></joint>
    </robot>""")
    return urdf


BOX, BALL, CYLINDER = '<box size="{0} {0} {0}"/>', '<sphere radius="{1}"/>', '<cylinder radius="{1}" length="{0}"/>'


def sized(shape, size):
    return shape.format(size, size / 2)


@pytest.mark.parametrize("moving", [BOX, BALL, CYLINDER])
@pytest.mark.parametrize("fixed", [BOX, BALL, CYLINDER])
def test_shapes_touch_as_far_as_their_sizes_say_and_one_inside_another_counts(standoff, tmp_path, fixed, moving):
    text = standoff("audit", slider(tmp_path, sized(fixed, 0.06), sized(moving, 0.01), 0, 0.05), "--poses", 2000).stdout
    [(touching, in_margin, _)] = table(text).values()
    assert agree(touching, 0.035 / 0.05, 2000, 1e9) and agree(in_margin, 0.04 / 0.05, 2000, 1e9)
    free, refused, _, passed = covers(text)
    assert agree(free / 2000, 0.008 / 0.05, 2000, 1e9) and (refused, passed) == (0, 0)


@pytest.mark.parametrize(
    ("lower", "upper", "words", "key"),
    [(0, 0.01, "touch in every pose", "skip"), (0.036, 0.039, "inside their margin in every pose", "pair")],
)
def test_a_pair_that_pins_the_arm_is_named_kept_and_freed_by_the_printed_advice(
    standoff, tmp_path, lower, upper, words, key
):
    urdf = slider(tmp_path, sized(BOX, 0.06), sized(BALL, 0.01), lower, upper, "the &quot;odd\\ one")
    baked = standoff("bake", urdf, "-o", tmp_path / "model")
    assert words in baked.stderr and "pairs checked: 1\n" in baked.stdout
    text, scene = standoff("audit", urdf, "--poses", 200).stdout, tmp_path / "scene.toml"
    assert words in text and covers(text) == [200, 0, 0, 0]
    advice = pasted(text, "skip") if key == "skip" else text[text.index("\n[[pair]]") :]
    [entry] = tomllib.loads(advice)[key]
    assert (entry if key == "skip" else entry["between"]) == ["base", 'the "odd\\ one']
    scene.write_text("margin = 0.005\n" + advice)
    baked = standoff("bake", urdf, "--scene", scene, "-o", tmp_path / "model")
    assert "every pose" not in baked.stderr and f"pairs checked: {int(key == 'pair')}\n" in baked.stdout
    assert findings(standoff("audit", urdf, "--scene", scene, "--poses", 200).stdout) == {}


def test_the_bake_is_silent_about_a_pair_that_can_part(standoff, tmp_path):
    urdf = slider(tmp_path, sized(BOX, 0.06), sized(BALL, 0.01), 0, 0.045)
    assert "every pose" not in standoff("bake", urdf, "-o", tmp_path / "model").stderr


def test_the_seed_alone_decides_the_answer(standoff, tmp_path, monkeypatch):
    urdf = slider(tmp_path, sized(BOX, 0.06), sized(BALL, 0.01), 0, 0.05)
    first, other = (standoff("audit", urdf, "--seed", seed).stdout for seed in (1, 2))
    monkeypatch.setenv("RAYON_NUM_THREADS", "1")
    assert standoff("audit", urdf, "--seed", 1).stdout == first
    assert table(first) != table(other)
    assert "--poses" in standoff("audit", urdf, "--poses", 0, status=2).stderr
