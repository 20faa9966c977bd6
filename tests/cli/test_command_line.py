#!/usr/bin/env python3
"""What every subcommand shares: help, usage errors, terminals and checked writes."""

import os
import re
import subprocess
import unittest

from tests.program import HGUM, ProgramTest


class CommandLine(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", {"M": "u8"})
        self.write("v.json", 7)

    def test_each_command_has_help_with_an_example(self):
        names = re.findall(r"^  (\w+) ", self.output("--help").decode(), re.MULTILINE)
        self.assertLessEqual(
            {"check", "gen", "encode", "decode", "tokens", "sim", "verify", "report", "new"}, set(names)
        )
        for name in names:
            text = self.output(name, "--help")
            self.assertIn(f"Example:\n  hgum {name} ".encode(), text)
            self.assertEqual(self.output("help", name), text)

    def test_version(self):
        self.assertRegex(self.output("--version"), rb"^hgum \d+\.\d+\.\d+\n$")

    def test_bad_usage_ends_with_status_2_and_its_cause(self):
        for line, text in [
            ("", "Usage: hgum COMMAND"),
            ("chekc", 'did you mean "check"?'),
            ("encode", "too few arguments"),
            ("check s.json v.json", '"v.json" is one argument too many'),
            ("encode s.json --wrie=framed", 'unknown option "--wrie"; did you mean "--wire"?'),
            ("encode s.json -x", 'unknown option "-x"'),
            ("encode s.json --wire", "--wire needs a value"),
            ("encode s.json --wire pre", '--wire takes prefix|suffix|framed, not "pre"'),
            ("encode s.json --wire prefix --wire framed", "--wire is given twice"),
            ("decode s.json --explain=yes", "--explain takes no value"),
            ("encode - -", "only one of the files"),
            ("diff a - -", "only one of the files"),
        ]:
            with self.subTest(line):
                result = self.run_hgum(*line.split())
                self.assertEqual((result.returncode, result.stdout), (2, b""))
                self.assertIn(text, result.stderr.decode())

    def test_options_go_anywhere_and_two_dashes_end_them(self):
        self.write("-v.json", 9)
        self.assertEqual(self.output("encode", "--wire=suffix", "s.json", "--", "-v.json"), b"\x09")

    def test_either_file_may_be_a_pipe(self):
        self.assertEqual(self.output("encode", "-", "v.json", stdin=b'{"M": "u16"}'), b"\7\0")
        self.assertEqual(self.output("encode", "s.json", "/dev/stdin", stdin=b"8"), b"\x08")

    def on_terminal(self, *args, **environment):
        ours, theirs = os.openpty()
        status = subprocess.call(
            [HGUM, *args], cwd=self.folder, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            return status, terminal.read(4096)

    def test_binary_is_not_poured_into_a_terminal(self):
        status, text = self.on_terminal("encode", "s.json", "v.json")
        self.assertEqual(status, 2)
        self.assertIn(b"will not write binary data to a terminal", text)

    def test_colour_is_for_terminals_only(self):
        self.assertIn(b"\033[", self.on_terminal("check", "v.json")[1])
        self.assertNotIn(b"\033", self.on_terminal("check", "v.json", NO_COLOR="1")[1])
        self.assertNotIn("\033", self.errors("check", "v.json")[0])

    def test_a_full_disk_is_an_error(self):
        self.write("big.json", {"M": "string"})
        self.write("text.json", "x" * 100000)
        for args in [["--help"], ["encode", "s.json", "v.json"], ["encode", "big.json", "text.json"]]:
            with open("/dev/full", "wb") as full:
                result = subprocess.run([HGUM, *args], cwd=self.folder, stdout=full, stderr=subprocess.PIPE)
            self.assertEqual(result.returncode, 1)
            self.assertIn(b"No space left on device", result.stderr)


if __name__ == "__main__":
    unittest.main()
