"""What the Python tests share. In CI a test may not skip."""

import contextlib
import fcntl
import functools
import importlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from workloads import workload

ROOT = Path(__file__).resolve().parents[2]
LONGEST = [
    f"test_{name}"
    for name in (
        "packages",  # long only with STANDOFF_SLOW=1, when it installs the command twice
        "lerobot",
        "judge",
        "figures",
        "binary",
        "real_arms",
        "physics",
        "braking",
        "boards",
        "response",
    )
]


@contextlib.contextmanager
def locked(path, mode):
    """Keeps the other workers out while it has this file open."""
    with path.open(mode) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The public data beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture(scope="session")
def exact(shared):
    """The module that gives true gaps, by Pinocchio and Coal."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(shared / "tools")
        return importlib.import_module("exact")


@pytest.fixture(scope="session")
def standoff():
    """Runs the command at $STANDOFF, checks its exit status, and returns the finished process."""
    program = os.environ.get("STANDOFF")
    if not program:
        pytest.fail("set STANDOFF to the built command, or use tests/run")
    program = Path(program).absolute()

    def run(*arguments, status=0, **options):
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def true_world(exact, shared):
    """Gives a workload's true world by its name. It remembers its last gaps, since an arm often rests."""

    @functools.cache
    def load(name):
        work = workload(shared, name)
        world = exact.World(work.urdf, work.scene, work.srdf)
        measure = world.near
        remembered = functools.lru_cache(maxsize=4096)(lambda pose, within: measure(np.array(pose), within))
        world.near = lambda pose, within: dict(remembered(tuple(map(float, pose)), within))
        return world

    return load


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Gives a folder of this name that `fill` has filled, once for all the workers."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def filled(name, fill):
        folder = base / f"once-{name}"
        with locked(folder.with_suffix(".lock"), "w"):
            if not folder.exists():
                unfinished = tmp_path_factory.mktemp(name)
                fill(unfinished)
                unfinished.rename(folder)
        return folder

    return filled


@pytest.fixture(scope="session")
def workload_bake(once, standoff, shared):
    """Gives the file of a workload's model by its name, and what the bake printed."""

    def baked(name):
        def bake(folder):
            work = workload(shared, name)
            (folder / "summary").write_text(standoff("bake", work.urdf, *work.options(), "-o", folder / "model").stdout)

        folder = once(name, bake)
        return folder / "model", (folder / "summary").read_text()

    return baked


@pytest.fixture(scope="session")
def wheel_lock():
    """Builds of a wheel take turns by this, since maturin stages its files in the one target folder."""
    return lambda: locked(ROOT / "python/pyproject.toml", "r")


@pytest.fixture(scope="session")
def site(once, wheel_lock):
    """A folder with the wheel installed. It has the command's features, and so reuses what the Rust tests built."""

    def install(folder):
        build = ["build", "--locked", "--interpreter", sys.executable, "--features", "standoff-cli/default"]
        with wheel_lock():
            subprocess.run([sys.executable, "-m", "maturin", *build, "--out", folder], cwd=ROOT / "python", check=True)
        (wheel,) = folder.glob("standoff-*-abi3-*.whl")
        options = ["--no-index", "--no-deps", "--target", folder / "site"]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)

    return once("wheel", install) / "site"


@pytest.fixture(scope="session")
def package(site):
    """The wheel's module."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        return importlib.import_module("standoff")


def forbid_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skips_in_ci((yield))


def pytest_collection_modifyitems(config, items):
    """Slow tests run only on request. The longest files start first, so that no worker ends alone with one."""
    if "STANDOFF_SLOW" not in os.environ:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    items.sort(key=lambda item: LONGEST.index(item.path.stem) if item.path.stem in LONGEST else len(LONGEST))
