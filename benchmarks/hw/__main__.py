"""Measures the hardware, prints the tables, and rewrites them and the plots in docs/performance.md."""

import argparse
import sys
import time

from benchmarks.hw import page, rate_tables, synth_tables

PARTS = {
    "cycles": rate_tables.sections,
    "synth": synth_tables.ranking_sections,
    "rom": synth_tables.rom_sections,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench hw", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all unless told")
    chosen = parser.parse_args().parts or list(PARTS)
    for part in chosen:
        if part not in PARTS:
            parser.error(f"no part is called {part}")
    for part in chosen:
        print(f"measuring {part}", file=sys.stderr)
        started = time.monotonic()
        sections = PARTS[part]()
        page.rewrite(sections)
        print("\n\n".join(f"{name}:\n{text}" for name, text in sections.items()), flush=True)
        print(f"{part} took {time.monotonic() - started:.0f} s", file=sys.stderr)


main()
