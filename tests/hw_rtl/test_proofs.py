#!/usr/bin/env python3
"""The proofs that docs/proofs.md lists, and faults that they must find."""

import tempfile
import unittest
from pathlib import Path

from tb.formal import prove, whole
from tb.formal.prove import INDUCTION, MERGED_PDR, PDR, Engine, bounded

PORTS = ("handshake", "beat")
PROGRESS = ("takes", "returns")
SER_CONTRACTS = ("contract",), bounded(12)
COVER_CYCLES = 48
FILL_CYCLES = 36  # enough for one frame to fill the buffer


def engine(name, schema, bus_bytes, ready_bound, idle_bound, *more):
    options = ["--bus-bytes", str(bus_bytes), "--frame-words", "32", *more]
    framed = name.endswith("_framed")
    return Engine(prove.HERE / f"{schema}.json", options, name[:3], framed, ready_bound, idle_bound)


DES = engine("des", "choices", 4, 12, 16)
DES_FRAMED = engine("des_framed", "lists", 4, 12, 16)
DES_NARROW = engine("des_framed", "buffered", 2, 12, 22)
DES_WIDE = engine("des_framed", "buffered", 8, 24, 32, "--token-bytes", "4")
DES_FORMATS = engine("des", "formats", 4, 24, 32)
SER = engine("ser", "lists", 4, 12, 18)
SER_CHOICES = engine("ser", "choices", 4, 12, 14)
SER_TRAILERS = engine("ser", "trailers", 4, 12, 16)
SER_FRAMED = engine("ser_framed", "lists", 4, 14, 14)
SER_BUFFERED = engine("ser_framed", "buffered", 4, 10, 26)


def whole_ports(role, schema, ready_bound, idle_bound):
    options = ["--bus-bytes", "4", "--whole"]
    return Engine(prove.HERE / f"{schema}.json", options, role, False, ready_bound, idle_bound)


SMALL_RECEIVER = whole_ports("receiver", "small", 6, 14)
SMALL_SENDER = whole_ports("sender", "small", 4, 14)
TAILED_RECEIVER = whole_ports("receiver", "tailed", 10, 14)
TAILED_SENDER = whole_ports("sender", "tailed", 6, 14)
WALKED_RECEIVER = whole_ports("receiver", "walked", 16, 26)
WALKED_SENDER = whole_ports("sender", "walked", 16, 24)
FORKED_RECEIVER = whole_ports("receiver", "forked", 20, 26)
FORKED_SENDER = whole_ports("sender", "forked", 20, 26)
ITEMS_RECEIVER = whole_ports("receiver", "items", 10, 14)
ITEMS_SENDER = whole_ports("sender", "items", 6, 14)


class Model(unittest.TestCase):
    def compile(self, design, fault=None):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (whole if "--whole" in design.options else prove).generate(self.folder, design)
        if fault:
            file, old, new = fault
            text = (self.folder / file).read_text()
            self.assertEqual(text.count(old), 1, f"the place for the fault has gone from {file}")
            (self.folder / file).write_text(text.replace(old, new))
        prove.compile_model(self.folder, design)

    def rules(self, prefixes):
        return {rule for rule in prove.rule_names(self.folder) if rule.startswith(prefixes)}


class Proof(Model):
    def check(self, design, *steps):
        """Each step is the starts of some rules' names, and a method. Together they leave no rule out."""
        self.compile(design)
        self.assertEqual(
            self.rules(sum((prefixes for prefixes, _ in steps), ())), prove.rule_names(self.folder)
        )
        for prefixes, method in steps:
            given = self.rules(("frames",)) if method == INDUCTION else ()
            if not prove.holds(self.folder, self.rules(prefixes), method, given):
                trace = (self.folder / "trace.vcd").read_text()
                Path(f"{self._testMethodName}.vcd").write_text(trace)
                self.fail(f"one of {prefixes} is broken: see {Path.cwd() / self._testMethodName}.vcd")
        reached, covers = prove.covers_reached(self.folder, COVER_CYCLES)
        self.assertEqual(reached, covers)
        self.assertGreater(covers, 5)


class ProofTest(Proof):
    def test_the_prefix_deserializer_keeps_every_rule(self):
        self.check(DES, ((*PORTS, "stack", "contract"), PDR), (PROGRESS, PDR))

    def test_the_suffix_serializer_keeps_every_rule(self):
        self.check(
            SER, ((*PORTS, "stack"), PDR), (("takes",), PDR), (("returns",), bounded(28)), SER_CONTRACTS
        )

    def test_whole_ports_keep_every_rule_on_small_messages(self):
        for design in (SMALL_RECEIVER, SMALL_SENDER):
            self.check(design, (PORTS, PDR), (PROGRESS, PDR))


class LongProofTest(Proof):
    def test_the_framed_deserializer_keeps_every_rule(self):
        self.check(DES_FRAMED, ((*PORTS, "stack", "contract"), PDR), (PROGRESS, PDR))

    def test_the_framed_deserializer_keeps_every_rule_behind_a_narrow_bus(self):
        self.check(
            DES_NARROW, ((*PORTS, "stack", "contract"), PDR), (("takes",), PDR), (("returns",), bounded(32))
        )

    def test_the_framed_deserializer_keeps_every_rule_behind_a_wide_bus(self):
        self.check(DES_WIDE, ((*PORTS, "stack", "contract"), PDR), (PROGRESS, bounded(40)))

    def test_the_deserializer_keeps_every_rule_on_a_given_format(self):
        self.check(DES_FORMATS, ((*PORTS, "stack", "contract"), PDR), (PROGRESS, bounded(40)))

    def test_the_suffix_serializer_keeps_every_rule_with_selectors(self):
        for_ever = (("beat",), PDR), (("stack", "takes"), PDR)
        self.check(
            SER_CHOICES, *for_ever, (("handshake",), bounded(16)), (("returns",), bounded(24)), SER_CONTRACTS
        )

    def test_the_suffix_serializer_keeps_every_rule_wherever_a_trailer_goes(self):
        self.check(SER_TRAILERS, ((*PORTS, "stack", "contract"), bounded(16)), (PROGRESS, bounded(24)))

    def test_the_framed_serializer_keeps_every_rule(self):
        within = (("handshake",), bounded(16)), (("beat", "returns"), bounded(24))
        self.check(SER_FRAMED, (("stack", "takes"), PDR), *within, SER_CONTRACTS)

    def test_the_framed_serializer_keeps_every_rule_with_a_buffer(self):
        for_ever = (("stack", "frames"), PDR), (("buffer",), INDUCTION)
        within = (PORTS, bounded(18)), (("open_frame",), bounded(FILL_CYCLES)), (PROGRESS, bounded(32))
        self.check(SER_BUFFERED, *for_ever, *within, SER_CONTRACTS)

    def test_whole_receivers_keep_every_rule_with_a_tail(self):
        for design in (TAILED_RECEIVER, ITEMS_RECEIVER):
            self.check(design, (PORTS, MERGED_PDR), (PROGRESS, bounded(18)))

    def test_whole_senders_keep_every_rule_with_a_tail(self):
        for design in (TAILED_SENDER, ITEMS_SENDER):
            self.check(design, (PORTS, MERGED_PDR), (("takes",), MERGED_PDR), (("returns",), bounded(18)))

    def test_whole_ports_keep_every_rule_behind_an_engine(self):
        self.check(WALKED_RECEIVER, ((*PORTS, "contract"), PDR), (PROGRESS, bounded(34)))
        self.check(WALKED_SENDER, (PORTS, PDR), (("takes",), PDR), (("returns",), bounded(30)), SER_CONTRACTS)

    def test_whole_ports_keep_every_rule_where_one_variant_takes_the_engine(self):
        self.check(FORKED_RECEIVER, ((*PORTS, "contract"), bounded(20)), (PROGRESS, bounded(30)))
        self.check(FORKED_SENDER, (PORTS, bounded(14)), (PROGRESS, bounded(30)), SER_CONTRACTS)

    def test_a_first_beat_that_passes_a_verdict_of_the_other_side_breaks_the_handshake(self):
        self.compile(
            FORKED_RECEIVER,
            ("hgum_whole_turns.sv", "has_next && done_ready &&", "has_next && !done_ready &&"),
        )
        self.assertFalse(prove.holds(self.folder, ["handshake_holds"], bounded(20)))


class FaultTest(Model):
    def check(self, design, fault, rule, method):
        self.compile(design, fault)
        self.assertFalse(prove.holds(self.folder, [rule], method))
        self.assertIn("tvalid", (self.folder / "trace.vcd").read_text())

    def test_a_skid_buffer_that_loses_a_token_breaks_the_handshake(self):
        self.check(DES, ("hgum_skid.sv", "if (in_ready) spare_q", "spare_q"), "handshake_holds", PDR)

    def test_a_deserializer_that_waits_for_bytes_after_tlast_breaks_progress(self):
        self.check(
            DES,
            ("hgum_des_handshake.sv", "assign cut = ", "assign cut = 1'b0 && "),
            "returns_to_idle",
            bounded(24),
        )

    def test_a_reader_that_does_not_wait_for_the_header_breaks_the_buffer(self):
        fault = ("hgum_frame_buffer.sv", "read_q != header_q", "read_q != write_q")
        self.check(SER_BUFFERED, fault, "buffer_holds_open_frame", bounded(20))

    def test_frames_that_never_close_outgrow_the_buffer(self):
        fault = ("hgum_ser_frames.sv", "assign full = full_q", "assign full = 1'b0")
        self.check(SER_BUFFERED, fault, "open_frame_fits", bounded(FILL_CYCLES))

    def test_a_beat_whose_valid_follows_done_ready_breaks_the_handshake(self):
        fault = (
            "hgum_whole_verdict.sv",
            "first_valid = beat_valid && clear",
            "first_valid = beat_valid && done_ready",
        )
        self.check(SMALL_RECEIVER, fault, "handshake_holds", PDR)


unittest.main()
