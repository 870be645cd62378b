"""Proofs about the core's machine code. Each check is also run on a small crate that has the fault it looks for."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from api_calls import block_of_calls
from machine_code import disassemble, panic_sites, recursion, stack_bound

M4F = "thumbv7em-none-eabihf"
PANIC = "the_core_can_panic"


@pytest.fixture(scope="module")
def cargo(root):
    """Runs cargo where the command builds its images, so that they share their dependencies."""
    folder = Path(os.environ.get("STANDOFF_CACHE", root / "target/firmware")) / "target"

    def run(*arguments, triple=M4F, **variables):
        flags = "-Ctarget-cpu=cortex-m4\x1f-Cllvm-args=-unroll-runtime=false" if triple == M4F else ""
        variables = os.environ | {"CARGO_TARGET_DIR": folder, "CARGO_ENCODED_RUSTFLAGS": flags} | variables
        command = ["cargo", arguments[0], "--quiet", "--release", "--target", triple, *arguments[1:]]
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        if done.returncode:
            raise BuildError(done.stderr)
        return folder / triple

    return run


class BuildError(Exception):
    pass


def link_whole_api(cargo, project, documented, folder, *flags):
    """The image that calls every public function of the project's core, and those calls."""
    manifest = ["--manifest-path", project / "tests/whole-api/Cargo.toml"]
    as_json = ["--", "-Zunstable-options", "--output-format=json", "--document-hidden-items"]
    # A folder of its own: build scripts see this variable, and would run again each time it changed.
    built = cargo(
        "rustdoc",
        *manifest,
        "-p",
        "standoff",
        "--target-dir",
        documented,
        *as_json,
        RUSTC_BOOTSTRAP="standoff",
    )
    calls = block_of_calls(json.loads((documented / built.name / "doc/standoff.json").read_text()))
    (folder / "calls.rs").write_text(calls)
    built = cargo("rustc", *manifest, "--example", "whole-api", "--", *flags, STANDOFF_CALLS=folder / "calls.rs")
    return Path(shutil.copy(built / "release/examples/whole-api", folder)), calls


@pytest.fixture(scope="module")
def whole_api(cargo, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole-api")
    try:
        return link_whole_api(cargo, root, root / "target/api", folder)
    except BuildError as error:
        if PANIC not in str(error):
            raise
    image, _ = link_whole_api(cargo, root, root / "target/api", folder, f"-Clink-arg=--defsym={PANIC}=0")
    pytest.fail("the core can panic here:\n" + panic_sites(image), pytrace=False)


@pytest.fixture
def planted(cargo, root, tmp_path, tmp_path_factory):
    """The image of a core that has only this source."""

    def link(source):
        shutil.copytree(root / "tests/whole-api", tmp_path / "tests/whole-api", ignore=shutil.ignore_patterns("target"))
        (tmp_path / "tests/whole-api/src/core_traits.rs").write_text("")
        (tmp_path / "core/src").mkdir(parents=True)
        (tmp_path / "core/src/lib.rs").write_text("#![no_std]\n" + source)
        manifest = '[package]\nname = "standoff"\nedition = "2024"\n[dependencies]\nlibm = "0.2"\n'
        (tmp_path / "core/Cargo.toml").write_text(manifest)
        return link_whole_api(cargo, tmp_path, tmp_path_factory.getbasetemp() / "planted-api", tmp_path)[0]

    return link


def double_routines(image):
    names = (function.name for function in disassemble(image).values())
    return [name for name in names if re.search(r"__aeabi_(c?d|\w+2d$)|__\w*df(\d|[sd][if])?\d?$", name)]


def software_roots(image):
    """Found by their names in the debug information, because they may have been inlined."""
    return set(re.findall(rb"(?:libm|micromath)[\w$.]*sqrt\w*", image.read_bytes()))


def test_the_whole_api_links_with_no_panic_and_no_heap(whole_api):
    image, calls = whole_api
    assert image.exists()
    assert "Model>::from_bytes(" in calls
    assert "Guard>::step(" in calls


def test_there_is_no_f64_and_no_software_root(whole_api):
    assert double_routines(whole_api[0]) == []
    assert software_roots(whole_api[0]) == set()


def test_there_is_no_recursion(whole_api):
    assert recursion(disassemble(whole_api[0])) == []


def test_the_core_builds_for_risc_v(cargo, root):
    manifest = root / "tests/whole-api/Cargo.toml"
    options = {"triple": "riscv32imafc-unknown-none-elf", "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0"}
    built = cargo("build", "--manifest-path", manifest, "-p", "standoff", **options)
    assert (built / "release/libstandoff.rlib").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("pub fn third(x: &[u8]) -> u8 { x[2] }", PANIC),
        (
            "pub struct A<const N: usize>([u8; N]); impl<const N: usize> A<N> {"
            "pub fn at(&self, pick: impl Fn(u8) -> usize) -> u8 { self.0[pick(0)] } }",
            PANIC,
        ),
        ("pub fn lazy(x: u8) -> impl Iterator<Item = u8> { (0..x).map(|y| 9 / y) }", PANIC),
        ("extern crate alloc; pub fn boxed() -> alloc::boxed::Box<u8> { 1.into() }", "memory allocator"),
        ("pub trait Odd { fn f(); } pub fn hard_to_call<T: Odd>() { T::f() }", "hard_to_call"),
    ],
    ids=["index", "generic", "lazy", "heap", "uncalled"],
)
def test_a_planted_fault_does_not_link(planted, source, message):
    with pytest.raises(BuildError, match=message):
        planted(source)


def test_planted_faults_are_found_in_the_image(planted):
    image = planted("""
        pub fn wide(x: f32, y: f32) -> f32 { (f64::from(x) * 0.1 + f64::from(y)) as f32 }
        pub fn root(x: f32) -> f32 { libm::sqrtf(x) }
        pub fn tree(x: u32) -> u32 { if x < 2 { x } else { tree(x - 1).wrapping_mul(tree(x - 2)) / 3 } }
        #[inline(never)] fn inner() { core::hint::black_box(&mut [0u8; 5000]); }
        #[inline(never)] pub fn outer() { core::hint::black_box(&mut [0u8; 1000]); inner(); core::hint::black_box(1); }
    """)
    assert double_routines(image)
    assert software_roots(image)
    assert "standoff::tree" in recursion(disassemble(image))
    assert 6000 < stack_bound(disassemble(image), "standoff::outer") < 6200


def test_planted_recursion_through_a_pointer_is_found(planted):
    image = planted("pub fn again() -> u32 { core::hint::black_box(again as fn() -> u32)() ^ 1 }")
    assert "standoff::again" in recursion(disassemble(image))
