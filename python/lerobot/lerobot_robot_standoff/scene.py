"""The robot's URDF, and the owner's scene with all that follows from the calibration."""

import importlib.metadata
import importlib.resources
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import tomlkit

from .arms import SECOND_ARM, Arms
from .folder import SCENE, Folder

COMPLETED = "scene.completed.toml"
PACKAGED_URDF = "cmeel.prefix/share/example-robot-data/robots/so_arm_description/urdf/so101.urdf"
# Folded, these links are nearer than the margin. In radians: where that is, and how far from there it is allowed.
FOLDED = {"shoulder_lift": -1.73, "elbow_flex": 1.57, "wrist_flex": 1.2, "wrist_roll": 0.0, "gripper": 0.0}
NEAR_FOLDED, ANYWHERE = 0.3, 7.0
FOLDED_PAIRS = [
    ("shoulder_link", "gripper_link"),
    ("shoulder_link", "lower_arm_link"),
    ("shoulder_link", "wrist_link"),
    ("upper_arm_link", "wrist_link"),
    ("wrist_link", "moving_jaw_so101_v1_link"),
]


def find_urdf(given: str | None) -> Path:
    if given:
        return Path(given)
    try:
        return Path(str(importlib.metadata.distribution("example-robot-data").locate_file(PACKAGED_URDF)))
    except importlib.metadata.PackageNotFoundError:
        raise ValueError("run `pip install example-robot-data` for the SO-101's URDF, or give --urdf") from None


def complete(folder: Folder, arms: Arms, urdf: Path) -> Path:
    """Writes the owner's scene again with the second arm, the joints' ranges and the folded poses."""
    own = folder.path / SCENE
    if not own.exists():
        folder.write(SCENE, (importlib.resources.files(__package__) / SCENE).read_text(encoding="utf-8"))
    try:
        scene: Any = tomlkit.parse(own.read_text(encoding="utf-8-sig"))
        _limit_joints(scene, arms, _ranges(urdf))
        if folder.settings.right_base:
            _add_second_arm(scene, urdf, folder.settings.right_base)
        if "rest" not in scene:
            scene["rest"] = [_folded(arms, joints[0].name.removesuffix(joints[0].motor)) for _, joints in arms.by_arm]
    except (tomlkit.exceptions.TOMLKitError, UnicodeError, TypeError, AttributeError) as error:
        raise ValueError(f"{own} is not a scene in TOML and UTF-8: {error}") from error
    return folder.write(COMPLETED, tomlkit.dumps(scene))


def _ranges(urdf: Path) -> dict[str, tuple[float, float]]:
    try:
        limits = {joint.get("name", ""): joint.find("limit") for joint in ElementTree.parse(urdf).findall("joint")}
    except ElementTree.ParseError as error:
        raise ValueError(f"{urdf}: {error}") from error
    found = {name: limit.attrib for name, limit in limits.items() if limit is not None}
    return {name: (float(limit.get("lower", 0)), float(limit.get("upper", 0))) for name, limit in found.items()}


def _limit_joints(scene: Any, arms: Arms, ranges: dict[str, tuple[float, float]]) -> None:
    """A servo would clip a goal outside its calibrated range, to a pose that the guard has not proven."""
    tables = scene.setdefault("joint", tomlkit.table(is_super_table=True))
    for joint in arms.joints:
        if joint.motor not in ranges:
            raise ValueError(f"the URDF has no limits for a joint {joint.motor}; it must be the SO-101's")
        own = tables[joint.name].unwrap() if joint.name in tables else {}
        if not all(isinstance(own.get(end, 0), int | float) for end in ("lower", "upper")):
            raise ValueError(f"{SCENE}: `lower` and `upper` of {joint.name} must be numbers, without quotes")
        lowers, uppers = zip(joint.limits(), ranges[joint.motor], strict=True)
        lower, upper = max(*lowers, own.get("lower", -ANYWHERE)), min(*uppers, own.get("upper", ANYWHERE))
        tables[joint.name] = own | {"lower": lower, "upper": upper}


def _add_second_arm(scene: Any, urdf: Path, base: list[float]) -> None:
    *xyz, yaw = base
    robot = {"name": SECOND_ARM, "urdf": str(urdf), "xyz": xyz, "rpy": [0.0, 0.0, yaw]}
    scene.setdefault("robot", tomlkit.aot()).append(robot)
    # Only the plug-in drives two arms, and it sets no budget, so the bake need not warn of one.
    scene.setdefault("budget", "unlimited")


def _folded(arms: Arms, prefix: str) -> dict[str, Any]:
    folded = {prefix + motor: angle for motor, angle in FOLDED.items()}
    return {
        "name": f"{prefix}folded",
        "pose": [folded.get(name, 0.0) for name in arms.names],
        "within": [NEAR_FOLDED if name in folded else ANYWHERE for name in arms.names],
        "pairs": [[prefix + link for link in pair] for pair in FOLDED_PAIRS],
    }
