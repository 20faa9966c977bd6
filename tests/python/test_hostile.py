#!/usr/bin/env python3
"""No object and no bytes crash the extension, or make it leak."""

import contextlib
import ctypes
import gc
import random
import subprocess
import sys
import unittest

import hgum
import numpy

from tests.python.schemas import PackageTest, damaged


class Acts:
    """A number that first does something."""

    def __init__(self, action):
        self.action = action

    def __index__(self):
        self.action()
        return 1


class Liar(str):
    def __hash__(self):
        return hash("a")

    def __eq__(self, other):
        raise KeyError


def odd_objects():
    circle, released = [], memoryview(b"1234")
    circle.append(circle)
    released.release()
    numbers = [True, -1, 1 << 64, 1 << 20_000, 0.5, 1e300, float("nan"), 1j, Acts(lambda: {}[0]), Acts(int)]
    texts = [
        "",
        "0x10",
        "zz",
        "\ud800",
        "é" * 300,
        "a\0",
        Liar("b"),
        b"",
        b"\xff" * 24,
        bytearray(3),
        released,
    ]
    arrays = [
        numpy.ones(shape, kind)
        for shape in [(), 4, (2, 3)]
        for kind in ["u1", ">u4", "f8", "O", "u1,u2", "M8[s]"]
    ]
    return [
        None,
        object(),
        int,
        circle,
        (),
        {},
        {1: 2},
        {Liar("b"): 1},
        set(),
        range(3),
        *numbers,
        *texts,
        *arrays,
    ]


def spoiled(rng, value, odd):
    """A copy with one part replaced."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.15:
        return rng.choice(odd)
    copy = value.copy()
    key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
    copy[key] = spoiled(rng, value[key], odd)
    return copy


class MallocInfo(ctypes.Structure):
    _fields_ = [("counts", ctypes.c_size_t * 10)]


def memory_in_use():
    """Python's blocks, and the bytes from glibc's malloc."""
    gc.collect()
    sys._clear_type_cache()  # it keeps the names of attributes that were looked up
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    counts = mallinfo().counts
    return sys.getallocatedblocks(), counts[4] + counts[7]


class Leaks(PackageTest):
    def assert_no_leak(self, work, watched=()):
        """`work` must take each of its paths hundreds of times."""
        watched = [*watched, None, True, False]
        work()
        blocks, size = memory_in_use()
        references = [sys.getrefcount(item) for item in watched]
        work()
        after = memory_in_use()
        self.assertLess(after[0] - blocks, 50)
        self.assertLess(after[1] - size, 20_000)
        changes = [sys.getrefcount(item) - before for item, before in zip(watched, references, strict=True)]
        self.assertLess(max(map(abs, changes)), 10, changes)

    def test_odd_objects_anywhere_in_a_value(self):
        schemas, odd, buffer = [*self.random_schemas(60)], odd_objects(), bytearray(64)
        refused = []

        def work():
            rng, count = random.Random(1), 0
            for schema, wires in schemas:
                for seed in range(300):
                    value = spoiled(rng, schema.random(seed, numpy=seed % 4 == 0), odd)
                    try:
                        schema.encode_into(value, buffer) if seed % 3 == 0 else schema.encode(
                            value, rng.choice(wires)
                        )
                    except (hgum.EncodeError, KeyError):
                        count += 1
            refused.append(count)

        self.assert_no_leak(work, [*odd, buffer])
        self.assertTrue(5000 < refused[0] < 18_000, refused)

    def test_damaged_bytes(self):
        schemas = [*self.random_schemas(60)]

        def work():
            rng = random.Random(1)
            for schema, wires in schemas:
                for seed in range(150):
                    wire = rng.choice(wires)
                    data = damaged(rng, schema.encode(schema.random(seed, size=rng.choice([50, 3000])), wire))
                    with contextlib.suppress(hgum.DecodeError):
                        schema.decode(bytearray(data), wire, numpy=seed % 2)

        self.assert_no_leak(work)

    def test_loading(self):
        good = self.folder / self.write(
            "good.json", {"M": [["ab", ["Array", "P"]]], "P": [["cd", ["Enum", ["ef"]]]]}
        )
        bad = self.folder / self.write("bad.json", {"M": "Absent"})

        def work():
            for _ in range(1000):
                hgum.load(good).dtype("/ab")
                with contextlib.suppress(hgum.SchemaError):
                    hgum.load(bad)

        self.assert_no_leak(work, ["ab", "cd", "ef"])


class Changes(PackageTest):
    def setUp(self):
        super().setUp()
        self.schema = self.load(
            [["rows", ["Array", "Row"]], ["end", "string"]], Row=[["a", ["Array", "u32"]], ["b", "string"]]
        )

    def value(self, action):
        """Nothing but the value holds its parts."""
        value = {"rows": [{"a": [1000 + n, 0, 3000 + n], "b": f"row {n}"} for n in range(3)], "end": "-" * 9}
        value["rows"][1]["a"][1] = Acts(lambda: action(value))
        return value

    def test_a_container_that_changes_is_an_error(self):
        for action, path in [
            (lambda value: value["rows"][1]["a"].clear(), "/rows/1/a"),
            (lambda value: value["rows"][1]["a"].extend(range(1000)), "/rows/1/a"),
            (lambda value: value["rows"][1].clear(), "/rows/1/a"),
            (lambda value: value["rows"].clear(), "/rows"),
            (lambda value: value.clear(), "/rows"),
        ]:
            self.assert_refused(self.schema, self.value(action), "ELEMENTS", path)

    def test_a_part_that_is_replaced_is_written_as_it_was(self):
        data = self.schema.encode(self.value(lambda value: value.update(rows=None)))
        self.assertEqual(data, self.schema.encode(self.value(id)))

    def test_a_value_may_use_the_schema_and_its_exception_comes_through(self):
        def nested(value):
            self.assertRaises(hgum.EncodeError, self.schema.encode, {})
            self.schema.decode(self.schema.encode(self.value(id)))

        def interrupt(value):
            nested(value)
            raise KeyboardInterrupt

        self.assertEqual(self.schema.encode(self.value(nested)), self.schema.encode(self.value(id)))
        self.assertRaises(KeyboardInterrupt, self.schema.encode, self.value(interrupt))

    def test_the_target_cannot_shrink_meanwhile(self):
        buffer = bytearray(200)
        self.assertRaises(BufferError, self.schema.encode_into, self.value(lambda _: buffer.clear()), buffer)
        buffer.clear()

    def test_the_collector_is_left_as_it_was(self):
        self.addCleanup(gc.enable)
        for switch, enabled in [(gc.disable, False), (gc.enable, True)]:
            switch()
            self.assertRaises(hgum.DecodeError, self.schema.decode, b"")
            self.assertEqual(gc.isenabled(), enabled)


class Limits(PackageTest):
    def test_the_deepest_schema_is_walked(self):
        schema = self.load(
            [["x", "T0"]], **{f"T{n}": [["x", f"T{n + 1}"]] for n in range(253)}, T253=[["x", "string"]]
        )
        value = schema.random(1)
        self.assertEqual(schema.decode(schema.encode(value)), value)

    def test_running_out_of_memory_is_an_exception(self):
        self.write(
            "s.json",
            {"M": ["Array", ["Array", "P"]], "P": [["x", "u8"]], "Big": ["Fixed", ["Bytes", 4096], 200_000]},
        )
        script = """if True:
            import hgum, resource
            schema, big = hgum.load("s.json"), hgum.load("s.json", message="Big")
            row = bytes(20 << 20)
            data = schema.encode([row])
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
            for call, argument in [(schema.encode, [row] * 100), (schema.decode, data), (big.random, 1)]:
                try:
                    call(argument)
                except MemoryError:
                    print(schema.decode(schema.encode([row[:1]])))
            try:
                schema.decode(b"\\xfe\\xff\\xff\\xff" * 2)
            except hgum.DecodeError as error:
                print(error.name)
        """
        output = subprocess.check_output([sys.executable, "-c", script], cwd=self.folder, text=True)
        self.assertEqual(output, "[[{'x': 0}]]\n" * 3 + "TRUNCATED\n")


if __name__ == "__main__":
    unittest.main()
