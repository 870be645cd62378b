"""A collision guard for robot arms. Units are metres, radians and seconds. Bad input raises ValueError.

Meshes, cloth and cables are in `standoff.mesh`. The Gymnasium wrapper is in `standoff.gym`, which is not imported here.
"""

from . import mesh as mesh
from .standoff import *  # noqa: F403
from .standoff import __all__ as __all__
