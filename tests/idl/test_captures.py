#!/usr/bin/env python3
"""Many messages at once: lines of hex, and pcap and pcapng files."""

import json
import struct
import unittest

from tests.program import ProgramTest

ETHERNET, RAW_IP, COOKED, COOKED_2, LOOPBACK, USB = 1, 101, 113, 276, 0, 189


def pcap(frames, link=ETHERNET, order="<", keep=65535):
    records = [struct.pack(order + "4I", 0, 0, len(f[:keep]), len(f)) + f[:keep] for f in frames]
    return struct.pack(order + "IHH4I", 0xA1B2C3D4, 2, 4, 0, 0, keep, link) + b"".join(records)


def pcapng(frames):
    def block(kind, body):
        body += bytes(-len(body) % 4)
        return struct.pack("<II", kind, len(body) + 12) + body + struct.pack("<I", len(body) + 12)

    head = block(0x0A0D0D0A, struct.pack("<IHHq", 0x1A2B3C4D, 1, 0, -1)) + block(
        1, struct.pack("<HHI", 1, 0, 0)
    )
    return head + b"".join(block(6, struct.pack("<5I", 0, 0, 0, len(f), len(f)) + f) for f in frames)


def udp(payload):
    return struct.pack(">4H", 1, 2, 8 + len(payload), 0) + payload


def ipv4(body, protocol=17, options=b"", fragment=0):
    size = 20 + len(options)
    head = struct.pack(">BBHHHBB", 0x40 + size // 4, 0, size + len(body), 0, fragment, 64, protocol)
    return head + bytes(10) + options + body


def ipv6(body, next_header=17):
    return struct.pack(">IHBB", 6 << 28, len(body), next_header, 64) + bytes(32) + body


def ethernet(body, types=b"\x08\x00"):
    return (bytes(12) + types + body).ljust(60, b"\0")


class CaptureTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("bytes.json", {"$wire": "prefix", "M": ["Rest", "u8"]})
        self.write("s.json", {"M": [["id", "u8"], ["xs", ["Array", "u8"]]]})

    def decode(self, data, *options):
        result = self.run_hgum("decode", "bytes.json", self.write("c", data), *options)
        self.assertEqual(result.returncode, 1 if result.stderr else 0)
        return [bytes(json.loads(line)) for line in result.stdout.splitlines()], result.stderr.decode()


class Hex(CaptureTest):
    def test_values_go_to_lines_and_back(self):
        values = b'{"id": 1, "xs": []}\n{"id": 2, "xs": [255]}\n'
        lines = self.output("encode", "s.json", "--hex", "--wire", "suffix", stdin=values)
        self.assertEqual(lines, b"0100000000\n02ff01000000\n")
        self.assertEqual(self.output("decode", "s.json", "--hex", "--wire", "suffix", stdin=lines), values)
        self.assert_one_error(self.errors("encode", "s.json", stdin=values), "add --hex")

    def test_one_bad_value_leaves_nothing_written(self):
        errors = self.errors("encode", "s.json", "--hex", stdin=b'{"id": 1, "xs": []}\n{"id": -1, "xs": []}')
        self.assert_one_error(errors, "line 2, /id: -1 is out of range")

    def test_lines_may_be_as_tools_write_them(self):
        for text in [
            b"\xef\xbb\xbf01AB\r\n\r\n02",
            b" 01 ab\n02\n\n",
            b"01:ab\r02",
            b"0x01, 0xAB,\n0X02",
            b"0x01ab\n02",
        ]:
            self.assertEqual(self.decode(text, "--hex"), ([b"\1\xab", b"\2"], ""))

    def test_joined_files_may_each_have_a_byte_order_mark(self):
        lines = self.output("encode", "bytes.json", "--hex", stdin="\ufeff[1]\n\ufeff[2]\n".encode())
        self.assertEqual(lines, b"01\n02\n")
        self.assertEqual(self.decode("\ufeff01\n\ufeff02\n".encode(), "--hex"), ([b"\1", b"\2"], ""))

    def test_a_bad_line_is_named_and_hides_no_other(self):
        messages, errors = self.decode(b"01\n023\n0g\n04", "--hex")
        self.assertEqual(messages, [b"\1", b"\4"])
        self.assertEqual(
            errors,
            "".join(f"c: line {n}: expected two hex digits at column {c}\n" for n, c in [(2, 3), (3, 1)]),
        )
        result = self.run_hgum("decode", "s.json", "--hex", stdin=b"0100000000\n02")
        self.assertIn(b"<stdin>: line 2: byte 1, /xs: the bytes end", result.stderr)

    def test_another_form_is_named(self):
        for data, options, text in [
            (b"00000000: 0700 0000  ....\n", ["--hex"], "hex dump with offsets"),
            (b"01" * 30 + b"\n0203\n", ["--hex"], "cut into lines"),
            ("0100000000".encode("utf-16"), ["--hex"], "UTF-16"),
            (b'{"id": 1}', ["--hex"], "JSON"),
            (pcap([b"1"]), [], "read it with --pcap"),
            (pcapng([b"1"]), ["--hex"], "read it with --pcap"),
            (b"0100000000\n", ["--pcap"], "cannot read this as pcap"),
            (b"\n", ["--hex"], "holds no message"),
        ]:
            with self.subTest(text):
                self.assertIn(text, self.errors("decode", "s.json", *options, stdin=data)[-1])

    def test_tokens_come_for_each_message_and_show_a_bad_one(self):
        result = self.run_hgum("tokens", "s.json", "--hex", "--json", stdin=b"0100000000\n02\n030100000009")
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        kinds = [(row["kind"], row["last"]) for row in rows]
        self.assertEqual(kinds, [("start", True), ("error", True), ("start", False), ("vector", True)])
        self.assertEqual((result.returncode, result.stderr[:19]), (1, b"<stdin>: message 2:"))


class Pcap(CaptureTest):
    def test_each_frame_is_a_message_in_either_file_format(self):
        frames = [b"one", b"three"]
        for data in [pcap(frames), pcap(frames, order=">"), pcapng(frames), pcap(frames, USB)]:
            self.assertEqual(self.decode(data, "--pcap"), (frames, ""))
        self.assertEqual(self.output("decode", "bytes.json", "--pcap", stdin=pcap([b"\7"])), b"[7]\n")

    def test_frames_that_all_fail_get_a_hint_at_their_payloads(self):
        errors = self.errors("decode", "s.json", "--pcap", stdin=pcap([ethernet(ipv4(udp(bytes(5))))]))
        self.assertIn("add --udp", errors[-1])

    def test_a_good_frame_beside_a_cut_one_gets_no_such_hint(self):
        good, long = ethernet(ipv4(udp(b"x"))), ethernet(ipv4(udp(bytes(100))))
        for data in [pcap([good, long], keep=96), pcap([good, long])[:-1]]:
            messages, errors = self.decode(data, "--pcap")
            self.assertEqual(messages, [good])
            self.assert_one_error(errors.splitlines(), "frame 2")

    def test_udp_payloads_are_found_under_each_header(self):
        hop = b"\x11\x00" + bytes(6)
        frames = [
            ethernet(ipv4(udp(b"plain"))),
            ethernet(ipv4(b"tcp" * 9, protocol=6)),
            ethernet(b"arp", b"\x08\x06"),
            ethernet(
                ipv4(udp(b"tagged"), options=bytes(8), fragment=0x4000), b"\x88\xa8\0\1\x81\0\0\2\x08\0"
            ),
            ethernet(ipv6(hop + udp(b"six"), next_header=0), b"\x86\xdd"),
            b"\1",
        ]
        self.assertEqual(self.decode(pcapng(frames), "--pcap", "--udp"), ([b"plain", b"tagged", b"six"], ""))
        for link, head in [
            (RAW_IP, b""),
            (LOOPBACK, b"\2\0\0\0"),
            (COOKED, bytes(14) + b"\x08\0"),
            (COOKED_2, b"\x08\0" + bytes(18)),
        ]:
            self.assertEqual(
                self.decode(pcap([head + ipv4(udp(b"x"))], link), "--pcap", "--udp"), ([b"x"], "")
            )

    def test_what_is_not_whole_is_named_and_never_passed_on(self):
        long = ethernet(ipv4(udp(bytes(100))))
        pieces = [ethernet(ipv4(udp(bytes(16)), fragment=f)) for f in [0x2000, 3]]
        piece = ethernet(ipv6(b"\x11\0\0\1" + bytes(4) + udp(b"x"), next_header=44), b"\x86\xdd")
        for data, options, text in [
            (pcap([long], keep=96), [], "frame 1: only 96 of its 142 bytes were captured"),
            (pcap([long], keep=96), ["--udp"], "frame 1: only 96 of its 142"),
            (pcap([long[:-1]]), ["--udp"], "UDP length does not fit"),
            (pcap(pieces), ["--udp"], "frame 1: this datagram is cut into IP fragments"),
            (pcap([piece]), ["--udp"], "frame 1: this datagram is cut into IP fragments"),
            (pcap([long])[:-1], [], "frame 1: truncated"),
            (pcap([long], USB), ["--udp"], "cannot find UDP in frames of the type USB"),
            (pcap([ethernet(b"arp", b"\x08\x06")]), ["--udp"], "holds no UDP datagram"),
        ]:
            with self.subTest(text):
                self.assert_one_error(
                    self.errors("decode", "bytes.json", "--pcap", *options, stdin=data), text
                )


if __name__ == "__main__":
    unittest.main()
