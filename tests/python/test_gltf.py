"""Random glTF scenes, as trimesh writes and reads them."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree


@pytest.mark.parametrize("name", ["scene.gltf", "scene.glb"])
def test_a_scene_is_placed_as_trimesh_places_it(standoff, tmp_path, name):
    random, scene, parent = np.random.default_rng(0), trimesh.Scene(), None
    for node in "abcd":
        stretch = np.diag([*random.uniform(0.7, 1.3, 3), 1])
        transform = trimesh.transformations.random_rotation_matrix(random.random(3)) @ stretch
        transform[:3, 3] = random.uniform(5, 9, 3)
        scene.add_geometry(trimesh.creation.cone(0.3, 1, 8), node, parent_node_name=parent, transform=transform)
        parent = node
    path = tmp_path / name
    scene.export(str(path))
    standoff("resolve", path, path, "-o", tmp_path / "read.ply")
    ours, theirs = trimesh.load(tmp_path / "read.ply", process=False), trimesh.load(path).to_mesh()
    assert len(ours.faces) == len(theirs.faces)
    assert KDTree(ours.triangles_center).query(theirs.triangles_center)[0].max() < 1e-5
    assert ours.volume == pytest.approx(theirs.volume, rel=1e-4)
