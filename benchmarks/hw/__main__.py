"""Measures the hardware, prints the tables, and rewrites them and the plots in docs/performance.md."""

import argparse
import sys
import time
from collections.abc import Callable

from benchmarks import page
from benchmarks.hw import rate_tables, synth_tables

PARTS: dict[str, Callable[[], page.Sections]] = {
    "whole": rate_tables.whole,
    "cycles": rate_tables.workloads,
    "containers": rate_tables.containers,
    "lanes": rate_tables.lanes,
    "engine-area": synth_tables.engines,
    "whole-area": synth_tables.whole,
    "gathering-area": synth_tables.gathering,
    "lane-area": synth_tables.lanes,
    "link-area": synth_tables.link,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench hw", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all unless told")
    chosen = parser.parse_args().parts or PARTS
    for part in chosen:
        if part not in PARTS:
            parser.error(f"no part is called {part}")
    for part in chosen:
        print(f"measuring {part}", file=sys.stderr)
        started = time.monotonic()
        page.publish(PARTS[part](), "performance.md")
        print(f"{part} took {time.monotonic() - started:.0f} s", file=sys.stderr)


main()
