"""What moves by default, the pairs that pin a joint, and the scene of `audit -o`, with gaps in closed form."""

import re
import tomllib

import pytest
from driven import box, drive, joint, link, robot, through

BALL = '<sphere radius="0.005"/>'
MARGIN = "margin = 0.005\n"


def obstacle(name, size, at):
    return f'[[obstacle]]\nname = "{name}"\nbox = {list(size)}\nxyz = {list(at)}\n'


def is_at_margin(gap):
    return 0.00499 <= gap <= 0.0075


def named(standoff, urdf, scene):
    """The pairs that the bake says pin a joint, each with those joints."""
    notes = standoff("bake", urdf, "--scene", scene, "-o", urdf.parent / "model").stderr
    return {(a, b): re.findall("`(.*?)`", rest) for a, b, rest in re.findall("`(.*)` and `(.*?)` .* pins (.*)", notes)}


@pytest.fixture
def scene(tmp_path):
    def write(text=MARGIN):
        (tmp_path / "scene.toml").write_bytes(text.encode())
        return tmp_path / "scene.toml"

    return write


@pytest.fixture
def fix(standoff, tmp_path):
    """Gives the fixed scene, its content and what was printed. A second audit must change nothing."""

    def run(urdf, scene, *options):
        fixed, again = tmp_path / "fixed.toml", tmp_path / "again.toml"
        text = standoff("audit", urdf, "--scene", scene, *options, "--poses", 300, "-o", fixed).stdout
        second = standoff("audit", urdf, "--scene", fixed, *options, "--poses", 300, "-o", again).stdout
        assert again.read_bytes() == fixed.read_bytes() and "added or changed: 0" in second
        return fixed, tomllib.loads(fixed.read_text()), text

    return run


def gripper(folder):
    """Two jaws, 10 mm thick, whose faces are twice the joint's position apart. The right one has a tip on a mimic."""
    return robot(
        folder,
        link("hand", box(0.1, 0.04, 0.02)),
        link("left", box(0.01, 0.02, 0.05), "0.005 0 0.04"),
        link("right", box(0.01, 0.02, 0.05), "-0.005 0 0.04"),
        link("tip", box(0.004, 0.02, 0.004), "-0.002 0 0.02"),
        joint("left", "prismatic", "hand", "1 0 0", (0, 0.04)),
        joint("right", "prismatic", "hand", "-1 0 0", (0, 0.04), follows="left"),
        joint("tip", "prismatic", "right", "0 0 1", (0, 0.04), follows="right"),
    )


def test_jaws_on_a_mimic_close_and_still_keep_clear_of_an_obstacle(standoff, tmp_path, scene):
    urdf, post = gripper(tmp_path), scene(MARGIN + obstacle("post", (0.02, 0.02, 0.02), (-0.055, 0, 0.04)))
    opening, _ = drive(standoff, urdf, ["left"], through([0.02], [0], [0.04]), "--scene", post)
    assert opening.min() == 0 and is_at_margin(0.035 - opening[-1, 0])
    baked = standoff("bake", urdf, "-o", tmp_path / "model")
    assert "3 moved by one joint\n  moved by left alone: hand / tip, left / right, left / tip\n" in baked.stdout
    assert not baked.stderr


@pytest.mark.parametrize(
    "keys",
    [
        'check = [["left", "right"]]',
        '[[pair]]\nbetween = ["right", "left"]\nmargin = 0.005',
        '[[rest]]\nname = "open"\npose = [0.04]\nwithin = 0.001\npairs = [["left", "right"]]',
    ],
)
def test_jaws_that_the_scene_names_are_checked(standoff, tmp_path, scene, keys):
    opening, _ = drive(standoff, gripper(tmp_path), ["left"], through([0.02], [0]), "--scene", scene(MARGIN + keys))
    assert is_at_margin(2 * opening.min())


def hand(folder, gap=0.0048, lean=0.02):
    """Two fingers, which near each other by `lean` times their length as they curl. A ball slides at one."""
    finger, side = (box(0.012, 0.016, 0.04), "0 0 0.04"), 0.008 + gap / 2
    return robot(
        folder,
        link("palm", box(0.02, 0.06, 0.02), "0 0 -0.03"),
        link("index", *finger),
        link("middle", *finger),
        link("thumb", BALL),
        joint("index", "revolute", "palm", "0 1 0", (0, 1.5), f"0 {side} 0"),
        joint("middle", "revolute", "palm", f"{-lean} 1 0", (0, 1.5), f"0 {-side} 0"),
        joint("thumb", "prismatic", "palm", "0 1 0", (-0.05, 0.05), "0 0.06 0.04"),
    )


@pytest.mark.parametrize(("gap", "lean"), [(0.0048, 0.02), (0.0053, 0.03), (0.001, 0)])
def test_fingers_that_pass_each_other_get_a_margin_and_nothing_else_does(standoff, tmp_path, scene, fix, gap, lean):
    urdf, wall = hand(tmp_path, gap, lean), scene(MARGIN + obstacle("wall", (1, 0.02, 1), (0, 0.11, 0)))
    assert named(standoff, urdf, wall) == {("index", "middle"): ["index", "middle"]}
    fixed, content, _ = fix(urdf, wall)
    [pair] = content.pop("pair")
    least = gap - 0.06 * lean
    assert pair["between"] == ["index", "middle"] and max(least / 3, least - 0.0015) < pair["margin"] < least
    assert content == tomllib.loads(wall.read_text()) and named(standoff, urdf, fixed) == {}

    def move(*goal):
        return drive(standoff, urdf, ["index", "middle", "thumb"], through([0, 0, 0], goal), "--scene", fixed)[0]

    assert move(1.2, 1.2, 0)[-1] == pytest.approx([1.2, 1.2, 0])
    assert is_at_margin(0.039 - gap / 2 + move(0, 0, -0.05)[:, 2].min())
    assert is_at_margin(0.035 - move(0, 0, 0.05)[:, 2].max())


def slider(folder, lower, upper):
    """A ball that also spins, and whose gap to the base is its position less 35 mm."""
    return robot(
        folder,
        link("base", box(0.06, 0.06, 0.06)),
        link("spin"),
        link("ball", BALL),
        joint("spin", "continuous", "base", "1 0 0", (0, 0)),
        joint("ball", "prismatic", "spin", "1 0 0", (lower, upper)),
    )


@pytest.mark.parametrize(
    ("lower", "upper", "is_named", "key"),
    [
        (0.037, 0.1, False, None),  # the margin only trims the range
        (0.02, 0.1, False, None),  # a true collision that leaves room
        (0.037, 0.0405, True, "pair"),  # seldom clear, and never touching
        (0.034, 0.0405, True, "pair"),  # seldom clear, and seldom touching
        (0.01, 0.042, True, None),  # a true collision that leaves no room
        (0, 0.02, True, "skip"),  # always overlapping
    ],
)
def test_a_pair_is_loosened_only_if_it_pins_and_only_as_far_as_is_safe(
    standoff, tmp_path, scene, fix, lower, upper, is_named, key
):
    urdf = slider(tmp_path, lower, upper)
    assert (("base", "ball") in named(standoff, urdf, scene())) == is_named
    fixed, content, text = fix(urdf, scene())
    assert set(content) - {"margin"} == {key} - {None}
    assert ("base / ball: NOT FREED" in text) == (is_named and not key)
    assert fixed.read_text().count("# standoff audit: They ") == bool(key)
    if key:
        positions, _ = drive(standoff, urdf, ["spin", "ball"], through([0, upper], [0, lower]), "--scene", fixed)
        assert upper - positions[-1, 1] > (upper - lower) / 4
        assert key == "skip" or positions[-1, 1] > 0.0354


def cart(folder):
    return robot(
        folder, link("base"), link("cart", box(0.1, 0.1, 0.1)), joint("cart", "prismatic", "base", "1 0 0", (-1, 1))
    )


@pytest.mark.parametrize(("room", "is_pinned"), [(0.45, True), (0.55, False)])
def test_walls_that_leave_under_a_quarter_are_named_and_kept(standoff, tmp_path, scene, fix, room, is_pinned):
    middle = 1.05 + room / 2 + 0.005
    walls = scene(MARGIN + obstacle("near", (2, 1, 1), (-middle, 0, 0)) + obstacle("far", (2, 1, 1), (middle, 0, 0)))
    urdf = cart(tmp_path)
    assert set(named(standoff, urdf, walls)) == ({("cart", "near"), ("cart", "far")} if is_pinned else set())
    fixed, _, text = fix(urdf, walls)
    assert fixed.read_text() == walls.read_text() and text.count("NOT FREED") == 2 * is_pinned


def test_a_pair_behind_a_true_stop_is_named_and_keeps_its_margin(standoff, tmp_path, scene, fix):
    stops = "".join(obstacle(name, (2, 1, 1), (x, 0, 0)) for name, x in (("near", -1.2), ("far", 1.2)))
    shelves = "".join(obstacle(name, (1, 1, 0.1), (x, 0, 0.103)) for name, x in (("left", -0.75), ("right", 0.75)))
    urdf, walls = cart(tmp_path), scene(MARGIN + stops + shelves)
    assert {other for _, other in named(standoff, urdf, walls)} == {"near", "far", "left", "right"}
    assert fix(urdf, walls)[0].read_text() == walls.read_text()


@pytest.mark.parametrize(
    ("keys", "other", "added"),
    [
        (obstacle("floor", (4, 1, 0.1), (0, 0, -0.103)), "floor", {"pair"}),
        (obstacle("floor", (4, 1, 0.1), (0, 0, -0.099)), "floor", {"skip"}),
        (obstacle("room", (4, 4, 4), (0, 0, 0)), "room", set()),
        ("[keep_in]\nbox = [0.3, 1, 1]\nxyz = [0, 0, 0]\n", "keep-in", set()),
    ],
)
def test_a_link_is_freed_from_what_it_rides_on_but_not_from_what_holds_it(
    standoff, tmp_path, scene, fix, keys, other, added
):
    urdf = cart(tmp_path)
    assert named(standoff, urdf, scene(MARGIN + keys)) == {("cart", other): ["cart"]}
    _, content, text = fix(urdf, scene(MARGIN + keys))
    assert set(content) - set(tomllib.loads(MARGIN + keys)) == added
    assert (f"cart / {other}: NOT FREED" in text) == (not added)


def test_a_pair_that_the_scene_asks_for_is_not_skipped(tmp_path, scene, fix):
    _, content, text = fix(slider(tmp_path, 0, 0.02), scene(MARGIN + 'check = [["ball", "base"]]\n'))
    assert "skip" not in content and "asks for them by name" in text


LAMP = obstacle("lamp", (0.1, 0.1, 0.1), (0, 2, 0))
SUNK, CLOSE = (obstacle(name, (4, 1, 0.1), (0, 0, z)) for name, z in (("floor", -0.099), ("roof", 0.103)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "keys",
    [
        "",
        'skip = [["cart", "lamp"]]  # two\npair = []  # three\n',
        'skip = [\n  # two\n  ["cart", "lamp"]  # three\n]\npair = [{ between = ["cart", "roof"], margin = 0.01 }]\n',
        'skip = [\n  ["cart", "lamp"],  # two\n]\n\n# three\n'
        '[[pair]]\nbetween = ["roof", "cart"]\nmargin = 0.01  # four\n',
    ],
)
def test_comments_are_kept_in_their_order_however_the_lists_are_written(tmp_path, scene, fix, keys, line_end):
    text = f"# one\n{MARGIN}{keys}\n# five\n{LAMP}{SUNK}{CLOSE}\n[room]  # six\nheld = 0\n# seven"
    fixed, content, _ = fix(cart(tmp_path), scene(text.replace("\n", line_end)))
    comments = re.findall(r"# (\w+)", fixed.read_text())
    assert [word for word in comments if word != "standoff"] == re.findall(r"# (\w+)", text)
    assert comments.count("standoff") == 2
    assert content["skip"] == [*tomllib.loads(text).get("skip", []), ["cart", "floor"]]
    assert [pair["margin"] for pair in content["pair"]] == [pytest.approx(0.002, abs=1.1e-4)]


def test_the_scene_is_never_replaced_and_none_is_needed(standoff, tmp_path, scene):
    urdf, own = slider(tmp_path, 0, 0.02), scene()
    assert "replace an input" in standoff("audit", urdf, "--scene", own, "-o", own, status=2).stderr
    standoff("audit", urdf, "--poses", 100, "-o", own)
    assert tomllib.loads(own.read_text()) == {"margin": 0.005, "skip": [["base", "ball"]]}
