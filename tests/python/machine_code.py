"""The call graph and the stack frames of a Cortex-M image, read from its disassembly."""

import re
import subprocess
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"

PADDING = "d4d4"
"""What the linker puts between functions. It reads as a branch."""


@dataclass
class Function:
    name: str
    frame: int = 0
    """Bytes that it takes from the stack, were it to run every instruction that takes some."""
    callees: set[int] = field(default_factory=set)


def binutils(tool: str, *arguments: str | Path) -> str:
    return subprocess.run([f"arm-none-eabi-{tool}", *arguments], check=True, capture_output=True, text=True).stdout


def words_in(registers: str) -> int:
    """The words that a list such as `{r4, lr}` or `{d8-d15}` holds."""
    words = 0
    for each in registers[registers.index("{") + 1 : registers.index("}")].split(", "):
        ends = [int(number) for number in re.findall(r"\d+", each)] or [0]
        words += (ends[-1] - ends[0] + 1) * (2 if each.startswith("d") else 1)
    return words


def stack_taken(mnemonic: str, operands: str) -> int:
    if mnemonic.startswith(("push", "vpush")) or (mnemonic.startswith("stmdb") and operands.startswith("sp!")):
        return 4 * words_in(operands)
    if stored := re.search(r"\[sp, #-(\d+)\]!", operands):
        return int(stored[1])
    if mnemonic.startswith("sub") and operands.startswith("sp,"):
        size = re.fullmatch(r"sp, (?:sp, )?#(\d+)", operands)
        if size is None:
            raise ValueError(f"a frame of unknown size: {mnemonic} {operands}")
        return int(size[1])
    if mnemonic.startswith("bfc") and (aligned := re.fullmatch(r"r4, #0, #(\d+)", operands)):
        return 1 << int(aligned[1])  # how a prologue aligns the stack
    return 0


def addresses_taken(image: Path) -> set[int]:
    """What the image's code and data point to, by the relocations that `--emit-relocs` keeps in it."""
    sections = binutils("readelf", "--relocs", "--wide", image).split("Relocation section ")
    if len(sections) == 1:
        raise ValueError(f"{image} was linked without --emit-relocs")
    listed = "".join(each for each in sections if each.startswith(("'.rel.text", "'.rel.rodata", "'.rel.data")))
    return {int(value, 16) & ~1 for value in re.findall(r"R_ARM_\w*ABS\w* +([0-9a-f]+)", listed)}


@cache
def disassemble(image: Path) -> dict[int, Function]:
    """Each function, by its address. A call through a pointer may reach any function whose address is taken."""
    functions: dict[int, Function] = {}
    jumps: list[tuple[int, int, bool]] = []
    by_pointer: set[int] = set()
    for line in binutils("objdump", "--disassemble", "--demangle", image).splitlines():
        if heading := re.fullmatch(r"([0-9a-f]+) <(.*)>:", line):
            start = int(heading[1], 16)
            functions[start] = Function(heading[2])
        elif instruction := re.match(rf" *[0-9a-f]+:\t(?!{PADDING} )[0-9a-f ]+\t(\S+)\t([^\t]*)", line):
            mnemonic, operands = instruction.groups()
            functions[start].frame += stack_taken(mnemonic, operands)
            if branch := re.fullmatch(rf"b(l?){CONDITION}(?:\.[nw])?", mnemonic):
                jumps.append((start, int(operands.split()[0], 16), bool(branch[1])))
            elif re.fullmatch(rf"bl?x{CONDITION}", mnemonic) and operands != "lr":
                by_pointer.add(start)
    pointed_to = addresses_taken(image) & functions.keys()
    jumps += [(start, goal, True) for start in by_pointer for goal in pointed_to]
    for start, goal, is_call in jumps:
        callee = max(address for address in functions if address <= goal)
        if callee != start or (is_call and goal == start):
            functions[start].callees.add(callee)
    return functions


def recursion(functions: dict[int, Function]) -> list[str]:
    """A cycle of calls; empty if there is none."""
    try:
        TopologicalSorter({address: function.callees for address, function in functions.items()}).prepare()
    except CycleError as error:
        return [functions[address].name for address in error.args[1]]
    return []


def stack_bound(functions: dict[int, Function], name: str) -> int:
    """The most bytes of stack that a call of `name` can take, whatever its input."""

    @cache
    def deepest(address: int) -> int:
        function = functions[address]
        return function.frame + max(map(deepest, function.callees), default=0)

    return max(deepest(address) for address, function in functions.items() if function.name == name)


def panic_sites(image: Path) -> str:
    """The lines of source, with the functions inlined there, that call one of `core`'s routines that panic."""
    listing = binutils("objdump", "--disassemble", "--demangle", image)
    calls = re.findall(r"^ *([0-9a-f]+):.*\tb\S*\t\w+ <core::[^+\n]*(?:panic|fail)[^+\n]*>$", listing, re.MULTILINE)
    places = binutils("addr2line", "--functions", "--inlines", "--demangle", "--pretty-print", "--exe", image, *calls)
    return "\n".join(dict.fromkeys(re.split(r"\n(?! )", places)))
