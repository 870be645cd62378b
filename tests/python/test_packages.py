"""The command, installed as users install it, works with no trace of the source it came from."""

import csv
import os
import re
import shutil
import subprocess
import tarfile
import tomllib
from pathlib import Path

import pytest
import small_arm

CRATES = ("standoff", "standoff-cli")

# The profile of the tests, whose dependencies are built, with the command's own crate not optimised. That saves minutes
# and changes no result.
DEV = tomllib.loads((Path(__file__).parents[2] / "Cargo.toml").read_text())["profile"]["dev"]
LEVELS = {name: own["opt-level"] for name, own in DEV["package"].items()} | {"standoff": 1, "standoff-cli": 0}
PROFILE = ("opt-level=1", "debug=false", *(f"package.{name}.opt-level={level}" for name, level in LEVELS.items()))
INSTALL = ("install", "--locked", "--debug", *(f"--config=profile.dev.{setting}" for setting in PROFILE))


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def cargo(root):
    """Runs cargo in the project's build folder, where the dependencies are already compiled."""
    variables = {"CARGO_TARGET_DIR": str(root / "target")} | dict(os.environ)
    return lambda *arguments, **options: run("cargo", *arguments, env=variables, **options)


@pytest.fixture
def repository(root, tmp_path):
    """A new git repository with the checkout's files as they are now."""
    folder = tmp_path / "repository"
    shutil.copytree(root, folder, symlinks=True, ignore=ignored(root))
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "test"]):
        run(*git, *arguments)
    return folder


def ignored(root):
    """Leaves out hidden files and what builds make; `target` is also the name of source folders."""

    def is_built(path):
        return (
            path.name in ("node_modules", "__pycache__") or (path / "CACHEDIR.TAG").exists() or path == root / "target"
        )

    return lambda folder, names: [name for name in names if name.startswith(".") or is_built(Path(folder, name))]


def check_installed(prefix, folder, cache):
    """Runs the demo, and guards a log on both targets with an image that this very command builds."""
    folder.mkdir()
    # A lightly optimised image gives the same bits, and builds much sooner.
    profile = {"CARGO_PROFILE_RELEASE_OPT_LEVEL": "1", "CARGO_PROFILE_RELEASE_DEBUG": "false"}
    variables = os.environ | profile | {"STANDOFF_CACHE": str(cache)}
    standoff, options = prefix / "bin/standoff", {"cwd": folder, "env": variables}
    run(standoff, "demo", **options)
    assert list(folder.rglob("*.svg"))
    arguments, tables = small_arm.write(folder, ticks=300), []
    for target in ("host", "cortex-m4"):
        done = run(standoff, "guard", *arguments, "--on", target, "-o", "out.csv", **options)
        with (folder / "out.csv").open() as file:
            tables.append([row | {"instructions": ""} for row in csv.DictReader(file)])
    assert "building the" in done.stderr
    assert tables[0] == tables[1]
    assert {"free", "limited"} <= {row["status"] for row in tables[0]}


@pytest.fixture
def cache(tmp_path_factory):
    """Has no image. The command makes the source there equal to its own, so the tests share what cargo compiled."""
    folder = tmp_path_factory.getbasetemp() / "cache"
    shutil.rmtree(folder / "images", ignore_errors=True)
    return folder


@pytest.mark.slow
def test_install_from_git(cargo, repository, cache, tmp_path):
    cargo(*INSTALL, "--git", repository.as_uri(), "--root", tmp_path / "prefix", cwd=tmp_path)
    shutil.rmtree(repository)
    check_installed(tmp_path / "prefix", tmp_path / "elsewhere", cache)


@pytest.mark.slow
def test_install_from_packages(cargo, repository, cache, root, tmp_path):
    unpacked = tmp_path / "unpacked"
    selection = [f"--package={crate}" for crate in CRATES]
    cargo("package", "--locked", "--no-verify", *selection, "--target-dir", tmp_path / "packed", cwd=repository)
    shutil.rmtree(repository)
    for crate in (tmp_path / "packed/package").glob("*.crate"):
        with tarfile.open(crate) as archive:
            archive.extractall(unpacked, filter="data")
    core, command = sorted(unpacked.iterdir())
    # The unpacked core takes the place of the registry's.
    patch = ["--config", f"patch.crates-io.standoff.path='{core}'"]
    cargo("update", "--workspace", *patch, cwd=command)
    cargo(*INSTALL, "--path", command, "--root", tmp_path / "prefix", *patch, cwd=tmp_path)
    check_firmware_crate(cargo, core, tmp_path / "firmware")
    shutil.rmtree(unpacked)
    check_installed(tmp_path / "prefix", tmp_path / "elsewhere", cache)


def check_firmware_crate(cargo, core, folder):
    """A new `no_std` crate can depend on the core alone."""
    cargo("new", "--lib", "--vcs", "none", folder)
    cargo("add", "--path", core, cwd=folder)
    (folder / "src/lib.rs").write_text("#![no_std]\npub use standoff::guard::Guard;\n")
    cargo("check", "--target", "thumbv7em-none-eabihf", cwd=folder)


def crates_in(cargo, root, package):
    """The features of each crate that a user's build of the package compiles."""
    options = ["--locked", "--edges", "normal,build", "--prefix", "none", "--format", "{p} [{f}]"]
    lines = cargo("tree", "--package", package, *options, cwd=root).stdout.splitlines()
    return {line.split()[0]: re.search(r"\[(.*)\]", line)[1].split(",") for line in lines}


def test_the_wheel_builds_no_benchmarks_plots_or_qemu(cargo, root):
    command, wheel = (crates_in(cargo, root, package) for package in ("standoff-cli", "standoff-python"))
    assert "command" in command["standoff-cli"] and "command" not in wheel["standoff-cli"]
    for crate in ("cpu-time", "plotters", "png", "elf", "indicatif"):
        assert crate in command and crate not in wheel


def guard_with_path(standoff, folder, programs):
    """What `--on cortex-m4` says where only these programs are installed."""
    (folder / "bin").mkdir()
    for name, script in programs.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o755)
    variables = {"PATH": str(folder / "bin"), "STANDOFF_CACHE": str(folder / "cache")}
    arguments = [*small_arm.write(folder, ticks=3), "--on", "cortex-m4", "-o", folder / "out.csv"]
    message = standoff("guard", *arguments, status=2, env=variables).stderr
    assert not (folder / "out.csv").exists()
    return message


@pytest.mark.parametrize(
    ("programs", "advice"),
    [
        ({}, "apt-get install qemu-system-arm"),
        ({"qemu-system-arm": ""}, "https://rustup.rs"),
        ({"qemu-system-arm": "", "rustc": "echo /no/such/folder"}, "`rustup target add thumbv7em-none-eabihf`"),
    ],
    ids=["qemu", "rust", "target"],
)
def test_a_missing_tool_is_named_with_its_cure(standoff, tmp_path, programs, advice):
    assert advice in guard_with_path(standoff, tmp_path, programs)
