"""Binds the rules of this folder to a receiver or a sender of --whole."""

import os
import re
from pathlib import Path

from tb.formal import prove

PORT = re.compile(r"^\s*(?:input|output)\s+wire\s+(?:signed\s+)?(?:\[(\d+):0\]\s+)?(\w+)", re.MULTILINE)
BUS_IN = "s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser"

Port = tuple[str, int]


def _channels(path: Path) -> list[list[Port]]:
    """Each channel's ports, from its valid and its ready on. The last is `done` or `abort`."""
    groups = [PORT.findall(group) for group in path.read_text().split(");\n")[0].split("\n\n")]
    ports = [[(name, int(top or 0) + 1) for top, name in group] for group in groups]
    return [group for group in ports if group and group[0][0].endswith("_valid")]


def _stream(name: str, valid: str, ready: str, payload: str, bits: object, is_output: bool) -> str:
    return f"""hgum_stream_rules #(.WIDTH({bits}), .OUTPUT({int(is_output)})) {name}_rules (
        .aclk, .aresetn, .valid({valid}), .ready({ready}), .payload({{{payload}}}));\n"""


def _receiver_rules(channels: list[list[Port]], bounds: str) -> str:
    """A verdict stands for its message at the output. It counts as given once every ready is high."""
    text = _stream("bus", "s_axis_tvalid", "s_axis_tready", BUS_IN, "9 * $bits(s_axis_tkeep) + 2", False)
    for (valid, _), (ready, _), *ports in channels:
        names = ", ".join(["1'b0", *(name for name, _ in ports)])
        text += _stream(valid, valid, ready, names, 1 + sum(bits for _, bits in ports), True)
    all_ready = " && ".join(ports[1][0] for ports in channels)
    return f"""{text} reg untold_q;
    always @(posedge aclk) untold_q <= aresetn && !({all_ready}) && (untold_q || (done_valid && done_ready));
    hgum_progress_rules #({bounds}) progress (
        .aclk, .aresetn, .in_valid(s_axis_tvalid), .in_ready(s_axis_tready), .in_last(s_axis_tlast),
        .out_valid(done_valid || untold_q), .out_ready({all_ready}),
        .out_last(1'b1), .out_bad(done_error != 0));\n"""


def _sender_rules(valid: str, ready: str, last: str, bounds: str) -> str:
    """Whichever beat or abort is due stands for a token, so a serializer's rules fit."""
    return f"""hgum_ser_rules #(.BUS_BYTES($bits(m_axis_tkeep)), {bounds}) rules (
        .s_tok_tvalid({valid}), .s_tok_tready({ready}), .s_tok_tlast({last}),
        .s_tok_tdata(32'd0), .s_tok_tdest(1'b0), .s_tok_tuser(8'd0), .*);\n"""


def _walked_sender_rules(channels: list[list[Port]], bounds: str) -> str:
    """Behind an engine, only `idle` tells that a message is over. It stands for a last token of its own."""
    moves = " || ".join(f"({valid} && {ready})" for (valid, _), (ready, _), *_ in channels)
    any_ready = " || ".join(ports[1][0] for ports in channels if ports[1][0] != "abort_ready")
    return f"""reg is_open_q;
    wire moves = {moves};
    wire closes = is_open_q && idle && !abort_valid && !moves;
    wire offers = moves || closes || abort_valid, takes = moves || closes || (abort_ready && ({any_ready}));
    always @(posedge aclk) is_open_q <= aresetn && (moves || (is_open_q && !closes));
    {_sender_rules("offers", "takes", "closes", bounds)}"""


def generate(folder: Path, ports: prove.Engine) -> None:
    """As prove.generate, where `engine` is receiver or sender."""
    prove.run(folder, os.environ["HGUM"], "gen", ports.schema, "--name", "m", "-o", ".", *ports.options)
    path = folder / f"m_{ports.engine}.v"
    bounds = f".READY_BOUND({ports.ready_bound}), .IDLE_BOUND({ports.idle_bound})"
    if ports.engine == "receiver":
        prove.bind(path, _receiver_rules(_channels(path), bounds))
    elif "engine" in path.read_text().partition("\nmodule ")[2]:
        prove.bind(path, _walked_sender_rules(_channels(path), bounds))
    else:
        prove.bind(path, _sender_rules("tx_valid", "abort_ready", "tx_ends", bounds))
    prove.label_contracts(folder)
