"""What the Python tests share. In CI a test may not skip."""

import fcntl
import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LONGEST = [
    f"test_{name}"
    for name in ("packages", "judge", "figures", "binary", "real_arms", "physics", "braking", "boards", "response")
]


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
def site(tmp_path_factory):
    """A folder with the wheel installed. It has the dev profile, which the Rust tests have mostly built already."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "maturin", "build", "--locked", "--interpreter", sys.executable, "--out", folder]
    with (ROOT / "python/pyproject.toml").open() as lock:
        # Workers take turns, since maturin stages its files in the one target folder.
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(build, cwd=ROOT / "python", check=True)
    (wheel,) = folder.glob("standoff-*-abi3-*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", folder / "site", wheel]
    subprocess.run(install, check=True)
    return folder / "site"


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


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: LONGEST.index(item.path.stem) if item.path.stem in LONGEST else len(LONGEST))
