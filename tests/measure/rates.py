"""Cycle counts, from hgum sim."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tests.measure import tools
from tests.measure.limits import Limits, Type, ceil_div, limits
from tests.workloads import generate
from tests.workloads.generate import Value

CONTAINERS = ("Array", "List")
ELEMENTS = ("Bytes", "Fixed")
FILL_ALLOWANCE = 1.02
LONG_BEATS = 4096  # of a long container


def workload_schema(name: str) -> tools.Schema:
    schema: tools.Schema = json.loads(generate.schema_path(name).read_text())
    return schema


def _runs(result: Any) -> dict[str, Any]:
    return {**{engine: result["engines"][engine] for engine in tools.ENGINES}, "loop": result["loop"]}


@dataclass
class WorkloadRun:
    name: str
    bus_bytes: int
    messages: int
    limits: Limits
    cycles: dict[str, float]  # for one pass, of each engine alone and of the loop
    latency: dict[str, int]  # from the first input to the first output

    def budget(self, engine: str) -> int:
        return self.limits.framed_budget if engine.endswith("_framed") else self.limits.budget

    def budget_share(self, engine: str) -> float:
        return self.cycles[engine] / self.budget(engine)


def run_workload(name: str, bus_bytes: int, token_bytes: int | None = None) -> WorkloadRun:
    """The limits are for tokens as wide as the bus."""
    schema, values = workload_schema(name), generate.messages(name)
    result = tools.steady_sim(
        schema, values, "--bus-bytes", bus_bytes, "--token-bytes", token_bytes or bus_bytes
    )
    cycles = {engine: run["cycles"] / result["repeat"] for engine, run in _runs(result).items()}
    latency = {engine: run["first_latency"] for engine, run in _runs(result).items()}
    return WorkloadRun(name, bus_bytes, len(values), limits(schema, values, bus_bytes), cycles, latency)


@dataclass
class LengthRun:
    container: str
    length: int
    elements_per_cycle: float
    message_latency: int


def run_lengths(container: str, lengths: Sequence[int]) -> list[LengthRun]:
    """HGum's experiment: 128-bit elements on a 128-bit bus, through the loop."""
    schema = {"Msg": [["data", [container, "u128"]]]}
    rng = Random(generate.SEED)
    runs = []
    for length in lengths:
        result = tools.steady_sim(schema, [{"data": [hex(rng.getrandbits(128)) for _ in range(length)]}])
        loop = result["loop"]
        runs.append(
            LengthRun(container, length, length * result["repeat"] / loop["cycles"], loop["message_latency"])
        )
    return runs


@dataclass
class SizeRun:
    bus_bytes: int
    container: str
    element: str
    size: int
    share: float  # of the bus's rate, that the slowest engine keeps
    engine: str


def _element_type(element: str, size: int) -> Type:
    return ["Bytes", size] if element == "Bytes" else ["Fixed", "u8", size]


def _element_value(rng: Random, element: str, size: int) -> Value:
    return hex(rng.getrandbits(8 * size)) if element == "Bytes" else list(rng.randbytes(size))


def run_sizes(bus_bytes: int, token_bytes: int, element: str, sizes: Sequence[int]) -> list[SizeRun]:
    """Long containers. Each is a variant of one Union, so that one build serves them all. Keep them few:
    every size slows each run down."""
    cases = {f"{container}{size}": (container, size) for container in CONTAINERS for size in sizes}
    variants = [
        [name, [container, _element_type(element, size)]] for name, (container, size) in cases.items()
    ]
    rng = Random(generate.SEED)
    runs = []
    for name, (container, size) in cases.items():
        value = [_element_value(rng, element, size) for _ in range(ceil_div(LONG_BEATS * bus_bytes, size))]
        options = ("--bus-bytes", bus_bytes, "--token-bytes", token_bytes)
        result = tools.sim({"Msg": ["Union", variants]}, [{name: value}], *options)
        # From an engine's first output to its last.
        cycles, engine = max(
            (run["cycles"] - run["first_latency"], key) for key, run in result["engines"].items()
        )
        runs.append(
            SizeRun(bus_bytes, container, element, size, len(value) * size / bus_bytes / cycles, engine)
        )
    return runs
