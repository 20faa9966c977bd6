#!/usr/bin/env python3
"""The ports of --whole, against the reference decoder and encoder.

SEEDS=FIRST:END picks other random schemas.
"""

import json
import os
import re
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from random import Random

from bench import run
from echo import Beat, Echo, Sent

from schemas import twin_schemas, walked_schema, whole_schema
from tests.program import SOURCE, ProgramTest

WIDTHS = [
    (8, 8),
    (64, 64),
    (4, 4),
    (16, 16),
    (1, 4),
    (16, 32),
    (32, 32),
    (2, 16),
    (128, 128),
    (8, 8),
    (8, 32),
]
COUNT, PARTIAL_BEAT, BAD_PACKET, ABORTED = 3, 6, 7, 12
LENGTH, BOOL, ENUM = 15, 32, 33
ORDERS, CACHE = "tests/workloads/orders.json", "examples/cache/cache_request.json"
UDP, ITCH = "schemas/udp.json", "schemas/itch.json"
BATCH = {
    "Batch": [["orders", ["List", "Order"]], ["note", ["string", {"max": 3}]]],
    "Order": [["id", "u32"], ["symbol", ["string", {"max": 8}]], ["limit", ["Optional", "u16"]]],
}
OPS = [["get", ["string", {"max": 16}]], ["batch", "Batch"], ["put", ["Array", "u8"]]]
FORK = {"Request": [["id", "u8"], ["op", ["Union", OPS]]]} | BATCH
LATENCY = 14  # with the bench's start; a head's words come on top
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:6").split(":")))


def damaged(rng, data):
    at = rng.randrange(len(data))
    match rng.randrange(5):
        case 0:
            return data[:at]
        case 1:
            return data + rng.randbytes(rng.choice([1, 2, 9, 70, 300]))
        case 2:
            at = min(at, rng.randrange(24))
    byte = rng.choice([0, 255, data[at] + 1, data[at] - 1, data[at] ^ 1 << rng.randrange(8)]) % 256
    return data[:at] + bytes([byte]) + data[at + 1 :]


class WholeTest(ProgramTest):
    def echo(self, schema, bus_bytes, *options):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if isinstance(schema, dict):
            schema = self.folder / self.write(f"{folder.name}/s.json", schema)
        return Echo(folder, SOURCE / schema, bus_bytes, *options)

    def check_spoiled(self, echo, outcome, framed):
        """A bad packet has an error, and does not decode. Any other does."""
        codes = echo.judge([packet.data for packet in outcome.sent], "framed" if framed else "suffix")
        may_look_whole = any(word in echo.schema.read_text() for word in ("Rest", "Open", "$import"))
        self.assertEqual(len(outcome.errors), sum(packet.bad for packet in outcome.sent))
        for packet, code in zip(outcome.sent, codes, strict=True):
            self.assertTrue(packet.data)
            if not (packet.bad and may_look_whole):
                self.assertEqual(packet.bad, code != 0, packet)

    def check_damage(self, echo, seed, framed):
        rng = Random(seed)
        packets, expected = [], []
        for forms in echo.samples(seed, 25):
            for data in [forms[0]] + [damaged(rng, forms[0]) for _ in range(rng.randrange(4))]:
                packet = Sent(data, len(packets) % 256, rng.random() < 0.05, empty_end=rng.random() < 0.3)
                packet.ragged = 0 if len(data) > echo.bus_bytes and rng.random() < 0.04 else None
                packets.append(packet)
                expected.append(
                    forms[not framed] if data == forms[0] and not (framed and echo.has_frames) else None
                )
        codes = echo.judge([packet.data for packet in packets])
        outcome = echo.run(packets, framed, stall=rng.choice([0, 30, 60]), reset=rng.randrange(2, 120))
        has_formats = "$wire" in echo.schema.read_text()

        for packet, code, data, (verdict, tid), sent in zip(
            packets, codes, expected, outcome.verdicts, outcome.sent, strict=True
        ):
            code = BAD_PACKET if packet.bad else code if packet.ragged is None else PARTIAL_BEAT
            note = f"verdict {verdict} for {packet.data.hex()}"
            self.assertEqual((tid, sent.tid), (packet.tid, packet.tid))
            self.assertTrue((verdict != 0) == sent.bad == (code != 0), f"{note}, which has fault {code}")
            # Where a packet has several faults, the reference may meet another first.
            if code in (0, BAD_PACKET, PARTIAL_BEAT) or not (has_formats or code in (BOOL, ENUM)):
                self.assertEqual(verdict, code, note)
            if code == 0 and data is not None:
                self.assertEqual(sent.data.hex(), data.hex())
        self.assertEqual(set(outcome.errors) - {ABORTED}, set())
        self.check_spoiled(echo, outcome, framed)

    def check_tampering(self, echo, seed, framed):
        packets = [Sent(forms[0]) for forms in echo.samples(seed, 25)]
        self.check_spoiled(echo, echo.run(packets, framed, stall=seed % 2 * 30, tampers=25), framed)

    def check_lint(self, echo):
        for top in ("m_receiver", "m_sender"):
            run("verilator", "--lint-only", "-Wall", "--top-module", top, "-f", "m.f", cwd=echo.folder)

    def check(self, schema, seed):
        bus_bytes, token_bytes = WIDTHS[seed % len(WIDTHS)]
        # The engines, which are generated too, need room for the widest count.
        echo = self.echo(schema, bus_bytes, "--whole", "--token-bytes", max(token_bytes, 8))
        self.check_lint(echo)
        self.check_damage(echo, seed, framed=seed // 2 % 2)
        self.check_tampering(echo, seed, framed=1 - seed // 2 % 2)


class RandomSchemas(WholeTest):
    def test_good_damaged_and_tampered_messages_meet_the_reference(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.check(whole_schema(seed), seed)

    def test_so_do_those_of_a_union_that_needs_the_engine_for_some_variants(self):
        self.check(walked_schema(9), 9)

    def test_a_small_value_has_the_same_ports_behind_an_engine_as_without(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                alone, walked = (self.echo(schema, 8, "--whole") for schema in twin_schemas(seed))
                packets = [Sent(forms[0]) for forms in alone.samples(seed, 10)]
                received = alone.run(packets)
                (ports,), (first, *_) = alone.channels, walked.channels
                self.assertEqual(set(first), {*ports, ("large_length", 32)})

                beats = []
                for (beat,) in received.messages:
                    beats += [replace(beat, ports=beat.ports | {"large_length": 0})]
                    beats += [Beat(0, "after", {"after": 7})]
                sent = walked.run(packets, replay=beats).sent
                self.assertEqual([p.data for p in sent], [p.data + bytes(4) + b"\7" for p in received.sent])


def beats_on_bus(echo, packet):
    return -(-len(packet.data) // echo.bus_bytes)


def number(data):
    return int.from_bytes(data, "little")


class KnownSchemas(WholeTest):
    def packets(self, echo, values):
        return [Sent(self.output("encode", echo.schema, stdin=json.dumps(v).encode())) for v in values]

    def assert_ports(self, beat, channel, **ports):
        self.assertEqual((beat.channel, {name: beat.ports[name] for name in ports}), (channel, ports))

    def test_a_small_message_is_one_beat_with_its_lengths_and_variants(self):
        echo = self.echo(ORDERS, 64, "--whole")
        place = {"id": 7, "symbol": "ABC", "side": "sell", "quantity": 300, "limit": 99}
        outcome = echo.run(self.packets(echo, [{"place": place}, {"cancel": {"ids": [5, 6]}}]), alone=1)
        (first,), (second,) = outcome.messages

        self.assert_ports(first, "message_start", message_variant=0, place_id=7, place_symbol_length=3)
        self.assert_ports(first, "message_start", place_symbol_data=number(b"ABC"), place_side=1)
        self.assert_ports(
            first, "message_start", place_quantity=300, place_limit_present=1, place_limit_value=99
        )
        self.assert_ports(
            second, "message_start", message_variant=1, cancel_ids_length=2, cancel_ids_data=6 << 64 | 5
        )
        self.assertLessEqual(first.cycle - outcome.arrivals[0], 4)

    def test_small_elements_that_are_not_fixed_size_lie_side_by_side(self):
        echo = self.echo({"M": ["Array", ["Optional", "u16"], {"max": 3}]}, 4, "--whole")
        ((beat,),) = echo.run(self.packets(echo, [[1, 2, 3]]), alone=1).messages
        self.assert_ports(beat, "message_start", message_length=3, message_elem_present=7)
        self.assert_ports(beat, "message_start", message_elem_value=3 << 32 | 2 << 16 | 1)

    def test_a_tail_follows_its_head_on_a_channel_of_its_own(self):
        echo = self.echo(CACHE, 4, "--whole")
        values = [
            {"put": {"id": 1, "key": "k", "value": [1, 2, 3, 4, 5]}},
            {"get_many": {"id": 2, "keys": ["a", "bc"]}},
        ]
        put, many = echo.run(self.packets(echo, values), alone=1).messages

        self.assertEqual((len(put), len(many)), (3, 3))
        self.assert_ports(put[0], "message_start", put_id=1, put_key_data=ord("k"), put_value_length=5)
        self.assert_ports(put[1], "put_value", put_value_data=0x04030201, put_value_count=4, put_value_last=0)
        self.assert_ports(put[2], "put_value", put_value_data=5, put_value_count=1, put_value_last=1)
        self.assert_ports(
            many[2], "get_many_keys", get_many_keys_elem_data=number(b"bc"), get_many_keys_last=1
        )

    def test_a_fixed_size_message_takes_one_cycle_without_the_option(self):
        echo = self.echo("tests/workloads/tick.json", 16)
        packets = [Sent(forms[0]) for forms in echo.samples(1, 20)]
        outcome = echo.run(packets)

        self.assertEqual([beat.cycle - 1 for (beat,) in outcome.messages], outcome.arrivals)
        self.assertEqual((outcome.waits, [p.data for p in outcome.sent]), (0, [p.data for p in packets]))
        self.check_damage(echo, 1, framed=0)

        outcome = self.echo("tests/workloads/tick.json", 4).run(packets)
        self.assertEqual([beat.cycle - 1 for (beat,) in outcome.messages], outcome.arrivals[3::4])
        self.assertEqual((outcome.waits, [p.data for p in outcome.sent]), (0, [p.data for p in packets]))

    def test_no_message_takes_more_cycles_than_its_beats_on_the_bus_or_the_ports(self):
        for schema in (ORDERS, CACHE, UDP):
            for framed, bus_bytes in enumerate([4, 8, 16, 64, 128]):
                with self.subTest(schema=schema, bus_bytes=bus_bytes):
                    echo = self.echo(schema, bus_bytes, "--whole")
                    packets = [Sent(forms[0]) for forms in echo.samples(2, 60)]
                    received = echo.run(packets, alone=1)
                    sent = echo.run(packets, framed % 2, replay=sum(received.messages, []))
                    pairs = zip(packets, received.messages, strict=True)
                    most = sum(max(beats_on_bus(echo, packet), len(beats)) for packet, beats in pairs)
                    self.assertLessEqual(max(received.cycles, sent.cycles), most + LATENCY + 80 // bus_bytes)

    def test_a_mix_of_short_and_long_messages_loses_no_cycle_between_them(self):
        def counted(size):
            return size.to_bytes(4, "little") + bytes(size)

        rng = Random(1)
        gets = [bytes(5) + counted(rng.randrange(65)) for _ in range(20)]
        puts = [b"\1" + get[1:] + counted(rng.randrange(200)) for get in gets]
        packets = [*map(Sent, rng.sample(gets + puts, k=40))]
        for bus_bytes in (8, 32, 64):
            with self.subTest(bus_bytes=bus_bytes):
                echo = self.echo(CACHE, bus_bytes, "--whole")
                once, twice = (echo.run(packets * times, alone=1) for times in (1, 2))
                sent = [echo.run(packets * n, replay=sum(once.messages, []) * n).cycles for n in (1, 2)]
                pairs = zip(packets, once.messages, strict=True)
                most = sum(max(beats_on_bus(echo, packet), len(beats)) for packet, beats in pairs)
                self.assertEqual({code for code, _ in once.verdicts}, {0})
                self.assertLessEqual(max(twice.cycles - once.cycles, sent[1] - sent[0]), most)

    def test_a_feed_never_stalls_its_input_and_gives_good_messages_before_a_bad_one(self):
        def packet(bodies):
            blocks = b"".join(len(body).to_bytes(2, "big") + body for body in bodies)
            return Sent(bytes(18) + len(bodies).to_bytes(2, "big") + blocks)

        rng = Random(1)
        shortest, delete, add, longest = (
            t + bytes(n - 1) for t, n in ((b"S", 12), (b"D", 19), (b"A", 36), (b"I", 50))
        )
        mixes = [[shortest] * 100] * 3 + [
            rng.choices([shortest, delete, add, longest], k=n) for n in range(12)
        ]
        echo = self.echo(ITCH, 8, "--whole")
        outcome = echo.run([*map(packet, mixes), packet([add, delete, add[:-1], add])], alone=1)

        self.assertEqual(outcome.waits, 0)
        self.assertEqual([len(beats) - 1 for beats in outcome.messages], [*map(len, mixes), 2])
        self.assertEqual([code for code, _ in outcome.verdicts], [0] * len(mixes) + [LENGTH])

        arrivals = iter(outcome.arrivals)
        for bodies, beats in zip(mixes, outcome.messages, strict=False):
            cycles = [next(arrivals) for _ in range(beats_on_bus(echo, packet(bodies)))]
            for count, beat in enumerate(beats[1:], 1):
                self.assertLessEqual(beat.cycle - cycles[beats_on_bus(echo, packet(bodies[:count])) - 1], 6)

        outcome = self.echo(ITCH, 64, "--whole").run([*map(packet, mixes)], alone=1)
        self.assertLessEqual(outcome.cycles, 2 * sum(map(len, mixes)))

    def test_a_feed_skips_messages_that_are_far_longer_than_any_it_knows(self):
        sizes = [*range(60, 76), *range(126, 138), 256, 1027]
        blocks = b"".join(size.to_bytes(2, "big") + b"?" * size + b"\0\14S" + bytes(11) for size in sizes)
        packet = Sent(bytes(19) + bytes([2 * len(sizes)]) + blocks)
        outcome = self.echo(ITCH, 8, "--whole").run([packet] * 2, alone=1)

        self.assertEqual([len(beats) - 1 for beats in outcome.messages], [2 * len(sizes)] * 2)
        self.assertEqual([code for code, _ in outcome.verdicts], [0, 0])

    def test_the_shipped_formats_meet_the_reference(self):
        for seed, schema in enumerate([ITCH, "schemas/itch_udp.json", UDP, "schemas/ethernet.json", CACHE]):
            with self.subTest(schema=schema):
                self.check(schema, seed)

    def test_partial_beats_and_padding_are_taken_where_the_options_say(self):
        echo = self.echo(CACHE, 8, "--whole", "--partial-beats", "--padding")
        good = [forms[0] for forms in echo.samples(3, 15)]
        packets = [Sent(data[:7] + b"?" + data[7:] + bytes(11), ragged=0) for data in good]
        self.check_lint(echo)
        self.assertEqual([packet.data for packet in echo.run(packets, stall=20).sent], good)

    def test_the_report_gives_each_parts_way_and_what_keeps_it_from_being_small(self):
        parts = json.loads(self.output("report", SOURCE / CACHE, "--whole", "--json"))["whole"]["parts"]
        ways = {part["path"]: (part["takes"], part.get("not_small")) for part in parts}
        self.assertEqual(ways["/get"], ("head", None))
        self.assertEqual(
            ways["/put/value"], ("tail, in lanes", "it can take 4100 bytes with its count, more than 256")
        )
        self.assertEqual(ways["/get_many/keys"], ("tail, an element a beat", "it has no max"))

        report = self.output("report", SOURCE / "tests/workloads/logs.json", "--whole").decode()
        self.assertIn("needs the engine for /host: it is not small, and more follows it", report)

        parts = json.loads(self.output("report", self.write("s.json", FORK), "--whole", "--json"))["whole"][
            "parts"
        ]
        ways = {part["path"]: (part["takes"], part.get("not_small")) for part in parts}
        self.assertEqual(ways["/op"][0], "head or engine, by variant")
        self.assertEqual((ways["/op/get"], ways["/op/put"][0]), (("head", None), "tail, in lanes"))
        self.assertEqual(ways["/op/batch/orders"], ("engine, an element a beat", "it is a List"))
        self.assertEqual(ways["/op/batch/note"], ("engine, in one beat", None))

    def test_the_report_escapes_a_name_in_each_parts_path(self):
        schema = self.write("s.json", {"M": [["a/b", ["List", "u8"]], ["c~", "u8"]]})
        whole = json.loads(self.output("report", schema, "--whole", "--json"))["whole"]
        self.assertEqual([part["path"] for part in whole["parts"] if "valid" in part], ["/a~1b", "/c~0"])
        self.assertRegex(whole["obstacle"], "^/a~1b: ")

    def test_behind_an_engine_each_small_element_is_one_beat(self):
        echo = self.echo(BATCH, 4, "--whole")
        orders = [{"id": 1, "symbol": "ABCDEF", "limit": 9}, {"id": 2, "symbol": "G", "limit": None}]
        ((start, first, second, end, note),) = echo.run(
            self.packets(echo, [{"orders": orders, "note": "hi"}]), alone=1
        ).messages

        self.assert_ports(start, "orders_start")
        self.assert_ports(first, "orders", orders_id=1, orders_symbol_data=number(b"ABCDEF"), orders_count=1)
        self.assert_ports(first, "orders", orders_limit_present=1, orders_limit_value=9, orders_end=0)
        self.assert_ports(second, "orders", orders_symbol_length=1, orders_symbol_data=ord("G"))
        self.assertEqual(end.ports, dict.fromkeys(end.ports, 0) | {"orders_end": 1})
        self.assert_ports(note, "note_start", note_length=2, note_data=number(b"hi"))

    def test_a_point_cloud_gives_each_of_its_fields_in_one_beat(self):
        name = ["string", {"max": 16, "nul": True}]
        field = [["name", name], ["offset", "u32"], ["datatype", "u8"], ["size", "u32"]]
        cloud = [["frame", name], ["width", "u32"], ["fields", ["Array", "Field"]], ["is_big", "bool"]]
        cloud += [["step", "u32"], ["points", ["Array", "u8"]], ["is_dense", "bool"]]
        schema = {"$wire": "prefix", "M": ["Aligned", "Cloud", 8], "Cloud": cloud, "Field": field}
        echo = self.echo(schema, 8, "--whole")
        fields = [
            {"name": n, "offset": 4 * i, "datatype": 7, "size": 1} for i, n in enumerate(["x", "intensity"])
        ]
        value = {"frame": "map", "width": 1, "fields": fields, "is_big": False, "step": 8}
        packets = self.packets(echo, [value | {"points": [1] * 8, "is_dense": True}])
        outcome = echo.run(packets)
        (beats,) = outcome.messages

        self.assertEqual(
            [b.channel for b in beats], ["frame_start", "fields", "fields", "is_big", "points", "is_dense"]
        )
        self.assert_ports(
            beats[2], "fields", fields_name_data=number(b"intensity"), fields_offset=4, fields_last=1
        )
        self.assertEqual(outcome.sent[0].data, packets[0].data)

    def test_an_empty_string_that_ends_a_message_waits_for_its_zero_byte(self):
        echo = self.echo(
            {"$wire": "prefix", "M": ["Array", ["string", {"count": "u8", "nul": True}], {"count": "u8"}]}, 4
        )
        outcome = echo.run(
            [Sent(bytes.fromhex(text)) for text in ("0201000100", "02010001ff", "020100010000")]
        )
        self.assertEqual([len(beats) for beats in outcome.messages], [3, 2, 2])
        self.assertEqual([packet.bad for packet in outcome.sent], [False, True, True])

    def test_a_beat_runs_on_into_a_variant_up_to_its_first_large_container(self):
        body = ["Union", [["a", "u8"], ["b", "B"]]]
        b = [["name", ["string", {"max": 5}]], ["bytes", ["Array", "u8"]], ["sum", "u8"]]
        echo = self.echo({"M": [["body", body], ["crc", "u8"]], "B": b}, 4, "--whole")
        values = [{"a": 1}, {"b": {"name": "x", "bytes": [2], "sum": 3}}]
        a, b = echo.run(self.packets(echo, [{"body": v, "crc": 4} for v in values]), alone=1).messages

        self.assertEqual([beat.channel for beat in a], ["body_start", "crc"])
        self.assertEqual([beat.channel for beat in b], ["body_start", "body_b_bytes", "body_b_sum", "crc"])
        self.assert_ports(
            b[0], "body_start", body_variant=1, body_b_name_data=ord("x"), body_b_bytes_length=1
        )

    def test_the_sender_checks_a_small_elements_count_and_mark(self):
        schema = {"M": [["names", ["Array", ["string", {"max": 9}]]], ["sum", "u8"]]}
        echo = self.echo(schema, 4, "--whole")
        packets = self.packets(echo, [{"names": ["abcdefghi", "j"], "sum": 1}])
        ((start, first, second, last),) = echo.run(packets, alone=1).messages
        early = replace(first, ports=first.ports | {"names_last": 1})
        empty = replace(first, ports=first.ports | {"names_count": 0})
        long = replace(first, ports=first.ports | {"names_elem_length": 10})

        beats = [start, early, last, start, empty, second, last, start, long, second, last]
        outcome = echo.run(packets * 4, replay=[*beats, start, first, second, last])
        self.assertEqual(outcome.errors, [ABORTED, ABORTED, COUNT])
        self.assertEqual(outcome.sent[-1].data, packets[0].data)

    def test_a_variant_that_needs_the_engine_does_not_slow_the_others(self):
        get, put = {"id": 1, "op": {"get": "key"}}, {"id": 2, "op": {"put": [1, 2, 3]}}
        batch = {"id": 3, "op": {"batch": {"orders": [{"id": 1, "symbol": "A", "limit": 2}], "note": "n"}}}
        echo = self.echo(FORK, 64, "--whole")

        def cycles(values):
            packets = self.packets(echo, [get, put, batch])
            packets = [replace(packets[value["id"] - 1], tid=at) for at, value in enumerate(values)]
            received = echo.run(packets, alone=1)
            sent = echo.run(packets, 0, replay=sum(received.messages, []))
            self.assertEqual([beats[0].ports["id"] for beats in received.messages], [v["id"] for v in values])
            self.assertEqual(received.verdicts, [(0, at) for at in range(len(values))])
            self.assertEqual([packet.data[0] for packet in sent.sent], [v["id"] for v in values])
            return received.cycles, sent.cycles

        few, more = (cycles([batch, *[get] * n, batch, *[put] * n, batch]) for n in (20, 60))
        self.assertEqual([b - a for a, b in zip(few, more, strict=True)], [40 + 2 * 40] * 2)

    def test_a_small_repeat_that_is_too_wide_side_by_side_keeps_its_channels(self):
        rows = ["Array", ["Array", "u8", {"count": "u8"}], {"count": "u8"}]
        fields = [["rows", ["Sized", rows, {"length": "u8"}]], ["more", ["Array", "u8"]], ["sum", "u8"]]
        echo = self.echo({"$wire": "prefix", "M": fields}, 8, "--whole")
        ((_, row, *_),) = echo.run(self.packets(echo, [{"rows": [[7, 8]], "more": [], "sum": 0}])).messages
        self.assert_ports(row, "rows", rows_elem_length=2, rows_elem_data=0x0807, rows_last=1)

    def test_a_head_that_is_too_wide_side_by_side_takes_the_engine(self):
        rows = ["Array", ["Array", "u64", {"count": "u8"}], {"count": "u8"}]
        flags = ["Sized", ["Array", ["Array", "bool"], {"max": 13}], {"length": "u8"}]
        strings = [[f"s{i}", ["string", {"max": 250}]] for i in range(33)]
        for message in [["Sized", rows, {"length": "u8"}], flags, strings]:
            echo = self.echo({"$wire": "prefix", "M": message}, 8, "--whole")
            self.assertIn("m_des", (echo.folder / "m_receiver.v").read_text())
            self.check_lint(echo)

    def test_fields_of_over_8192_bits_pass_the_lint(self):
        wide = ["Bytes", 1100]
        self.check_lint(
            self.echo({"M": [["list", ["List", wide]], ["last", ["Optional", wide]]]}, 64, "--whole")
        )

    def test_no_generate_loop_is_too_long_for_verilator(self):
        long = ["Bytes", 3100]
        self.check_lint(self.echo({"M": [["head", long], ["tail", ["Array", long]]]}, 1, "--whole"))

    def test_a_field_may_have_the_name_of_a_cores_local(self):
        cores = "".join(path.read_text() for path in SOURCE.glob("hw_rtl/whole/*.sv"))
        functions = "".join(re.findall(r"function automatic.*?endfunction", cores, re.DOTALL))
        fields = [[name, "u8"] for name in sorted(set(re.findall(r"\b[a-z]\w*", functions)))]
        arms = [["a", ["Array", ["string", {"max": 3}]]], ["b", ["List", "u8"]]]
        self.check_lint(self.echo({"M": [*fields, ["op", ["Union", arms]]]}, 8, "--whole"))

    def test_a_flush_pushes_out_the_element_that_it_comes_with_and_no_other(self):
        echo = self.echo(BATCH, 32, "--whole")
        ids = [bytes([byte] * 4) for byte in b"abcd"]
        orders = [{"id": number(id), "symbol": "SYMBOL", "limit": 0x5A5A} for id in ids]
        packets = self.packets(echo, [{"orders": orders, "note": "hi"}])
        ((start, first, second, *rest),) = echo.run(packets, alone=1).messages

        # The second order is on offer while the sender still scatters the first.
        plain, flushed = (
            echo.run(packets, replay=[start, first, replace(second, flush=flush), *rest]).sent[0].data
            for flush in (False, True)
        )
        delays = [flushed.index(id) - plain.index(id) for id in ids]
        self.assertEqual(delays, [0, 0, delays[2], delays[2]])
        self.assertGreater(delays[2], 0)
        self.assertGreater(
            flushed.index(ids[2]) // 32, (flushed.index(b"ZZ", flushed.index(ids[1])) + 1) // 32
        )
        self.assertEqual(
            *(self.output("decode", echo.schema, "--wire", "framed", stdin=data) for data in (plain, flushed))
        )

    def test_a_message_with_nothing_to_join_keeps_the_engine(self):
        schema = self.write("s.json", {"M": [["rows", ["List", ["Array", "u8"]]]]})
        for folder, options in (("a", []), ("b", ["--whole"])):
            self.output("gen", schema, "-o", folder, *options)
        self.assertEqual(*((self.folder / name / "s_receiver.v").read_text() for name in "ab"))


class MoreSchemas(WholeTest):
    """These take longer."""

    def test_schemas_that_need_the_engine_meet_the_reference(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.check(walked_schema(seed), seed)

    def test_any_schema_is_served(self):
        for seed in SEEDS:
            schema = json.loads(run(os.environ["RANDOM_SCHEMA"], seed, *["formats"] * (seed % 2)))
            with self.subTest(seed=seed):
                self.check(schema, seed)

    def test_a_selector_may_span_words_and_partial_beats(self):
        arms = [["a", "u8", {"tag": 258}], ["b", "B", {"tag": 513}], ["c", "C", {"tag": "other"}]]
        schema = {
            "$wire": "prefix",
            "$endian": "big",
            "M": [["id", "u8"], ["op", ["Union", arms, {"tag": "u16"}]]],
        }
        walked = [["xs", ["Array", "u8"]], ["sum", "u8"]]
        for b, c in ((walked, []), ([["x", "u8"]], walked)):
            with self.subTest(other_is_walked=bool(c)):
                forked = schema | {"B": b, "C": [["tag", "u16"], *c]}
                self.check(forked, WIDTHS.index((1, 4)))
                echo = self.echo(forked, 2, "--whole", "--partial-beats")
                good = [forms[0] for forms in echo.samples(3, 15)]
                packets = [Sent(data[:1] + b"?" + data[1:], ragged=0) for data in good]
                self.check_lint(echo)
                self.assertEqual([packet.data for packet in echo.run(packets, stall=20).sent], good)

    def test_the_sender_works_out_small_sizeds_at_a_beats_start_and_after_padding(self):
        row = ["Fixed", ["Sized", "u16", {"length": "u8"}], 3]
        padded = ["Sized", "Padded", {"length": "u8"}]
        more = [["first", row], ["rows", ["Array", row]], ["id", "u8"], ["last", row]]
        more += [["aligned", ["Aligned", ["Array", padded, {"max": 2}], 4]]]
        schema = {"$wire": "prefix", "M": more, "Padded": [["name", ["string", {"max": 3}]], ["x", "u16"]]}
        self.assertNotIn(
            "_bytes,", (self.echo(schema, 4, "--whole").folder / "m_sender.v").read_text().split(");")[0]
        )
        self.check(schema, WIDTHS.index((4, 4)))


if __name__ == "__main__":
    unittest.main()
