"""The plots of docs/performance.md."""

from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, ScalarFormatter

from benchmarks import page
from tests.measure.rates import LengthRun, WorkloadRun
from tests.measure.tools import ENGINES

GREY = "#999999"
BLUE, ORANGE = "#1f6fb2", "#d9730d"
COLOURS = dict(zip(ENGINES, (BLUE, "#8fbde3", ORANGE, "#f2bc85"), strict=True))

# The salt makes an SVG's ids, and so its bytes, the same on every run.
matplotlib.rcParams.update(
    {
        "svg.hashsalt": "hgum",
        "svg.fonttype": "none",
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
)


def _figure() -> Figure:
    return Figure(figsize=(8, 3.2), layout="constrained")


def _save(figure: Figure, name: str) -> None:
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels))
    figure.savefig(page.DOCS / "images" / f"{name}.svg", metadata={"Date": None, "Creator": None})


def _bars(axes: Axes, groups: Sequence[str], series: dict[str, list[float]]) -> None:
    width = 0.8 / len(series)
    for index, (label, heights) in enumerate(series.items()):
        places = [group + (index + 0.5) * width - 0.4 for group in range(len(groups))]
        axes.bar(places, heights, width, label=label, color=COLOURS.get(label, GREY))
    axes.set_xticks(range(len(groups)), groups)


def _share_axes(figure: Figure, title: str) -> Axes:
    axes = figure.add_subplot(title=title, ylim=(0, 1.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def workloads(runs: list[WorkloadRun]) -> None:
    figure = _figure()
    series = {"one field a cycle": [run.limits.bus / run.limits.field for run in runs]}
    series |= {engine: [run.limits.bus / run.cycles[engine] for run in runs] for engine in ENGINES}
    _bars(_share_axes(figure, "Share of a 16-byte bus's rate"), [run.name for run in runs], series)
    _save(figure, "workloads")


def lengths(arrays: list[LengthRun], lists: list[LengthRun]) -> None:
    figure = _figure()
    axes = figure.add_subplot(
        title="128-bit elements a cycle, through the loop", xlabel="Elements", ylim=(0, 1.05)
    )
    counts = [run.length for run in arrays]
    axes.plot(
        counts,
        [count / (count + 1) for count in counts],
        "--",
        color=GREY,
        label="one more beat than elements",
    )
    for runs, colour in ((arrays, BLUE), (lists, ORANGE)):
        rates = [run.elements_per_cycle for run in runs]
        axes.plot(counts, rates, "o-", markersize=3, color=colour, label=runs[0].container)
    axes.set_xscale("log", base=2)
    axes.set_xticks(counts)
    axes.xaxis.set_major_formatter(ScalarFormatter())
    _save(figure, "lengths")
