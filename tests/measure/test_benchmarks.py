#!/usr/bin/env python3
"""The hardware benchmarks, each on its least case, fill every table of their pages."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from benchmarks import page
from benchmarks.handwritten import study
from benchmarks.hw import rate_tables, synth_tables
from benchmarks.hw.synth_tables import Subject


class BenchmarkTest(unittest.TestCase):
    def setUp(self):
        docs = shutil.copytree(page.DOCS, Path(self.enterContext(tempfile.TemporaryDirectory()), "docs"))
        self.enterContext(mock.patch.object(page, "DOCS", docs))

    def assert_fills(self, name, sections):
        page.rewrite(sections, name)
        tables = dict(
            re.findall(r"<!-- ([\w ]+) -->\n(.*?)<!-- end -->", (page.DOCS / name).read_text(), re.DOTALL)
        )
        self.assertEqual({key: text.strip() for key, text in tables.items()}, sections)
        for text in sections.values():
            self.assertRegex(text.splitlines()[-1], r"\| [\d,.%]+ \|$")

    def test_the_performance_page(self):
        sections = {
            **rate_tables.whole([("tick", 16)]),
            **rate_tables.workloads(["bulk"]),
            **rate_tables.containers([4], [9]),
            **rate_tables.lanes(["bulk"], count=1),
            **synth_tables.engines([Subject("tick", "ser", 4)]),
            **synth_tables.whole([Subject("tick", "receiver")]),
            **synth_tables.gathering([Subject("tick", "sender", 4)]),
            **synth_tables.link([Subject("tick", "m_link_tx", 4)]),
            **synth_tables.lanes([Subject("tick", "spreader", 4)], count=1),
        }
        self.assert_fills("performance.md", sections)

    def test_the_case_study(self):
        self.assert_fills("case-study.md", study.sections(["xc7"], seeds=0))


unittest.main()
