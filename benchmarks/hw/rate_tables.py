"""The cycle counts' tables and plots. Each case is a Verilator build, which is most of the time."""

from collections.abc import Sequence
from itertools import product
from random import Random

from benchmarks.hw import plots
from benchmarks.hw.schemas import schema_of
from benchmarks.page import Sections, table
from benchmarks.sw import formats
from tests.measure import rates, tools
from tests.measure.rates import LengthRun, WorkloadRun
from tests.measure.tools import ENGINES, in_parallel
from tests.workloads.generate import SEED, WORKLOADS, messages

BUS, WIDE_BUS = 16, 64
NARROW_WORKLOADS = ("bulk", "ranking", "orders")
LANE_WORKLOADS = ("bulk", "graph", "ranking", "tick", "orders", "logs")
WHOLE_CASES = (("tick", BUS), ("orders", BUS), ("orders", WIDE_BUS), ("itch", 8), ("itch", WIDE_BUS))
ITCH_PACKETS = 200
LENGTHS = tuple(4**power for power in range(7))
ELEMENT_SIZES = (4, 9, 12, 17, 100)


def whole(cases: Sequence[tuple[str, int]] = WHOLE_CASES) -> Sections:
    def row(case: tuple[str, int]) -> list[object]:
        name, bus_bytes = case
        rng = Random(SEED)
        values = [formats.itch(rng) for _ in range(ITCH_PACKETS)] if name == "itch" else messages(name)
        result = tools.steady_sim(schema_of(name), values, "--whole", "--bus-bytes", bus_bytes)
        receiver, sender = result["ports"]["receiver"], result["ports"]["sender"]
        totals = (result["beats"], receiver["port_beats"], receiver["cycles"], sender["cycles"])
        latencies = (receiver["first_latency"], sender["first_latency"])
        return [name, bus_bytes, *(total / result["repeat"] for total in totals), *latencies]

    headings = ["Workload", "Bus bytes", "Beats on the bus", "On the ports", "Receiver", "Sender"]
    headings += ["Receiver's latency", "Sender's latency"]
    return {"whole cycles": table(headings, in_parallel(row, cases))}


def _workload_table(runs: list[WorkloadRun]) -> str:
    rows = ([run.name, run.limits.bus, run.limits.field, *(run.cycles[e] for e in ENGINES)] for run in runs)
    return table(["Workload", "Bus", "Field", *ENGINES], rows)


def _narrow_table(pairs: list[tuple[WorkloadRun, WorkloadRun]]) -> str:
    columns = [(engine, side) for engine in ("des", "ser") for side in (0, 1)]
    headings = [f"{engine}, {(WIDE_BUS, BUS)[side]}-byte tokens" for engine, side in columns]
    rows = (
        [pair[0].name, pair[0].limits.bus, *(pair[side].cycles[engine] for engine, side in columns)]
        for pair in pairs
    )
    return table(["Workload", "Bus", *headings], rows)


def _latency_table(runs: list[WorkloadRun]) -> str:
    def span(engine: str) -> list[int]:
        latencies = [run.latency[engine] for run in runs]
        return [min(latencies), max(latencies)]

    return table(["Engine", "Least", "Most"], ([engine, *span(engine)] for engine in ("des", "des_framed")))


def workloads(names: Sequence[str] = tuple(WORKLOADS)) -> Sections:
    narrowed = [name for name in names if name in NARROW_WORKLOADS]
    cases = [(name, bus, bus) for bus in (WIDE_BUS, BUS) for name in names]
    cases += [(name, WIDE_BUS, BUS) for name in narrowed]
    runs = dict(zip(cases, in_parallel(lambda case: rates.run_workload(*case), cases), strict=True))
    usual, wide = ([runs[name, bus, bus] for name in names] for bus in (BUS, WIDE_BUS))

    plots.workloads(usual)
    return {
        "workloads": _workload_table(usual),
        "wide workloads": _workload_table(wide),
        "narrow tokens": _narrow_table(
            [(runs[name, WIDE_BUS, WIDE_BUS], runs[name, WIDE_BUS, BUS]) for name in narrowed]
        ),
        "latency": _latency_table(usual + wide),
    }


def _length_table(arrays: list[LengthRun], lists: list[LengthRun]) -> str:
    def row(a: LengthRun, b: LengthRun) -> list[object]:
        shares = (a.length / (a.length + 1), a.elements_per_cycle, b.elements_per_cycle)
        return [a.length, *(f"{share:.3f}" for share in shares), a.message_latency, b.message_latency]

    headings = ["Elements", "One more beat", "Array", "List", "Array's latency", "List's latency"]
    return table(headings, map(row, arrays, lists), text_columns=0)


def _size_table(sizes: Sequence[int]) -> str:
    widths = (BUS, 2 * BUS)
    sweeps = in_parallel(lambda tokens: rates.run_sizes(BUS, tokens, "Bytes", sizes), widths)
    columns = list(product(zip(widths, sweeps, strict=True), rates.CONTAINERS))
    shares = [{run.size: run.share for run in runs if run.container == kind} for (_, runs), kind in columns]
    headings = [f"{kind}, {tokens}-byte tokens" for (tokens, _), kind in columns]
    rows = ([size, *(f"{column[size]:.1%}" for column in shares)] for size in sizes)
    return table(["Bytes in an element", *headings], rows, text_columns=0)


def containers(lengths: Sequence[int] = LENGTHS, sizes: Sequence[int] = ELEMENT_SIZES) -> Sections:
    arrays, lists = in_parallel(lambda kind: rates.run_lengths(kind, lengths), rates.CONTAINERS)

    plots.lengths(arrays, lists)
    return {"lengths": _length_table(arrays, lists), "sizes": _size_table(sizes)}


def lanes(names: Sequence[str] = LANE_WORKLOADS, count: int = 8) -> Sections:
    def row(name: str) -> list[str]:
        options = ("--bus-bytes", WIDE_BUS, "--lanes", count)
        result = tools.steady_sim(rates.workload_schema(name), messages(name), *options)
        runs = (result["engines"]["des"], result["engines"]["ser"], result["loop"])
        return [name, *(f"{run['bus_share']:.1%}" for run in runs)]

    return {"lanes": table(["Workload", "des", "ser", "The loop"], in_parallel(row, names))}
