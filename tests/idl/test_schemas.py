#!/usr/bin/env python3
"""Which schemas hgum and the JSON Schema take, and what hgum says of the rest."""

import json
import os
import subprocess
import unittest

import jsonschema

from tests.program import CASES, SOURCE, ProgramTest


def field(type_):
    return {"M": [["a", type_]]}


def nested(kind, depth):
    return "u8" if depth == 0 else [kind, nested(kind, depth - 1)]


def variants(count):
    return ["Union", [[f"v{i}", None] for i in range(count)]]


# With the fewest bytes that the message can take.
GOOD = [
    ({"M": "u128"}, 16),
    ({"M": "N", "N": "O", "O": ["Bytes", 4096]}, 4096),
    ({"$schema": "x", "$doc": "d", "$import": [], "$message": "B", "A": "u8", "B": "f64"}, 8),
    ({"M": [["const", "bool", {"doc": "*/\n"}], ["é b", ["Struct", "List"]]], "List": "i16"}, 3),
    (field(["string", {"max": 4294967294}]), 4),
    (field(["List", "u8", {"max": "0x10"}]), 4),
    (field(["Fixed", ["Fixed", ["Optional", "u64"], 1920], 1080]), 1920 * 1080),
    (field(["Optional", ["Fixed", ["Optional", "u8"], 1]]), 1),
    (field(["Union", [["a", "u32", {"doc": "d"}], ["b", "u16"]]]), 3),
    (field(variants(255)), 1),
    (field(["Enum", [f"v{i}" for i in range(256)]]), 1),
    (field(["Enum", {"a": "18446744073709551615"}, {"bytes": 8}]), 8),
    (field(["Bits", [["a", 64, {"signed": True, "doc": "d"}], ["b", 1]]]), 9),
]

# Faults of form, which the JSON Schema finds too.
MALFORMED = [
    ([], "s.json: a schema is an object from type names to definitions, not an array"),
    ({"M": {"a": "u8"}}, 'or a struct as [["name", T], ...]'),
    ({"M": ["a", "u8"]}, 'unknown kind of type "a"'),
    ({"M": [["a"]]}, 'M: a field is written ["name", T], not ["a"]'),
    ({"M": [["", "u8"]]}, "a name cannot be empty"),
    ({"M": [["a\n", "u8"]]}, 'the name "a\\u000a" holds a control character'),
    ({"M": [["a\0b", "u8"]]}, "a name cannot hold \\u0000"),
    ({"M": [["a" * 256, "u8"]]}, "longer than the limit of 255 bytes"),
    ({"M": [["a", "u8", {"dco": ""}]]}, 'M.a: unknown option "dco"; did you mean "doc"?'),
    ({"M": [["a", "u8", {"doc": 1}]]}, '"doc" must be a string'),
    ({"M": [["a", "u8", "text"]]}, "options are an object"),
    ({"M": "u8", "$mesage": "M"}, 'did you mean "$message"?'),
    ({"M": "u8", "$import": "a.json"}, "expected a list"),
    ({"M": "u8", "i24": "u8"}, "i24: this name is reserved"),
    ({"M": "u8", "string": "u8"}, "string: this name is reserved"),
    (field("f16"), "the floats are f32 and f64"),
    (field("u24"), 'write ["Bytes", 3]'),
    (field(None), "M.a: expected a type"),
    (field([["b", "u8"]]), "a struct needs a name"),
    (field(["array", "u8"]), 'M.a: unknown kind of type "array"; did you mean "Array"?'),
    (field(["u8", 4]), '"u8" goes in no list'),
    (field(["Struct", "u8"]), 'Struct is written ["Struct", "Name"]'),
    (field(["Bytes", 0]), "from 1 to 4096, not 0"),
    (field(["Bytes", 1.5]), "not 1.5"),
    (field(["Bytes", 4097]), 'use ["Fixed", "u8", n]'),
    (field(["Fixed", "u8", 0]), "the length of Fixed must be"),
    (field(["Fixed", "u8"]), 'Fixed is written ["Fixed", T, n]'),
    (field(["Array", "u8", 5]), 'options are an object such as {"max": ...}'),
    (field(["Array", "u8", {"min": 1}]), 'this takes only "max"'),
    (field(["List", "u8", {"max": -1}]), '"max" must be a whole number'),
    (field(["List", "u8", {"max": 2**32 - 1}]), "to 4294967294"),
    (field(["Optional", ["Optional", "u8"]]), "an Optional directly inside an Optional"),
    (field(variants(0)), "at least one variant"),
    (field(variants(256)), "more than the limit of 255"),
    (field(["Enum", []]), "an Enum needs names"),
    (field(["Enum", ["x", "x"]]), 'M.a.x: duplicate name "x"'),
    (field(["Enum", ["x"], {"bytes": 9}]), "from 1 to 8"),
    (field(["Bits", [["x", 0]]]), "from 1 to 64"),
    (field(["Bits", [["x", 65]]]), "from 1 to 64"),
    (field(["Bits", [["x", 1, {"signed": 1}]]]), '"signed" must be true or false'),
]

# Faults of meaning, which only the compiler can find.
MEANINGLESS = [
    ({}, "defines no type"),
    (field(["Enum", {"x": -1}]), "M.a.x: an Enum's value must be"),
    ({"M": []}, "M: a message needs at least one byte"),
    ({"Order": [["items", "Itme"]], "Item": "u8"}, 'Order.items: unknown type "Itme"; did you mean "Item"?'),
    (field("uint32"), 'did you mean "u32"?'),
    (field("int64_t"), 'did you mean "i64"?'),
    (field("double"), 'did you mean "f64"?'),
    (field("String"), 'did you mean "string"?'),
    (field("List"), 'List is written ["List", T]'),
    ({"Msg": "u8", "$message": "msg"}, '$message: unknown type "msg"; did you mean "Msg"?'),
    ({"M": "u8", "Unused": "Nothing"}, 'Unused: unknown type "Nothing"'),
    ({"M": [["a", "u8"], ["a", "u8"]]}, 'M.a: duplicate field "a"'),
    (field(["Union", [["x", None], ["x", "u8"]]]), 'duplicate variant "x"'),
    (field(["Enum", {"x": 1, "y": 1}]), 'M.a.y: duplicate value: "x" is 1 too'),
    (field(["Enum", {"x": 256}]), 'give it {"bytes": 2}'),
    (field(["Enum", [f"v{i}" for i in range(257)]]), 'give it {"bytes": 2}'),
    ({"M": ["Optional", "N"], "N": ["Optional", "u8"]}, "an Optional directly inside an Optional"),
    ({"M": "M"}, "recursive type: M -> M"),
    ({"A": [["b", ["List", "B"]]], "B": ["Optional", "A"]}, "recursive type: A -> B -> A"),
    (
        field(["Fixed", ["Fixed", ["Fixed", "u64", 2**27], 2**31 - 1], 2**31 - 1]),
        "more than the limit of 2147483647",
    ),
]


class Verdicts(ProgramTest):
    editor = jsonschema.Draft7Validator(json.loads((SOURCE / "idl/hgum.schema.json").read_text()))

    def test_the_json_schema_is_well_formed(self):
        self.editor.check_schema(self.editor.schema)

    def test_good_schemas_pass_both_with_their_size(self):
        for schema, size in GOOD:
            with self.subTest(schema):
                self.assertEqual(self.facts(schema)["min_bytes"], size)
                self.editor.validate(schema)

    def test_real_and_random_schemas_pass_both(self):
        generator = os.environ["HGUM_BUILD"] + "/tests/idl/random_schema"
        texts = [subprocess.check_output([generator, str(seed)]) for seed in range(100)]
        for text in texts + [(case / "schema.json").read_bytes() for case in CASES]:
            self.facts(text)
            self.editor.validate(json.loads(text))

    def test_malformed_schemas_fail_both(self):
        for schema, text in MALFORMED:
            with self.subTest(schema):
                self.assert_one_error(self.schema_errors(schema), text)
                self.assertFalse(self.editor.is_valid(schema))

    def test_meaningless_schemas_get_their_cause(self):
        for schema, text in MEANINGLESS:
            with self.subTest(schema):
                self.assert_one_error(self.schema_errors(schema), text)

    def test_one_run_gives_every_error_once(self):
        schema = {"A": [["x", "B"], ["y", "B"], ["z", ["Fixed", "nope", 0]], ["x", "u8"]], "B": ["Bytes", 0]}
        places = [error.split(": ")[1] for error in self.schema_errors(schema)]
        self.assertEqual(places, ["B", "A.z", "A.z", "A.x"])

    def test_a_schema_whose_only_fault_is_a_comment_is_refused(self):
        self.assert_one_error(self.schema_errors(b'{"A": "u8" /* */}'), "no comments")

    def test_the_message_is_the_option_else_the_key_else_the_first(self):
        schema = {"$doc": "", "B": "u8", "A": "u8", "C": "u8"}
        self.assertEqual(self.facts(schema)["message"], "B")
        self.assertEqual(self.facts({**schema, "$message": "C"})["message"], "C")
        self.assertEqual(self.facts({**schema, "$message": "C"}, "--message", "A")["message"], "A")
        self.assert_one_error(self.schema_errors(schema, "--message", "a"), 'did you mean "A"?')


class Imports(ProgramTest):
    def test_paths_are_relative_to_the_importer_and_a_diamond_loads_once(self):
        self.write("lib/left.json", {"$import": ["deep/base.json"], "$message": "Left", "Left": "Base"})
        self.write("right.json", {"$import": ["./lib/../lib/deep/base.json"], "Right": "Base"})
        self.write("lib/deep/base.json", {"Base": "u32"})
        facts = self.facts({"$import": ["lib/left.json", "right.json"], "M": [["l", "Left"], ["r", "Right"]]})
        self.assertEqual((facts["message"], facts["min_bytes"]), ("M", 8))

    def test_a_cycle_is_named(self):
        self.write("b.json", {"$import": ["s.json"]})
        errors = self.schema_errors({"$import": ["b.json"], "M": "u8"})
        self.assert_one_error(errors, "b.json: $import: import cycle: s.json -> b.json -> s.json")

    def test_a_type_in_two_files_names_both(self):
        self.write("b.json", {"M": "u8"})
        self.assert_one_error(
            self.schema_errors({"$import": ["b.json"], "M": "u8"}), "s.json: M: b.json defines"
        )

    def test_an_error_names_the_imported_file(self):
        self.write("b.json", {"B": "nope"})
        self.assert_one_error(
            self.schema_errors({"$import": ["b.json"], "M": "B"}), "b.json: B: unknown type"
        )

    def test_only_a_shipped_schema_leaves_a_type_to_its_importer(self):
        self.write("@b.json", {"B": "uint8"})
        self.assert_one_error(self.schema_errors({"$import": ["@b.json"], "M": "B"}), 'did you mean "u8"?')
        errors = self.schema_errors({"$import": ["@hgum/udp_headers.json"], "M": "u8"})
        self.assertIn("in the schema that imports this one", errors[0])

    def test_a_missing_import_is_the_only_error(self):
        self.assert_one_error(self.schema_errors({"$import": ["b.json"], "M": "B"}), 'cannot read "b.json"')

    def test_a_fifo_or_folder_is_refused_and_not_waited_on(self):
        os.mkfifo(self.folder / "pipe")
        for name in ["pipe", "."]:
            self.assert_one_error(self.schema_errors({"$import": [name], "M": "u8"}), "not a regular file")

    def test_a_chain_of_imports_has_a_limit(self):
        for i in range(70):
            self.write(f"{i}.json", {"$import": [f"{i + 1}.json"]})
        self.assert_one_error(self.schema_errors({"$import": ["0.json"], "M": "u8"}), "limit of 64")


class Limits(ProgramTest):
    def test_containers_nest_32_deep(self):
        self.assertEqual(self.facts({"M": nested("List", 32)})["min_bytes"], 4)
        self.assert_one_error(self.schema_errors({"M": nested("List", 33)}), "limit of 32")

    def test_structs_that_double_are_refused_without_being_expanded(self):
        schema = {f"S{i}": [["a", f"S{i + 1}"], ["b", f"S{i + 1}"]] for i in range(40)}
        self.assert_one_error(self.schema_errors({**schema, "S40": "u8"}), "limit of 65536 types")

    def test_long_chains_are_refused_in_either_order(self):
        for link in [lambda name: name, lambda name: [["a", name]]]:
            chain = [(f"S{i}", link(f"S{i + 1}")) for i in range(50000)] + [("S50000", "u8")]
            for order in [chain, reversed(chain)]:
                self.assert_one_error(self.schema_errors(dict(order)), "limit of 256")

    def test_deep_json_is_refused(self):
        self.assert_one_error(self.schema_errors(b"[" * 100000), "nested too deeply")

    def test_many_unknown_names_are_all_reported(self):
        self.assertEqual(len(self.schema_errors({f"T{i}": f"U{i}" for i in range(20000)})), 20000)

    def test_a_huge_file_is_refused_unread(self):
        with open(self.folder / "huge.json", "wb") as file:
            file.truncate(17 << 20)
        self.assert_one_error(self.errors("check", "huge.json"), "larger than the limit of 16 MiB")


def described(*words):
    """The algorithm as docs/link-format.md gives it."""
    value = 2166136261
    for byte in b"".join(str(word).encode() + b"\0" for word in words):
        value = (value ^ byte) * 16777619 % 2**32
    return value


class Fingerprints(ProgramTest):
    def fingerprint(self, schema):
        return int(self.facts(schema)["fingerprint"], 16)

    def test_every_kind_follows_the_documented_algorithm(self):
        u8 = described("uint", 1)
        for type_, words in [
            (["Bytes", 3], ["uint", 3]),
            ("i16", ["int", 2]),
            ("f64", ["float", 8]),
            ("bool", ["bool"]),
            (["Enum", {"b": 7, "a": 2}], ["enum", 1, "a", 2, "b", 7]),
            (["Bits", [["a", 3], ["b", 4, {"signed": True}]]], ["bits", "a", "uint", 3, "b", "int", 4]),
            ([["é", "u8"], ["b", "u8"]], ["struct", "é", u8, "b", u8]),
            (["Fixed", "u8", 5], ["fixed", u8, 5]),
            (["Array", "u8"], ["array", u8]),
            (["List", "u8", {"max": 9}], ["list", u8, 9]),
            (["string", {"max": 9}], ["string", 9]),
            (["Optional", "u8"], ["optional", u8]),
            (["Union", [["a", None], ["b", "u8"]]], ["union", "a", "null", "b", u8]),
        ]:
            with self.subTest(type_):
                self.assertEqual(self.fingerprint({"M": type_}), described(*words))

    def test_given_formats_follow_the_documented_algorithm(self):
        u8 = described("uint", 1)
        other = described("struct", "tag", u8)
        for type_, words in [
            ("i16be", ["int", 2, "big"]),
            (["Enum", {"a": -1, "b": 1}, {"signed": True}], ["enum", 1, "b", 1, "a", 255, "signed"]),
            (["Text", 3, {"pad": " "}], ["text", 3, "pad", 32]),
            ([["p", ["Pad", 2]]], ["struct", "p", described("pad", 2)]),
            ([["k", ["Const", "u16be", 7]]], ["struct", "k", described("const", 2, "big", 7, 0)]),
            (
                ["string", {"count": "u16be", "nul": True, "round": 4}],
                ["string", "width", 2, "big", "nul", "boundary", 4],
            ),
            (
                ["Union", [["a", None, {"tag": 5}], ["b", "Other", {"tag": "other"}]]],
                ["union", "a", "null", "tag", 5, "b", other, "other"],
            ),
            (["Rest", "u8", {"max": 9}], ["rest", u8, 9]),
            (["Sized", "u8", {"plus": -1}], ["sized", u8, "plus", 2**32 - 1]),
            (["Open", "u8"], ["open", u8]),
            (["Aligned", "u8", 8], ["aligned", u8, "boundary", 8]),
        ]:
            with self.subTest(type_):
                schema = {"$wire": "prefix", "M": type_, "Other": [["tag", "u8"]]}
                self.assertEqual(self.fingerprint(schema), described("prefix", described(*words)))

    def test_swapping_two_fields_changes_it(self):
        fields = [["a", "u32"], ["b", "u32"]]
        self.assertNotEqual(self.fingerprint({"M": fields}), self.fingerprint({"M": fields[::-1]}))

    def test_docs_type_names_and_unused_types_do_not(self):
        other = {"$doc": "d", "Other": [["a", "Id", {"doc": "d"}]], "Id": ["Bytes", 4], "Unused": "u8"}
        self.assertEqual(self.fingerprint(other), self.fingerprint(field("u32")))


class Hints(ProgramTest):
    def test_habits_of_other_languages_get_the_form_to_write(self):
        for field, text in [
            (["w", "string", {"max": 3}], '["string", {"max": 3}]'),
            (["w", ["List", "u8"], {"max": 3, "doc": "d"}], '["List", "u8", {"max": 3}]'),
            (["w", ["Array", "u8", 4]], '["Fixed", T, n]'),
            (["w", ["Array", "u8", {"count": "n"}]], "is no field of its own"),
            (["w", ["Union", [["a", None, {"tag": "A"}]]]], "\"'A'\""),
            (["w", ["Const", ["Text", 2], "AB"]], "0x4142"),
            (["w", "cstring"], "cannot be described"),
            (["w", "u8[]"], '["Array", "u8"]'),
        ]:
            with self.subTest(text):
                self.assert_one_error(self.schema_errors({"M": [field]}), text)


if __name__ == "__main__":
    unittest.main()
