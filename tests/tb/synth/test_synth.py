#!/usr/bin/env python3
"""The flow of hgum report --synth, and the engines' area limits."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from tests.measure import tools
from tests.measure.rates import workload_schema

ADDER = Path(__file__).resolve().with_name("adder.sv")


def measure_adder(bits, *options, source=ADDER):
    top = ("--top", "adder", "--kernel", source, "--param", f"BITS={bits}")
    return tools.synth(workload_schema("tick"), *top, *options)


class FlowTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" a;b")))

    def test_the_area_is_the_modules_alone(self):
        rows = measure_adder(16, "--seeds", 0)
        self.assertEqual([row["target"] for row in rows], ["cyclonev", "ecp5", "ice40", "xc7"])
        for row in rows:
            self.assertEqual((row["flip_flops"], row["ram_bits"], row["mhz"]), (16, 0, None))
            self.assertIn(row["logic"], range(16, 19))

    def test_a_submodule_that_is_kept_apart_still_counts(self):
        source = self.folder / "adder.sv"
        inner = ADDER.read_text().replace("module adder", "(* keep_hierarchy *) module inner")
        source.write_text(f"""{inner}
            module adder #(parameter BITS = 1) (input aclk, input [15:0] a, b, output [15:0] sum, delayed);
              inner #(BITS) inner (.*);
            endmodule""")
        for row in measure_adder(16, "--seeds", 0, source=source):
            self.assertEqual(row["flip_flops"], 16)

    def test_a_memory_counts_as_the_luts_or_the_blocks_that_it_takes(self):
        source = self.folder / "adder.sv"
        source.write_text("""
            module adder #(parameter BITS = 1)
                (input aclk, input [BITS-1:0] a, b, input [5:0] d, output reg [5:0] q);
              reg [5:0] words[1 << BITS];
              always @(posedge aclk) words[a] <= d;
              always @(posedge aclk) q <= words[b];
            endmodule""")
        (small,), (large,), (larger,) = (
            measure_adder(bits, "--target", "xc7", source=source) for bits in (5, 11, 12)
        )
        self.assertEqual((small["logic"], small["ram_bits"]), (4, 0))
        self.assertEqual((large["ram_bits"], larger["ram_bits"]), (18432, 36864))

    def test_paths_between_ports_set_the_clock_rate(self):
        for target in ("ecp5", "ice40"):
            (narrow,), (wide,) = (measure_adder(bits, "--target", target, "--seeds", 1) for bits in (4, 128))
            self.assertGreater(narrow["mhz"], 2 * wide["mhz"])
            self.assertIn("to_module", wide["critical_path"][0]["net"])

    def test_the_rate_is_the_median_of_three_seeds_whose_logs_are_kept(self):
        source = shutil.copy(ADDER, self.folder)
        (row,) = measure_adder(32, "--target", "ice40", "--work", self.folder, source=source)
        self.assertEqual(len(row["seeds_mhz"]), 3)
        self.assertEqual(row["mhz"], sorted(row["seeds_mhz"])[1])
        log = (self.folder / "adder" / f"ice40-seed{row['median_seed']}.log").read_text()
        self.assertIn(f"{row['mhz']:.2f} MHz", log)

    def test_a_work_folder_keeps_the_users_files(self):
        for name in ["adder/module.il", "rtl/hgum_pkg.sv"]:
            with self.subTest(name), tempfile.TemporaryDirectory() as work:
                path = Path(work, name)
                path.parent.mkdir()
                path.write_text("mine")
                with self.assertRaisesRegex(RuntimeError, "hgum did not write this"):
                    measure_adder(4, "--work", work)
                self.assertEqual(path.read_text(), "mine")

    def test_a_missing_tool_is_named(self):
        only_here = mock.patch.dict(os.environ, PATH=str(self.folder))
        with only_here, self.assertRaisesRegex(RuntimeError, "apt install yosys"):
            measure_adder(4)
        for tool in ("yosys", "yosys-abc", "berkeley-abc"):
            (self.folder / tool).symlink_to(shutil.which(tool))
        with only_here:
            (row,) = measure_adder(4, "--target", "ice40")
        self.assertEqual((row["mhz"], row["flip_flops"]), (None, 4))
        self.assertIn("apt install nextpnr-ice40", row["note"])

    def test_a_module_that_cannot_be_measured_is_an_error(self):
        source = self.folder / "adder.sv"
        for old, new, message in [
            ("aclk", "clock", "needs the clock aclk"),
            ("a + b", "a +", "syntax error"),
        ]:
            source.write_text(ADDER.read_text().replace(old, new))
            with self.assertRaisesRegex(RuntimeError, message):
                measure_adder(4, source=source)


class AreaTest(unittest.TestCase):
    def test_the_four_ranking_engines_fit_their_limits(self):
        rows = tools.synth(workload_schema("ranking"), "--target", "cyclonev")
        self.assertEqual(tuple(row["module"] for row in rows), tools.ENGINES)
        self.assertLessEqual(sum(row["logic"] for row in rows), 4100)
        self.assertEqual(sum(row["ram_bits"] for row in rows), 0)

    def test_a_frame_buffer_shows_as_block_ram(self):
        words = 256 * 128
        targets = ("--target", "cyclonev", "--target", "xc7")
        for row in tools.synth(workload_schema("samples"), "--engine", "ser_framed", *targets):
            with self.subTest(row["target"]):
                # Whole blocks count, and 256 words fill only half of a Xilinx one.
                self.assertIn(row["ram_bits"], range(words, 3 * words))


unittest.main()
