#!/usr/bin/env python3
"""What hgum report says of a schema."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from tests.measure import tools
from tests.measure.rates import workload_schema

NAME = ["string", {"max": 12}]


def layouts(schema, *options):
    return [
        (token["kind"], [(part["holds"], part["path"], part["at"], part["bytes"]) for part in token["parts"]])
        for token in tools.report(schema, *options)["tokens"]
    ]


def advice(schema, *options):
    return " ".join(f"{item['path']}: {item['text']}" for item in tools.report(schema, *options)["advice"])


class ReportTest(unittest.TestCase):
    def test_the_tree_nests_fields_under_their_containers(self):
        tree = [
            (node["depth"], node["path"], node["type"])
            for node in tools.report(workload_schema("tuples"))["tree"]
        ]
        leaves = [(2, "/a/elem/elem/x", "u32"), (2, "/a/elem/elem/y", "u64")]
        self.assertEqual(tree, [(0, "/a", "List"), (1, "/a/elem", "Array"), *leaves, (0, "/b", "u8")])

    def test_the_tree_names_each_type_of_a_given_format(self):
        fields = [["a", ["Text", 3]], ["b", ["Pad", 1]], ["c", ["Const", "u8", 7]], ["d", ["Rest", "u8"]]]
        schema = {"$wire": "prefix", "M": ["Sized", ["Open", ["Aligned", "Body", 4]]], "Body": fields}
        types = [node["type"] for node in tools.report(schema)["tree"]]
        self.assertEqual(types, ["Sized", "Open", "Aligned", "Text", "Pad", "Const", "Rest", "u8"])

    def test_samples_give_the_cycles_of_whole_messages(self):
        schema = {"M": ["Array", ["Fixed", "u8", 2]]}
        samples = b"[[1, 2]]\n[[1, 2], [3, 4], [5, 6]]"
        with tempfile.NamedTemporaryFile() as file:
            file.write(samples)
            file.flush()
            figures = tools.report(schema, file.name, "--tokens", "field")["samples"]["engines"]["des"]
        steady = tools.sim(
            schema, [*map(json.loads, samples.splitlines())], "--tokens", "field", "--repeat", 500
        )
        cycles = steady["engines"]["des"]["cycles"] / 1000
        self.assertGreaterEqual(cycles, 3)  # a start and two elements
        self.assertAlmostEqual(figures["cycles_per_message"], cycles, delta=0.05)
        self.assertAlmostEqual(figures["bus_share"], 1 / cycles, delta=0.01)

    def test_a_layout_shows_a_field_cut_between_tokens_and_the_count_after_it(self):
        schema = {"M": [["a", "u16"], ["b", "u64"], ["c", ["Array", "u16"]], ["d", ["Optional", "u8"]]]}
        expected = [
            ("record", [("field", "/a", 0, 2), ("piece", "/b", 2, 6)]),
            ("start", [("piece", "/b", 0, 2), ("count", "/c", 2, 4)]),
            ("vector", [("field", "/c/elem", 0, 2)]),
            ("start", [("selector", "/d", 0, 1)]),
            ("record", [("field", "/d/elem", 0, 1)]),
        ]
        self.assertEqual(layouts(schema, "--bus-bytes", 8), expected)

    def test_every_token_of_a_message_is_described(self):
        cases = sorted(Path(os.environ["HGUM_CASES"]).iterdir())
        self.assertTrue(cases)
        for case in cases:
            schema = json.loads((case / "schema.json").read_text())
            for style in ("wide", "field"):
                with self.subTest(case=case.name, style=style):
                    described = {token["tag"] for token in tools.report(schema, "--tokens", style)["tokens"]}
                    lines = tools.hgum("tokens", schema, case / "value.json", "--json", "--tokens", style)
                    self.assertLessEqual({json.loads(line)["tag"] for line in lines.splitlines()}, described)

    def test_the_text_names_each_entry_of_both_roms(self):
        schema = workload_schema("ranking")
        text = tools.hgum("report", schema)
        for rom in tools.report(schema)["roms"].values():
            for number, entry in enumerate(rom["entries"]):
                self.assertRegex(text, rf"\n +{number} +{entry['role']} +{entry['path']} ")

    def test_wider_tokens_are_advised_only_where_they_help(self):
        schema = workload_schema("tuples")
        self.assertIn(
            "/a/elem: 12-byte elements keep 75% of the bus's rate; --token-bytes 32", advice(schema)
        )
        self.assertNotIn("--token-bytes", advice(schema, "--token-bytes", 32))
        self.assertEqual(advice(workload_schema("bulk")), "")

    def test_field_tokens_and_nested_lists_get_advice(self):
        self.assertIn("wide tokens", advice(workload_schema("bulk"), "--tokens", "field"))
        self.assertRegex(advice(workload_schema("graph")), "/nodes: .*frame.*/nodes/elem/edges: .*Array")

    def test_a_rest_starts_with_no_count(self):
        self.assertEqual(
            layouts({"$wire": "prefix", "M": [["a", "u8"], ["b", ["Rest", "u8"]]]})[0],
            ("start", [("field", "/a", 0, 1)]),
        )

    def test_each_part_names_the_beat_that_it_comes_in(self):
        fields = [["id", "u16"], ["xs", ["Array", "i16"]], ["tag", NAME], ["sum", "u64"]]
        for schema, expected in [
            ({"M": fields}, {"/id": "id", "/xs": "xs", "/tag": "tag_start", "/sum": "tag_start"}),
            ({"M": fields[:2]}, {"/id": "id", "/xs": "xs"}),
        ]:
            parts = tools.report(schema, "--whole")["whole"]["parts"]
            self.assertEqual(
                {part["path"]: part["valid"] for part in parts if "valid" in part},
                {path: f"{channel}_valid" for path, channel in expected.items()},
            )

    def test_a_long_head_gets_no_complaint_and_no_rom(self):
        text = tools.hgum("report", {"M": [[name, ["string", {"max": 250}]] for name in "ab"]}, "--whole")
        self.assertIn("have no engine", text)
        self.assertNotRegex(text, "256|ROM:|most cycles|Tokens")

    def test_a_union_of_sizeds_gets_a_way_into_the_pipeline(self):
        value = ["Sized", ["Rest", "u8"], {"length": "u8", "plus": 2}]
        schema = {"$wire": "prefix", "M": ["Rest", "A"], "A": ["Union", [["a", value], ["b", value]]]}
        self.assertIn("a struct of a type and a Sized Rest", advice(schema, "--whole"))
        self.assertNotIn("_framed", tools.hgum("report", schema, "--whole"))
        self.assertFalse(tools.report({**schema, "A": [["t", "u8"], ["v", value]]}, "--whole")["has_engine"])

    def test_whole_is_advised_where_it_would_do_without_the_engine(self):
        self.assertIn("--whole would pass the message", advice({"M": NAME}))
        self.assertIn("some variants", advice({"M": ["Union", [["a", NAME], ["b", ["List", NAME]]]]}))
        self.assertNotIn("--whole", advice({"M": NAME}, "--whole") + advice({"M": ["List", NAME]}))

    def test_slow_samples_come_first_with_their_cause_and_advice(self):
        schema = {"M": ["List", "Person"], "Person": [["age", "u8"], ["name", NAME]]}
        people = json.dumps([{"age": 1, "name": "bob"}] * 7)
        text = tools.hgum("report", schema, "-", "--bus-bytes", 64, stdin=people)
        self.assertRegex(
            text.partition("\nTree\n")[0],
            "(?s)1.0 beats on the bus, and 16.0 tokens.*--whole would still need the engine"
            ".*--lanes 1[67] .*--token-bytes 16 ",
        )
        self.assertRegex(text, r"\n  / +0 \+ 1 if empty .* up to 2\n")

    def test_options_that_would_be_ignored_are_refused(self):
        for options, message in [
            (("--seeds", 1), "--seeds needs --synth"),
            (("--synth", "--kernel", "k.v"), "--kernel needs --top"),
            (("--synth", "--top", "k", "--engine", "des"), "either --engine or --top"),
            (("--synth", "--top", "k; shell"), "takes a module's name"),
            (("--synth", "--top", "k", "--param", "N=1; shell"), "takes NAME=NUMBER"),
        ]:
            with self.subTest(options), self.assertRaisesRegex(RuntimeError, message):
                tools.report(workload_schema("tick"), *options)


unittest.main()
