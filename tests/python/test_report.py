"""The HTML report, opened in headless Chromium with the network off."""

import csv
import json
import math
import re
import shutil
from xml.sax.saxutils import quoteattr

import pytest
from playwright.sync_api import expect, sync_playwright
from workloads import NAMES, workload

# How many pixels of the 3D view are of the blocking pair's red, the ghost's amber, the covers' blue, or drawn at all.
COUNT_COLOURS = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const source = document.querySelector("#view canvas");
    const context = new OffscreenCanvas(source.width, source.height).getContext("2d");
    context.drawImage(source, 0, 0);
    const pixels = context.getImageData(0, 0, source.width, source.height).data;
    const counts = { red: 0, amber: 0, blue: 0, drawn: 0 };
    for (let i = 0; i < pixels.length; i += 4) {
        const [r, g, b, a] = pixels.subarray(i, i + 4);
        if (a === 0) continue;
        counts.drawn += 1;
        counts.red += r > 2 * g && r > 2 * b;
        counts.amber += r > g && g > b + 25 && r < 1.6 * g;
        counts.blue += b > r + 40;
    }
    return counts;
}"""

JOINTS = ["turn", "shoulder", "elbow", "wrist", "grip"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page logs an error, opens a dialog or asks for any other file."""
    context, faults = browser.new_context(offline=True, viewport={"width": 1000, "height": 640}), []
    context.set_default_timeout(120_000)

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def arm(root, tmp_path):
    """A copy of the demo's files."""
    return shutil.copytree(root / "host-bench/demo", tmp_path / "arm")


def write_log(path, poses, events=None):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", *JOINTS, *(["event"] if events else [])])
        for tick, pose in enumerate(poses):
            writer.writerow([f"{tick / 100:.2f}", *pose, *([events.get(tick, "")] if events else [])])
    return path


def dive(ticks=200):
    """Leans forward until the hand would be under the table."""
    return [[0, 0.3 + tick / ticks, 1.2, 0.6, 0.01] for tick in range(ticks)]


def guard(standoff, arm, log, *options):
    """The report's path and the output's rows."""
    report, output = arm / "report.html", arm / "out.csv"
    standoff("guard", arm / "arm.urdf", log, "--scene", arm / "scene.toml", "-o", output, "--report", report, *options)
    with output.open(newline="") as file:
        return report, list(csv.DictReader(file))


def seek(page, frame):
    page.locator("#slider").fill(str(frame))
    return page.evaluate(COUNT_COLOURS)


def test_a_bake_shows_its_covers_and_its_joints_move(standoff, visit, arm):
    standoff("bake", arm / "arm.urdf", "--scene", arm / "scene.toml", "-o", arm / "model", "--report", arm / "r.html")
    page = visit(arm / "r.html")
    expect(page.locator("#joints span")).to_have_text(JOINTS)
    expect(page.locator("#parts tbody tr")).to_have_count(10)
    upright = page.evaluate(COUNT_COLOURS)
    assert upright["blue"] > 1000 and upright["red"] == upright["amber"] == 0
    page.get_by_label("elbow").press("End")
    assert page.evaluate(COUNT_COLOURS) != upright
    page.get_by_label("covers").uncheck()
    assert page.evaluate(COUNT_COLOURS)["blue"] == 0


def test_a_log_shows_the_ghost_and_the_blocking_pair_as_the_output_has_them(standoff, visit, arm):
    report, rows = guard(standoff, arm, write_log(arm / "log.csv", dive()), "--on", "cortex-m4")
    page = visit(report)
    expect(page.locator(".u-title")).to_contain_text(["clearance", "Joints", "Instructions"])
    expect(page.locator("#summary")).to_contain_text(f"{max(int(row['instructions'] or 0) for row in rows):,}")
    free = seek(page, 5)
    expect(page.locator("#status")).to_have_text("free")
    assert free["red"] == free["amber"] == 0
    blocked = seek(page, len(rows) - 1)
    assert "table" in rows[-1]["blocked_by"] and blocked["red"] > 1000 and blocked["amber"] > 200
    expect(page.locator("#cause")).to_have_text(f"blocked by {rows[-1]['blocked_by']}")
    expect(page.locator("#clearance")).to_have_text(f"clearance {float(rows[-1]['clearance']) * 1000:.2f} mm")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#time")).to_have_text("1.990 s", timeout=60_000)


def test_a_baked_model_is_shown_with_the_changes_of_its_log(standoff, visit, arm):
    standoff("bake", arm / "arm.urdf", "-o", arm / "model")
    events = {1: "add ball sphere 0.06 xyz 0 0.15 0.3", 2: "pick_up ball hand", 40: "put_down ball", 41: "remove ball"}
    log = write_log(arm / "log.csv", [[min(tick, 39) / 50, 0, 0, 0, 0.02] for tick in range(43)], events)
    standoff("guard", arm / "model", log, "-o", arm / "out.csv", "--report", arm / "r.html")
    page = visit(arm / "r.html")
    before, added, carried, put_down, removed = (seek(page, frame)["drawn"] for frame in (0, 1, 39, 40, 42))
    assert added > before + 1000 and put_down > removed + 1000
    assert carried == pytest.approx(put_down, abs=20)


@pytest.mark.parametrize("name", NAMES)
def test_a_real_arm_shows_every_link_with_the_pieces_of_its_bake(standoff, visit, shared, tmp_path, name):
    work, log, report = workload(shared, name), tmp_path / "log.csv", tmp_path / "r.html"
    summary = standoff("bake", work.urdf, *work.options(), "-o", tmp_path / "model").stdout
    links, obstacles = (
        {part: int(pieces) for part, pieces in re.findall(r"^(.+?) +(\d+) +\S+ mm", table, re.MULTILINE)}
        for table in summary.split("\nobstacle ")
    )
    assert obstacles and max(links.values()) > 1, "only a part of several pieces has wraps"
    log.write_text("".join(work.commands.read_text().splitlines(keepends=True)[:50]))
    standoff("guard", work.urdf, log, *work.options(), "-o", tmp_path / "out.csv", "--report", report)
    page = visit(report)
    parts = json.loads(page.locator("#data").text_content())["parts"]
    for is_obstacle, baked in [(False, links), (True, obstacles)]:
        assert {part["name"]: len(part["pieces"]) for part in parts if part["isObstacle"] == is_obstacle} == baked
    assert page.evaluate(COUNT_COLOURS)["blue"] > 1000


def test_names_stay_text(standoff, visit, arm):
    name = "</script><img src=x onerror=alert(1)><!--&amp;"
    urdf = (arm / "arm.urdf").read_text()
    for old, suffix in [("demo arm", ""), ("forearm", " link"), ("turn", " joint")]:
        urdf = urdf.replace(f'"{old}"', quoteattr(name + suffix))
    (arm / "arm.urdf").write_text(urdf)
    log = write_log(arm / "log.csv", dive(20))
    log.write_text(log.read_text().replace("turn", f'"{name} joint"'))
    page = visit(guard(standoff, arm, log)[0])
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#parts")).to_contain_text(f"{name} link")
    expect(page.locator("#plots")).to_contain_text(f"{name} joint")
    expect(page.locator("img")).to_have_count(0)


def test_a_long_log_makes_a_small_page_that_keeps_its_one_bad_tick(standoff, visit, arm):
    poses = [[math.sin(tick / 500), 0, 0, 0, 0.01] for tick in range(150_000)]
    poses[77_777][0] = "nan"
    report, rows = guard(standoff, arm, write_log(arm / "log.csv", poses))
    assert report.stat().st_size < 2_000_000
    page = visit(report)
    expect(page.locator("#summary")).to_contain_text("1 held")
    seek(page, 77_777 // 64)
    expect(page.locator("#time")).to_have_text("777.770 s")
    expect(page.locator("#cause")).to_contain_text(rows[77_777]["blocked_by"])


@pytest.mark.parametrize("report", ["arm.urdf", "link.obj", "model", "../arm/model", "missing/r.html", "."])
def test_a_report_replaces_no_other_file(standoff, arm, report):
    before = {path: path.read_bytes() for path in arm.iterdir()}
    assert report in standoff("bake", "arm.urdf", "-o", "model", "--report", report, cwd=arm, status=2).stderr
    assert {path: path.read_bytes() for path in arm.iterdir()} == before


def test_a_joint_outside_its_servo_model_is_named(standoff, visit, root, tmp_path):
    arm = shutil.copytree(root / "docs/example", tmp_path / "example")
    rows = [f"{tick / 200},{min(tick, 1)},0,0,0,0.03,0" for tick in range(100)]
    header = "time,pan,shoulder,elbow,pan.measured,shoulder.measured,elbow.measured"
    (arm / "log.csv").write_text("\n".join([header, *rows]))
    page = visit(guard(standoff, arm, arm / "log.csv")[0])
    seek(page, 99)
    expect(page.locator("#astray")).to_have_text("pan is outside its servo model")
    seek(page, 0)
    expect(page.locator("#astray")).to_be_empty()
