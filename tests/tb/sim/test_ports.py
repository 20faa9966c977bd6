#!/usr/bin/env python3
"""Without a kernel, hgum sim and hgum report measure the receiver and the sender that a kernel would get."""

import json
import unittest

from tests.measure import tools
from tests.workloads.generate import json_lines

KEY = ["string", {"max": 8}]
SCHEMA = {
    "M": ["Union", [["get", "Get"], ["keys", ["Array", KEY]], ["people", ["List", "Get"]]]],
    "Get": [["tid", "bool"], ["key", KEY]],
}
GET = {"tid": True, "key": "abc"}


def added_cycles(values):
    """What a further pass adds to each module. Filling the pipeline cancels out."""
    few, many = (tools.sim(SCHEMA, values, "--whole", "--repeat", repeat)["ports"] for repeat in (50, 100))
    return {name: (many[name]["cycles"] - few[name]["cycles"]) / 50 for name in many}


class PortsTest(unittest.TestCase):
    def test_a_small_message_takes_a_cycle(self):
        self.assertEqual(added_cycles([{"get": GET}] * 3), {"receiver": 3, "sender": 3})

    def test_the_report_shows_the_ports_and_not_the_engines(self):
        text = tools.hgum("report", SCHEMA, "-", "--whole", stdin=json_lines([{"get": GET}]))
        self.assertRegex(text, r"\n +receiver +1\.0 +100%\n +sender +1\.0 +100%\n\n")

    def test_an_element_behind_the_engine_takes_the_cycles_that_the_report_gives(self):
        costs = {cost["path"]: cost for cost in tools.report(SCHEMA, "--whole")["costs"]}
        few, many = (
            tools.sim(SCHEMA, [{"people": [GET] * count}], "--whole")["ports"] for count in (50, 100)
        )
        for name in many:
            added = many[name]["cycles"] - few[name]["cycles"]
            self.assertAlmostEqual(added / 50, costs["/people"]["most_element_cycles"], delta=0.05)
        self.assertEqual([costs[path]["in_engine"] for path in ("/keys", "/people")], [False, True])

    def test_bad_packets_are_refused_in_each_run_and_a_bad_value_is_one(self):
        packets = "000100000000\n000200000000\n02020000000100000000\n01010000000100000061\n"
        options = ("--hex", "--whole", "--stall", 30, "--repeat", 3)
        text = tools.hgum("sim", SCHEMA, "-", *options, stdin=packets)
        self.assertIn("6 messages came back unchanged, and 6 bad ones were refused", text)
        self.assertIn(
            "Refused: 2 of the 4.", tools.hgum("report", SCHEMA, "-", "--hex", "--whole", stdin=packets)
        )

    def test_no_rate_counts_the_bytes_that_a_bad_packet_loses(self):
        packets = "01" + "00" * 400 + "\n00" + "00" * 4 + "\n"
        schema = {"M": [["name", ["Optional", ["string", {"max": 3}]]], ["id", "u32"]]}
        for group, options in [("engines", ()), ("ports", ("--whole",)), ("engines", ("--lanes", 2))]:
            text = tools.hgum(
                "sim", schema, "-", "--hex", "--json", "--bus-bytes", 8, *options, stdin=packets
            )
            for name, row in json.loads(text)[group].items():
                self.assertLessEqual(row["bus_share"], 1, name)
                self.assertLessEqual(row["bytes_per_cycle"], 8, name)

    def test_a_fixed_size_message_has_the_figures_of_its_ports_too(self):
        schema = {"M": [["on", "bool"], ["x", ["Bytes", 7]]]}
        options = ("--json", "--hex", "--token-bytes", 4, "--id-bits", 5, "--repeat", 100)
        figures = json.loads(tools.hgum("sim", schema, "-", *options, stdin="01" * 8))
        self.assertLess(figures["ports"]["receiver"]["cycles"], 110)
        self.assertGreater(figures["engines"]["des"]["cycles"], 200)


unittest.main()
