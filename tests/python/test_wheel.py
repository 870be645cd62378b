"""The wheel, as a user gets it: built by maturin, installed by pip, and checked against closed forms."""

import copy
import importlib.metadata
import math
import os
import pathlib
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest
from test_manual import code_blocks
from test_packages import repository  # noqa: F401

LEVEL, DOWN, TURNED = [0, 0, 0], [0, 1, 0], [1, 0, 0]


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def scene(root, tmp_path_factory):
    """The example's, with a lag in place of its servo model."""
    unfitted, _ = (root / "docs/example/scene.toml").read_text().split("[servo_model]")
    path = tmp_path_factory.mktemp("example") / "scene.toml"
    path.write_text(unfitted.replace("[servos]\n", "[servos]\nlag = 0.03\n"))
    return path


@pytest.fixture(scope="module")
def model(package, root, scene):
    return package.bake(root / "docs/example/arm.urdf", scene=scene)


def tip_height(pose):
    _, shoulder, elbow = map(float, pose)
    return 0.15 - 0.2 * math.sin(shoulder) - 0.2 * math.sin(shoulder + elbow) - 0.01 * abs(math.cos(shoulder + elbow))


def test_the_stubs_match_the_module(site):
    assert (site / "standoff/py.typed").exists()
    python("-m", "mypy.stubtest", "standoff.standoff", cwd=site)


def test_bake_and_step_give_the_commands_bits(package, model, scene, standoff, root, tmp_path):
    standoff("bake", root / "docs/example/arm.urdf", "--scene", scene, "-o", tmp_path / "command")
    model.save(tmp_path / "python")
    assert (tmp_path / "command").read_bytes() == (tmp_path / "python").read_bytes() == bytes(model)
    assert bytes(pickle.loads(pickle.dumps(model))) == bytes(model)
    assert [(joint.name, joint.upper) for joint in model.joints] == [("pan", 2.5), ("shoulder", 1.5), ("elbow", 2.5)]

    commands = [[tick / 256, tick / 256, 0.0] for tick in range(200)]
    rows = [f"{tick / 128},{a},{b},{c}\n" for tick, (a, b, c) in enumerate(commands)]
    (tmp_path / "log.csv").write_text("time,pan,shoulder,elbow\n" + "".join(rows))
    standoff("guard", tmp_path / "command", tmp_path / "log.csv", "-o", tmp_path / "out.csv")
    expected = np.loadtxt(tmp_path / "out.csv", np.float32, delimiter=",", skiprows=2, usecols=(1, 2, 3))
    guard = package.Guard(model, commands[0])
    assert np.array_equal([guard.step(command, 1 / 128).position for command in commands[1:]], expected)


def test_lagging_servos_stop_above_the_table(package, model):
    guard, measured = package.Guard(model, LEVEL), np.zeros(3)
    for _ in range(300):
        step = guard.step(DOWN, 0.005, measured=measured)
        measured += [0.3, 0.5, 0.3] * (step.position - measured)
        assert tip_height(measured) >= model.margin
    assert step.status != "free" and step.cause == "pair" and "table" in step.blocked_by and not step.fault
    assert model.margin <= step.clearance <= tip_height(step.position) < 0.01
    assert guard.stop(0.005).cause == "stop"
    guard.restart(TURNED)
    assert guard.step(TURNED, 0.005).status == "free"


def test_the_budget_can_be_set_up_to_no_limit(package, model):
    def first_step(budget):
        guard = package.Guard(model, LEVEL)
        guard.set_budget(1)
        guard.set_budget(budget)
        return guard.step([0.0001, 0, 0], 0.005)

    assert first_step(np.int64(10)).cause == "budget"
    steps = [first_step(budget) for budget in (None, math.inf, "UNLIMITED", 1e6, 100_000, 10**30)]
    assert {(step.status, step.work) for step in steps} == {("free", steps[0].work)} and steps[0].work > 10
    for budget, cause in [(0, "never"), (-1, "negative"), (0.5, "not time"), ("lots", "lots"), ("default", "new")]:
        with pytest.raises(ValueError, match=cause):
            first_step(budget)


def test_the_bake_warns_of_a_budget_that_binds(package, root, tmp_path):
    (tmp_path / "scene.toml").write_text("margin = 0.005\nbudget = 100")
    with pytest.warns(UserWarning, match="Set `budget = "):
        model = package.bake(root / "docs/example/arm.urdf", scene=tmp_path / "scene.toml")
    assert package.Guard(model, LEVEL).step(TURNED, 0.005).cause == "budget"


def test_queries(package, model):
    guard = package.Guard(model, LEVEL)
    nearest = guard.nearest(np.array([[0, 9], [0.3, 9], [0, 9]])[:, 0])
    assert set(nearest.parts) == {"forearm", "table"} and 0 <= tip_height([0, 0.3, 0]) - nearest.gap < 5e-4
    assert guard.check_pose(LEVEL) and not guard.check_pose(DOWN) and guard.check_segment(LEVEL, TURNED)
    check = guard.check_segment(LEVEL, DOWN)
    assert not check and check.verdict == "blocked" and 0.005 <= tip_height([0, check.fraction, 0]) < 0.01
    assert guard.check_poses(np.asfortranarray([LEVEL, DOWN, TURNED])).tolist() == [True, False, True]
    assert guard.check_trajectory([LEVEL, TURNED, LEVEL])
    way = guard.check_trajectory([TURNED, LEVEL, DOWN, LEVEL])
    assert not way and (way.waypoint, way.fraction, way.parts) == (1, check.fraction, check.parts)


def test_the_world_changes_by_name(package, model):
    guard = package.Guard(model, LEVEL)
    guard.add_sphere("ball", 0.02, np.array([0.189, 0.2945, 0.15]))
    assert set(guard.check_pose(TURNED).parts) == {"ball", "forearm"}
    guard.check_pair("ball", "forearm", False)
    assert guard.check_pose(TURNED)
    guard.remove_obstacle("ball")
    guard.add_capsule("ball", 0.01, 0.3, (0.3, 0.1, 0.15), rpy=(math.pi / 2, 0, 0))
    assert not guard.check_pose(LEVEL)
    guard.move_obstacle("ball", (0, 0, 2))
    guard.add_box("brick", (0.02, 0.02, 0.2), (0.43, 0, 0.15))
    guard.pick_up("brick", "forearm")
    assert set(guard.check_pose([0, 0.2, 0]).parts) == {"brick", "table"}
    guard.put_down("brick")
    assert guard.check_pose([0, 0.2, 0])


def test_bad_input_names_its_cause(package, model, tmp_path):
    guard = package.Guard(model, LEVEL)
    for call, cause in [
        (lambda: package.bake(tmp_path / "missing.urdf"), "missing.urdf"),
        (lambda: package.Model(bytes(model)[:-1]), "truncated"),
        (lambda: guard.step([0, 0], 0.005), "shoulder.*has 2"),
        (lambda: guard.remove_obstacle("tabel"), "tabel"),
        (lambda: guard.add_sphere("table", 0.1, (0, 0, 1)), "already"),
        (lambda: guard.check_pose([0, math.nan, 0]), "finite"),
        (lambda: guard.check_poses([[0, 0]] * 3), "3 numbers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    step = guard.step([0, math.nan, 0], 0.005)
    assert (step.status, step.cause, step.fault, step.position.tolist()) == ("held", "bad command", True, LEVEL)


def layouts(values):
    """Arrays that hold these values in every awkward way."""
    values = np.array(values)
    for kind in "f4", "f8", ">f4", ">f8", "f2", "g", "O":
        yield values.astype(kind)
        yield np.asfortranarray(values.astype(kind))
        yield np.flip(np.flip(values).astype(kind, order="C"))
        yield np.repeat(values.astype(kind), 2, axis=-1)[..., ::2]
        for fields in [("at", kind), ("load", "i2")], [("flag", "u1"), ("at", kind)]:
            records = np.zeros(values.shape, fields)
            records["at"] = values
            yield records["at"]
    yield np.frombuffer(b"\0" + values.astype("f4").tobytes(), "f4", offset=1).reshape(values.shape)
    yield memoryview(values.astype("f4"))
    yield np.ma.array(values)


def test_any_array_is_read_as_its_copy(package, model):
    free, blocked, ball = [0.5, 0.125, -0.25], [0.25, 1.0, 0.5], [0.375, 0.0625, 0.125]

    def answers(free, blocked, both, ball):
        guard = package.Guard(model, free)
        steps = [guard.stop(0.01), guard.step(blocked, 0.01, measured=free)]
        guard.restart(free)
        checks = [guard.check_pose(blocked), guard.check_segment(free, blocked), guard.check_trajectory(both)]
        found = [guard.stop(0.01), guard.nearest(blocked), guard.check_poses(both).tolist()]
        guard.add_box("box", ball, ball, rpy=free)
        found.append(guard.nearest(LEVEL))
        guard.move_obstacle("box", blocked, ball)
        return repr([steps, checks, found, guard.nearest(LEVEL)])

    given = free, blocked, [free, blocked], ball
    expected = answers(*given)
    assert "[True, False]" in expected and "box" in expected
    for arrays in zip(*map(layouts, given), strict=True):
        assert answers(*arrays) == expected, repr(arrays[0])
    guard = package.Guard(model, LEVEL)
    for kind in "i1", ">i4", "u8", "?":
        assert guard.check_poses(np.array([LEVEL, DOWN], kind)).tolist() == [True, False]
    assert guard.check_poses(np.broadcast_to(np.float32(DOWN), (2, 3))).tolist() == [False, False]
    assert guard.check_poses([]).size == 0
    assert guard.step(np.ma.array(LEVEL, mask=[0, 1, 0]), 0.01).cause == "bad command"
    assert bytes(package.Model(np.repeat(np.frombuffer(bytes(model), "u1"), 2)[::2])) == bytes(model)


def test_a_wrong_shape_names_the_joints(package, model):
    guard = package.Guard(model, LEVEL)
    takes_a_pose = [
        lambda pose: package.Guard(model, pose),
        lambda pose: guard.step(pose, 0.01),
        lambda pose: guard.check_segment(LEVEL, pose),
        lambda pose: guard.check_poses([pose]),
        lambda pose: guard.check_trajectory([pose, pose]),
        guard.restart,
        guard.nearest,
        guard.check_pose,
    ]
    shapes = [np.zeros(shape) for shape in [(), 2, 4, (3, 1), (1, 3), (3, 3)]]
    others = [None, "pan", {"pan": 0}, [0, [0, 0], 0], [0, 0, 1j], [0, 0, 10**400], np.zeros(3, "M8[s]")]
    for call in takes_a_pose:
        for wrong in shapes + others:
            with pytest.raises(ValueError, match="pan.*shoulder.*elbow"):
                call(wrong)
    with pytest.raises(ValueError, match=r"`xyz`.*\(3, 1\)"):
        guard.add_sphere("ball", 0.1, np.ones((3, 1)))
    assert guard.step([0.0001, 0, 0], 0.01).status == "free"


def test_answers_can_be_pickled(package, model):
    guard = package.Guard(model, LEVEL)
    answers = [guard.step(DOWN, 0.01), guard.nearest(DOWN), guard.check_trajectory([TURNED, LEVEL, DOWN])]
    for answer in [*answers, guard.check_pose(LEVEL), model.joints[1]]:
        copies = [pickle.loads(pickle.dumps(answer, protocol)) for protocol in (2, pickle.HIGHEST_PROTOCOL)]
        for again in [*copies, copy.deepcopy(answer)]:
            assert type(again) is type(answer) and bool(again) == bool(answer)
            for field in (name for name in dir(answer) if not name.startswith("_")):
                assert np.array_equal(getattr(again, field), getattr(answer, field)), field


def test_a_forked_worker_bakes(site, root, scene):
    code = """if True:
        import multiprocessing, sys, standoff
        def bake():
            return standoff.bake(sys.argv[1], scene=sys.argv[2])
        first = bake()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert bytes(pool.apply_async(bake).get(120)) == bytes(first)
    """
    python("-c", code, root / "docs/example/arm.urdf", scene, env=os.environ | {"PYTHONPATH": str(site)})


def test_identify_takes_the_options_of_a_log(package, root, tmp_path):
    (tmp_path / "log.csv").write_text("clock,q0,q1,q2,r0,r1,r2,pan2\n0,1e9,0,0,0,0,0,0\n1500,0,0,0,0,0,0,0\n")
    columns = {"time_ms": "clock", "*": "q#", "*.measured": "r#"}
    options = {"columns": columns, "scales": {"pan": 2e-9}, "offsets": {"pan": -1}, "output": tmp_path / "out.toml"}
    with pytest.raises(ValueError, match="2 rows in 1.5 s"):
        package.identify(root / "docs/example/arm.urdf", tmp_path / "log.csv", **options)


def test_measure_table_does_what_the_command_does(package, standoff, root, scene, tmp_path):
    # The forearm points straight down, so its end is 0.2 m under the elbow.
    shoulder = math.degrees(math.asin(-0.06 / 0.2))
    rows = [f"{pan},{shoulder},{90 - shoulder}\n" for pan in (-80, 0, 80)]
    (tmp_path / "poses.csv").write_text("a,shoulder,elbow\n" + "".join(rows))
    files = root / "docs/example/arm.urdf", tmp_path / "poses.csv"
    flags = "--degrees", "--column", "pan=a", "--name", "desk", "--link", "forearm", "--scene", scene
    command = standoff("table", *files, *flags, "-o", tmp_path / "command.toml")
    options = {"degrees": True, "columns": {"pan": "a"}, "name": "desk", "links": ["forearm"], "scene": scene}
    with pytest.warns(UserWarning) as warned:
        assert package.measure_table(*files, output=tmp_path / "python.toml", **options) == command.stdout
    assert [str(it.message) for it in warned] == [line.split(": ", 1)[1] for line in command.stderr.splitlines()]
    assert (tmp_path / "python.toml").read_text() == (tmp_path / "command.toml").read_text()
    nearest = package.Guard(package.bake(files[0], scene=tmp_path / "python.toml"), LEVEL).nearest([0, 0.3, 0])
    assert "desk" in nearest.parts and nearest.gap == pytest.approx(tip_height([0, 0.3, 0]) - 0.01, abs=5e-4)
    with pytest.raises(ValueError, match="replace an input"):
        package.measure_table(*files, output=files[1], **options)


def test_guard_log_does_what_the_command_does(package, model, standoff, root, scene, tmp_path):
    (tmp_path / "log.csv").write_text("pan,shoulder,elbow\n" + "".join(f"0,{tick / 4},0\n" for tick in range(200)))
    model.save(tmp_path / "model")
    for robot, sources in (root / "docs/example/arm.urdf", {"scene": scene}), (tmp_path / "model", {}):
        flags = "--degrees", "--rate=200", "--budget=unlimited", *(f"--scene={path}" for path in sources.values())
        files = robot, tmp_path / "log.csv"
        command = standoff("guard", *files, *flags, "-o", tmp_path / "a.csv", "--report", tmp_path / "a.html")
        options = {"degrees": True, "rate": 200, "budget": math.inf, "report": tmp_path / "b.html", **sources}
        assert package.guard_log(*files, output=tmp_path / "b.csv", **options) == command.stdout
        for kind in "csv", "html":
            assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()
        assert "table" in command.stdout


def blocks(page, language):
    return "".join(code_blocks(page, language))


@pytest.mark.parametrize("page", ["python.md", "tasks/simulation.md"])
def test_the_manuals_code_prints_what_it_says(site, root, page):
    code, printed = (blocks(root / "docs" / page, language) for language in ("python", "text"))
    assert python("-W", "error", "-c", code, cwd=root, env=os.environ | {"PYTHONPATH": str(site)}) == printed != ""


def test_the_example_for_meshes_prints_what_it_says(site, root):
    page = root / "docs/tasks/meshes.md"
    printed = python("-W", "error", "-c", blocks(page, "python"), env=os.environ | {"PYTHONPATH": str(site)})
    assert page.read_text().endswith(f"```text\n{printed}```\n")


def check_installed(site, root, folder):
    """The README's example runs in an empty folder, and Gymnasium is only an extra."""
    (found,) = importlib.metadata.distributions(path=[str(site)])
    assert [need.split(">")[0] for need in found.requires if "extra ==" not in need] == ["numpy"]
    assert found.metadata.get_all("Provides-Extra") == ["gym"] and (site / "standoff/gym.py").exists()
    code, printed = (blocks(root / "python/README.md", language) for language in ("python", "text"))
    assert code in found.read_text("METADATA")
    code += f"import sys; assert 'gymnasium' not in sys.modules and standoff.__file__.startswith({str(site)!r})"
    folder.mkdir()
    assert python("-c", code, cwd=folder, env=os.environ | {"PYTHONPATH": str(site)}) == printed != ""


def test_install_from_the_wheel(site, root, tmp_path):
    check_installed(site, root, tmp_path / "elsewhere")


def test_install_from_git_has_no_benchmarks_plots_or_qemu(repository, wheel_lock, root, tmp_path):  # noqa: F811
    """Unlike the other tests' wheel, this one has the features of a user's. It is not optimised, to save time."""
    variables = {"CARGO_TARGET_DIR": str(root / "target")} | dict(os.environ)
    variables["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), variables["PATH"]])
    crates = ("standoff", "standoff-cli", "standoff-python")
    build = "--locked --profile=dev" + "".join(f" --config=profile.dev.package.{it}.opt-level=0" for it in crates)
    options = "--no-index", "--no-deps", "--no-build-isolation", f"--config-settings=build-args={build}"
    source = f"git+{repository.as_uri()}#subdirectory=python"
    with wheel_lock():
        python("-m", "pip", "install", *options, "--target", tmp_path / "site", source, cwd=tmp_path, env=variables)
    shutil.rmtree(repository)
    check_installed(tmp_path / "site", root, tmp_path / "elsewhere")
    (library,) = tmp_path.glob("site/standoff/*.so")
    command, held = pathlib.Path(os.environ["STANDOFF"]).read_bytes(), library.read_bytes()
    for trace in (b"parry3d", b"reading less model", b"qemu-system-arm", b"cortex-m-semihosting"):
        assert (trace in command, trace in held) == (True, False), trace
