"""Sends 20 requests of name.json to $HGUM_ADDRESS, and only then prints the id of each reply."""

import os
from pathlib import Path

import hgum

schema = hgum.load(Path(__file__).with_name("name.json"))
with hgum.connect(os.environ["HGUM_ADDRESS"], schema, bus_bytes=32) as link:
    for number in range(20):
        link.send({"id": number, "name": "x" * (20 - number)})
    for _ in range(20):
        print(link.recv(timeout=60)["id"])
