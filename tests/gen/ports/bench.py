"""Runs a schema's receiver and sender under port_bench.sv in Icarus."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from model import Layout, pack, parse

PORT = re.compile(r"^\s*(?:input|output)\s+wire\s+(?:signed\s+)?(?:\[\s*(\d+):0\]\s+)?(\w+)", re.MULTILINE)
ID_BITS = 8


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, **options)
    if done.returncode != 0:
        printed = (done.stdout[-600:] + done.stderr[-3000:]).decode(errors="replace")
        raise AssertionError(f"{command} failed:\n{printed}")
    return done.stdout


def hgum(*args, data=None):
    return run(os.environ["HGUM"], *args, input=data)


def port_groups(path):
    """A module's ports as (name, width), in the groups that blank lines make."""
    groups = path.read_text().split(");\n")[0].split("\n\n")
    return [[(name, int(top or 0) + 1) for top, name in PORT.findall(group)] for group in groups]


def channel_ports(path, channels):
    """Each channel's ports, and those after the last channel."""
    groups = port_groups(path)
    first = next(i for i, group in enumerate(groups) if group and "_valid" in group[0][0])
    return groups[first : first + channels], sum(groups[first + channels :], [])


@dataclass
class Packet:
    data: bytes
    tid: int = 0
    bad: bool = False


@dataclass
class Offer:
    channel: int
    payload: int
    may_come_early: bool


@dataclass
class Outcome:
    received: list  # (channel, payload)
    sent: list  # of Packet
    errors: list  # the sender's
    blocked: int
    starved: int
    tokens: int
    cycles: int


class Bench:
    """A receiver's payload is {fields, marks, tid}, and a sender's {last, fields, flush, tid}."""

    def __init__(self, folder, schema_path, bus_bytes, token_bytes):
        schema = json.loads(Path(schema_path).read_text())
        if re.search(r'"(count|length)": "u64', json.dumps(schema)):  # such a number must fit a token
            token_bytes = max(token_bytes, 8)
        self.folder, self.schema = folder, schema_path
        self.bus_bytes, self.token_bytes = bus_bytes, token_bytes
        self.options = ["--bus-bytes", bus_bytes, "--token-bytes", token_bytes]
        hgum(
            "gen",
            schema_path,
            "-o",
            folder,
            "--name",
            "m",
            "--id-bits",
            ID_BITS,
            "--frame-words",
            16,
            *self.options,
        )
        self.layout, self.one_wire = Layout(parse(schema)), "$wire" in schema
        self.has_engine = "m_des " in (folder / "m_receiver.v").read_text()
        self.done = self.abort = self.layout.channels
        self.rx, after = channel_ports(folder / "m_receiver.v", self.done)
        self.tx, _ = channel_ports(folder / "m_sender.v", self.done)
        for channel, ports in enumerate(self.tx):
            self.layout.find_lengths(channel, ports[2:])
        self.marks = [
            after.pop(0)[0] if part.elements is None else self.take_mark(part.elements)
            for part in self.layout.marked
        ]
        assert after[0][0] == "tid", f"the receiver has a surplus port, {after[0][0]}"
        widest = max(sum(width for _, width in ports[2:]) for ports in self.tx)
        self.payload_bits = widest + len(self.marks) + 1 + ID_BITS

    def take_mark(self, channel):
        return self.rx[channel].pop(-1 - (channel in self.layout.ending))[0]

    def received(self, beat, tid):
        widths = [width for _, width in self.rx[beat.channel][2:]]
        ports = [(0, width) for width in widths[:-1]] if beat.is_end else beat.ports
        ports = ports + [(beat.is_end, 1)] * (beat.channel in self.layout.ending)
        assert [width for _, width in ports] == widths
        marks = [(any(part is ended for ended in beat.ends), 1) for part in self.layout.marked]
        return beat.channel, pack([(tid, ID_BITS), *marks, *ports])[0]

    def verdict(self, code, tid):
        return self.done, tid << 5 | code

    def payload(self, beat, tid, flush=False):
        if beat.is_end:  # the other ports mean nothing
            bits = sum(width for _, width in self.tx[beat.channel][2:])
            return pack([(tid, ID_BITS), (flush, 1), ((1 << bits) - 1, bits)])[0]
        last = any(part.elements == beat.channel for part in beat.ends)
        return pack([(tid, ID_BITS), (flush, 1), *beat.ports, (last, 1)])[0]

    def receiver_text(self, framed):
        wires = [f"wire [{width - 1}:0] r_{name};" for ports in self.rx for name, width in ports[2:]]
        wires += [f"wire r_{name};" for name in self.marks]
        links = [f".{name}(r_{name})" for name in self.marks]
        payload = "assign rx_payload ="
        for i, (valid, ready, *fields) in enumerate(self.rx):
            links += [f".{valid[0]}(rx_valid[{i}])", f".{ready[0]}(rx_ready[{i}])"]
            links += [f".{name}(r_{name})" for name, _ in fields]
            names = [f"r_{name}" for name in [*self.marks, *(name for name, _ in fields)]]
            payload += f" rx_valid[{i}] ? {{{', '.join([*reversed(names), 'rx_tid'])}}} :\n"
        return f"""{" ".join(wires)} wire [7:0] rx_tid; {payload} 'x;
            m_receiver #(.FRAMED({framed})) rx ({self.bus_links("s_axis", "in")}, {", ".join(links)},
                .tid(rx_tid), .done_valid(rx_valid[{self.done}]), .done_ready(rx_ready[{self.done}]),
                .done_tid(rx_verdict[12:5]), .done_error(rx_verdict[4:0]));
            assign rx_blocks = {"rx.tok_tvalid && !rx.tok_tready" if self.has_engine else 0};"""

    def sender_text(self, framed):
        wires, links = [], []
        for i, (valid, ready, *fields) in enumerate(self.tx):
            wires.append(
                f"wire [{self.payload_bits - 1}:0] t{i} = "
                f"tx_next[{i}] ? tx_next_payload : tx_early[{i}] ? tx_early_payload : 'x;"
            )
            links += [f".{valid[0]}(tx_next[{i}] || tx_early[{i}])", f".{ready[0]}(tx_ready[{i}])"]
            low = ID_BITS + 1
            for name, width in fields:
                links.append(f".{name}(t{i}[{low}+:{width}])")
                low += width
        moves = "tx.tok_tready && tx.tok_tvalid" if self.has_engine else "|(tx_next & tx_ready)"
        return f"""{" ".join(wires)}
            m_sender #(.FRAMED({framed})) tx ({self.bus_links("m_axis", "out")}, {", ".join(links)},
                .tid(tx_next_payload[7:0]), .flush(tx_next != 0 && tx_next_payload[8]),
                .abort_valid(tx_next[{self.abort}]), .abort_ready(tx_ready[{self.abort}]), .idle(), .error());
            assign tx_starves = {"tx.tok_tready && !tx.tok_tvalid" if self.has_engine else 0};
            assign tx_token = {moves};"""

    def bus_links(self, bus, side):
        n = self.bus_bytes
        slices = {
            "data": (0, 8 * n),
            "keep": (8 * n, n),
            "last": (9 * n, 1),
            "user": (9 * n + 1, 1),
            "id": (9 * n + 2, 8),
        }
        links = [f".{bus}_t{name}({side}_beat[{low}+:{width}])" for name, (low, width) in slices.items()]
        return ", ".join(
            [".aclk, .aresetn", f".{bus}_tvalid({side}_valid), .{bus}_tready({side}_ready)", *links]
        )

    def top_text(self, framed, sizes):
        return f"""module top;
            wire aclk, aresetn, in_valid, in_ready, out_valid, out_ready, rx_blocks, tx_starves, tx_token;
            wire [{9 * self.bus_bytes + 9}:0] in_beat, out_beat;
            wire [{self.done}:0] rx_valid, rx_ready, tx_next, tx_early, tx_ready;
            wire [{self.payload_bits - 1}:0] rx_payload, tx_next_payload, tx_early_payload;
            wire [12:0] rx_verdict;
            port_bench #({self.bus_bytes}, {self.done + 1}, {self.payload_bits}, {sizes}) bench (.*);
            {self.receiver_text(framed)}
            {self.sender_text(framed)}
            always @(posedge aclk) if (aresetn && tx.error != 0) $display("error %0d", tx.error);
            endmodule\n"""

    def beats_of(self, packet):
        n = self.bus_bytes
        for at in range(0, max(1, len(packet.data)), n):
            chunk, last = packet.data[at : at + n], at + n >= len(packet.data)
            data, keep = int.from_bytes(chunk, "little"), (1 << len(chunk)) - 1
            yield pack(
                [(data, 8 * n), (keep, n), (last, 1), (last and packet.bad, 1), (packet.tid, ID_BITS)]
            )[0]

    def packets_of(self, beats):
        n, data = self.bus_bytes, b""
        for beat in beats:
            data += (beat % (1 << 8 * n)).to_bytes(n, "little")[: (beat >> 8 * n & (1 << n) - 1).bit_length()]
            if beat >> 9 * n & 1:
                yield Packet(data, beat >> 9 * n + 2, bool(beat >> 9 * n + 1 & 1))
                data = b""

    def run(self, packets, offers, framed, stall):
        """The offers must make as many messages as there are packets."""
        beats = [beat for packet in packets for beat in self.beats_of(packet)]
        words = [
            pack([(o.payload, self.payload_bits), (o.channel, 16), (o.may_come_early, 1)])[0] for o in offers
        ]
        (self.folder / "beats.hex").write_text("".join(f"{beat:x}\n" for beat in beats))
        (self.folder / "offers.hex").write_text("".join(f"{word:x}\n" for word in words))
        (self.folder / "top.sv").write_text(
            self.top_text(framed, f"{len(beats)}, {len(offers)}, {len(packets)}")
        )
        bench = [Path(__file__).resolve().with_name(name) for name in ("port_bench.sv", "channel_queue.sv")]
        run("iverilog", "-g2012", "-s", "top", "-o", "sim", "-f", "m.f", *bench, "top.sv", cwd=self.folder)
        log = [
            line.split()
            for line in run("vvp", "-n", "sim", f"+stall={stall}", cwd=self.folder).decode().splitlines()
        ]
        return Outcome(
            [(int(words[1]), int(words[2], 16)) for words in log if words[0] == "rx"],
            list(self.packets_of(int(words[1], 16) for words in log if words[0] == "out")),
            [int(words[1]) for words in log if words[0] == "error"],
            *next(map(int, words[1:]) for words in log if words[0] == "counts"),
        )


class Echo(Bench):
    """Joins each channel to its twin through a queue of its own, or with no rng by wires."""

    def __init__(self, rng, *args):
        super().__init__(*args)
        self.rng = rng

    def queue_text(self, i):
        """Returns the queue, and its links to the receiver and to the sender."""
        (valid, _), (ready, _), *fields = self.tx[i]
        links = {"r": [], "t": []}
        low = ID_BITS
        for name, width in fields:
            for side, found in links.items():
                found.append(f".{name}({side}{i}[{low}+:{width}])")
            low += width
        queues = [(0, 0), (1, 1), (1, 1), (2, 1), (2, 9), (16, 2), (64, 40)]
        depth, latency = self.rng.choice(queues) if self.rng else queues[0]
        text = f"""wire [{low - 1}:0] r{i}, t{i}; assign r{i}[7:0] = rx.tid;
            channel_queue #({low}, {depth}, {latency}) q{i} (aclk, aresetn,
                r_valid[{i}], r_ready[{i}], r{i}, t_valid[{i}], t_ready[{i}], t{i});"""
        return text, *(
            ", ".join([f".{valid}({side}_valid[{i}]), .{ready}({side}_ready[{i}])", *found])
            for side, found in links.items()
        )

    def receiver_text(self, framed):
        """With the abort of docs/typed-ports.md. The bench sees a verdict as it is taken."""
        queues, to_receiver, to_sender = zip(*map(self.queue_text, range(self.done)), strict=True)
        return f"""wire [{self.done - 1}:0] r_valid, r_ready, t_valid, t_ready;
            {" ".join(queues)}
            wire done_valid, abort_ready;
            wire [4:0] done_error = rx_verdict[4:0];
            reg [15:0] between_q;
            always @(posedge aclk)
                between_q <= aresetn ? between_q + |(r_valid & r_ready) - |(t_valid & t_ready) : 0;
            wire abort_valid = done_valid && done_error != 0 && between_q == 0;
            wire done_ready = done_error == 0 || (abort_valid && abort_ready);
            m_receiver #(.FRAMED({framed})) rx ({self.bus_links("s_axis", "in")}, {", ".join(to_receiver)},
                .done_valid, .done_ready, .done_tid(rx_verdict[12:5]), .done_error(rx_verdict[4:0]));
            m_sender #(.FRAMED({framed})) tx ({self.bus_links("m_axis", "out")}, {", ".join(to_sender)},
                .tid(abort_valid ? rx_verdict[12:5] : t{self.layout.root[0].first}[7:0]), .flush(1'b0),
                .abort_valid, .abort_ready);
            assign rx_valid = (done_valid && done_ready) << {self.done};
            initial force rx_ready = '1;
            assign {{tx_ready, rx_blocks, tx_starves}} = 0;
            assign tx_token = |(t_valid & t_ready);"""

    def sender_text(self, framed):
        return ""
