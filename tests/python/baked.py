"""Reads a baked model by the layout in docs/model.md, sharing no code with the core."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[np.float64]

POSE = ("pose", "<f4", (4, 3))
RANGE = ("<u4", 2)
HEADER = np.dtype([("magic", "S8"), ("version", "<u4"), ("check", "V8"), ("counts", "<u4", 10), ("settings", "V84")])
JOINT = np.dtype([("name", *RANGE), ("slides", "<u4"), ("range", "<f4", 2), ("rates", "<f4", 4)])
BODY = np.dtype([("parent", "<u4"), ("joint", "<u4"), ("slides", "<u4"), ("gain", "<f4"), ("offset", "<f4"), POSE])
PART = np.dtype([("name", *RANGE), ("pieces", *RANGE), ("body", "<u4"), ("flags", "<u2", 2), ("margin", "<f4"), POSE])
PIECE = np.dtype([POSE, ("half", "<f4", 3), ("radius", "<f4"), ("step", "<f4"), ("corners", *RANGE), ("_", *RANGE)])
TUNING = np.dtype([(name, "<f4") for name in ("jerk", "error", "compliance")])
FIGURES = ("delay", "frequency", "damping", "period", "fade", "saturation")
RESPONSE = np.dtype([*((name, "<f4") for name in FIGURES), ("down", "<f4", 3), ("peaks", "<f4", 8)])


@dataclass(frozen=True)
class Piece:
    """The hull of the corners, in its part's frame, grown by the radius."""

    corners: Array
    radius: float


def matrix(record: np.void) -> Array:
    """A record's pose, which is stored as three axes and an origin."""
    return np.vstack([record["pose"].T.astype(float), [0, 0, 0, 1]])


class Model:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        offset = 0

        def take(kind: DTypeLike, count: int) -> NDArray[Any]:
            nonlocal offset
            records = np.frombuffer(data, kind, count, offset)
            offset += records.nbytes
            return records

        (header,) = take(HEADER, 1)
        counts, self.version = header["counts"].tolist(), int(header["version"])
        joints, self._bodies, parts, self._pieces = map(take, (JOINT, BODY, PART, PIECE), counts)
        rules, rests, rest_pairs, corners, neighbours, names = counts[4:]
        take("V8", rules)
        take("V16", rests)
        take("V8", rests * len(joints))
        take("V4", rest_pairs)
        self._corners = take("<i2", 4 * corners)
        take("u1", neighbours)
        text = take("u1", names).tobytes()

        def name(record: np.void) -> str:
            start, length = record["name"].tolist()
            return text[start : start + length].decode()

        self.ranges = {name(joint): joint["range"].tolist() for joint in joints}
        self._parts = {name(part): part for part in parts}

        additions = take("<u4", 2).tolist() if self.version > 1 else [0, 0]
        responses, self.only_slows = int(additions[0]), bool(additions[1])
        self.tunings = take(TUNING, len(joints) if self.version > 1 else 0)
        self.responses = take(RESPONSE, responses)
        self.gains = take("<f4", responses * len(joints) ** 2).reshape(-1, len(joints))
        self.moments = take("<f4", responses * 3 * len(self._bodies)).reshape(-1, 3)
        self.resources = take("<u4", 4 if self.version > 2 else 0)
        self.wrapping = take("u1", len(joints) if self.version > 2 else 0)
        self.first_joints = take("u1", int(self.resources[3]) if self.version > 2 else 0)
        if offset != len(data):
            raise ValueError(f"{path}: the sections end at {offset} of {len(data)} bytes")

    def frames(self, pose: list[float]) -> dict[str, Array]:
        """Each part's frame, for a position of each joint in `ranges`."""
        bodies = [np.eye(4)]
        for body in self._bodies:
            amount, motion = float(body["gain"]) * pose[body["joint"]] + float(body["offset"]), np.eye(4)
            if body["slides"]:
                motion[2, 3] = amount
            else:
                motion[:2, :2] = [[np.cos(amount), -np.sin(amount)], [np.sin(amount), np.cos(amount)]]
            bodies.append(bodies[body["parent"]] @ matrix(body) @ motion)
        return {name: bodies[part["body"]] @ matrix(part) for name, part in self._parts.items()}

    def pieces(self, name: str) -> list[Piece]:
        """Without the wraps, which only hold the pieces after them."""
        first, count = self._parts[name]["pieces"].tolist()
        records, (_, is_wrapped) = self._pieces[first : first + count], self._parts[name]["flags"]
        return [self._piece(record) for index, record in enumerate(records) if index % 8 or not is_wrapped]

    def _piece(self, record: np.void) -> Piece:
        first, count = record["corners"].tolist()
        hull = self._corners.reshape(-1, 4)[first : first + count, :3] * float(record["step"])
        corners = hull if count else np.array(list(product((-1.0, 1.0), repeat=3))) * record["half"]
        pose = matrix(record)
        return Piece(corners @ pose[:3, :3].T + pose[:3, 3], float(record["radius"]))
