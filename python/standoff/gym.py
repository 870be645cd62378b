"""A Gymnasium wrapper that guards an environment's actions. It needs the extra `standoff[gym]`."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any, SupportsFloat, TypeAlias

import gymnasium
import numpy as np
from gymnasium.core import ObsType
from numpy.typing import ArrayLike, NDArray

from .standoff import Guard, Model

__all__ = ["GuardActions"]

_Numbers: TypeAlias = NDArray[np.floating[Any]]

# Radians or metres by which the action space may cut an output: limits are often written to five decimals.
_ROUNDING = 1e-5


class GuardActions(gymnasium.Wrapper[ObsType, _Numbers, ObsType, _Numbers], gymnasium.utils.RecordConstructorArgs):
    """Guards an environment whose actions are absolute joint positions.

    `info["standoff"]` has the `action` that the environment really got, and the `status`, `cause`, `blocked_by`,
    `clearance` and `fault` of the guard's step.

    Args:
        env: Its action space is a flat `Box` of floats.
        model: The baked robot and scene.
        period: The seconds that a step of the environment takes.
        read_pose: Gives the joints' positions from an observation, in the order and the units of an action.
        joints: The joint of each entry of an action, if not the model's order. None marks an entry that is no
            joint: it is passed on as it is, and `read_pose` leaves it out.
        scale: A joint's position is `scale * action + offset`. Each is one number, or one for each named joint.
        offset: See `scale`.
        measured: Whether every step gives the guard the observed pose. If not, only `reset` reads it.
    """

    guard: Guard
    """Every `reset` restarts it at the observed pose. Changes to its world last."""

    def __init__(
        self,
        env: gymnasium.Env[ObsType, _Numbers],
        model: Model,
        *,
        period: float,
        read_pose: Callable[[ObsType], ArrayLike],
        joints: Sequence[str | None] | None = None,
        scale: ArrayLike = 1.0,
        offset: ArrayLike = 0.0,
        measured: bool = True,
    ) -> None:
        mapping: dict[str, Any] = {"joints": joints, "scale": scale, "offset": offset}
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, _disable_deepcopy=True, model=model, period=period, read_pose=read_pose, measured=measured, **mapping
        )
        gymnasium.Wrapper.__init__(self, env)
        space = env.action_space
        if not (isinstance(space, gymnasium.spaces.Box) and len(space.shape) == 1 and space.low.dtype.kind == "f"):
            raise ValueError(f"the actions must be joint positions in a flat Box of floats, but they are {space}")
        if not 0 < period < math.inf:
            raise ValueError(f"`period` is the seconds that a step takes, so it cannot be {period}")
        self._mapping = _Mapping([joint.name for joint in model.joints], space.shape[0], **mapping)
        self._space, self._period, self._read_pose, self._is_measured = space, period, read_pose, measured
        self._observed: _Numbers | None = None
        self.guard = Guard(model, [(joint.lower + joint.upper) / 2 for joint in model.joints])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObsType, dict[str, Any]]:
        """Resets the environment, and restarts the guard at rest where the arm then is."""
        self._observed = None
        observation, info = self.env.reset(seed=seed, options=options)
        start = self._observe(observation)
        self.guard.restart(start)
        self._observed = start
        return observation, info

    def step(self, action: ArrayLike) -> tuple[ObsType, SupportsFloat, bool, bool, dict[str, Any]]:
        """Steps the environment with the nearest action that is proven to keep the margin."""
        if self._observed is None:
            raise gymnasium.error.ResetNeeded("call reset before step, so that the guard knows where the arm is")
        applied = np.array(action, self._space.dtype)
        if applied.shape != self._space.shape:
            raise ValueError(f"an action has the shape {self._space.shape}, but this has {applied.shape}")
        entries = self._mapping.entries
        low, high = self._space.low[entries], self._space.high[entries]
        # Environments clip their actions. That must come before the proof, and must not make a fault look like a goal.
        wanted = np.where(np.isfinite(applied[entries]), np.clip(applied[entries], low, high), np.nan)
        measured = self._observed if self._is_measured else None
        step = self.guard.step(self._mapping.to_pose(wanted), self._period, measured=measured)
        applied[entries] = (
            wanted if step.status == "free" else np.clip(self._mapping.to_action(step.position), low, high)
        )

        report = {name: getattr(step, name) for name in ("status", "cause", "blocked_by", "clearance", "fault")}
        if cut := self._mapping.joints_outside(step.position, low, high):
            report |= {"status": "limited", "cause": "action space", "blocked_by": cut, "fault": True}
            report["clearance"] = -math.inf
            warnings.warn(
                f"the guard's output for {cut} lies outside the action space, so the action that was applied is not "
                "proven; set `lower` and `upper` under [joint.NAME] in the scene to that space's range",
                stacklevel=2,
            )
        observation, reward, terminated, truncated, info = self.env.step(applied.copy())
        if self._is_measured:
            self._observed = self._observe(observation)
        return observation, reward, terminated, truncated, {**info, "standoff": {"action": applied, **report}}

    def _observe(self, observation: ObsType) -> _Numbers:
        positions, count = np.asarray(self._read_pose(observation), float), len(self._mapping.entries)
        if positions.shape != (count,):
            raise ValueError(f"`read_pose` must give {count} joint positions, but gave the shape {positions.shape}")
        return self._mapping.to_pose(positions)


class _Mapping:
    """Between the model's poses, and the entries of an action that are joints."""

    def __init__(
        self, names: list[str], length: int, joints: Sequence[str | None] | None, scale: ArrayLike, offset: ArrayLike
    ) -> None:
        given = list(names if joints is None else joints)
        self._names = [name for name in given if name is not None]
        if len(given) != length:
            raise ValueError(f"an action has {length} entries; name each one's joint or None in `joints`, not {given}")
        if sorted(self._names) != sorted(names):
            raise ValueError(f"`joints` must name each of {names} once, but it is {given}")
        self.entries = [entry for entry, name in enumerate(given) if name is not None]
        self._to_model = [self._names.index(name) for name in names]
        self._from_model = [names.index(name) for name in self._names]
        self._scale, self._offset = self._for_each_joint("scale", scale), self._for_each_joint("offset", offset)
        if not self._scale.all():
            raise ValueError("`scale` cannot be 0")

    def _for_each_joint(self, argument: str, given: ArrayLike) -> _Numbers:
        numbers = np.array(given, float)
        if numbers.shape not in [(), (len(self._names),)] or not np.isfinite(numbers).all():
            raise ValueError(f"`{argument}` is one finite number, or one for each of {self._names}")
        return np.full(len(self._names), numbers)

    def to_pose(self, action: _Numbers) -> _Numbers:
        return np.asarray(self._scale * action + self._offset)[self._to_model]

    def to_action(self, pose: _Numbers) -> _Numbers:
        return np.asarray((pose[self._from_model] - self._offset) / self._scale)

    def joints_outside(self, pose: _Numbers, low: _Numbers, high: _Numbers) -> list[str]:
        """Those whose position no action between `low` and `high` gives."""
        action = self.to_action(pose)
        beyond = np.abs(self._scale * (action - np.clip(action, low, high)))
        return [self._names[joint] for joint in np.flatnonzero(beyond > _ROUNDING)]
