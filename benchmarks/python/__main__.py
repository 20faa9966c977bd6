"""Times the Python package beside its peers, and prints the tables of docs/performance-python.md."""

import argparse
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from benchmarks.page import rewrite, table
from benchmarks.python import arrays, dicts, ros
from benchmarks.python.timing import measure

GROUPS = {"dicts": dicts.jobs, "ros": ros.jobs, "arrays": arrays.jobs}


def group_table(times: dict[tuple[str, str, str], float]) -> str:
    """hgum's time, and each peer's as a multiple of it."""
    workloads, operations, libraries = ([*dict.fromkeys(column)] for column in zip(*times, strict=True))

    def cell(workload: str, operation: str, library: str) -> str:
        ours = times[workload, operation, "hgum"]
        if library == "hgum":
            return f"{ours / 1000:,.{2 if ours < 10_000 else 0}f}"
        return f"{times[workload, operation, library] / ours:.2f}×"

    columns = [(operation, library) for operation in operations for library in libraries]
    headings = [f"`{operation}`, µs" if library == "hgum" else library for operation, library in columns]
    return table(["Message", *headings], [[w, *(cell(w, *column) for column in columns)] for w in workloads])


def conditions(rounds: int, load: float) -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = ", ".join(f"{name} {version(name)}" for name in ["msgspec", "protobuf", "rosbags", "numpy"])
    return (
        f"Taken in {rounds} rounds on {os.cpu_count()} cores of {cpu[1] if cpu else platform.machine()}, "
        f"at a load average of {load:.1f}.\nPython {platform.python_version()}, {peers}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench python", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="samples of each figure (default: 100)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", choices=GROUPS, help="one table")
    choice.add_argument("--write", action="store_true", help="put the tables into docs/performance-python.md")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    names = [args.only] if args.only else [*GROUPS]
    sections = {name: group_table(measure(GROUPS[name](), args.rounds)) for name in names}
    sections["conditions"] = conditions(args.rounds, os.getloadavg()[0])
    print("\n\n".join(sections.values()))
    if args.write:
        rewrite(sections, "performance-python.md")


main()
