#!/usr/bin/env python3
"""The manual's examples do what their pages say."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.program import HGUM, SOURCE, ProgramTest


class Examples(ProgramTest):
    def open_page(self, name):
        """Also saves each block that the sentence before it gives a file's name."""
        page = (SOURCE / name).read_text()
        for file, text in re.findall(r"`([\w/.]+)`[^`]*:\n\n```\w*\n([^$].*?)```", page, re.DOTALL):
            self.write(file, text.encode())
        return page

    def shell(self, command):
        environment = {**os.environ, "PATH": f"{Path(HGUM).parent}:{os.environ['PATH']}"}
        return subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=self.folder, env=environment, capture_output=True, text=True
        ).stdout

    def assert_commands_print_what_follows_them(self, name):
        sessions = "".join(re.findall(r"```console\n(.*?)```", self.open_page(name), re.DOTALL))
        steps = re.split(r"^\$ ", sessions, flags=re.MULTILINE)[1:]
        self.assertGreaterEqual(len(steps), 1)
        for command, expected in (step.split("\n", 1) for step in steps):
            self.assertEqual(self.shell(command), expected, command)

    def test_given_formats(self):
        self.assert_commands_print_what_follows_them("docs/formats.md")

    def test_tokens(self):
        self.assert_commands_print_what_follows_them("docs/tokens.md")

    def test_changing_a_schema(self):
        self.assert_commands_print_what_follows_them("docs/changing.md")

    def test_the_readme_shows_the_generated_c_and_ports(self):
        page = self.open_page("README.md")
        blocks = dict(re.findall(r"```(c|verilog)\n(.*?)```", page, re.DOTALL))
        self.assertEqual(self.shell(re.search(r"`(hgum gen [^`]*)`", page)[1]), "")

        main = f"int main(void) {{ {blocks['c']} return fwrite(bytes, sent.size, 1, stdout) != 1; }}"
        self.write("main.c", f'#include <stdio.h>\n#include "request.h"\n{main}\n'.encode())
        self.assertEqual(
            self.shell("cc -Wall -Igen main.c gen/request.c -o main && ./main | hgum decode request.json"),
            '{"buy": {"id": 7, "symbol": "ACME", "price": 100}}\n',
        )

        receiver = " ".join((self.folder / "gen/request_receiver.v").read_text().split())
        for line in blocks["verilog"].splitlines():
            self.assertIn(" ".join(line.split("//")[0].split()), receiver)


if __name__ == "__main__":
    unittest.main()
