#!/usr/bin/env python3
"""Arrays that go in from buffers, and come out as numpy's."""

import array
import ctypes
import math
import subprocess
import sys
import tracemalloc
import unittest

import hgum
import numpy

from tests.python.schemas import PackageTest

POINT = [["x", "f32"], ["ring", "u8"], ["time", "i64"]]


class Arrays(PackageTest):
    def test_arrays_of_random_schemas_come_out_and_go_in_as_the_same_bytes(self):
        arrays = 0
        for seed, (schema, wires) in enumerate(self.random_schemas(200)):
            for wire in wires:
                value = schema.random(seed, size=1000)
                result = schema.decode(schema.encode(value, wire), wire, numpy=True)
                again = schema.decode(schema.encode(result, wire), wire)
                # A Text that is padded with spaces loses any NULs at its end.
                self.assertEqual(
                    repr(again).replace("\\x00", "").replace(" ", ""),
                    repr(value).replace("\\x00", "").replace(" ", ""),
                    seed,
                )
                arrays += repr(result).count("array(")
        self.assertGreater(arrays, 200)

    def test_numbers_go_in_from_either_byte_order_and_any_strides(self):
        for type_, code in [
            ("u16", "u2"),
            ("i32be", "i4"),
            ("u64", "u8"),
            ("f32", "f4"),
            ("f64be", "f8"),
            ("i8", "i1"),
        ]:
            schema = self.load(["Array", type_])
            data = schema.encode([1, 3, 5])
            for order in "<>":
                numbers = numpy.arange(1, 7).astype(order + code)
                self.assertEqual(schema.encode(numbers[::2]), data)
                self.assertEqual(schema.encode(numbers[::2].copy()), data)
            self.assertEqual(schema.encode(list(numbers[::2])), data)
            self.assertEqual(schema.encode(data[4:]), data)
            self.assertEqual(schema.decode(data, numpy=True).tolist(), [1, 3, 5])

    def test_buffers_need_no_numpy(self):
        class Point(ctypes.Structure):
            _fields_ = [("x", ctypes.c_float), ("id", ctypes.c_uint32)]

        points = self.load(["Array", "P"], P=[["x", "f32"], ["id", "u32"]])
        self.assertEqual(points.encode((Point * 1)(Point(0.5, 7))), points.encode([{"x": 0.5, "id": 7}]))
        words = self.load(["Array", "i16"])
        self.assertEqual(words.encode(array.array("h", [1, -2])), words.encode([1, -2]))
        script = (
            "import sys; sys.modules['numpy'] = None; import hgum; schema = hgum.load(sys.argv[1]);"
            "print(schema.decode(schema.encode([5]))); schema.decode(bytes(4), numpy=True)"
        )
        result = subprocess.run(
            [sys.executable, "-c", script, self.folder / "s.json"], capture_output=True, text=True
        )
        self.assertEqual(result.stdout, "[5]\n")
        self.assertIn("ModuleNotFoundError", result.stderr)

    def test_structs_are_structured_arrays(self):
        schema = self.load([["rows", ["List", ["Optional", ["Array", "P"]]]]], P=POINT)
        dtype = numpy.dtype([("x", "<f4"), ("ring", "u1"), ("time", "<i8")])
        self.assertEqual(schema.dtype("/rows/0"), dtype)
        data = schema.encode({"rows": [[{"x": 0.5, "ring": 2, "time": -3}], [], None]})
        rows = schema.decode(data, numpy=True)["rows"]
        self.assertEqual((rows[0].tolist(), rows[1].dtype, rows[2]), ([(0.5, 2, -3)], dtype, None))
        self.assertEqual(schema.encode({"rows": [rows[0].astype(dtype.newbyteorder()), rows[1], None]}), data)
        for path in ["", "/rows", "/rows/x", "/absent", "/rows/0/0/x", "//", "/" + "x" * 1000]:
            self.assertRaises(ValueError, schema.dtype, path)

    def test_fixeds_are_dimensions(self):
        schema = self.load(["Array", ["Fixed", ["Fixed", "u16", 3], 2]])
        cube = numpy.arange(24, dtype="u2").reshape(4, 2, 3)
        data = schema.encode(cube.tolist())
        self.assertEqual(
            [schema.encode(v) for v in [cube, numpy.asfortranarray(cube), list(cube)]], [data] * 3
        )
        self.assertEqual(schema.decode(data, numpy=True).tolist(), cube.tolist())
        self.assert_refused(schema, cube.reshape(4, 3, 2), "RANGE", "/")
        self.assertEqual(self.load(["Array", "u8"]).encode(cube.astype("u1"))[4:], bytes(range(24)))

    def test_padding_constants_and_filling_come_from_the_schema(self):
        fields = [
            ["id", "u32"],
            ["mark", ["Const", "u8", 7]],
            ["name", ["Text", 3, {"pad": " "}]],
            ["a", "u8"],
            ["b", "u16be"],
        ]
        schema = self.load(["Aligned", ["Array", "P"], 4], P=fields, wire="prefix")
        items = numpy.frombuffer(bytearray(b"\xee" * 12), schema.dtype("/"))
        items["id"], items["name"], items["a"], items["b"] = 1, b"x", 2, 3
        self.assertEqual(schema.encode(items), schema.encode([{"id": 1, "name": "x", "a": 2, "b": 3}]))

    def test_another_layout_is_refused(self):
        words, points = self.load(["Array", "u32"]), self.load(["Array", "P"], P=POINT)
        for wrong in ["i4", "f4", "u8", "u1", "O", "M8[s]", "U1", "c8"]:
            self.assert_refused(words, numpy.zeros(4, wrong), "RANGE", "/")
        for wrong in [b"12345", numpy.uint32(1), numpy.zeros((2, 2), "u4")]:
            self.assert_refused(words, wrong, "RANGE", "/", "Schema.dtype")
        self.assert_refused(words, numpy.zeros(4), "RANGE", "/", "array of dtype float64 and shape (4,)")
        fields = points.dtype("/").descr
        for wrong in [numpy.dtype(fields, align=True), fields[::-1], [("y", "f4"), *fields[1:]], "V13"]:
            self.assert_refused(points, numpy.zeros(2, wrong), "RANGE", "/", "13 bytes")

    def test_values_and_counts_in_a_buffer_are_checked(self):
        schema = self.load(
            ["Array", "P", {"max": 3}], P=[["on", "bool"], ["side", ["Enum", ["buy", "sell"]]]]
        )
        self.assert_refused(schema, numpy.array([(1, 1), (0, 2)], schema.dtype("/")), "ENUM", "/1/side")
        self.assert_refused(schema, b"\2\0", "BOOL", "/0/on")
        self.assert_refused(
            schema, numpy.broadcast_to(numpy.zeros(1, schema.dtype("/")), 1 << 40), "COUNT", "/"
        )
        with self.assertRaisesRegex(hgum.DecodeError, "byte 7, /1/side"):
            schema.decode(b"\2\0\0\0\1\1\0\2", numpy=True)

    def test_numpys_scalars_are_values(self):
        schema = self.load([["on", "bool"], ["x", "f32"], ["id", "u64"]])
        value = {"on": numpy.True_, "x": numpy.float32("nan"), "id": numpy.uint64(2**64 - 1)}
        self.assertEqual(schema.decode(schema.encode(value)), {"on": True, "x": math.nan, "id": 2**64 - 1})
        self.assert_refused(schema, value | {"x": numpy.True_}, "RANGE", "/x")
        self.assert_refused(schema, value | {"id": numpy.float32(1.5)}, "RANGE", "/id")

    def test_a_mask_or_an_imaginary_part_is_not_dropped(self):
        schema = self.load(["Array", "f32"])
        masked = numpy.ma.array([1, 2], "f4", mask=[False, True])
        self.assert_refused(schema, masked, "RANGE", "/", "masked array")
        self.assert_refused(schema, list(masked), "RANGE", "/1", "masked array")
        for kind in [complex, numpy.complex64, numpy.complex128]:
            self.assert_refused(schema, [kind(1 + 2j)], "RANGE", "/0", "expected a float")

    def test_an_array_outlives_its_buffer_and_may_not_lie_in_the_target(self):
        schema, buffer = self.load(["Array", "u32"]), numpy.zeros(16, "u4")
        size = schema.encode_into([1, 2], buffer)
        result = schema.decode(buffer.view("u1")[:size], numpy=True)
        buffer[:] = 0
        self.assertEqual((result.tolist(), result.flags.writeable), ([1, 2], True))
        for inside in [buffer[1:3], buffer[12::-4]]:
            self.assertRaisesRegex(
                hgum.EncodeError, "lies in the buffer", schema.encode_into, inside, buffer[:8]
            )
        self.assertEqual(schema.encode_into(buffer[8:10], buffer[:8]), 12)

    def test_no_object_or_copy_is_made_for_the_elements(self):
        schema = self.load(["Array", "P"], P=POINT)
        points, buffer = numpy.zeros(100_000, schema.dtype("/")), bytearray(1_300_004)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        schema.encode_into(points, buffer)
        self.assertLess(tracemalloc.get_traced_memory()[1], 10_000)
        schema.decode(buffer, numpy=True)
        self.assertLess(tracemalloc.get_traced_memory()[1], len(buffer) + 10_000)


if __name__ == "__main__":
    unittest.main()
