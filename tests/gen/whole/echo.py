"""Runs a schema's receiver into its sender, under echo_bench.sv in Icarus."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from bench import Bench, Packet, hgum, port_groups, run

BENCH = Path(__file__).resolve().with_name("echo_bench.sv")


@dataclass
class Sent(Packet):
    """How a packet comes: `ragged` names a beat that lacks a byte, and `empty_end` adds one with none."""

    ragged: int | None = None
    empty_end: bool = False


@dataclass
class Beat:
    cycle: int
    channel: str
    ports: dict  # None for one with unknown bits
    flush: bool = False  # in a replay


@dataclass
class Outcome:
    arrivals: list = field(default_factory=list)  # the cycle of each bus beat
    messages: list = field(default_factory=lambda: [[]])  # each one's beats
    verdicts: list = field(default_factory=list)  # (code, tid)
    sent: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    cycles: int = 0
    waits: int = 0  # of the input


def unhex(text):
    return b"" if text == "-" else bytes.fromhex(text)


def channels_of(path):
    """Each channel's ports, as (name, width), from its valid on."""
    return [g for g in port_groups(path) if len(g) > 1 and "_valid" in g[0][0] and g[0][0] != "abort_valid"]


class Echo(Bench):
    def __init__(self, folder, schema, bus_bytes, *options):
        self.folder, self.schema, self.bus_bytes = folder, schema, bus_bytes
        hgum("gen", schema, "-o", folder, "--name", "m", "--id-bits", 8, "--bus-bytes", bus_bytes, *options)
        self.channels = channels_of(folder / "m_sender.v")
        self.has_engine = any("m_des " in path.read_text() for path in folder.glob("m_receiver*.v"))
        self.has_frames = '"List"' in schema.read_text()

    def samples(self, seed, count):
        """Random messages, each on prefix and on suffix."""
        lines = run(os.environ["SAMPLES"], self.schema, "make", seed, count).decode().splitlines()
        pairs = [tuple(map(unhex, line.split())) for line in lines]
        return [
            pair for pair, code in zip(pairs, self.judge([p[0] for p in pairs]), strict=True) if code == 0
        ]

    def judge(self, packets, wire="prefix"):
        text = "".join((data.hex() or "-") + "\n" for data in packets)
        return list(
            map(int, run(os.environ["SAMPLES"], self.schema, "judge", wire, input=text.encode()).split())
        )

    def replay_text(self, beats):
        """In the receiver's place: gives these beats as fast as they are taken."""
        stems = [ports[0][0].removesuffix("_valid") for ports in self.channels]
        names = [name for ports in self.channels for name, _ in ports[2:]]
        steps = [
            f"{at}: begin offered = {1 << stems.index(beat.channel)}; flush = {beat.flush:d};"
            + "".join(f" s_{name} = 'h{value or 0:x};" for name, value in beat.ports.items())
            + " end"
            for at, beat in enumerate(beats)
        ]
        return f"""integer at = 0, offered = 0; reg awake = 0;
            {" ".join(f"reg [$bits(r_{name})-1:0] s_{name}; assign r_{name} = s_{name};" for name in names)}
            assign rx_valid = awake ? offered : 0, {{in_ready, done_valid, done_error, done_tid, tid}} = 0;
            always @(posedge aclk) begin awake <= aresetn; at <= at + (awake && |(rx_valid & rx_ready)); end
            always @(at or awake) case (at) {chr(10).join(steps)} default: offered = 0; endcase"""

    def top_text(self, framed, sizes, replay):
        wires, to_receiver, to_sender, offer = [], [], [], ""
        for i, ((valid, _), (ready, _), *ports) in enumerate(self.channels):
            to_receiver += [f".{valid}(rx_valid[{i}]), .{ready}(rx_ready[{i}])"]
            to_sender += [f".{valid}(tx_valid[{i}]), .{ready}(tx_ready[{i}])"]
            for at, (name, width) in enumerate(ports):
                wires.append(f"wire [{width - 1}:0] r_{name};")
                to_receiver.append(f".{name}(r_{name})")
                hit = f"!tampering[31] && tampering[15:0] % {len(ports)} == {at}"
                flip = f"({hit} ? {width}'d1 << tampering[30:16] % {min(width, 5)} : {width}'d0)"
                # A flipped length or variant brings ports into use that hold no known value.
                known = f"(tampers ? k_{name} : r_{name})"
                wires.append(f"bit [{width - 1}:0] k_{name}; always @* k_{name} = r_{name};")
                to_sender.append(f".{name}(rx_valid[{i}] ? {known} ^ {flip} : {width}'bx)")
            names = ", ".join(["1'b1", *(f"r_{name}" for name, _ in ports)])
            offer += f"rx_valid[{i}] ? {{{names}}} : "
        widest = 1 + max(sum(width for _, width in ports) for ports in self.channels)
        n, count = self.bus_bytes, len(self.channels)
        receiver = f"""m_receiver #(.FRAMED({0 if self.has_frames else framed})) rx (
            {self.bus_links("s_axis", "in")},
            {", ".join(to_receiver)}, .tid, .done_valid, .done_ready, .done_tid, .done_error);"""
        return f"""module top;
            wire aclk, aresetn, in_valid, in_ready, out_valid, out_ready;
            wire done_valid, done_ready, abort_valid, abort_ready, idle;
            wire [{9 * n + 9}:0] in_beat, out_beat;
            wire [{count - 1}:0] rx_valid, rx_ready, tx_valid, tx_ready;
            wire [4:0] done_error, error;
            wire [7:0] done_tid, tid;
            wire [31:0] tampering;
            reg flush = 0;
            wire tampers = bench.tampers != 0;
            {" ".join(wires)}
            wire [{widest - 1}:0] rx_offer = {offer} 0;
            echo_bench #({n}, {count}, {widest}, {sizes}, {int(self.has_engine)}) bench (.*);
            {self.replay_text(replay) if replay else receiver}
            m_sender #(.FRAMED({framed})) tx ({self.bus_links("m_axis", "out")}, {", ".join(to_sender)},
                .tid(abort_valid ? done_tid : tid), .flush, .abort_valid, .abort_ready, .idle, .error);
            endmodule\n"""

    def beats_of(self, packet):
        n = self.bus_bytes
        chunks = [packet.data[at : at + n] for at in range(0, len(packet.data), n)]
        if not chunks or (packet.empty_end and len(chunks[-1]) == n):
            chunks.append(b"")
        for i, chunk in enumerate(chunks):
            last, keep = i + 1 == len(chunks), (1 << len(chunk)) - 1 >> (i == packet.ragged)
            flags = packet.tid << 2 | (last and packet.bad) << 1 | last
            yield (flags << n | keep) << 8 * n | int.from_bytes(chunk, "little")

    def beat_of(self, cycle, channel, bits):
        (valid, _), _, *ports = self.channels[int(channel)]
        values = {}
        for name, width in reversed(ports):
            bits, own = bits[:-width], bits[-width:]
            values[name] = None if "x" in own else int(own, 2)
        return Beat(int(cycle), valid.removesuffix("_valid"), values)

    def run(self, packets, framed=1, replay=None, **plusargs):
        """`stall` and `tampers` are percentages; with `alone` there is no sender; `reset` is a cycle.
        With `replay` there is no receiver, and the sender gets those beats."""
        beats = [beat for packet in packets for beat in self.beats_of(packet)]
        (self.folder / "beats.hex").write_text("".join(f"{beat:x}\n" for beat in beats))
        (self.folder / "top.sv").write_text(self.top_text(framed, f"{len(beats)}, {len(packets)}", replay))
        run("iverilog", "-g2012", "-s", "top", "-o", "sim", "-f", "m.f", BENCH, "top.sv", cwd=self.folder)
        plusargs = {"stall": 0, "tampers": 0, "alone": 2 * bool(replay), "reset": 0} | plusargs
        log = run("vvp", "-n", "sim", *(f"+{k}={v}" for k, v in plusargs.items()), cwd=self.folder).decode()

        outcome, out = Outcome(), []
        for what, *words in map(str.split, log.rpartition("reset\n")[2].splitlines()):
            match what:
                case "in":
                    outcome.arrivals.append(int(words[0]))
                case "rx":
                    outcome.messages[-1].append(self.beat_of(*words))
                case "done":
                    outcome.verdicts.append(tuple(map(int, words)))
                    outcome.messages.append([])
                case "out":
                    out.append(int(words[0], 16))
                case "error":
                    outcome.errors.append(int(words[0]))
                case "counts":
                    outcome.cycles, outcome.waits = map(int, words)
        outcome.messages.pop()
        outcome.sent = list(self.packets_of(out))
        return outcome
