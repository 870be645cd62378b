"""Collisions of deforming meshes: sheets of triangles, and cables of segments. `docs/python.md` is the manual.

Positions are rows of x, y and z in metres, rounded to float32. `faces` has rows of three vertex numbers, and `cables`
rows of two. Bad input raises ValueError. Other threads run during every call.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .standoff import Model, _Mesh, _Resolver

__all__ = [
    "Body",
    "Box",
    "Capsule",
    "Check",
    "Collider",
    "Contacts",
    "HalfSpace",
    "Resolver",
    "Result",
    "Robot",
    "Sphere",
    "Step",
    "StoppedShort",
    "Sweep",
    "Untangled",
    "check",
    "resolve",
    "sweep",
    "untangle",
]

_Floats: TypeAlias = NDArray[np.float32]
_Method: TypeAlias = Literal["auto", "barrier", "zones", "rigid"]
_ALL_GROUPS = 0xFFFF_FFFF


@dataclass(frozen=True)
class Body:
    """What a sheet, a cable or a collider is like to touch.

    Two bodies keep half the sum of their thicknesses between them, and have the geometric mean of their frictions.
    They pass through each other unless each has a bit of its `group` in the other's `mask`.
    """

    thickness: float = 0.0
    friction: float = 0.0
    group: int = 1
    mask: int = _ALL_GROUPS

    def __post_init__(self) -> None:
        if not (0 < self.group <= _ALL_GROUPS and 0 <= self.mask <= _ALL_GROUPS):
            raise ValueError("`group` and `mask` have a bit for each of 32 groups, and `group` has one at least")


@dataclass(frozen=True, eq=False, kw_only=True)
class Collider:
    """A solid that pushes the mesh, while it goes from `start` to `end`. Without an `end`, it stands still.

    A shape's pose is a position, or a 4 by 4 matrix. A robot's has a number for each joint.
    """

    start: ArrayLike
    end: ArrayLike | None = None
    body: Body


@dataclass(frozen=True, eq=False)
class Box(Collider):
    """A box of these full sizes."""

    size: ArrayLike
    _kind: ClassVar[str] = "box"


@dataclass(frozen=True, eq=False)
class Sphere(Collider):
    """A ball."""

    radius: float
    _kind: ClassVar[str] = "sphere"


@dataclass(frozen=True, eq=False)
class Capsule(Collider):
    """All points within `radius` of a segment of this `length` along z."""

    radius: float
    length: float
    _kind: ClassVar[str] = "capsule"


@dataclass(frozen=True, eq=False)
class HalfSpace(Collider):
    """All that lies below the plane z = 0 of its pose."""

    _kind: ClassVar[str] = "half-space"


@dataclass(frozen=True, eq=False)
class Robot(Collider):
    """The links and baked obstacles of a model, or those named in `parts`. The joints go evenly."""

    model: Model
    _: KW_ONLY
    parts: Sequence[str] | None = None
    _kind: ClassVar[str] = "robot"


@dataclass(frozen=True, eq=False)
class Check:
    """Each crossing's edge, by its two vertices, and its face. It is true only if there is none."""

    edges: NDArray[np.int64]
    faces: NDArray[np.int64]

    @property
    def crossings(self) -> int:
        """How many there are."""
        return len(self.faces)

    def __bool__(self) -> bool:
        return self.crossings == 0


@dataclass(frozen=True)
class Sweep:
    """The motion is proven clear before `time`. It is true only if all of it is.

    `pair` has the vertices of the two primitives that meet then: a vertex and a face, or two edges.
    """

    verdict: Literal["clear", "hit", "undecided"]
    time: float
    pair: tuple[list[int], list[int]] | None

    def __bool__(self) -> bool:
        return self.verdict == "clear"


@dataclass(frozen=True, eq=False)
class Untangled:
    """The state with the fewest crossings that was met. It is true only if none is left.

    The outcome is "pinned" if all that are left are among pinned vertices, which `pinned_crossings` counts.
    """

    positions: _Floats
    outcome: Literal["clear", "pinned", "budget spent", "stuck"]
    crossings: int
    pinned_crossings: int
    rounds: int

    def __bool__(self) -> bool:
        return self.outcome == "clear"


@dataclass(frozen=True, eq=False)
class Result:
    """The state to take in place of the wanted one. It is proven whatever the outcome, but true only if "resolved".

    `forced` has the four vertices that were in a pin's way. `residual` is the furthest that one more sweep would move
    a contact. `thickness` is the gap that was kept in the thickest body. `crowded` says that contacts were forgotten.
    """

    positions: _Floats
    outcome: Literal["resolved", "not converged", "budget spent", "forced", "blocked"]
    forced: list[int] | None
    stage: Literal["none", "repulsion", "zones", "barrier", "rigid"]
    thickness: float
    passes: int
    crowded: bool
    contact_count: int
    residual: float

    def __bool__(self) -> bool:
        return self.outcome == "resolved"


@dataclass(frozen=True, eq=False)
class Contacts:
    """A row for each contact that presses. Divide an impulse by the square of the step's seconds for a force.

    Each of the four `vertices` gets its weight times `normal * normal_impulse + friction_impulse`. `collider` is a
    place in the step's list, or -1, and `part` names a robot's link. The two sides of a pinch balance each other's
    `squeeze_impulse`. `friction` is the coefficient.
    """

    vertices: NDArray[np.int64]
    weights: _Floats
    collider: NDArray[np.int64]
    part: list[str | None]
    normal: _Floats
    normal_impulse: _Floats
    squeeze_impulse: _Floats
    friction_impulse: _Floats
    friction: _Floats


@dataclass(frozen=True, eq=False)
class Step(Result):
    """A result among colliders. It holds for the share `progress` of their motion, which ends at the poses `reached`.

    `blocked_by` has the place of a collider that the mesh had no room for, and the name of its part.
    """

    contacts: Contacts
    progress: float
    reached: list[_Floats]
    blocked_by: tuple[int, str | None] | None


class StoppedShort(Exception):
    """The colliders could not go all the way. `step` holds only if each stops at its pose in `step.reached`."""

    def __init__(self, step: Step) -> None:
        super().__init__(step)
        self.step = step

    def __str__(self) -> str:
        return (
            f"the outcome is {self.step.outcome!r}, and holds for only {self.step.progress:g} of the colliders' "
            "motion; stop them at this error's `step.reached`, or take the step again with less motion"
        )


def check(vertices: ArrayLike, faces: ArrayLike = (), *, cables: ArrayLike = ()) -> Check:
    """Finds each edge that shares a point with a face, but no vertex, exactly. Two cables have no such crossing."""
    found = _Mesh("vertices", vertices, faces, cables).check()
    return Check(found[:, :2], found[:, 2])


def sweep(
    start: ArrayLike, end: ArrayLike, faces: ArrayLike = (), *, cables: ArrayLike = (), thickness: float = 0.0
) -> Sweep:
    """Finds the first contact while each vertex goes straight from `start`, at time 0, to `end`, at time 1.

    It does not see a crossing that is there at the start: `check` does.
    """
    found = _Mesh("start", start, faces, cables).sweep(end, thickness)
    if found is None:
        return Sweep("clear", 1.0, None)
    is_decided, time, has_face, vertices = found
    cut = 1 if has_face else 2
    return Sweep("hit" if is_decided else "undecided", time, (vertices[:cut], vertices[cut:]))


def untangle(
    vertices: ArrayLike,
    faces: ArrayLike = (),
    *,
    cables: ArrayLike = (),
    pins: ArrayLike = (),
    method: Literal["auto", "sdf", "flood", "contour", "local-contour"] = "auto",
    rounds: int | None = None,
) -> Untangled:
    """Looks for a nearby state without crossings. The vertices numbered in `pins` stay where they are."""
    positions, outcome, counts = _Mesh("vertices", vertices, faces, cables).untangle(pins, method, rounds)
    return Untangled(positions, outcome, *counts)


def resolve(
    safe: ArrayLike,
    wanted: ArrayLike,
    faces: ArrayLike = (),
    *,
    cables: ArrayLike = (),
    thickness: float,
    friction: float = 0.0,
    masses: ArrayLike = 1.0,
    pins: ArrayLike = (),
    method: _Method = "auto",
    rounds: int = 64,
    sweeps: int = 64,
    stiffness: float | None = None,
) -> Result:
    """Finds a state near `wanted` that `safe` can reach without a collision: one step of one material.

    The vertices numbered in `pins` go where they are wanted, and push the others.
    """
    mesh, settings = _Mesh("safe", safe, faces, cables), (method, rounds, sweeps, stiffness)
    return Result(**mesh.resolve(wanted, (thickness, friction), masses, pins, settings))


class Resolver:
    """Resolves step after step of one mesh, and keeps its tree and the last impulses between them.

    With several `bodies`, `body_of` has each vertex's place among them. The tree is built around `vertices`, so a new
    resolver is faster once parts that were near are far apart.
    """

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike = (),
        *,
        cables: ArrayLike = (),
        bodies: Sequence[Body],
        body_of: ArrayLike | None = None,
        method: _Method = "auto",
        rounds: int = 64,
        sweeps: int = 64,
        stiffness: float | None = None,
    ) -> None:
        mesh = _Mesh("vertices", vertices, faces, cables)
        self._kept = _Resolver(mesh, bodies, body_of, (method, rounds, sweeps, stiffness))

    def step(
        self,
        safe: ArrayLike,
        wanted: ArrayLike,
        colliders: Sequence[Collider] = (),
        *,
        masses: ArrayLike = 1.0,
        pins: ArrayLike = (),
    ) -> Step:
        """As `resolve`, among colliders. It raises `StoppedShort` if they cannot go all the way."""
        fields = self._kept.step(safe, wanted, masses, pins, colliders)
        step = Step(contacts=Contacts(**fields.pop("contacts")), **fields)
        if step.progress < 1:
            raise StoppedShort(step)
        return step
