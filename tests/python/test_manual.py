"""Every command in the README and the task pages is run, here or by a test that is named here. Every link resolves.

A `text` block right after an `sh` block holds lines that those commands print, with `...` for anything. A command must
exit with 0, unless it ends in a comment such as `# exits with 1`.
"""

import os
import re
import shlex
import shutil
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
TASK_PAGES = ["README.md", *sorted(f"docs/tasks/{page.name}" for page in ROOT.glob("docs/tasks/*.md"))]
ALL_PAGES = ["README.md", *sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md"))]
NOT_SHELL = {"c", "cmake", "cpp", "csv", "python", "rust", "text", "toml"}

# These pages need a robot's own software, so each has a test that sets that up. The README may repeat their commands.
PAGES_RUN_ELSEWHERE = {
    "docs/tasks/bridge.md": "tests/tests/bridge/manual.rs",
    "docs/tasks/franka.md": "tests/python/test_franka.py",
    "docs/tasks/lerobot.md": "tests/python/test_lerobot.py",
}

# Installs and whole builds, by their exact text, with the file that runs each and the words by which it does.
COMMANDS_RUN_ELSEWHERE = {
    "cargo install --locked --path host-bench": ("tests/python/test_packages.py", 'cargo(*INSTALL, "--path"'),
    'pip install "./python[gym]"': ("tests/python/test_wheel.py", 'python("-m", "pip", "install"'),
    "rustup target add thumbv7em-none-eabihf": ("tests/setup.sh", "rustup target add $triple"),
    "tests/run": (".ci/run", "\ntests/run "),
}

# These beginnings of a command are replaced, to reuse what the Rust tests have built.
C_LIBRARY_BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "tmp/c-cargo").absolute()
SHORTCUTS = {
    "cargo run --release -- ": "standoff ",
    "cmake -S ": f"cmake -DSTANDOFF_CARGO_DIR={shlex.quote(str(C_LIBRARY_BUILD))} -S ",
}


@cache
def parse(text):
    return MarkdownIt("commonmark").enable("table").parse(text)


def code_blocks(page, language):
    """The text of each block that is fenced as this language, in the order of the file `page`."""
    return [token.content for token in parse(page.read_text()) if token.type == "fence" and token.info == language]


def shell_blocks(text):
    """The commands of each shell block, with the lines that the page says they print."""
    tokens, blocks = parse(text), []
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type in ("fence", "code_block") and token.info not in NOT_SHELL:
            assert token.info == "sh", f"line {token.map[0] + 1}: mark this block `sh`, or as one of {NOT_SHELL}"
            lines = token.content.replace("\\\n", " ").splitlines()
            shown = following.content.splitlines() if following and following.info == "text" else []
            blocks.append(([line for line in lines if without_comment(line)], shown))
    return blocks


def without_comment(command):
    return " ".join(re.split(r"(?:^|\s)#", command)[0].split())


def commands_of(page):
    return {without_comment(line) for lines, _ in shell_blocks((ROOT / page).read_text()) for line in lines}


def with_status_check(command):
    stated = re.search(r"# exits with (\d+)$", command)
    for slow, quick in SHORTCUTS.items():
        command = quick + command.removeprefix(slow) if command.startswith(slow) else command
    failure = shlex.quote(f"wrong exit status of: {command}")
    return f"{command}\n[ $? = {stated[1] if stated else 0} ] || {{ echo {failure}; exit 1; }}\n"


def run_page(text, folder, left_out=()):
    """Runs a page's commands in one shell, in order, and compares what they print."""
    blocks, separator = shell_blocks(text), "--- the end of a block ---"
    script = "set -o pipefail\n"
    for commands, _ in blocks:
        script += "".join(with_status_check(line) for line in commands if without_comment(line) not in left_out)
        script += f"echo '{separator}'\n"
    variables = os.environ | {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=variables, **options)
    assert done.returncode == 0, done.stdout
    for (_, shown), printed in zip(blocks, done.stdout.split(separator)[:-1], strict=True):
        for line in shown:
            pattern = ".*".join(r"\s+".join(map(re.escape, part.split())) for part in line.split("..."))
            assert re.search(rf"^\s*{pattern}\s*$", printed, re.MULTILINE), f"`{line}` is not in:\n{printed}"


@pytest.fixture
def checkout(standoff, tmp_path):
    """A scratch folder with the sources that the pages use, and the command installed."""
    shutil.copytree(ROOT / "docs/example", tmp_path / "docs/example")
    (tmp_path / "core").symlink_to(ROOT / "core")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/standoff").symlink_to(Path(os.environ["STANDOFF"]).absolute())
    return tmp_path


@pytest.mark.parametrize("page", [page for page in TASK_PAGES if page not in PAGES_RUN_ELSEWHERE])
def test_a_page_runs_as_written(page, checkout):
    repeated = set().union(*map(commands_of, PAGES_RUN_ELSEWHERE)) if page == "README.md" else set()
    assert commands_of(page), "a task page shows its commands"
    run_page((ROOT / page).read_text(), checkout, left_out=repeated | COMMANDS_RUN_ELSEWHERE.keys())


def test_what_is_left_to_other_tests_is_run_by_them():
    for page, test in PAGES_RUN_ELSEWHERE.items():
        assert page in TASK_PAGES and page in (ROOT / test).read_text(), f"{test} does not read {page}"
    in_pages = set().union(*(commands_of(page) for page in TASK_PAGES if page not in PAGES_RUN_ELSEWHERE))
    for command, (test, words) in COMMANDS_RUN_ELSEWHERE.items():
        assert command in in_pages, f"no page has `{command}` any more"
        assert words in (ROOT / test).read_text(), f"{test} no longer runs `{command}`"


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```sh\nstandoff check docs/example/after.obj\ntrue\n```", "wrong exit status"),
        ("```sh\nstandoff check docs/example/before.obj  # exits with 1\n```", "wrong exit status"),
        ("1. In a list:\n\n   ```sh\n   standoff no-such-command | cat\n   ```", "wrong exit status"),
        ("```sh\nstandoff check docs/example/before.obj\n```\n\n```text\nintersections: 3\n```", "is not in"),
        ("```bash\nstandoff --help\n```", "mark this block"),
        ("An indented block:\n\n    standoff --help", "mark this block"),
    ],
)
def test_a_wrong_page_is_noticed(checkout, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_page(page, checkout)


def anchors(page):
    """As GitHub names them."""
    tokens, seen = parse(page.read_text()), Counter()
    for opening, heading in zip(tokens, tokens[1:], strict=False):
        if opening.type == "heading_open":
            name = re.sub(r"[^\w\- ]", "", "".join(child.content for child in heading.children).lower())
            name = name.replace(" ", "-")
            yield f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def relative_links(page):
    """Each link and image as written, with its file and its anchor."""
    for child in (child for token in parse(page.read_text()) for child in token.children or []):
        link = child.attrGet("href") or child.attrGet("src")
        if link and not (parts := urlsplit(link)).scheme:
            yield link, (page.parent / unquote(parts.path)).resolve() if parts.path else page, unquote(parts.fragment)


def broken_links(page):
    links = relative_links(page)
    return [link for link, file, anchor in links if not file.exists() or (anchor and anchor not in anchors(file))]


def test_every_link_resolves():
    pages = [*(ROOT / page for page in ALL_PAGES), *ROOT.glob("python/*.md"), *ROOT.glob("python/*/README.md")]
    assert {str(page): broken for page in pages if (broken := broken_links(page))} == {}


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# 1. A `b`\n\n[x](#1-a-b) [x](page.md#b) ![x](none.png)\n\n| a |\n|---|\n| [x](none.md) |\n")
    assert broken_links(page) == ["page.md#b", "none.png", "none.md"]


def test_the_readme_lists_every_page():
    linked = {file for _, file, _ in relative_links(ROOT / "README.md")}
    assert [page for page in ALL_PAGES[1:] if ROOT / page not in linked] == []


def test_every_page_that_the_source_names_exists():
    sources = [
        "core/**/*.rs",
        "host-bench/**/*.rs",
        "python/**/*.rs",
        "python/**/*.py",
        "tests/**/*.rs",
        "tests/*/*.py",
    ]
    texts = (file.read_text() for pattern in sources for file in ROOT.glob(pattern))
    named = {page for text in texts for page in re.findall(r"\bdocs/[a-z/-]+\.md", text)}
    assert named and sorted(named - set(ALL_PAGES)) == []
