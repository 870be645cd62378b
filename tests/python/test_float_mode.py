"""The wheel in a thread whose floating-point mode something else has changed."""

import contextlib
import ctypes
import ctypes.util
import platform

import pytest

TOWARD_ZERO = 0xC00 if platform.machine() == "x86_64" else 0xC00000


@contextlib.contextmanager
def rounding_toward_zero():
    fesetround = ctypes.CDLL(ctypes.util.find_library("m")).fesetround
    assert fesetround(TOWARD_ZERO) == 0
    try:
        yield
    finally:
        fesetround(0)


def test_the_wrong_mode_is_named_and_nothing_moves(package, root):
    model = package.bake(root / "docs/example/arm.urdf")
    guard = package.Guard(model, [0, 0, 0])
    with rounding_toward_zero():
        step = guard.step([1, 0, 0], 0.005)
        for call in (lambda: package.Guard(model, [0, 0, 0]), lambda: guard.check_pose([0, 0, 0])):
            with pytest.raises(ValueError, match="floating-point mode"):
                call()
    assert (step.status, step.cause, step.fault) == ("held", "float mode", True)
    assert guard.step([1, 0, 0], 0.005).position[0] > 0
