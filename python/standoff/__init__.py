"""A collision guard for robot arms. Units are metres, radians and seconds. Bad input raises ValueError.

The Gymnasium wrapper is in `standoff.gym`, which is not imported here.
"""

from .standoff import *  # noqa: F403
from .standoff import __all__ as __all__
