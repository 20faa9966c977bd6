"""Proves the rules of this folder on one generated engine, with Yosys and ABC."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

# Yosys has no `bind`, so these go before `endmodule` in a generated copy of each file.
PORT_RULES = """
  hgum_{engine}_rules #(
      .BUS_BYTES($bits({bus}_tkeep)), .TOKEN_BYTES($bits({tokens}_tdata) / 8),
      .TAG_BITS($bits({tokens}_tdest)), .USER_BITS($bits({tokens}_tuser)),
      .READY_BOUND({ready}), .IDLE_BOUND({idle})
  ) rules (.*);
"""
STACK_RULES = """
  hgum_stack_rules #(.LEVELS(LEVELS), .ENTRIES({entries})) rules (
      .aclk, .aresetn, .address(32'(rom_addr)),
      .opens(rom_entry.opens), .closes(rom_entry.closes));
"""
BUFFER_RULES = """
  hgum_buffer_rules #(.BITS(BITS)) rules (
      .read(out_ready && readable), .write_addr(patches ? header_q : place), .*);
"""
PORTS = {"des": {"bus": "s_axis", "tokens": "m_tok"}, "ser": {"bus": "m_axis", "tokens": "s_tok"}}

# Registers and memories start from any value, and an undefined bit takes any value in each cycle.
TO_GATES = (
    "proc; setattr -mod -unset keep_hierarchy; flatten; memory -nordff; delete -output; opt -keepdc -fast; "
    "techmap; opt -keepdc -fast; dffunmap; aigmap; setundef -undriven -anyseq; opt_clean"
)

# ABC's commands for the kinds of proof that hold for ever.
PDR = "dc2; pdr -t -T 200"
MERGED_PDR = "scorr -F 2; pdr -T 200"  # first merges registers that are always equal, as in a pipeline
INDUCTION = "scorr -F 4; pdr -T 200"


def bounded(cycles: int) -> str:
    return f"dc2; bmc3 -F {cycles}"


@dataclass
class Engine:
    schema: Path
    options: list[str]
    engine: str  # des or ser
    framed: bool
    ready_bound: int  # in cycles: see hgum_progress_rules.sv
    idle_bound: int


def run(folder: Path, *argv: object) -> str:
    done = subprocess.run(list(map(str, argv)), cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{argv[0]} failed:\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def bind(path: Path, instance: str) -> None:
    before, end, after = path.read_text().rpartition("endmodule")
    path.write_text(before + instance + end + after)


def label_contracts(folder: Path) -> None:
    """Makes the cores' own assertions rules too. They have no labels, since Icarus takes none."""
    for path in folder.glob("hgum_*.sv"):
        lines = enumerate(path.read_text().splitlines(keepends=True), 1)
        path.write_text("".join(text.replace(" assert (", f" contract_{n} : assert (") for n, text in lines))


def generate(folder: Path, engine: Engine) -> None:
    """Writes the engine's RTL, with the rules bound to it."""
    hgum = os.environ["HGUM"]
    run(folder, hgum, "gen", engine.schema, "--name", "m", "-o", ".", *engine.options)
    rom = json.loads(run(folder, hgum, "report", engine.schema, "--json", *engine.options))["roms"][
        engine.engine
    ]
    sizes = {
        "engine": engine.engine,
        "entries": len(rom["entries"]),
        "ready": engine.ready_bound,
        "idle": engine.idle_bound,
    }
    bind(folder / f"m_{engine.engine}.v", PORT_RULES.format(**sizes, **PORTS[engine.engine]))
    bind(folder / f"hgum_{engine.engine}.sv", STACK_RULES.format(**sizes))
    bind(folder / "hgum_frame_buffer.sv", BUFFER_RULES)
    label_contracts(folder)


def compile_model(folder: Path, engine: Engine) -> None:
    """Leaves the engine and its rules as gates, in model.il."""
    sources = [*(folder / "m.f").read_text().split(), *sorted(HERE.glob("*_rules.sv"))]
    top = f"hierarchy -check -top m_{engine.engine} -chparam FRAMED {int(engine.framed)}"
    script = f"{top}; {TO_GATES}; write_rtlil model.il"
    run(folder, "yosys", "-q", "-f", "verilog -formal -sv -defer", "-p", script, *sources)


def rule_names(folder: Path) -> set[str]:
    """The labels of the model's assertions."""
    return set(re.findall(r"cell \$assert \S*?(\w+)\n", (folder / "model.il").read_text()))


def _check(folder: Path, choose: str, method: str) -> str:
    """Runs ABC on the assertions that the Yosys commands `choose` leave."""
    write = "opt_clean; write_aiger -I -B -zinit -map model.aim model.aig"
    run(folder, "yosys", "-q", "-p", f"read_rtlil model.il; {choose}; {write}")
    return run(folder, "yosys-abc", "-c", f"read_aiger model.aig; fold; strash; {method}")


def _restore_latches(folder: Path) -> None:
    """ABC's trace leaves out the latches that it optimised away, and Yosys wants all. Each starts at 0."""
    latches = int((folder / "model.aig").read_bytes().split(maxsplit=4)[3])
    inputs = (folder / "trace.aiw").read_text().partition("\n")[2]
    (folder / "trace.aiw").write_text("0" * latches + "\n" + inputs)


def holds(folder: Path, rules: Iterable[str], method: str, given: Iterable[str] = ()) -> bool:
    """Whether the rules hold, if the `given` ones do. Where one does not, trace.vcd shows how."""
    choose = "".join(f"chformal -assert2assume c:*.{rule}; " for rule in given)
    choose += f"select -set chosen {' '.join(f'c:*.{rule}' for rule in rules)}; "
    choose += "chformal -cover -remove; chformal -assert -remove @chosen %n"
    log = _check(folder, choose, f"{method}; write_cex -a trace.aiw")

    # ABC's exit status is 0 whatever it finds.
    if "was asserted in frame" in log:
        _restore_latches(folder)
        replay = "read_rtlil model.il; sim -r trace.aiw -map model.aim -clock aclk -vcd trace.vcd"
        run(folder, "yosys", "-q", "-p", replay)
        return False
    depth = re.search(r"bmc3 -F (\d+)", method)
    if (f"No output asserted in {depth[1]} frames" if depth else "Property proved") not in log:
        raise RuntimeError(f"ABC gave no verdict:\n{log}")
    return True


def covers_reached(folder: Path, cycles: int) -> tuple[int, int]:
    """How many covers a trace of that length can reach, and how many there are."""
    shutil.copy(HERE / "covers_as_asserts.il", folder)
    choose = "chformal -assert -remove; techmap -map covers_as_asserts.il t:$cover"
    log = _check(folder, choose, f"dc2; bmc3 -a -F {cycles}")
    return len(re.findall(r"Output +\d+ was asserted", log)), (folder / "model.il").read_text().count(
        "cell $cover"
    )
