"""The tables of area and clock rate, from hgum report --synth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.hw.schemas import schema_of
from benchmarks.page import Sections, table
from tests.measure import tools
from tests.measure.tools import ENGINES

KBIT = 1024
PAIR = ("des", "ser")


@dataclass(frozen=True)
class Subject:
    schema: str
    module: str
    bus_bytes: int = 16
    token_bytes: int | None = None  # the bus's, unless told
    seeds: int = 1
    options: tuple[str, ...] = ()


ENGINE_SUBJECTS = (
    *(Subject("ranking", engine, seeds=3) for engine in ENGINES),
    *(Subject("ranking", engine, 64) for engine in ENGINES),
    *(Subject("ranking", engine, 64, 16) for engine in PAIR),
    *(Subject("orders", engine) for engine in PAIR),
    *(Subject("samples", f"{engine}_framed") for engine in PAIR),
    *(Subject("itch", engine) for engine in PAIR),
    *(Subject("large", engine) for engine in PAIR),
)
WHOLE_SUBJECTS = (
    Subject("tick", "receiver"),
    Subject("orders", "receiver", 64),
    Subject("orders", "sender", 64),
    Subject("itch", "receiver", 8),
)
GATHERING_SUBJECTS = tuple(
    Subject("batch", module, seeds=3, options=options)
    for module in ("receiver", "sender")
    for options in ((), ("--whole",))
)
LINK_SUBJECTS = (
    Subject("tick", "m_link_tx", seeds=3),
    Subject("tick", "m_link_rx", seeds=3),
    Subject("tick", "hgum_repack", seeds=3, options=("--partial-beats",)),
)
LANE_SUBJECTS = (Subject("tick", "spreader", 64), Subject("tick", "collector", 64))

# A row of hgum report for each target.
Figures = dict[str, Any]

HEADINGS = ("Xilinx LUTs", "Flip-flops", "Block RAM, kbit", "ECP5 LUTs", "ECP5 MHz")


def _measure(options: dict[Subject, list[object]], targets: Sequence[str]) -> dict[Subject, Figures]:
    """Each subject and target is a job. The longest go first, so that all CPUs finish together."""

    def run(job: tuple[Subject, str]) -> Any:
        subject, target = job
        widths = ("--bus-bytes", subject.bus_bytes, "--token-bytes", subject.token_bytes or subject.bus_bytes)
        flow = ("--target", target, "--seeds", subject.seeds, "--jobs", 1)
        (row,) = tools.synth(schema_of(subject.schema), *widths, *flow, *subject.options, *options[subject])
        return row

    jobs = [(subject, target) for subject in options for target in targets]
    jobs.sort(key=lambda job: (job[1] == "ecp5", job[0].bus_bytes), reverse=True)
    rows = dict(zip(jobs, tools.in_parallel(run, jobs), strict=True))
    return {subject: {target: rows[subject, target] for target in targets} for subject in options}


def _clock(row: Any) -> str:
    if row["mhz"] is None:
        raise RuntimeError(f"{row['module']} has no clock rate: {row['note']}")
    rates = row["seeds_mhz"]
    return f"{row['mhz']:.0f}" + (f" ({min(rates):.0f} to {max(rates):.0f})" if len(rates) > 1 else "")


def _cells(figures: Figures) -> list[object]:
    xilinx, ecp5 = figures["xc7"], figures["ecp5"]
    return [xilinx["logic"], xilinx["flip_flops"], xilinx["ram_bits"] / KBIT, ecp5["logic"], _clock(ecp5)]


def engines(subjects: Sequence[Subject] = ENGINE_SUBJECTS) -> Sections:
    measured = _measure({s: ["--engine", s.module] for s in subjects}, ("xc7", "cyclonev", "ecp5"))
    rows = (
        [
            s.schema,
            s.module,
            s.bus_bytes,
            s.token_bytes or s.bus_bytes,
            figures["cyclonev"]["logic"],
            *_cells(figures),
        ]
        for s, figures in measured.items()
    )
    headings = ["Schema", "Engine", "Bus bytes", "Token bytes", "Cyclone V ALUTs", *HEADINGS]
    return {"engine area": table(headings, rows, text_columns=2)}


def whole(subjects: Sequence[Subject] = WHOLE_SUBJECTS) -> Sections:
    measured = _measure({s: ["--whole", "--top", f"m_{s.module}"] for s in subjects}, ("xc7", "ecp5"))
    rows = ([s.schema, s.module, s.bus_bytes, *_cells(figures)] for s, figures in measured.items())
    return {"whole area": table(["Schema", "Module", "Bus bytes", *HEADINGS], rows, text_columns=2)}


def gathering(subjects: Sequence[Subject] = GATHERING_SUBJECTS) -> Sections:
    measured = _measure({s: ["--top", f"m_{s.module}"] for s in subjects}, ("xc7", "ecp5"))
    rows = ([s.module, "yes" if s.options else "no", *_cells(figures)] for s, figures in measured.items())
    return {"gathering area": table(["Module", "`--whole`", *HEADINGS], rows, text_columns=2)}


def link(subjects: Sequence[Subject] = LINK_SUBJECTS) -> Sections:
    measured = _measure({s: ["--link", "--top", s.module] for s in subjects}, ("xc7", "ecp5"))
    rows = ([f"`{subject.module}`", *_cells(figures)] for subject, figures in measured.items())
    return {"link area": table(["Module", *HEADINGS], rows)}


def lanes(subjects: Sequence[Subject] = LANE_SUBJECTS, count: int = 4) -> Sections:
    def options(subject: Subject) -> list[object]:
        sizes = {"LANES": count, "BUS_BYTES": subject.bus_bytes, "DEPTH": 512}
        parameters = (word for name, value in sizes.items() for word in ("--param", f"{name}={value}"))
        return ["--lanes", count, "--top", f"hgum_{subject.module}", *parameters]

    measured = _measure({subject: options(subject) for subject in subjects}, ("xc7", "ecp5"))
    rows = ([subject.module, *_cells(figures)] for subject, figures in measured.items())
    return {"lane area": table(["Module", *HEADINGS], rows)}
