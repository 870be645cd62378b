"""Covers of real robots against their true meshes by Coal, and COLLADA against Pinocchio's loader."""

import importlib.metadata
import re
from pathlib import Path

import coal
import numpy as np
import pytest
from baked import Model
from workloads import NAMES

FOLDED = [0, -1.73, 1.57, 1.2, 0, 0]


class Robot:
    def __init__(self, world, model_path):
        self.world, self.model = world, Model(model_path)
        self.covers = {name: list(map(self.convex, self.model.pieces(name))) for name in set(self.world.names)}

    @staticmethod
    def convex(piece):
        corners = np.unique(piece.corners, axis=0)
        if len(corners) < 4:  # a sphere or a capsule, as a needle of no consequence
            corners = np.vstack([corners + 1e-6 * axis for axis in [np.zeros(3), *np.eye(3)]])
        points = coal.StdVec_Vec3s()
        points.extend(list(corners))
        return coal.Convex.convexHull(points, False, None), piece.radius

    def gaps(self, pose, within):
        """The true gap and the covers' gap of each pair of parts that is truly closer than `within`."""
        true = {}
        for (a, b), gap in self.world.near(np.array(pose), within).items():
            pair = self.world.names[a], self.world.names[b]
            true[pair] = min(gap, true.get(pair, within))
        return {pair: (gap, self.cover_gap(pose, *pair)) for pair, gap in true.items()}

    def cover_gap(self, pose, first, second):
        named = dict(zip(self.world.joints, pose, strict=True))
        frames = self.model.frames([named[joint] for joint in self.model.ranges])
        here, there = (coal.Transform3s(frames[name][:3, :3], frames[name][:3, 3]) for name in (first, second))
        return min(
            coal.distance(a, here, b, there, coal.DistanceRequest(), coal.DistanceResult()) - radius_a - radius_b
            for a, radius_a in self.covers[first]
            for b, radius_b in self.covers[second]
        )


@pytest.fixture(scope="module")
def robots(workload_bake, true_world):
    baked = {}
    for name in NAMES:
        path, summary = workload_bake(name)
        bulges = {part: float(bulge) / 1e3 for part, bulge in re.findall(r"^(.+?) +\d+ +([\d.]+) mm", summary, re.M)}
        baked[name] = Robot(true_world(name), path), bulges
    return baked


@pytest.mark.parametrize("name", NAMES)
def test_covers_refuse_few_free_poses_and_lose_no_more_than_their_bulge(robots, name):
    (robot, bulges), random = robots[name], np.random.default_rng(2)
    world, free, refused, losses = robot.world, 0, 0, []
    # No pair that is farther apart than this can be refused.
    within = world.margin + max(0.02, 2 * max(bulges.values()))
    while free < 500:
        pose = random.uniform(world.lower, world.upper)
        if world.gap(pose, world.margin + 0.002) < world.margin + 0.002:
            continue
        gaps = robot.gaps(pose, within)
        free, refused = free + 1, refused + any(cover < world.margin for _, cover in gaps.values())
        for (a, b), (true, cover) in gaps.items():
            assert -1e-5 <= true - cover <= bulges[a] + bulges[b] + 2e-5, (a, b, pose)
            losses.append(true - cover)
    print(f"{name}: {refused} of {free} refused; {len(losses)} near gaps lose", np.percentile(losses, [50, 99, 100]))
    assert refused < 0.01 * free and len(losses) > 10


def test_the_folded_so101_does_not_overlap_itself(robots):
    gaps = robots["so101"][0].gaps(FOLDED, 0.02).values()
    assert min(true for true, _ in gaps) < 0.002
    assert min(cover for _, cover in gaps) > 0


def test_convex_links_take_one_piece_and_concave_ones_a_handful(robots):
    panda, so101 = robots["panda"][0].covers, robots["so101"][0].covers
    assert [len(panda[f"panda_link{link}"]) for link in range(8)] == [1] * 8
    assert sum(map(len, so101.values())) <= 36


def collada_samples():
    """The smallest few files of each exporter, unit and up axis."""
    files = [Path(file.locate()) for file in importlib.metadata.files("example-robot-data")]
    kinds = {}
    for path in sorted((path for path in files if path.suffix.lower() == ".dae"), key=lambda path: path.stat().st_size):
        with path.open(errors="ignore") as file:
            kind = tuple(re.findall(r'<authoring_tool>\w+|meter="[^"]*"|[XYZ]_UP', file.read(2000)))
        kinds.setdefault(kind, []).append(path)
    return [path for paths in kinds.values() for path in paths[:4] if path.stat().st_size < 2e6]


def test_collada_is_placed_as_pinocchio_places_it(standoff, tmp_path):
    samples, directions = collada_samples(), np.random.default_rng(0).normal(size=(3, 50))
    directions /= np.linalg.norm(directions, axis=0)
    assert len(samples) > 10
    for path in samples:
        vertices = np.array(coal.MeshLoader().load(str(path), np.ones(3)).vertices())
        size = float(np.linalg.norm(np.ptp(vertices, axis=0)))
        mesh = f'<mesh filename="{path}" scale="{1 / size} {1 / size} {1 / size}"/>'
        (tmp_path / "part.urdf").write_text(
            f"""<robot name="part"><link name="base"/>
            <link name="part"><collision><geometry>{mesh}</geometry></collision></link>
            <joint name="turn" type="continuous"><parent link="base"/><child link="part"/></joint></robot>"""
        )
        standoff("bake", tmp_path / "part.urdf", "-o", tmp_path / "model")
        pieces = Model(tmp_path / "model").pieces("part")
        reach = np.max([(piece.corners @ directions).max(axis=0) + piece.radius for piece in pieces], axis=0)
        excess = reach - (vertices @ directions).max(axis=0) / size
        assert excess.min() > -1e-5 and excess.max() < 0.005, path
