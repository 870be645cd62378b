"""`standoff-setup`: from a calibrated arm to a guarded one. It asks for the arm only where a measurement is missing."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path

import draccus
import numpy as np
import standoff
from lerobot.cameras import opencv, realsense  # noqa: F401  (so that --robot.cameras parses)
from lerobot.robots import RobotConfig, make_robot_from_config

from . import scene
from .arms import Arms
from .folder import MODEL, RECORDING, SCENE, TOUCHES, Folder, Settings, SetupNeeded
from .joint import RADIANS_PER_COUNT
from .recording import Recorder
from .robots import Guarded, GuardedBiSOFollowerConfig, GuardedSO101FollowerConfig

# An open pose in radians, from which the recorded motion starts.
OPEN = [0.0, -0.5, 0.5, 0.5, 0.0, 0.5]
PLACES = [
    f"{reach}, {side}" for side in ("to the left", "ahead", "to the right") for reach in ("near", "halfway", "far")
]
# Radians from its parked pose within which an arm may be let go: about as far as real ones park past the URDF's limits.
NEARLY_PARKED = 0.2


@dataclass
class SetupConfig:
    robot: RobotConfig
    # Touch the table again, as after the arm has moved to another place
    touch: bool = False
    # Record the servos again, as after a change of their supply or load
    record: bool = False
    # The rate of the slowest loop that will drive the arm, 30 at first. This and the options below are remembered
    fps: float | None = None
    # The SO-101's URDF, if not that of example-robot-data
    urdf: str | None = None
    # Radians to add to the readings of joints whose zero is wrong, such as "{elbow_flex: 0.06}"
    offsets: dict[str, float] | None = None
    # With two arms, the right base as seen from the left one, in metres and radians: "[forward, left, up, yaw]"
    right_base: list[float] | None = None
    # The open pose from which the recorded motion starts, in radians for each joint
    start: list[float] | None = None


@contextmanager
def made_again_by(option: str, measurement: str) -> Iterator[None]:
    """Adds the cure to an error that names this file."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{error}\nTo measure again, add {option}." if measurement in str(error) else error) from error


class Setup:
    def __init__(self, config: SetupConfig) -> None:
        if not isinstance(config.robot, GuardedSO101FollowerConfig | GuardedBiSOFollowerConfig):
            raise ValueError("--robot.type must be so101_follower_guarded or bi_so_follower_guarded")
        self.config = config
        self.robot: Guarded = make_robot_from_config(config.robot)
        self.folder: Folder = self.robot.folder()
        self.settings = self.folder.settings
        config.urdf = config.urdf and str(Path(config.urdf).expanduser().absolute())
        for option in fields(Settings):
            if (given := getattr(config, option.name)) is not None:
                setattr(self.settings, option.name, given)
        self.arms = Arms(self.robot.sides(), self.settings.offsets)
        self.check_settings()
        self.urdf = scene.find_urdf(self.settings.urdf)
        self.scene_as_read = b""

    def check_settings(self) -> None:
        if len(self.settings.right_base or []) != (4 if len(self.arms.by_arm) == 2 else 0):
            raise ValueError(
                "two arms, and only two, need the right base as seen from the left one, in metres and radians: "
                'for bases side by side and 0.4 m apart, --right_base="[0, -0.4, 0, 0]"'
            )
        if not 5 <= self.settings.fps <= 500:
            raise ValueError("--fps must be from 5 to 500")

    def run(self) -> None:
        completed = scene.complete(self.folder, self.arms, self.urdf)
        self.scene_as_read = (self.folder.path / SCENE).read_bytes()
        try:
            if self.config.touch or self.folder.why_stale(TOUCHES):
                self.touch_table()
            measured = self.measure_table(completed)
            if self.config.record or self.folder.why_stale(RECORDING):
                self.record_servos(measured)
        finally:
            if self.robot.is_connected:
                self.robot.disconnect()
        fitted = self.folder.path / "scene.fitted.toml"
        with made_again_by("--record=true", RECORDING):
            print(standoff.identify(self.urdf, self.folder.path / RECORDING, scene=measured, output=fitted))
        model = self.bake(fitted)
        self.refuse_a_changed_scene()
        model.save(self.folder.path / MODEL)
        self.folder.mark_made(MODEL)
        print(f"Wrote {self.folder.path / MODEL}. Add obstacles to {self.folder.path / SCENE}, and run this again.")

    def refuse_a_changed_scene(self) -> None:
        """The motion and the model would lack what was added, and the model would still count as up to date."""
        if (self.folder.path / SCENE).read_bytes() != self.scene_as_read:
            raise ValueError(f"{self.folder.path / SCENE} has changed during the setup; run the setup again")

    def bake(self, scene_file: Path) -> standoff.Model:
        model = standoff.bake(self.urdf, scene=scene_file)
        if [joint.name for joint in model.joints] != self.arms.names:
            raise ValueError(
                f"the URDF and the scene must have these joints and no other: {', '.join(self.arms.names)}"
            )
        if any(joint.resolution < RADIANS_PER_COUNT for joint in model.joints):
            raise ValueError(f"{self.folder.path / SCENE}: the resolution must be at least 0.0016, which is one count")
        return model

    def connect(self) -> None:
        if not self.robot.is_connected:
            self.robot.connect(calibrate=False)
        if not self.robot.is_calibrated:
            raise ValueError("the servos do not hold this calibration; check --robot.id, or run lerobot-calibrate")

    def touch_table(self) -> None:
        self.connect()
        for arm, _ in self.arms.by_arm:
            arm.bus.disable_torque()
        print(
            "The torque is off. Rest a fingertip on the table at each place, with the wrist at a new angle each time."
        )
        rows = [",".join(self.arms.names)]
        for side in self.robot.sides():
            for place in PLACES:
                input(f"Touch the table with the {side.key_prefix.replace('_', ' ')}gripper {place}, and press Enter. ")
                rows.append(",".join(map(repr, self.arms.read().tolist())))
        self.folder.write(TOUCHES, "\n".join(rows) + "\n")
        self.folder.mark_made(TOUCHES)

    def measure_table(self, completed: Path) -> Path:
        measured = self.folder.path / "scene.measured.toml"
        with made_again_by("--touch=true", TOUCHES):
            print(standoff.measure_table(self.urdf, self.folder.path / TOUCHES, scene=completed, output=measured))
        return measured

    def record_servos(self, measured: Path) -> None:
        motion, fps = self.folder.path / "motion.csv", self.settings.fps
        start = self.settings.start or OPEN * len(self.arms.by_arm)
        print(standoff.motion_to_record(self.urdf, scene=measured, rate=fps, start=start, output=motion))
        goals = np.loadtxt(motion, delimiter=",", skiprows=1)[:, 1:]
        model = self.bake(measured)
        self.connect()
        input(
            "The arm will move FAST for two minutes, through all its reach, and knows only the table and your scene.\n"
            "Park it, clear the space, keep the power switch in reach, and press Enter. Ctrl-C ends the setup. "
        )
        self.refuse_a_changed_scene()
        self.robot.configure()
        recorder = Recorder(self.arms, model, fps)
        parked = recorder.goal
        try:
            if not recorder.travel(goals[0]):
                raise ValueError("the way to the motion's start is blocked; park the arm elsewhere, or give --start")
            self.folder.write(RECORDING, recorder.play(goals))
            self.folder.mark_made(RECORDING)
            recorder.travel(goals[0])
            recorder.travel(parked)
        finally:
            if np.abs(recorder.goal - parked).max() > NEARLY_PARKED:
                input("The arm is not parked, and its torque will go off. Hold it, and press Enter. ")


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    # The shoulder only turns about the vertical, so no pose and no servo's error changes its height.
    warnings.filterwarnings("ignore", r"(\w+/)?shoulder_link / table has little room")
    try:
        Setup(draccus.parse(SetupConfig)).run()
    except (ValueError, OSError, SetupNeeded, draccus.utils.DraccusException) as error:
        print(f"error: {error}", file=sys.stderr)
        if scene.COMPLETED in str(error):
            print(f"That file is made from the {SCENE} beside it, so correct it there.", file=sys.stderr)
        sys.exit(2)
    except (KeyboardInterrupt, EOFError):
        print("\nStopped. Run the same command to go on.", file=sys.stderr)
        sys.exit(130)
