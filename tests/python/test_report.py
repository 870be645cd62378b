"""The HTML report, opened in headless Chromium with the network off. Opening a page is dear, so each serves much."""

import csv
import itertools
import json
import math
import random
import re
import shutil
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from scipy.ndimage import distance_transform_edt
from workloads import NAMES, workload

# A letter for each pixel of a canvas: red, amber, blue, green, purple, other, or a space where nothing is drawn.
LETTERS = """async (source) => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(source.width, source.height).getContext("2d", { willReadFrequently: true });
    context.drawImage(source, 0, 0);
    const pixels = context.getImageData(0, 0, source.width, source.height).data;
    const letters = new Uint8Array(pixels.length / 4);
    for (let i = 0; i < pixels.length; i += 4) {
        const r = pixels[i], g = pixels[i + 1], b = pixels[i + 2];
        const letter = pixels[i + 3] === 0 ? " " : r > 2 * g && r > 2 * b ? "r" : r > 2 * g && b > 2 * g ? "p"
            : r > g && g > b + 25 && r < 1.6 * g ? "a" : g > r + 40 && g > b ? "g" : b > r + 40 ? "b" : "o";
        letters[i / 4] = letter.charCodeAt(0);
    }
    return [source.width, new TextDecoder().decode(letters)];
}"""

# At half the camera's distance from the base, which is nearer than any link.
PIXELS_PER_METRE = """() => {
    const { camera, renderer } = view;
    return renderer.domElement.height * camera.projectionMatrix.elements[5] / camera.position.length();
}"""

JOINTS = ["turn", "shoulder", "elbow", "wrist", "grip"]
UPRIGHT = [0, 0, 0, 0, 0.02]


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page, faults = browser.new_page(offline=True, viewport={"width": 1000, "height": 520}), []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        yield page, faults


@pytest.fixture
def visit(tab):
    """Opens a report. The test fails if the page logs an error, opens a dialog or asks for any other file."""
    page, faults = tab
    faults.clear()

    def open_page(path):
        page.mouse.move(0, 0)
        page.goto(path.as_uri())
        return page

    yield open_page
    assert not faults


@pytest.fixture
def arm(root, tmp_path):
    """A copy of the demo's files."""
    return shutil.copytree(root / "host-bench/demo", tmp_path / "arm")


def write_log(path, poses, events=None, start=0):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", *JOINTS, "event"])
        for tick, pose in enumerate(poses):
            writer.writerow([f"{start + tick // 100}.{tick % 100:02}", *pose, (events or {}).get(tick, "")])
    return path


def guard(standoff, arm, log, *options):
    """The report's path and the output's rows."""
    report, output = arm / "report.html", arm / "out.csv"
    standoff("guard", arm / "arm.urdf", log, "--scene", arm / "scene.toml", "-o", output, "--report", report, *options)
    with output.open(newline="") as file:
        return report, list(csv.DictReader(file))


def data_of(report):
    return json.loads(re.search(r'id="data">(.*?)</script>', report.read_text())[1])


def blocked_runs(rows):
    runs = itertools.groupby(rows, lambda row: row["status"] != "free")
    return [list(run) for is_blocked, run in runs if is_blocked]


def picture(page, canvas="#view canvas"):
    width, letters = page.eval_on_selector(canvas, LETTERS)
    return np.array([letters]).view("U1").reshape(-1, width)


def area(pixels, letters="ragbpo"):
    return np.isin(pixels, list(letters)).sum()


def seek(page, frame):
    page.locator("#slider").fill(str(frame))


def view_at(page, frame):
    seek(page, frame)
    return picture(page)


def press(page, selector):
    """Clicks all that match, without the frames that a real click waits for."""
    assert page.eval_on_selector_all(selector, "all => all.map(element => element.click()).length") > 0


def now(page):
    return page.locator("#time").text_content().removesuffix(" s")


def table(page, selector):
    cells = "rows => rows.map(row => [...row.cells].filter(cell => !cell.hidden).map(cell => cell.textContent))"
    return page.eval_on_selector_all(f"{selector} tbody tr", cells)


def test_the_demo_has_an_intervention_for_each_of_its_acts(standoff, visit, tmp_path):
    standoff("demo", "--report", "r.html", cwd=tmp_path)
    page = visit(tmp_path / "r.html")
    obstacles = ["table", "post", "bin", "turret"]
    expect(page.locator("#interventions li")).to_contain_text(obstacles)
    expect(page.locator("#interventions li")).to_have_count(len(obstacles))
    press(page, "#interventions li:first-child div")
    for button, obstacle in [("#next", "post"), ("#next", "bin"), ("#previous", "post"), ("#previous", "table")]:
        press(page, button)
        expect(page.locator("#cause")).to_contain_text(obstacle)
        expect(page.locator("#interventions [aria-current]")).to_contain_text(obstacle)


def test_a_log_since_1970_is_shown_as_its_output_has_it(standoff, visit, arm):
    # The jaws open past their limit and come back, one command is NaN, and the arm leans into the table.
    grips = np.interp(range(300), [0, 20, 40], [0.02, 0.03, 0.02])
    poses = [[0, 0.3 + max(0, tick - 100) / 200, 1.2, 0.6, grip] for tick, grip in enumerate(grips)]
    poses[70][0] = "nan"
    report, rows = guard(standoff, arm, write_log(arm / "log.csv", poses, start=1_700_000_000), "--on", "cortex-m4")
    page = visit(report)
    expect(page.locator("#plots h2")).to_contain_text(["Joints", "clearance", "Instructions"])
    expect(page.locator("#summary")).to_contain_text(f"{max(int(row['instructions'] or 0) for row in rows):,}")

    limit, fault, *_ = blocked_runs(rows)
    entries = page.locator("#interventions li")
    expect(entries).to_have_count(3)
    expect(entries).to_contain_text(["grip position limit", fault[0]["blocked_by"], "table"])
    expect(entries.first).to_contain_text(f"{limit[0]['time']} – {limit[-1]['time']} s{len(limit)} ticks")
    assert now(page) == rows[70]["time"] and table(page, "#values")[0][1] == "NaN"
    press(page, "#kinds [name=limit]")
    press(page, "#previous")
    expect(page.locator("#cause")).to_contain_text("table")

    assert area(view_at(page, 60), "ra") == 0
    expect(page.locator("#status")).to_have_text("free")
    blocked, last = view_at(page, len(rows) - 1), rows[-1]
    assert "table" in last["blocked_by"] and area(blocked, "r") > 1000 and area(blocked, "a") > 200
    expect(page.locator("#cause")).to_have_text(f"blocked by {last['blocked_by']}")
    expect(page.locator("#clearance")).to_have_text(f"clearance {float(last['clearance']) * 1000:.2f} mm")
    values = np.array([row[1:3] for row in table(page, "#values")], float)
    assert values == pytest.approx(np.transpose([poses[-1], [float(last[joint]) for joint in JOINTS]]), abs=1e-4)

    box = page.locator(".u-over").first.bounding_box()
    left, right, y = box["x"] + 0.1 * box["width"], box["x"] + 0.3 * box["width"], box["y"] + 20
    page.mouse.move(left, y)
    page.mouse.down()
    page.mouse.move(right, y, steps=2)
    page.mouse.up()
    playheads, zoom_out = page.locator(".playhead:visible"), page.locator("#zoom-out")
    expect(playheads).to_have_count(0)
    assert now(page) == last["time"]
    seek(page, 200)
    expect(playheads).to_have_count(3)
    expect(zoom_out).to_be_enabled()
    page.mouse.dblclick(left, y)
    expect(zoom_out).to_be_disabled()
    assert now(page) == rows[200]["time"]
    page.mouse.click(right, y)
    assert float(now(page)) == pytest.approx(float(rows[90]["time"]), abs=0.03)

    seek(page, 290)
    press(page, "#play")
    expect(page.locator("#time")).to_have_text(f"{last['time']} s", timeout=60_000)


def test_events_are_listed_and_drawn_and_a_held_object_is_in_the_ghost(standoff, visit, arm):
    standoff("bake", arm / "arm.urdf", "-o", arm / "model")
    events = {1: "add ball sphere 0.06 xyz 0 0.15 0.3", 2: "pick_up ball hand", 40: "put_down ball", 41: "remove ball"}
    poses = [[min(tick, 39) / 50, 0, 0, 0, 0.02] for tick in range(46)]
    poses[38][1] = poses[44][1] = 0.5
    log = write_log(arm / "log.csv", poses, events)
    standoff("guard", arm / "model", log, "-o", arm / "out.csv", "--report", arm / "r.html")
    page = visit(arm / "r.html")
    listed = [f"0.{tick:02} s{event.partition(' sphere')[0]}" for tick, event in events.items()]
    expect(page.locator("#events li")).to_have_text(listed)
    expect(page.locator("#marks .event")).to_have_count(len(events))
    press(page, "#events li:nth-child(2) button")
    expect(page.locator("#happening")).to_have_text(events[2])
    before, added, carried, put_down, removed = (view_at(page, frame) for frame in (0, 1, 39, 40, 42))
    ball = area(added) - area(before)
    assert ball > 500 and area(put_down) > area(removed) + ball / 4
    assert area(carried) == pytest.approx(area(put_down), abs=20) and area(carried, "g") > ball / 4 > area(added, "g")
    for layer in ["meshes", "covers", "obstacles"]:
        press(page, f"#layers [name={layer}]")
    assert area(view_at(page, 38), "a") > area(view_at(page, 44), "a") + ball / 4


def test_a_scan_a_cloud_and_hundreds_of_obstacles_are_drawn(standoff, visit, arm):
    spots = [(0.15 + i / 80, 0.1, j / 40) for i in range(15) for j in range(20)]
    scene = [f'[[obstacle]]\nname = "{spot}"\nbox = [0.004, 0.004, 0.004]\nxyz = {list(spot)}' for spot in spots]
    (arm / "scene.toml").write_text(
        "\n".join(["margin = 0.005", *scene, '[[obstacle]]\nname = "scan"\nmesh = "scan.obj"'])
    )
    corners = [f"v {-0.2 + 0.02 * math.sin(i + j)} {i / 50} {j / 20}" for i in range(8) for j in range(8)]
    faces = [f"f {at} {at + 1} {at + 9} {at + 8}" for at in range(1, 56) if at % 8]
    (arm / "scan.obj").write_text("\n".join(corners + faces))
    cloud = " ".join(f"{-0.1 - i / 100} -0.15 {j / 100}" for i in range(20) for j in range(40))
    log = write_log(arm / "log.csv", [UPRIGHT] * 4, {1: f"points 0.01 {cloud}", 2: "points off", 3: "remove scan"})
    page = visit(guard(standoff, arm, log)[0])
    expect(page.locator("#parts .obstacle")).to_have_count(len(spots) + 1)
    start, clouded, cleared, without_scan = (area(view_at(page, frame)) for frame in range(4))
    assert clouded > start + 500 and cleared == start > without_scan + 500
    press(page, "#layers [name=obstacles]")
    assert without_scan > area(picture(page)) + 2 * len(spots)


@pytest.mark.parametrize("name", NAMES)
def test_a_real_arm_shows_every_link_with_the_cover_of_its_bake(standoff, visit, shared, tmp_path, name):
    work, log, model = workload(shared, name), tmp_path / "log.csv", tmp_path / "model"
    summary = standoff("bake", work.urdf, *work.options(), "-o", model, "--report", tmp_path / "bake.html").stdout
    links, obstacles = (
        re.findall(r"^(.+?) +(\d+) +(\S+) mm", text, re.MULTILINE) for text in summary.split("\nobstacle ")
    )
    assert obstacles and max(int(pieces) for _, pieces, _ in links) > 1, "only a part of several pieces has wraps"
    page = visit(tmp_path / "bake.html")
    baked = [[part, pieces, f"{bulge} mm" if int(pieces) else "–"] for part, pieces, bulge in links + obstacles]
    assert table(page, "#parts") == baked

    # Seen from anywhere, the covers hold the meshes, and stand out from them by no more than their bulge.
    press(page, "#layers [name=obstacles], #layers [name=covers]")
    meshes = picture(page)
    press(page, "#layers [name=meshes], #layers [name=covers]")
    covers = picture(page)
    assert area(meshes, "b") == 0 and area(covers, "b") > 0.9 * area(covers) > 1000
    assert distance_transform_edt(covers == " ")[meshes != " "].max() <= 1
    bulge = max(float(bulge) for _, _, bulge in links) / 1000 * page.evaluate(PIXELS_PER_METRE)
    assert distance_transform_edt(meshes == " ")[covers != " "].max() <= bulge + 2

    for row, (link, pieces, _) in zip(page.locator("#parts .link").all(), links, strict=True):
        row.dispatch_event("pointerenter")
        assert (area(picture(page), "r") > 0) == (int(pieces) > 0), link
    page.locator("#joints input").nth(1).press("End")
    assert area(picture(page)) != area(covers)

    # A log's report draws the same pieces.
    log.write_text("".join(work.commands.read_text().splitlines(keepends=True)[:5]))
    standoff("guard", model, log, "-o", tmp_path / "out.csv", "--report", tmp_path / "log.html")
    of_bake, of_log = ([part["pieces"] for part in data_of(tmp_path / f"{of}.html")["parts"]] for of in ("bake", "log"))
    assert of_bake == of_log


def test_a_long_log_makes_a_small_page_that_keeps_each_bad_tick(standoff, visit, arm):
    poses = [[math.sin(tick / 500), 0, 0, 0, 0.01] for tick in range(40_000)]
    # The first two are in one frame.
    poses[7_777][0] = poses[7_779][0] = "nan"
    poses[30_001][4] += 0.01
    report, rows = guard(standoff, arm, write_log(arm / "log.csv", poses, {20_003: "margin post 0.01"}))
    assert report.stat().st_size < 2_000_000
    page = visit(report)
    expect(page.locator("#summary")).to_contain_text("2 held")
    runs = blocked_runs(rows)
    assert [len(run) for run in runs] == [1, 1, 1]
    for (row,) in runs:
        assert now(page) == row["time"]
        expect(page.locator("#cause")).to_contain_text(row["blocked_by"])
        press(page, "#next")
    assert area(picture(page, "#plots > :last-child canvas"), "p") >= 3 * 4, "the bar of a fault"
    assert all(mark.bounding_box()["width"] >= 3 for mark in page.locator("#marks i").all())
    press(page, "#events button")
    assert now(page) == rows[20_003]["time"]


def test_too_many_interventions_are_joined_and_none_is_lost(standoff, arm):
    chance, lone = random.Random(1), 29_000
    bad = [tick for tick in range(1, 28_000) if chance.random() < 0.4] + [lone]
    poses = [UPRIGHT] * 30_000
    for tick in bad:
        poses[tick] = ["nan", *UPRIGHT[1:]]
    report, rows = guard(standoff, arm, write_log(arm / "log.csv", poses))
    log = data_of(report)["log"]
    entries, kept = log["interventions"], {frame["row"] for frame in log["frames"]}
    assert len(entries) <= 4000 < sum(entry["runs"] for entry in entries) == len(blocked_runs(rows))
    assert sum(entry["groups"][0]["count"] for entry in entries) == len(bad)
    assert {tick for entry in entries for tick in range(entry["first"], entry["last"] + 1)} >= set(bad)
    assert all(entry["groups"][0]["row"] in kept for entry in entries) and lone in kept


def test_a_scene_that_keeps_changing_is_right_at_each_frame_that_is_kept(standoff, arm):
    def height(tick):
        return round(1 + tick / 1000, 3)

    names, ticks = [f"ball{index}" for index in range(20)], 2000
    events = {tick: " & ".join(f"move {name} xyz 1 1 {height(tick)}" for name in names) for tick in range(1, ticks)}
    events[0] = " & ".join(f"add {name} sphere 0.01 xyz 1 1 {height(0)}" for name in names)
    log = data_of(guard(standoff, arm, write_log(arm / "log.csv", [UPRIGHT] * ticks, events))[0])["log"]
    assert log["ticksPerFrame"] > 1 and len(log["world"]["obstacles"]) == len(names)
    for obstacle in log["world"]["obstacles"]:
        heights = {change["row"]: change["state"]["pose"][-1] for change in obstacle["track"]}
        assert len(heights) < ticks and all(heights[frame["row"]] == height(frame["row"]) for frame in log["frames"])


@pytest.mark.parametrize("report", ["arm.urdf", "link.obj", "model", "../arm/model", "missing/r.html", "."])
def test_a_report_replaces_no_other_file(standoff, arm, report):
    before = {path: path.read_bytes() for path in arm.iterdir()}
    assert report in standoff("bake", "arm.urdf", "-o", "model", "--report", report, cwd=arm, status=2).stderr
    assert {path: path.read_bytes() for path in arm.iterdir()} == before


def test_readings_are_shown_a_joint_astray_is_named_and_names_stay_text(standoff, visit, root, tmp_path):
    arm = shutil.copytree(root / "docs/example", tmp_path / "example")
    name = "</script><img src=x onerror=alert(1)><!--&amp;"
    (arm / "scene.toml").write_text(re.sub(r"\bpan\b", json.dumps(name), (arm / "scene.toml").read_text()))
    urdf = (arm / "arm.urdf").read_text()
    (arm / "arm.urdf").write_text(re.sub('"(arm|pan|base)"', quoteattr(name), urdf))
    joints = [name, "shoulder", "elbow"]
    with (arm / "log.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", *joints, *(f"{joint}.measured" for joint in joints), "event"])
        event = f"add '{name} ball' sphere 0.01 xyz 2 2 2"
        writer.writerows([tick / 200, min(tick, 1), 0, 0, 0, 0.03, 0, event * (tick == 1)] for tick in range(100))
    report, rows = guard(standoff, arm, arm / "log.csv")
    page = visit(report)
    seek(page, 99)
    expect(page.locator("#astray")).to_have_text(f"{name} is outside its servo model")
    pan, shoulder, _ = table(page, "#values")
    assert pan == [name, "1.0000", f"{float(rows[99][name]):.4f}", "0.0000", "rad"] and shoulder[3] == "0.0300"
    seek(page, 0)
    expect(page.locator("#astray")).to_be_empty()
    for selector in ["h1", "#parts", "#interventions", "#events"]:
        expect(page.locator(selector)).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)
