"""`standoff-bridge-status`: asks the bridge why it last refused a packet, and what its clock runs on."""

import argparse
import sys

import serial

BAUD = 1_000_000
# Seconds. The bridge answers within a control tick.
PATIENCE = 2.0
# The bridge answers reads at these addresses itself, whichever servo they name.
SERVO, READ, REFUSAL, CLOCK, TEXT_BYTES = 1, 2, 200, 201, 100
HEADER = b"\xff\xff"


def _frame(code: int, parameters: bytes) -> bytes:
    body = bytes([SERVO, len(parameters) + 2, code]) + parameters
    return HEADER + body + bytes([~sum(body) & 0xFF])


def _ask(line: serial.Serial, address: int) -> str:
    line.reset_input_buffer()
    line.write(_frame(READ, bytes([address, TEXT_BYTES])))
    answer: bytes = line.read(len(_frame(0, bytes(TEXT_BYTES))))
    text = answer[5:-1]
    if len(text) != TEXT_BYTES or answer != _frame(0, text):
        raise ConnectionError(f"no bridge answers on {line.port}; check the port, the wiring and CRYSTAL_MHZ")
    return text.rstrip(b"\0").decode("ascii", errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", help="the bridge's serial port, which no other program may have open")
    try:
        with serial.Serial(parser.parse_args().port, BAUD, timeout=PATIENCE) as line:
            print(f"last refusal: {_ask(line, REFUSAL) or 'none'}\nclock: {_ask(line, CLOCK)}")
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
