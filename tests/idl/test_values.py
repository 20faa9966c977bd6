#!/usr/bin/env python3
"""hgum encode and hgum decode, and the files that they read."""

import json
import random
import resource
import struct
import subprocess
import unittest

from tests.program import CASES, HGUM, SOURCE, WIRES, ProgramTest, as_bytes


def u32(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


class ValueTest(ProgramTest):
    def schema(self, type_):
        return self.write("s.json", {"M": type_, "Point": [["x", "u8"], ["note", ["Optional", "u8"]]]})

    def encode(self, type_, value, *args):
        return self.output("encode", self.schema(type_), *args, stdin=as_bytes(value))

    def decode(self, type_, data, *args):
        return self.output("decode", self.schema(type_), *args, stdin=data).decode().rstrip("\n")


class Cases(ValueTest):
    def test_each_case_gives_its_bytes_and_its_value_on_each_wire(self):
        self.assertGreaterEqual(len(CASES), 9)
        for case in CASES:
            for wire in WIRES:
                with self.subTest(case=case.name, wire=wire):
                    schema, value, data = case / "schema.json", case / "value.json", case / f"{wire}.bin"
                    self.assertEqual(self.output("encode", schema, value, "--wire", wire), data.read_bytes())
                    decoded = self.output("decode", schema, data, "--wire", wire)
                    self.assertEqual(
                        json.dumps(json.loads(decoded)), json.dumps(json.loads(value.read_text()))
                    )

    def test_frames_may_be_cut_anywhere_and_hold_filler(self):
        case = SOURCE / "tests/cases/borsh_levels"
        decoded = self.output("decode", case / "schema.json", case / "framed_cut.bin", "--wire", "framed")
        self.assertEqual(json.loads(decoded), json.loads((case / "value.json").read_text()))

    def test_a_list_too_long_for_one_frame_takes_two(self):
        most = 2**24 - 1
        data = self.encode(["List", "bool"], b"[" + b"true," * most + b"false]", "--wire", "framed")
        self.assertTrue(data == u32(most) + b"\1" * most + u32(1) + b"\0" + u32(0))


class Numbers(ValueTest):
    def test_integers_match_python_at_every_width(self):
        rng = random.Random(1)
        types = [(f"{s}{8 * n}", n, s == "i") for s in "ui" for n in [1, 2, 4, 8, 16]]
        for type_, size, signed in types + [(["Bytes", n], n, False) for n in [3, 7, 9, 17, 1000]]:
            low = -(256**size) // 2 if signed else 0
            high = low + 256**size - 1
            near = [s * 2**bits + d for s in [1, -1] for bits in [0, 32, 53, 64] for d in [-1, 0, 1]]
            numbers = [low, high, *(n for n in near if low <= n <= high)]
            numbers += [rng.randint(low, high) for _ in range(20)]
            data = u32(len(numbers)) + b"".join(n.to_bytes(size, "little", signed=signed) for n in numbers)
            printed = [n if abs(n) < 2**53 else hex(n) if size > 16 else str(n) for n in numbers]
            with self.subTest(type_):
                for spell in [str, hex, int]:
                    self.assertEqual(self.encode(["Array", type_], [spell(n) for n in numbers]), data)
                self.assertEqual(json.loads(self.decode(["Array", type_], data)), printed)
                outside = as_bytes([str(low - 1), hex(high + 1)])
                errors = self.errors("encode", self.schema(["Array", type_]), stdin=outside)
                self.assertEqual(["is out of range" in error for error in errors], [True, True])

    def test_a_whole_float_is_an_integer(self):
        self.assertEqual(self.encode(["Fixed", "u16", 3], b"[1e3, 2.0, -0]"), struct.pack("<3H", 1000, 2, 0))

    def test_nothing_is_rounded_to_an_integer_to_zero_or_to_infinity(self):
        fractions = ["4503599627370497.5", "1.00000000000000001", "1e-400", "0.99999999999999999", "-1e-400"]
        for type_, numbers, text in [
            (
                "u64",
                [*fractions, "100000000000000001e-17", "1e-99999999999999999999"],
                "expected an integer, not ",
            ),
            ("u64", ["18446744073709551616", "9" * 400], "is out of range"),
            ("u8", ["9223372036854775808"], "is out of range"),
            ("f32", ["1e-400", "-1e-400", "1e400"], "an f32 holds"),
            ("f64", ["1e-400", "-2e-324", "1e400", "9" * 400], "an f64 holds"),
            ("string", fractions, "expected a string, not "),
            (["Enum", ["a"]], fractions, "expected a name"),
        ]:
            for number in numbers:
                with self.subTest(type=type_, number=number):
                    errors = self.errors("encode", self.schema(type_), stdin=number.encode())
                    self.assert_one_error(errors, text)
                    self.assertIn(number[:40], errors[0])
        self.assert_one_error(self.schema_errors(b'{"M": ["Bytes", 1.00000000000000001]}'), "whole number")
        whole = b"[1200e-2, 0.012e3, 0e-400, -0.0, 16777217.0]"
        self.assertEqual(self.encode(["Fixed", "u32", 5], whole), u32(12, 12, 0, 0, 16777217))

    def test_a_float_is_rounded_once_to_the_nearest(self):
        text = b"[1.00000000000000001, 18446744073709551616, 0e-400]"
        self.assertEqual(self.encode(["Fixed", "f64", 3], text), struct.pack("<3d", 1, 2**64, 0))
        text = b"[16777217.0000000001, 1.00000005960464478, %d]" % (2**60 + 2**36 + 1)
        nearest = struct.pack("<3f", 16777218, 1 + 2**-23, 2**60 + 2**37)
        self.assertEqual(self.encode(["Fixed", "f32", 3], text), nearest)

    def test_strings_beside_such_a_number_stay_strings(self):
        type_ = [["s", ["Fixed", "string", 2]], ["f", "f32"]]
        data = self.encode(type_, rb'{"s": ["\u00001", "\u0000"], "f": 1.00000000000000001}')
        self.assertEqual(data, u32(2) + b"\x001" + u32(1) + b"\0" + struct.pack("<f", 1))

    def test_floats_print_short_and_keep_their_sign(self):
        for type_, code, text in [
            ("f32", "f", "[0.1, 1.0, -0.0, 1e-45, 3.4028235e+38, 16777216.0]"),
            ("f64", "d", "[0.1, 0.30000000000000004, -0.0, 5e-324, 1.7976931348623157e+308, 1e+21]"),
        ]:
            data = struct.pack(f"<6{code}", *json.loads(text))
            self.assertEqual(self.encode(["Fixed", type_, 6], text.encode()), data)
            self.assertEqual(self.decode(["Fixed", type_, 6], data), text)

    def test_minus_zero_without_a_point_keeps_its_sign(self):
        data = self.encode([["s", "string"], ["f", ["Fixed", "f32", 2]]], b'{"s":"\\" -0","f":[-0,-0 ]}')
        self.assertEqual(data, u32(4) + b'" -0' + u32(1 << 31, 1 << 31))

    def test_special_floats_are_words(self):
        words = ["NaN", "Infinity", "-Infinity"]
        self.assertEqual(self.encode(["Fixed", "f32", 3], words), u32(0x7FC00000, 0x7F800000, 0xFF800000))
        self.assertEqual(
            json.loads(self.decode(["Fixed", "f32", 3], u32(0xFFFFFFFF, 0x7F800000, 0xFF800000))), words
        )

    def test_any_finite_float_survives_printing(self):
        rng = random.Random(2)
        for type_, size in [("f32", 4), ("f64", 8)]:
            floats = [rng.randbytes(size) for _ in range(50000)]
            data = b"".join(f for f in floats if f[-1] & 0x7F != 0x7F)
            array = ["Fixed", type_, len(data) // size]
            self.assertTrue(self.encode(array, self.decode(array, data).encode()) == data)

    def test_bit_fields_ignore_their_padding(self):
        self.assertEqual(
            self.decode(["Bits", [["a", 3], ["b", 2, {"signed": True}]]], b"\xf5"), '{"a": 5, "b": -2}'
        )

    def test_a_string_may_hold_nul(self):
        self.assertEqual(self.encode("string", "a\0é"), u32(4) + b"a\0\xc3\xa9")
        self.assertEqual(self.decode("string", u32(4) + b"a\0\xc3\xa9"), '"a\\u0000é"')


class Bytes(ValueTest):
    def test_they_may_be_a_string_of_hex(self):
        self.assertEqual(self.encode(["Fixed", "u8", 3], "00fF 7a"), b"\0\xff\x7a")
        self.assertEqual(self.encode(["List", "u8"], "0102", "--wire", "framed"), u32(2) + b"\1\2" + u32(0))
        self.assertEqual(self.encode(["Array", "u8"], ""), u32(0))

    def test_decoding_takes_four_times_a_message_and_50_mb_at_most(self):
        size = 6 << 20
        for type_, wire, data in [
            (["Fixed", ["Fixed", "u8", 3], size // 3], "prefix", bytes(size)),
            (["Array", ["Optional", "u8"]], "suffix", bytes(size) + u32(size)),
            ("string", "suffix", b"a" * size + u32(size)),
        ]:
            limit = (4 * size + 50 * 10**6,) * 2
            for explain in [[], ["--explain"]][: 1 if wire == "prefix" else 2]:
                with self.subTest(type=type_, explain=explain):
                    subprocess.run(
                        [HGUM, "decode", self.schema(type_), "--wire", wire, *explain],
                        input=data
                        if not explain or type_ == "string"
                        else data[-(2**20) - 4 : -4] + u32(2**20),
                        cwd=self.folder,
                        stdout=subprocess.DEVNULL,
                        preexec_fn=lambda limit=limit: resource.setrlimit(resource.RLIMIT_AS, limit),
                        check=True,
                    )


PICK = ["Union", [["none", None], ["some", "u8"]]]


class BadValues(ValueTest):
    def test_each_gets_its_path_and_cause(self):
        for type_, value, text in [
            ("u8", 256, "<stdin>: /: 256 is out of range: this field holds 0 to 255"),
            ("i8", -129, "-128 to 127"),
            ("u8", 1.5, "expected an integer, not 1.5"),
            ("u8", True, "expected an integer, not true"),
            *(("u8", text, "expected an integer") for text in ["", "-", "0x", " 1", "1e1", "1\0"]),
            ("u64", 1e19, "too large to be an exact integer"),
            ("u128", "9" * 10**6, "is out of range"),
            ("f32", 3.5e38, "out of range"),
            ("f32", 1e-60, "out of range"),
            ("f64", "nan", "expected a number"),
            ("bool", 1, "expected true or false"),
            ("string", 5, "expected a string"),
            (["string", {"max": 3}], "éé", "4 bytes of UTF-8 are more than the max of 3"),
            (["List", "u8", {"max": 1}], [1, 2], "2 elements are more than the max of 1"),
            (["Fixed", "u8", 2], "01", "expected exactly 2 elements, not 1"),
            (["Array", "u8"], "012", '"012" goes wrong at character 3'),
            (["Array", "u8"], "0x12", "goes wrong at character 1"),
            (["Array", "i8"], "01", "expected an array"),
            (["Fixed", "u8", 2], [1], "expected exactly 2 elements, not 1"),
            (["Array", "Point"], [{"x": 1}], '/0/note: missing field "note"; write null'),
            ("Point", {"x": 1, "note": 2, "ntoe": 3}, 'no field "ntoe"; did you mean "note"?'),
            (["Enum", ["idle"]], "Idle", 'did you mean "idle"?'),
            (["Enum", ["idle"]], "idle\0", "expected a name"),
            (PICK, {"none": None, "some": 1}, "exactly one key"),
            (PICK, {"none": 1}, "/none: expected null"),
            (PICK, {"soem": 1}, 'no variant "soem"; did you mean "some"?'),
            (
                ["Bits", [["a", 3, {"signed": True}]]],
                {"a": 4},
                "/a: 4 is out of range: this field holds -4 to 3",
            ),
        ]:
            with self.subTest(type=type_, text=text):
                self.assert_one_error(self.errors("encode", self.schema(type_), stdin=as_bytes(value)), text)

    def test_one_run_gives_every_error_up_to_a_thousand(self):
        schema = self.schema(["Array", "Point"])
        self.assertEqual(len(self.errors("encode", schema, stdin=as_bytes([{}] * 400))), 800)
        errors = self.errors("encode", schema, stdin=as_bytes([{}] * 4000))
        self.assertEqual(errors[1000:], ["<stdin>: stopped after 1000 errors"])


class BadBytes(ValueTest):
    def test_each_gets_its_offset_path_and_cause(self):
        rows = ["Array", ["List", "u16", {"max": 2}]]
        for type_, wire, data, text in [
            ("Point", "prefix", b"\1", "byte 1, /note: the bytes end before the message does"),
            ("Point", "prefix", b"\1", "this needs 1 byte, and has 0"),
            ("u16", "prefix", b"\1", "this needs 2 bytes, and has 1"),
            ("Point", "prefix", b"\1\0\0", "byte 2, /: surplus bytes remain after the message: 1"),
            ("Point", "suffix", b"\0\1\0", "byte 0, /: surplus bytes remain before the message: 1"),
            ("Point", "prefix", b"\1\2", "byte 1, /note: selector 2 names no variant"),
            (PICK, "suffix", b"\1\xff", "byte 1, /: selector 255 names no variant"),
            (rows, "prefix", u32(4000000000), "byte 0, /: count 4000000000 needs more than the 0 bytes"),
            (["Array", ["Optional", "u8"]], "prefix", u32(9) + b"\2\0", "byte 4, /0: selector 2"),
            (["List", PICK], "framed", u32(9) + b"\0\2", "byte 5, /1: selector 2"),
            (rows, "suffix", u32(3, 0, 9), "byte 0, /7: count 3 is above the max of 2"),
            (["Array", "string"], "prefix", u32(9, 1) + b"\xff", "byte 0, /: count 9 needs more"),
            (rows, "suffix", u32(0xFFFFFFFF), "all ones"),
            (rows, "prefix", u32(2, 0, 3), "byte 8, /1: count 3 is above the max of 2"),
            (rows, "suffix", u32(3, 0, 2), "byte 0, /0: count 3 is above the max of 2"),
            (rows, "framed", u32(1, 2, 0, 1, 0), "byte 12, /0: count 3 is above the max of 2"),
            (rows, "framed", u32(1, 1 << 24), "byte 4, /0: a frame header has level 1, not 0"),
            (rows, "framed", u32(1, 0xFF000005, 0), "byte 8, /0: the bytes end before"),
            (["Array", "bool"], "suffix", b"\1\2\0" + u32(3), "byte 1, /1: a bool is 0 or 1, not 2"),
            ([["a", "bool"], ["b", "u16"], ["c", "string"]], "prefix", b"\2\0", "byte 1, /b: the bytes end"),
            (["Enum", {"a": 1}], "prefix", b"\0", "has no value 0"),
            ("string", "prefix", u32(2) + b"\xc0\x80", "byte 4, /: this string is not UTF-8"),
            (["Fixed", "u16", 10**9], "prefix", b"", "byte 0, /0: the bytes end"),
        ]:
            with self.subTest(text):
                self.assert_one_error(
                    self.errors("decode", self.schema(type_), "--wire", wire, stdin=data), text
                )

    def explain(self, wire, data):
        result = self.run_hgum(
            "decode", self.schema(["Array", "Point"]), "--explain", "--wire", wire, stdin=data
        )
        return result.returncode, [" ".join(line.split()) for line in result.stdout.decode().splitlines()[1:]]

    def test_explain_names_each_range(self):
        rows = ["0 01 00 00 00 / count 1", "4 07 /0/x 7", "5 01 /0/note selector 1", "6 2a /0/note 42"]
        self.assertEqual(self.explain("prefix", u32(1) + b"\7\1\x2a"), (0, rows))

    def test_explain_goes_as_far_as_the_damage(self):
        rows = ["0 01 00 00 00 / count 1", "4 07 /0/x 7", "5 09 /0/note selector 9"]
        self.assertEqual(
            self.explain("prefix", u32(1) + b"\7\x09\x2a"), (1, [*rows, "6 2a ? not decoded: bytes 6 to 6"])
        )
        rows = ["0 07 2a ? not decoded: bytes 0 to 1", "2 09 /0/note selector 9", "3 01 00 00 00 / count 1"]
        self.assertEqual(self.explain("suffix", b"\7\x2a\x09" + u32(1)), (1, rows))

    def test_explain_keeps_the_order_of_a_long_message_on_suffix(self):
        count = 40000
        status, rows = self.explain("suffix", b"\7\0" * count + u32(count))
        self.assertEqual((status, [int(row.split()[0]) for row in rows]), (0, list(range(2 * count + 1))))


class SavedFiles(ValueTest):
    def test_marks_line_ends_and_blank_lines_change_nothing(self):
        for text in [b"\xef\xbb\xbf[1, 2]", b"[1,\r\n 2]\r\n", b"\n\n\t[1, 2]\n\n"]:
            self.assertEqual(self.encode(["Fixed", "u8", 2], text), b"\1\2")

    def test_bad_json_gets_its_line_column_and_way_out(self):
        for text, error in [
            (b"[1, // one\n 2]", "line 1, column 5: JSON has no comments"),
            (b"[1,\r\n /* two */ 2]", "line 2, column 2: JSON has no comments"),
            (b"[1, 2]\n# end", "line 2, column 1: JSON has no comments"),
            (b"[1, 2,\n]", "line 1, column 6: JSON allows no trailing comma"),
            (b'{"a": 1, }', "line 1, column 8: JSON allows no trailing comma"),
            ('["é" 1]'.encode(), "column 6: ']' expected"),
            (b'{"a" 1}', "column 6: ':' expected"),
            (b"[1, , 2]", "column 5: unexpected token"),
            (b'["a,\n1]', "line 1, column 4: unexpected newline"),
            (b'{"a": 1,\n "a": 2}', "line 2, column 4: duplicate object key near '\"a\"'"),
            (b"[1e999 2]", "column 8: ']' expected"),
            (b"[1e999.5]", "column 2: real number overflow"),
            (b"[0xFF]", "column 2: JSON has no hex numbers"),
            (b"[-Infinity]", "column 2: JSON has no such number"),
            (b"[True]", "column 2: JSON spells"),
            ("[\u22125]".encode(), "column 2: this minus sign is U+2212"),
            (b"{a: 1}", "column 2: string or '}' expected"),
            (b"['a']", "column 2: JSON strings need straight double quotes"),
            (b"[NaN]", 'write "NaN"'),
            (b"[1, 2", "the file ends inside a value"),
            (b"[1] [2]", "line 1, column 5: more follows the value"),
            (b"[1]\0", "column 4: a NUL byte"),
            (b'"caf\xe9"', "save the file as UTF-8"),
            (b"```json\n[]", "Markdown"),
            (b" \n", "empty"),
            *(("[1, 2]".encode(name), "UTF-16") for name in ["utf-16", "utf-16-le", "utf-16-be"]),
        ]:
            with self.subTest(text):
                self.assert_one_error(self.errors("encode", self.schema("u8"), stdin=text), error)

    def test_a_file_of_many_values_names_the_line(self):
        schema = self.schema(["List", "u8"])
        errors = self.errors("sim", schema, stdin=b"[256]\n[\n  1\n]\n[-1]")
        self.assertEqual([e.split(": ")[1] for e in errors], ["line 1, /0", "line 5, /0"])
        self.assert_one_error(self.errors("sim", schema, stdin=b"[1]\n\n[1 2]\n[,]"), "line 3, column 4")

    def test_numbers_are_read_alike_in_schemas_values_and_tags(self):
        for number, good in [
            *((n, True) for n in ["16", "16.0", "1.6e1", '"16"', '"0X10"']),
            ("16.5", False),
        ]:
            tags = self.write("t.json", b'{"/a": %s}' % number.encode())
            sized = self.write("n.json", b'{"M": ["Bytes", %s]}' % number.encode())
            for args in [("check", sized), ("check", self.schema([["a", "u8"]]), "--tags", tags)]:
                self.assertEqual(self.run_hgum(*args).returncode == 0, good, (number, args))
            encoded = self.run_hgum("encode", self.schema("u8"), stdin=number.encode())
            self.assertEqual(encoded.stdout, b"\x10" * good)
        self.assertEqual(self.encode(["Enum", {"a": 2**64 - 1}, {"bytes": 8}], "a"), b"\xff" * 8)

    def test_names_that_look_alike_are_told_apart(self):
        for right, wrong, text in [
            ("caf\u00e9", "cafe\u0301", "character 4 yours has U+0065, and that has U+00E9"),
            ("\u304c", "\u304b\u3099", "character 1 yours has U+304B, and that has U+304C"),
            ("data", "d\u0430t\u0430", "character 2 yours has U+0430, and that has U+0061"),
            ("id", "id\u200b", "character 3 yours has U+200B, and that has its end"),
            ("id", "id  ", "character 3 yours has U+0020"),
            ("l0", "IO", "character 1 yours has U+0049"),
        ]:
            with self.subTest(wrong):
                for type_, value in [([[right, "u8"]], {wrong: 1}), (["Enum", [right]], wrong)]:
                    self.assertIn(text, self.errors("encode", self.schema(type_), stdin=as_bytes(value))[-1])
                self.assert_one_error(self.schema_errors({"M": wrong, right: "u8"}), text)
        self.assertNotIn("alike", self.errors("encode", self.schema(["Enum", ["idle"]]), stdin=b'"idel"')[0])

    def test_a_string_that_looks_like_the_right_value_is_told_apart(self):
        for type_, value, text in [
            ("bool", "true", "in quotes"),
            ("f32", "0.5", "in quotes"),
            ("i8", "\u22125", "outside ASCII"),
        ]:
            self.assert_one_error(self.errors("encode", self.schema(type_), stdin=as_bytes(value)), text)

    def test_text_in_place_of_a_message_is_named(self):
        for data, text in [
            (b"0700\n", "hex dump"),
            (b"\xef\xbb\xbf07 00\r\n", "hex dump"),
            (b"00000000: 0700          ..\n", "hex dump"),
            (b"0x07, 0x00", "hex dump"),
            (b'{"x": 7, "note": null}', "JSON"),
        ]:
            self.assertIn(
                f"looks like {text}",
                self.errors("decode", self.schema("Point"), stdin=data)[-1].replace(" a ", " "),
            )
        self.assertEqual(len(self.errors("decode", self.schema("Point"), stdin=b"\7\0\0")), 1)

    def test_a_missing_file_or_a_folder_is_named(self):
        self.assert_one_error(
            self.errors("decode", self.schema("u8"), "gone"), "gone: cannot read: No such file"
        )
        self.assert_one_error(self.errors("check", "."), ".: cannot read: Is a directory")


if __name__ == "__main__":
    unittest.main()
