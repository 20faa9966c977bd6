#!/usr/bin/env python3
"""The engines keep to their cycle targets, and to the costs that hgum report gives."""

import unittest

from tests.measure import rates, tools
from tests.measure.limits import limits
from tests.measure.tools import ENGINES
from tests.workloads.generate import WORKLOADS, json_lines, messages

CASES = [*((name, 16) for name in WORKLOADS), ("ranking", 64), ("tuples", 8)]


class WorkloadTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.runs = [rates.run_workload(*case) for case in CASES]

    def test_each_engine_keeps_to_its_budget(self):
        for run in self.runs:
            for engine in ENGINES:
                with self.subTest(workload=run.name, bus=run.bus_bytes, engine=engine):
                    # Only the frame buffer takes long to fill.
                    allowance = rates.FILL_ALLOWANCE if engine.endswith("_framed") else 1.0005
                    self.assertLessEqual(run.budget_share(engine), allowance)
                    self.assertGreaterEqual(run.cycles[engine], run.limits.bus)

    def test_the_first_token_follows_the_first_beat_within_five_cycles(self):
        for run in self.runs:
            with self.subTest(workload=run.name, bus=run.bus_bytes):
                self.assertLessEqual(max(run.latency["des"], run.latency["des_framed"]), 5)


def added_cycles(schema, values):
    """What 100 more passes add to each engine, for each pass. Filling the pipeline cancels out."""
    few, many = (tools.sim(schema, values, "--repeat", repeat)["engines"] for repeat in (100, 200))
    return {engine: (many[engine]["cycles"] - few[engine]["cycles"]) / 100 for engine in ENGINES}


class RateTest(unittest.TestCase):
    def test_one_beat_messages_go_at_one_a_cycle(self):
        cycles = added_cycles(rates.workload_schema("tick"), messages("tick", count=7))
        self.assertEqual(cycles, dict.fromkeys(ENGINES, 7))

    def test_long_containers_fill_the_bus_with_tokens_twice_as_wide(self):
        for element in rates.ELEMENTS:
            for run in rates.run_sizes(16, 32, element, (1, 3, 11, 16, 17, 32, 33, 65, 100)):
                with self.subTest(run):
                    self.assertGreaterEqual(run.share, 0.97)


class SerializerTest(unittest.TestCase):
    VARIANTS = {
        "none": None,
        "words": "Words",
        "flags": "Flags",
        "blocks": "Blocks",
        "crowded": "Crowded",
    }
    SCHEMA = {
        "Msg": ["Union", [*map(list, VARIANTS.items())]],
        "Words": [["id", "u8"], ["first", "string"], ["rest", ["List", "string"]], ["check", "u64"]],
        "Flags": [["all", ["Array", ["Optional", "u8"]]], ["check", "u8"]],
        "Blocks": [["all", ["Fixed", "Row", 2]], ["check", "u8"]],
        "Row": [["id", "u8"], ["cells", ["Array", ["Bytes", 20]]]],
        "Crowded": [["text", "string"], ["key", "u128"]],
    }

    # A value, and its cycles without a token on suffix and on framed.
    EXAMPLES = [
        ({"none": None}, 0, 0),
        # Each element of the List is a frame.
        ({"words": {"id": 1, "first": "a", "rest": ["b", "", "c"], "check": 2}}, 0, 3),
        # The last Optional's selector, and then the Array's count.
        ({"flags": {"all": [None, None, 1, None], "check": 2}}, 1, 1),
        # The Fixed has no field before it.
        ({"blocks": {"all": [{"id": 1, "cells": [1, 2]}, {"id": 2, "cells": []}], "check": 3}}, 1, 1),
        # The key leaves no room for the string's count.
        ({"crowded": {"text": "a", "key": 1}}, 1, 0),
    ]

    def test_a_count_or_selector_shares_a_cycle_with_the_next_token(self):
        for value, on_suffix, on_framed in self.EXAMPLES:
            with self.subTest(value):
                tokens = len(
                    tools.hgum("tokens", self.SCHEMA, "--json", stdin=json_lines([value])).splitlines()
                )
                cycles = added_cycles(self.SCHEMA, [value])
                self.assertEqual(
                    (cycles["ser"] - tokens, cycles["ser_framed"] - tokens), (on_suffix, on_framed)
                )


class SerializerBudgetTest(unittest.TestCase):
    """In these shapes the budget has few cycles to spare, so no count or selector may take one."""

    VARIANTS = {
        "text": [["key", "u128"], ["text", "string"]],
        "maybe": [["key", "u128"], ["limit", ["Optional", "u64"]]],
        "list": [["key", "u128"], ["items", ["List", "u16"]]],
        "crowd": [["key", "u128"], ["text", "string"], ["a", "u128"], ["b", "u128"], ["c", "u8"]],
        "nearly": [["key", "u128"], ["text", "string"], ["a", ["Bytes", 14]], ["b", ["Array", "u32"]]],
    }
    SCHEMA = {
        "Msg": [
            ["id", "u32"],
            ["body", ["Union", [[name, name.title()] for name in VARIANTS] + [["none", None]]]],
        ],
        **{name.title(): fields for name, fields in VARIANTS.items()},
    }
    BODIES = [
        {"none": None},
        *({"text": {"key": 1, "text": "x" * length}} for length in (0, 1, 11, 16)),
        *({"maybe": {"key": 1, "limit": limit}} for limit in (None, 2)),
        *({"list": {"key": 1, "items": [2] * length}} for length in (0, 8)),
        {"crowd": {"key": 1, "text": "", "a": 2, "b": 3, "c": 4}},
        {"nearly": {"key": 1, "text": "x", "a": 2, "b": []}},
    ]

    def check(self, schema, values):
        cycles, limit = added_cycles(schema, values), limits(schema, values, 16)
        self.assertEqual(cycles["ser"], limit.wide)
        self.assertLessEqual(cycles["ser_framed"], limit.framed_budget)

    def test_variants_end_with_their_contents(self):
        self.check(self.SCHEMA, [{"id": 7, "body": body} for body in self.BODIES])

    def test_a_message_ends_with_its_last_token(self):
        schema = {"Msg": [["id", "u64"], ["text", "string"]]}
        self.check(schema, [{"id": 7, "text": "x" * length} for length in (0, 4, 5, 16, 32)])


class DeserializerTest(unittest.TestCase):
    SCHEMA = {
        "Msg": ["Union", [["word", "u32"], ["parts", "Parts"], ["none", None]]],
        "Parts": [
            ["a", ["Optional", "u8"]],
            ["b", ["Array", "string"]],
            ["c", ["List", "string"]],
            ["d", "u8"],
        ],
    }

    def test_a_short_rom_chooses_its_next_entry_in_the_cycle_of_the_number(self):
        # A value, and its cycles without a token.
        for value, idle in [
            ({"word": 1}, 0),
            ({"parts": {"a": None, "b": [], "c": [], "d": 2}}, 0),
            ({"parts": {"a": 1, "b": ["x", ""], "c": [], "d": 2}}, 0),
            ({"none": None}, 1),
        ]:
            with self.subTest(value):
                tokens = tools.hgum("tokens", self.SCHEMA, "--json", stdin=json_lines([value])).splitlines()
                cycles = added_cycles(self.SCHEMA, [value])
                self.assertEqual((cycles["des"], cycles["des_framed"]), (len(tokens) + idle,) * 2)

    def test_the_report_gives_only_the_empty_variant_a_cycle(self):
        costs = tools.report(self.SCHEMA)["costs"]
        self.assertEqual({cost["idle"]["des"] for cost in costs}, {0})
        self.assertEqual([cost["path"] for cost in costs if cost["if_empty"]["des"]], ["/"])


class CostTest(unittest.TestCase):
    PAIR = [["key", "u8"], ["value", ["Optional", "u8"]]]
    KEYED = [["key", "u8"], ["blocks", ["Fixed", ["Bytes", 20], 2]]]
    VARIANTS = {
        "array": ["Array", "u16"],
        "text": "string",
        "list": ["List", "u16"],
        "rows": ["List", ["Array", "u8"]],
        "wide": ["Array", ["Bytes", 20]],
        "pixels": ["Fixed", "u8", 20],
        "pairs": ["Fixed", "Pair", 2],
        "keyed": "Keyed",
        "texts": ["Array", "string"],
        "maybe": ["Optional", "u8"],
    }
    SCHEMA = {"Msg": ["Union", [*map(list, VARIANTS.items())]], "Pair": PAIR, "Keyed": KEYED}

    # A variant, its value, and how often each container occurs in it, with how many frames.
    EXAMPLES = [
        ("array", [1] * 9, {"/array": (1, 0)}),
        ("array", [], {"/array": (1, 0)}),
        ("text", "abc", {"/text": (1, 0)}),
        ("list", [1] * 9, {"/list": (1, 1)}),
        ("list", [], {"/list": (1, 0)}),
        ("rows", [[1], [], [2, 3]], {"/rows": (1, 3), "/rows/elem": (3, 0)}),
        ("wide", [1, 2], {"/wide": (1, 0)}),
        ("maybe", 1, {"/maybe": (1, 0)}),
        ("maybe", None, {"/maybe": (1, 0)}),
        ("rows", [], {"/rows": (1, 0)}),
        ("wide", [], {"/wide": (1, 0)}),
        ("keyed", {"key": 1, "blocks": [1, 2]}, {"/keyed/blocks": (1, 0)}),
        ("pixels", [1] * 20, {"/pixels": (1, 0)}),
        ("pairs", [{"key": 1, "value": 2}] * 2, {"/pairs": (1, 0), "/pairs/elem/value": (2, 0)}),
    ]

    def test_a_count_that_leads_to_a_string_costs_the_deserializer_no_cycle(self):
        # 4 containers, and 6 tokens: their starts, and a vector for each string.
        cycles = added_cycles(self.SCHEMA, [{"texts": ["a", "b"]}])
        self.assertEqual(cycles, {"des": 7, "des_framed": 7, "ser": 7, "ser_framed": 7})

    def test_the_reported_costs_are_the_simulated_ones(self):
        costs = {cost["path"]: cost for cost in tools.report(self.SCHEMA)["costs"]}
        for variant, contents, occurrences in self.EXAMPLES:
            values = [{variant: contents}]
            tokens = tools.hgum("tokens", self.SCHEMA, "--json", stdin=json_lines(values)).splitlines()
            expected = dict.fromkeys(ENGINES, len(tokens))
            for path, (times, frames) in {"/": (1, 0), **occurrences}.items():
                for engine in ENGINES:
                    expected[engine] += (
                        times * costs[path]["idle"][engine] + frames * costs[path]["per_frame"][engine]
                    )
                    expected[engine] += costs[path]["if_empty"][engine] if path != "/" and not contents else 0
            with self.subTest(values):
                simulated = added_cycles(self.SCHEMA, values)
                # The serializers' costs are the most that a container can meet.
                for engine in ("ser", "ser_framed"):
                    self.assertIn(simulated.pop(engine), range(len(tokens), expected.pop(engine) + 1))
                self.assertEqual(simulated, expected)


unittest.main()
