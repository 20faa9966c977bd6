"""Measures the hardware, prints the tables, and rewrites them and the plots in docs/performance.md."""

import argparse
import sys
import time
from collections.abc import Callable

from benchmarks.hw import page, rate_tables, synth_tables

PARTS = ("cycles", "synth", "rom")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench hw", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all unless told")
    parser.add_argument(
        "--seeds-at-64",
        type=int,
        choices=(1, 3),
        default=3,
        help="for the 64-byte engines, which take minutes each",
    )
    args = parser.parse_args()
    measure: dict[str, Callable[[], dict[str, str]]] = {
        "cycles": rate_tables.sections,
        "synth": lambda: synth_tables.ranking_sections(args.seeds_at_64),
        "rom": synth_tables.rom_sections,
    }
    chosen = args.parts or PARTS
    for part in chosen:
        if part not in PARTS:
            parser.error(f"no part is called {part}")
    for part in chosen:
        print(f"measuring {part}", file=sys.stderr)
        started = time.monotonic()
        sections = measure[part]()
        page.rewrite(sections)
        print("\n\n".join(f"{name}:\n{text}" for name, text in sections.items()), flush=True)
        print(f"{part} took {time.monotonic() - started:.0f} s", file=sys.stderr)


main()
