"""An owner's PC: runs a program with real LeRobot, on pseudo-terminals and a simulated clock.

    .venv/lerobot/python lerobot_pc.py current|old PROGRAM

The parent process plays the servos. It gets lines of `NAME SECONDS ARGUMENT...` on stdout, with the arguments in JSON,
and answers each with a line of JSON. `carry PORT HEX` is a packet, and its answer is the bytes that come back.
"""

import abc
import importlib
import importlib.abc
import importlib.machinery
import importlib.metadata
import json
import os
import select
import shlex
import sys
import threading
import time
import tty
from pathlib import Path
from types import ModuleType
from typing import Any

INSTALLED = Path(__file__).resolve().parents[2] / ".venv/lerobot"
# Seconds that a packet and its answer take.
PACKET = 0.0005
# What LeRobot imports but does not use on the way to a servo.
STAND_INS = {
    *("accelerate", "av", "cv2", "datasets", "deepdiff", "einops", "filelock", "fsspec", "gymnasium", "httpx"),
    *("huggingface_hub", "pandas", "PIL", "pyarrow", "requests", "rerun", "safetensors", "termcolor", "torch"),
    *("torchvision", "tqdm", "yamlinclude", "imageio", "lerobot.policies"),
}


class Anything(abc.ABCMeta):
    """A class that can also stand for a function, a decorator or a generic type."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_") or cls.__module__ != __name__:
            raise AttributeError(name)
        return Anything(name, (), {"__module__": __name__})

    def __getitem__(cls, _: object) -> Any:
        return cls

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        if cls.__module__ != __name__:
            return super().__call__(*arguments, **options)
        return arguments[0] if len(arguments) == 1 and callable(arguments[0]) else cls


NOTHING = Anything("nothing", (), {"__module__": __name__})


class StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(self, name, str(Path.home() / ".cache/huggingface") if name == "HF_HOME" else getattr(NOTHING, name))
        return getattr(self, name)


class StandInFinder(importlib.abc.Loader):
    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        is_wanted = any(f"{name}.".startswith(f"{package}.") for package in STAND_INS)
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if is_wanted else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class Bench:
    """The ports and the clock. Any other method is carried out by the parent."""

    def __init__(self) -> None:
        self._parent = os.fdopen(os.dup(1), "w", buffering=1), os.fdopen(os.dup(0))
        os.dup2(2, 1)
        self._seconds, self._lock = 0.0, threading.RLock()
        terminals = [os.openpty() for _ in range(4)]
        self._ends = {own: bytearray() for own, _ in terminals}
        self.ports = [os.ttyname(theirs) for _, theirs in terminals]
        for _, theirs in terminals:
            tty.setraw(theirs)
        threading.Thread(target=self._serve, daemon=True).start()

    def now(self) -> float:
        self._relay()
        return self._seconds

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._seconds = self.now() + seconds

    def __getattr__(self, name: str) -> Any:
        def call(*arguments: Any) -> Any:
            with self._lock:
                self._relay()
                return self._ask(name, *arguments)

        return call

    def _ask(self, name: str, *arguments: Any) -> Any:
        words = (json.dumps(argument, separators=(",", ":")).replace(" ", r"\u0020") for argument in arguments)
        print(name, self._seconds, *words, file=self._parent[0])
        answer = self._parent[1].readline()
        return json.loads(answer) if answer else os._exit(1)

    def _serve(self) -> None:
        while select.select(self._ends, [], []):
            self._relay()

    def _relay(self) -> None:
        with self._lock:
            for end in select.select(self._ends, [], [], 0)[0]:
                heard = self._ends[end]
                heard += os.read(end, 4096)
                while len(heard) > 3 and len(heard) >= (length := heard[3] + 4):
                    self._seconds += PACKET
                    os.write(end, bytes.fromhex(self._ask("carry", list(self._ends).index(end), heard[:length].hex())))
                    del heard[:length]


def run(command: str, **scripts: str) -> None:
    """Runs an installed script, or one of `scripts`, as a shell would, with our ports in place of /dev/ttyACM0 to 3."""
    for number, port in enumerate(bench.ports):
        command = command.replace(f"/dev/ttyACM{number}", port)
    assert "/dev/tty" not in command, command
    sys.argv = shlex.split(command.replace("\\\n", ""))
    installed = {script.name: script.value for script in importlib.metadata.entry_points(group="console_scripts")}
    module, _, function = (installed | scripts)[sys.argv[0]].partition(":")
    getattr(importlib.import_module(module), function)()


def be_patient() -> None:
    """LeRobot waits 50 ms of real time for an answer, which a busy machine may not give."""
    if release == "current":
        importlib.import_module("lerobot.motors").SerialMotorsBus.default_timeout = 60_000
    else:
        port = importlib.import_module("scservo_sdk").PortHandler
        port.getCurrentTime = lambda _: time.monotonic()
        # It would spin while it waits.
        port.readPort = lambda own, length: own.ser.read(length) if select.select([own.ser], [], [], 1)[0] else b""


if __name__ == "__main__":
    _, release, program = sys.argv
    sys.path[:1] = [str(INSTALLED / release), str(INSTALLED / "current")]
    sys.meta_path.insert(0, StandInFinder())
    bench = Bench()
    vars(time).update(perf_counter=bench.now, sleep=bench.sleep)
    be_patient()
    exec(program, {"bench": bench, "run": run, "STAND_INS": STAND_INS, "__name__": "program"})
    bench.end()
