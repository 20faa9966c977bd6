#!/usr/bin/env python3
"""The types that describe a given format: their bytes, their misuse, and changes under $extends."""

import json
import os
import subprocess
import unittest

import jsonschema

from tests.program import SOURCE, ProgramTest, as_bytes

EDITOR = jsonschema.Draft7Validator(json.loads((SOURCE / "idl/hgum.schema.json").read_text()))
HELPERS = {
    "Nothing": [],
    "Other": [["tag", "u8"], ["data", ["Rest", "u8"]]],
    "Grown": [["id", "u8"], ["a", ["Optional", "u8"]], ["b", ["Optional", "u16"]]],
    "Mixed": [["a", "u8"], ["b", "u64"], ["c", "u16"]],
}
TAGGED = ["Union", [["a", "u8", {"tag": "'A'"}], ["none", None], ["other", "Other", {"tag": "other"}]]]
NIBBLES = [["a", 4], ["b", 7, {"signed": True}]]


def wired(type_, **more):
    return {"$wire": "prefix", "M": type_, **HELPERS, **more}


# A type, a value, and its bytes.
EVERY_WIRE = [
    ("u32be", 1, "00000001"),
    ("i16le", -2, "feff"),
    ("i128be", -2, "ff" * 15 + "fe"),
    ("f64be", 1.5, "3ff8000000000000"),
    (["Bytes", 3, {"endian": "big"}], 0x010203, "010203"),
    (["Enum", {"a": -2, "b": 300}, {"signed": True, "bytes": 2, "endian": "big"}], "a", "fffe"),
    (["Bits", NIBBLES, {"endian": "big"}], {"a": 10, "b": -2}, "afc0"),
    (["Text", 4], "a\0b", "61006200"),
    (["Text", 4, {"pad": " "}], " a", "20612020"),
    (
        [["k", ["Const", "u16be", "'A'"]], ["x", "u8"], ["p", ["Pad", 2]], ["e", []]],
        {"x": 7, "e": {}},
        "0041070000",
    ),
    ([["k", ["Const", "i8", -1]]], {}, "ff"),
]
ONE_WIRE = [
    (["Array", "u8", {"count": "u16be"}], [7], "000107"),
    (["Array", "u8", {"count": "u8"}], [0] * 255, "ff" + "00" * 255),
    (["Array", "u16", {"count": "u64", "round": 4}], [1], "0100000000000000 0100 0000"),
    (["string", {"round": 4}], "abcd", "04000000 61626364"),
    (["string", {"nul": True, "max": 2, "round": 4}], "ab", "03000000 616200 00"),
    (TAGGED, {"a": 7}, "4107"),
    (TAGGED, {"none": None}, "01"),
    (TAGGED, {"other": {"tag": 255, "data": [1, 2]}}, "ff0102"),
    (["Union", [["a", "Nothing", {"tag": "0xFFFFFFFF"}]], {"tag": "u32"}], {"a": {}}, "ffffffff"),
    (["Sized", "u16"], 1, "02000000 0100"),
    (["Sized", ["Rest", "u8"], {"length": "u16be", "plus": -1}], [9], "0000 09"),
    (["Rest", ["Sized", ["Rest", "u8"], {"length": "u8", "plus": 1}]], [[], [5]], "01 0205"),
    (["Open", "Grown"], {"id": 1, "a": None, "b": None}, "010000"),
    (
        [["x", "u8"], ["in", ["Aligned", "Mixed", 4]]],
        {"x": 9, "in": {"a": 1, "b": 2, "c": 3}},
        "09 01000000 0200000000000000 0300",
    ),
    (["Aligned", ["Array", "u64"], 8], [], "00000000"),
    (["Aligned", ["Array", "u64"], 8], [1], "01000000 00000000 0100000000000000"),
    (["Aligned", ["Fixed", "Mixed", 2], 2], [{"a": 1, "b": 2, "c": 3}] * 2, "0100 0200000000000000 0300" * 2),
    (["Aligned", ["Fixed", ["Bytes", 6], 2], 4], [1, 2], "010000000000 0000 020000000000"),
]
# Bytes that no writer gives.
LENIENT = [
    ([["p", ["Pad", 2]]], {}, "ffff"),
    (["Aligned", ["Array", "u64"], 8], [1], "01000000 ffffffff 0100000000000000"),
    (["Array", "u8", {"round": 2}], [1], "01000000 01ff"),
    (["Open", "u8"], 1, "01ffff"),
    (["Open", "Grown"], {"id": 1, "a": None, "b": None}, "01"),
    (
        ["Open", ["Union", [["v", ["Aligned", "Grown", 8]]]]],
        {"v": {"id": 1, "a": 2, "b": None}},
        "00 01 0102",
    ),
    (["Fixed", ["Sized", ["Open", "u8"], {"length": "u8"}], 2], [1, 2], "0201ff 0102"),
]
BAD_BYTES = [
    ([["k", ["Const", "i16be", -1]]], "0001", "byte 0, /k: this Const must be -1, not 1"),
    (["Enum", {"a": 1}, {"signed": True}], "ff", "has no value -1"),
    (["Text", 2], "ff00", "not UTF-8"),
    (["Array", "u8", {"count": "u64"}], "ffffffffffffffff", "above the limit"),
    (["Array", "u8", {"round": 4}], "01000000 07", "the bytes end"),
    (["string", {"nul": True}], "00000000", "no room for the zero byte"),
    (["string", {"nul": True}], "02000000 6162", "byte 5, /: a zero byte must end this string"),
    (["string", {"nul": True, "max": 1}], "03000000 616200", "above the max of 1"),
    (["Union", [["a", None, {"tag": 5}]]], "00", "selector 0 names no variant"),
    (["Sized", "u8"], "02000000 0102", "byte 5, /: the length counts more bytes than its contents take"),
    (["Sized", "u16"], "01000000 0102", "the length around this ends too soon"),
    (["Sized", ["Rest", "u8"]], "ffffffff 01", "length 4294967295 needs more than the 1 bytes"),
    (["Sized", ["Rest", "u8"], {"length": "u64", "plus": -1}], "ffffffffffffffff", "needs more"),
    (["Sized", ["Rest", "u8"], {"plus": 4}], "03000000", 'below its "plus" of 4'),
    (
        ["Sized", ["Sized", ["Rest", "u8"], {"length": "u8"}], {"length": "u8"}],
        "02 0201 02",
        "byte 1, /: length 2 needs more than the 1",
    ),
    (["Rest", "u16"], "010203", "byte 2, /1: the bytes end"),
    (["Rest", "u8", {"max": 2}], "010203", "byte 2, /: more elements follow than the max of 2"),
    (["Rest", "u8"], "", "a message has at least one"),
    ("Grown", "01", "the bytes end"),
    (["Open", "Grown"], "010001", "/b: the bytes end"),
]
BAD_VALUES = [
    (["Text", 2], "abc", "3 bytes of UTF-8 are more than the 2 that this Text holds"),
    ([["k", ["Const", "u8", 1]]], {"k": 1}, '/k: a Pad or a Const takes no value; remove "k"'),
    (
        ["Array", "u8", {"count": "u8"}],
        [0] * 256,
        "256 elements are more than the most that its count allows, 255",
    ),
    (["string", {"count": "u8", "nul": True}], "a" * 255, "its count allows, 254"),
    (["Sized", ["Rest", "u8"], {"length": "u8", "plus": 6}], [0] * 250, "its length allows, 249"),
    (
        ["Sized", ["Rest", "u8"], {"plus": -1}],
        [],
        "0 bytes are fewer than the least that its length allows, 1",
    ),
    (TAGGED, {"other": {"tag": 65, "data": []}}, '/other: 65 is the tag of "a"; write that variant instead'),
    (["Rest", "u8"], [], "a message needs at least one"),
]
REST = ["Rest", "u8"]
# Whether the JSON Schema finds it too.
MISUSE = [
    (
        [["a", REST], ["b", "u8"]],
        'M.b: nothing may follow "a", whose Rest or Open runs to the end; put that in a Sized',
        False,
    ),
    ([["a", ["Optional", ["Open", "u8"]]], ["b", "u8"]], "M.b: nothing may follow", False),
    (["Array", "Other"], "an element cannot end in one", False),
    (["Union", [["a", None, {"tag": 1}], ["b", None]]], 'M.b: duplicate tag: "a" is 1 too', False),
    (["Union", [[n, "Other", {"tag": "other"}] for n in "ab"]], 'duplicate tag: "a" is "other" too', False),
    (
        ["Union", [["a", None, {"tag": 256}]]],
        'M.a: the tag 256 does not fit a u8; give the Union {"tag": "u16"}',
        False,
    ),
    (["Union", [["a", "Other", {"tag": "other"}]], {"tag": "u16be"}], "whose first field is a u16be", False),
    (["Union", [["a", None]], {"tag": "u64"}], '"tag" must be "u8", "u16" or "u32"', True),
    (["Array", "u8", {"count": "i16"}], '"count" must be', True),
    (["Array", "u8", {"count": "u8", "max": 256}], 'holds a "max" of 255 at most', False),
    (["Array", "u8", {"nul": True}], 'unknown option "nul"', True),
    (["Array", "u8", {"round": 3}], "a power of two", True),
    (["List", "u8"], 'M: a schema with "$wire" can have no List', False),
    (["Array", "Nothing"], "an element needs at least one byte", False),
    (["Array", ["Pad", 1]], "a Pad has no value, so it can only be a struct's field", False),
    (["Const", "u8", 1], "a Const has no value", False),
    ([["k", ["Const", "u8", 256]]], "fits its type", False),
    ([["k", ["Const", "f32", 1]]], "must be an integer", False),
    (["Text", 2, {"pad": "ab"}], "one ASCII character", True),
    (["Bytes", 2, {"endian": "network"}], '"endian" must be "big" or "little"', True),
    (["Enum", {"a": 128}, {"signed": True}], 'give it {"bytes": 2}', False),
    (["Sized", ["Bytes", 256], {"length": "u8"}], "too many for its length", False),
    (["Sized", "u8", {"plus": -2}], "makes its length negative", False),
    (["Optional", ["Sized", ["Optional", "u8"]]], "an Optional directly inside an Optional", False),
    (["Aligned", "u8"], 'Aligned is written ["Aligned", T, 8]', True),
]


class Bytes(ProgramTest):
    def run_on(self, command, schema, data, *options):
        EDITOR.validate(schema)
        return self.output(command, self.write("s.json", schema), *options, stdin=data)

    def test_values_and_bytes_match_both_ways(self):
        cases = [({"M": t}, v, h, w) for t, v, h in EVERY_WIRE for w in ["prefix", "suffix", "framed"]]
        for schema, value, text, wire in cases + [(wired(t), v, h, "prefix") for t, v, h in ONE_WIRE]:
            with self.subTest(type=schema["M"], wire=wire):
                data = bytes.fromhex(text)
                self.assertEqual(self.run_on("encode", schema, as_bytes(value), "--wire", wire), data)
                self.assertEqual(json.loads(self.run_on("decode", schema, data, "--wire", wire)), value)

    def test_padding_surplus_and_missing_optionals_are_read(self):
        for type_, value, text in LENIENT:
            with self.subTest(type_):
                self.assertEqual(json.loads(self.run_on("decode", wired(type_), bytes.fromhex(text))), value)

    def test_a_files_byte_order_is_its_own(self):
        self.write("little.json", {"Little": "u16"})
        fields = [["a", "u16"], ["b", "u16le"], ["c", "Little"], ["d", ["Bits", [["x", 1]]]], ["e", "string"]]
        schema = wired(fields, **{"$endian": "big", "$import": ["little.json"]})
        value = {"a": 1, "b": 1, "c": 1, "d": {"x": 1}, "e": "a"}
        self.assertEqual(
            self.run_on("encode", schema, as_bytes(value)), bytes.fromhex("0001 0100 0100 80 00000001 61")
        )

    def test_a_schemas_own_type_wins_over_a_new_name(self):
        schema = {"M": [["a", "u32be"], ["b", "Text"]], "u32be": "u8", "Text": "u8"}
        self.assertEqual(self.run_on("encode", schema, b'{"a": 1, "b": 2}'), b"\1\2")

    def test_bad_bytes_and_values_get_their_place_and_cause(self):
        cases = [("decode", t, bytes.fromhex(h), text) for t, h, text in BAD_BYTES]
        for command, type_, data, text in cases + [
            ("encode", t, as_bytes(v), text) for t, v, text in BAD_VALUES
        ]:
            with self.subTest(text):
                self.assert_one_error(
                    self.errors(command, self.write("s.json", wired(type_)), stdin=data), text
                )

    def test_explain_names_lengths_padding_and_skipped_bytes(self):
        schema = wired(
            ["Sized", ["Open", ["Aligned", "Pair", 2]], {"length": "u8"}],
            Pair=[["k", ["Const", "u8", 1]], ["x", "u16be"]],
        )
        rows = (
            self.run_on("decode", schema, bytes.fromhex("05 01 00 0007 ff"), "--explain")
            .decode()
            .splitlines()
        )
        self.assertEqual(
            [" ".join(row.split()) for row in rows[1:]],
            ["0 05 / length 5", "1 01 /k constant", "2 00 /x padding", "3 00 07 /x 7", "5 ff / skipped"],
        )

    def test_one_wire_has_no_other(self):
        result = self.run_hgum("encode", self.write("s.json", wired("u8")), "--wire", "suffix", stdin=b"1")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b'"$wire"', result.stderr)


class Schemas(ProgramTest):
    def test_misuse_gets_its_place_and_the_way_out(self):
        for type_, text, is_malformed in MISUSE:
            with self.subTest(text):
                self.assert_one_error(self.schema_errors(wired(type_)), text)
                self.assertEqual(EDITOR.is_valid(wired(type_)), not is_malformed)

    def test_each_addition_asks_for_one_wire(self):
        for type_, _, _ in ONE_WIRE:
            with self.subTest(type_):
                self.assertIn(
                    '"$wire"', self.schema_errors({"M": type_, **HELPERS, "Other": [["tag", "u8"]]})[0]
                )
        self.assert_one_error(self.schema_errors({"$endian": "big", "M": "u8"}), '"$wire"')

    def test_an_import_must_suit_the_messages_wire(self):
        self.write("given.json", {"$wire": "prefix", "Tail": REST, "Plain": "u8"})
        self.write("own.json", {"Stream": ["List", "u8"]})
        imports = {"$import": ["given.json", "own.json"]}
        self.facts({**imports, "M": [["a", "Plain"], ["b", "Stream"]]})
        self.facts({**imports, "$wire": "prefix", "M": "Tail"})
        self.assert_one_error(
            self.schema_errors({**imports, "M": "Tail"}), 'given.json: Tail: Rest needs "$wire"'
        )
        self.assert_one_error(self.schema_errors({**imports, "$wire": "prefix", "M": "Stream"}), "no List")

    def test_random_schemas_pass_both_and_use_every_addition(self):
        generator = os.environ["HGUM_BUILD"] + "/tests/idl/random_schema"
        texts = [subprocess.check_output([generator, str(seed), "formats"]) for seed in range(60)]
        for text in texts:
            self.facts(text)
            EDITOR.validate(json.loads(text))
        words = ["Text", "Pad", "Const", "Rest", "Sized", "Open", "Aligned"]
        for word in [*words, "other", "count", "round", "nul", "plus", "signed", "$endian"]:
            self.assertIn(f'"{word}"'.encode(), b"".join(texts))

    def test_every_addition_changes_the_fingerprint(self):
        types = {json.dumps(t) for t, _, _ in EVERY_WIRE + ONE_WIRE + LENIENT}
        types |= {
            json.dumps(t)
            for t in ["u32", "i16be", ["Array", "u8"], ["Array", "u8", {"count": "u16"}], ["Bits", NIBBLES]]
        }
        prints = {self.facts(wired(json.loads(t)))["fingerprint"] for t in types}
        self.assertEqual(len(prints | {self.facts({"M": "u32"})["fingerprint"]}), len(types) + 1)


def union(*variants):
    return ["Union", [list(v) for v in variants]]


A, B = ["a", "u8"], ["b", "u8"]
NEW = ["new", ["Optional", "u8"]]
OPEN = ["Open", "S"]
ROWS = ["Aligned", ["Array", "S"], 2]  # with padding between elements of 3 bytes, and none between those of 4
TLV = ["Sized", ["Rest", "u8"], {"length": "u8"}]
MISREAD = "M.new: unsafe change from M.unknown in old.json: an old reader takes this new variant"


def new_variant(around, unknown, contents, refusal):
    """A change that adds a variant beside an "other" one, which holds `unknown` after its tag."""
    old = [["a", "u8", {"tag": 1}], ["unknown", "S", {"tag": "other"}]]
    struct = [["tag", "u8"], *([f"f{i}", type_] for i, type_ in enumerate(unknown))]
    return around(union(*old)), struct, around(union(*old, ["new", contents, {"tag": 2}])), struct, refusal


def rest(element):
    return ["Rest", element]


# The old message and its struct S, the new ones, and the refusal if there is one.
CHANGES = [
    (OPEN, [A], OPEN, [A, NEW], None),
    (["Open", union(["v", "S"])], [], ["Open", union(["v", "S"], ["w", None])], [NEW], None),
    ("S", [A, B], "S", [["c", "u8"], B], None),
    (["Enum", ["a"]], [], ["Enum", {"b": 7, "renamed": 0}], [], None),
    (union(A), [], union(["b", None, {"tag": 9}], ["a", "u8", {"tag": 0}]), [], None),
    (["string", {"max": 4}], [], ["string", {"max": 5}], [], None),
    (["string", {"max": 4}], [], "string", [], None),
    (
        "S",
        [A],
        "S",
        [A, NEW],
        "s.json: S.new: unsafe change from S in old.json: a new field must be an Optional",
    ),
    (OPEN, [A], OPEN, [A, B], "a new field must be an Optional"),
    (["Open", ["Fixed", "S", 2]], [A], ["Open", ["Fixed", "S", 2]], [A, NEW], "a new field must be"),
    ("S", [A], OPEN, [A], "another kind of type"),
    ("S", [A, B], "S", [A], "s.json: S: unsafe change from S.b in old.json: it is gone"),
    ("S", [A, B], "S", [B, A], "S.a: unsafe change from S.a in old.json: this name has moved"),
    ("S", [A, NEW, B], "S", [A, B], "s.json: S: unsafe change from S.new in old.json: it is gone"),
    (OPEN, [A, B], OPEN, [A, NEW, B], "S.new: unsafe change from S.b in old.json: a new field here moves"),
    (union(A), [], union(B, A), [], "this name has moved"),
    (union(A, B), [], union(["c", "u8"], A, B), [], "and add new ones at the end"),
    new_variant(rest, [], None, None),
    new_variant(rest, [], "u16", MISREAD),
    new_variant(rest, ["u8", "u8"], "u16", None),
    new_variant(rest, ["u8", "u8"], "u8", MISREAD),
    new_variant(rest, [TLV], ["Sized", "u32", {"length": "u8"}], None),
    new_variant(rest, [TLV], ["string", {"count": "u8"}], None),
    new_variant(rest, [TLV], ["Sized", "u32", {"length": "u8", "plus": 2}], MISREAD),
    new_variant(rest, [TLV], ["Sized", "u32", {"length": "u16"}], MISREAD),
    new_variant(rest, [TLV], ["Array", "u16", {"count": "u8"}], MISREAD),
    new_variant(rest, [TLV], ["string", {"count": "u8", "round": 4}], MISREAD),
    new_variant(rest, ["u8", TLV], TLV, MISREAD),
    new_variant(rest, [TLV], "u8", MISREAD),
    new_variant(rest, ["string"], ["string", {"count": "u32be"}], MISREAD),
    new_variant(lambda u: u, [], "u16", None),
    new_variant(lambda u: rest(["Sized", ["Open", u]]), [], "u16", None),
    (union(A), [], union(["a", None]), [], "only one of the two has contents"),
    (union(A, B), [], union(A, ["o", "Other", {"tag": "other"}]), [], "M.b in old.json: it is gone"),
    (["Enum", ["a", "b"]], [], ["Enum", ["a"]], [], "it is gone"),
    (["Enum", ["a"]], [], ["Enum", ["a"], {"bytes": 2}], [], "its size"),
    ("string", [], ["string", {"max": 5}], [], 'its "max" is lower'),
    ("string", [], ["string", {"count": "u32be"}], [], "byte order"),
    (["Optional", "u16"], [], ["Optional", "i16"], [], "another kind"),
    ("S", [["k", ["Const", "u8", 1]]], "S", [["k", ["Const", "u8", 2]]], "its value has changed"),
    (["Sized", "u8"], [], ["Sized", "u8", {"plus": 1}], [], '"plus"'),
    (["Bits", [["a", 3]]], [], ["Bits", [["a", 4]]], [], "its width or sign"),
    (["Bits", [["a", 3]]], [], ["Bits", [["a", 3], ["b", 1]]], [], "a new field"),
    (ROWS, ["Bits", [["a", 24]]], ROWS, ["Bits", [["b", 24]]], None),
    (ROWS, ["Bits", [["a", 24]]], ROWS, ["Bits", [["a", 32]]], "its width or sign"),
    (ROWS, ["Bits", [["a", 32]]], ROWS, ["Bits", [["a", 24]]], "its width or sign"),
]


class Extends(ProgramTest):
    def test_a_safe_change_keeps_the_fingerprint_and_any_other_is_refused(self):
        for old, old_struct, new, new_struct, refusal in CHANGES:
            with self.subTest(old=[old, old_struct], new=[new, new_struct]):
                before = self.facts(wired(old, S=old_struct))["fingerprint"]
                self.write("old.json", wired(old, S=old_struct))
                schema = wired(new, S=new_struct, **{"$extends": "old.json"})
                EDITOR.validate(schema)
                if refusal:
                    self.assert_one_error(self.schema_errors(schema), refusal)
                else:
                    self.assertEqual(self.facts(schema)["fingerprint"], before)

    def test_a_new_variant_is_checked_wherever_something_follows_its_union(self):
        old, struct, new, _, _ = new_variant(lambda u: u, [], "u16", None)
        for fields, is_safe in [
            ([A, ["u", "U"]], True),
            ([["u", "U"], A], False),
            ([["s", ["Sized", "U"]], ["u", "U"], A], False),
        ]:
            self.write("old.json", wired(fields, U=old, S=struct))
            schema = wired(fields, U=new, S=struct, **{"$extends": "old.json"})
            if is_safe:
                self.assertIn("fingerprint", self.facts(schema))
            else:
                self.assert_one_error(self.schema_errors(schema), "U.new: unsafe change from U.unknown")

    def test_a_change_is_held_against_every_earlier_version(self):
        before, struct, after, _, _ = new_variant(lambda u: u, ["u32"], "u8", None)
        for first, second, third, refusal in [
            ([A, B], [["c", "u8"], ["d", "u8"]], [B, A], "this name has moved"),
            ([["u", before]], [["u", after]], [["u", after], NEW], "an old reader takes this new variant"),
        ]:
            self.write("1.json", wired(["Open", "F"], F=first, S=struct))
            self.write("2.json", wired(["Open", "F"], F=second, S=struct, **{"$extends": "1.json"}))
            errors = self.schema_errors(wired(["Open", "F"], F=third, S=struct, **{"$extends": "2.json"}))
            self.assert_one_error(errors, "in 1.json: " + refusal)

    def test_a_chain_keeps_the_first_fingerprint_and_lists_every_file(self):
        first = self.facts({"M": ["Enum", ["a"]]})["fingerprint"]
        self.write("old/1.json", {"M": ["Enum", ["a"]]})
        self.write("old/2.json", {"$extends": "1.json", "M": ["Enum", ["a", "b"]]})
        self.assertEqual(
            self.facts({"$extends": "old/2.json", "N": ["Enum", ["a", "b", "c"]]})["fingerprint"], first
        )
        self.assertIn(b"a safe change of old/2.json", self.output("check", "s.json"))
        self.output("gen", "s.json", "-o", "gen", "--depfile", "d")
        self.assertIn("old/1.json", (self.folder / "d").read_text())

    def test_another_message_is_held_against_the_old_type_of_its_name(self):
        old = {"M": "u8", "Reply": ["Enum", ["a"]]}
        reply = self.facts(old, "--message", "Reply")["fingerprint"]
        self.write("old.json", old)
        new = {"$extends": "old.json", "M": "u8", "Reply": ["Enum", ["a", "b"]], "Added": "u16"}
        self.assertEqual(self.facts(new, "--message", "Reply")["fingerprint"], reply)
        self.assertEqual(
            self.facts(new, "--message", "Added")["fingerprint"], self.facts({"M": "u16"})["fingerprint"]
        )

    def test_a_bad_older_file_is_named(self):
        self.write("plain.json", {"M": "u8"})
        for older, text in [
            ("gone.json", 'cannot read "gone.json"'),
            ("s.json", "in a circle"),
            ("plain.json", "only one of the two files"),
        ]:
            self.assert_one_error(self.schema_errors(wired("u8", **{"$extends": older})), text)


if __name__ == "__main__":
    unittest.main()
