"""Drives the generated modules with cocotbext-axi's AXI4-Stream sources and sinks, which stall at random.

The right answers come from `hgum encode` and `hgum tokens`.
"""

import json
import logging
import os
import random
import subprocess
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

SCHEMA = Path(__file__).with_name("readings.json")
ERROR_FLAG = 1 << 4  # in a token's tuser

warnings.filterwarnings("ignore", category=DeprecationWarning, module="cocotbext")

Token = tuple[int, int, int]  # tdata, tdest, tuser


def hgum(command: str, value: object, *options: str) -> bytes:
    line = [os.environ["HGUM"], command, str(SCHEMA), *options]
    return subprocess.check_output(line, input=json.dumps(value).encode())


def readings(count: int) -> object:
    return {
        "sensor": random.getrandbits(16),
        "unit": random.choice([None, "", "millivolts at the terminals"]),
        "samples": [{"time": time, "level": random.randint(-999, 999)} for time in range(count)],
    }


def tokens_of(value: object) -> list[Token]:
    tokens = map(json.loads, hgum("tokens", value, "--json").splitlines())
    return [(int.from_bytes(bytes.fromhex(t["data"]), "little"), t["tag"], t["tuser"]) for t in tokens]


def stalls() -> Iterator[bool]:
    while True:
        yield random.random() < 0.3


def attach(kind: Any, dut: Any, port: str) -> Any:
    # A token port has no tkeep, so a whole token is one lane.
    lanes = 1 if port.endswith("tok") else None
    bus = AxiStreamBus.from_prefix(dut, port)
    logging.getLogger(f"cocotb.{dut._name}.{port}").setLevel(logging.WARNING)
    end = kind(bus, dut.aclk, dut.aresetn, reset_active_level=False, byte_lanes=lanes)
    end.set_pause_generator(stalls())
    return end


async def start(dut: Any, inward: str, outward: str) -> tuple[AxiStreamSource, AxiStreamSink]:
    Clock(dut.aclk, 10, unit="ns").start(start_high=False)
    ends = attach(AxiStreamSource, dut, inward), attach(AxiStreamSink, dut, outward)
    dut.aresetn.value = 0
    await ClockCycles(dut.aclk, 2)
    dut.aresetn.value = 1
    return ends


async def receive_tokens(sink: AxiStreamSink) -> list[Token]:
    frame = await sink.recv(compact=False)
    return list(zip(frame.tdata, frame.tdest, frame.tuser, strict=True))


def token_frame(tokens: list[Token]) -> AxiStreamFrame:
    data, tags, flags = map(list, zip(*tokens, strict=True))
    return AxiStreamFrame(data, tdest=tags, tuser=flags)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def des_turns_packets_into_tokens(dut: Any) -> None:
    source, sink = await start(dut, "s_axis", "m_tok")
    values = [readings(count) for count in range(30)]
    for value in values:
        await source.send(hgum("encode", value))
    for value in values:
        assert await receive_tokens(sink) == tokens_of(value)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def des_flags_a_short_packet_and_takes_the_next(dut: Any) -> None:
    source, sink = await start(dut, "s_axis", "m_tok")
    value = readings(9)
    await source.send(hgum("encode", value)[:-1])
    await source.send(hgum("encode", value))
    _, _, flags = (await receive_tokens(sink))[-1]
    assert flags & ERROR_FLAG
    assert await receive_tokens(sink) == tokens_of(value)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def ser_turns_tokens_into_packets(dut: Any) -> None:
    source, sink = await start(dut, "s_tok", "m_axis")
    values = [readings(count) for count in range(30)]
    for value in values:
        await source.send(token_frame(tokens_of(value)))
    for value in values:
        packet = await sink.recv()
        assert (packet.tdata, packet.tuser) == (hgum("encode", value, "--wire", "suffix"), 0)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def ser_marks_a_packet_whose_tokens_end_early(dut: Any) -> None:
    source, sink = await start(dut, "s_tok", "m_axis")
    await source.send(token_frame(tokens_of(readings(9))[:-2]))
    assert (await sink.recv(compact=False)).tuser[-1] == 1
