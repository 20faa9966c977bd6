"""Sets the generated receiver for ranking.json beside a hand-written one, and rewrites docs/case-study.md."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks import page
from tests.measure import tools
from tests.measure.rates import workload_schema
from tests.workloads.generate import schema_path

HERE = Path(__file__).resolve().parent
SCHEMA = schema_path("ranking")
BY_HAND = HERE / "ranking_by_hand.sv"
REQUESTS = 3468
TARGETS = {"xc7": "Xilinx", "cyclonev": "Cyclone V", "ecp5": "ECP5"}

Row = tuple[str, float, float]  # what is measured, generated, by hand


def output(*command: object) -> str:
    return subprocess.run(
        [str(word) for word in command], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def line_rows() -> list[Row]:
    """Blank lines, comments and docs do not count."""
    by_hand = sum(line.strip()[:2] not in ("", "//") for line in BY_HAND.read_text().splitlines())
    as_written = sum("$doc" not in line for line in SCHEMA.read_text().splitlines())
    structs = [fields for name, fields in json.loads(SCHEMA.read_text()).items() if name != "$doc"]
    spread_out = 2 + sum(2 + len(fields) for fields in structs)
    return [
        ("Source lines, one struct per line", as_written, by_hand),
        ("Source lines, one field per line", spread_out, by_hand),
    ]


def simulate() -> Any:
    print("building both modules in Verilator", file=sys.stderr)
    include = Path(output("verilator", "--getenv", "VERILATOR_ROOT").strip(), "include")
    with tempfile.TemporaryDirectory() as work:
        output(HERE / "verilate", os.environ["HGUM"], work)
        flags = ["-std=c++17", "-O1", "-pthread", f"-I{include}", f"-I{work}", f"-I{page.ROOT}"]
        output("c++", *flags, HERE / "compare.cpp", f"{work}/models.cpp", "-o", f"{work}/compare")
        return json.loads(output(f"{work}/compare", REQUESTS))


def synth_rows(targets: Sequence[str], seeds: int, cycles: Row) -> list[Row]:
    print("synthesizing them", file=sys.stderr)
    flow = ["--seeds", seeds, *(word for target in targets for word in ("--target", target))]
    tops: list[list[object]] = [["m_receiver"], [BY_HAND.stem, "--kernel", BY_HAND]]
    generated, by_hand = (
        {row["target"]: row for row in tools.synth(workload_schema("ranking"), *flow, "--top", *top)}
        for top in tops
    )
    rows: list[Row] = []
    for target in targets:
        ours, theirs, name = generated[target], by_hand[target], TARGETS[target]
        rows.append((f"{name}: LUTs", ours["logic"], theirs["logic"]))
        rows.append((f"{name}: flip-flops", ours["flip_flops"], theirs["flip_flops"]))
        if ours["mhz"] and theirs["mhz"]:
            rows.append((f"{name}: MHz", ours["mhz"], theirs["mhz"]))
            rows.append(
                (f"{name}: latency, ns", 1000 * cycles[1] / ours["mhz"], 1000 * cycles[2] / theirs["mhz"])
            )
    return rows


def sections(targets: Sequence[str] = tuple(TARGETS), seeds: int = 3) -> page.Sections:
    timing = simulate()
    generated, by_hand = timing["generated"], timing["by_hand"]
    cycles = ("Latency, cycles", generated["cycles"], by_hand["cycles"])
    first = ("First beat in to first beat out, cycles", generated["first_cycles"], by_hand["first_cycles"])
    rows = [*line_rows(), cycles, first, *synth_rows(targets, seeds, cycles)]
    cells = ([name, ours, theirs, f"{ours / theirs:.2f}"] for name, ours, theirs in rows)
    return {"case study": page.table(["", "Generated", "By hand", "Ratio"], cells)}


if __name__ == "__main__":
    argparse.ArgumentParser(prog="./dev bench handwritten", description=__doc__).parse_args()
    page.publish(sections(), "case-study.md")
