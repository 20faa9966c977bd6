"""The schemas that the tables name: the workloads, and a few more."""

import json
from random import Random

from benchmarks.page import ROOT
from tests.measure import tools
from tests.measure.rates import workload_schema
from tests.workloads.generate import SEED

FILES = {"itch": "schemas/itch.json", "batch": "benchmarks/hw/batch.json"}

GROUPS = 320

# The field before a container, that container, its element's field, and the element of the Array after that.
SHAPES = (("u32", "Array", "u8", "u32"), ("u64", "List", "u16", "u8"), ("u8", "Array", "u64", "u16"))


def _large() -> tools.Schema:
    """About a thousand ROM entries. The shapes come at random, so that synthesis finds no pattern."""
    rng = Random(SEED)
    fields: list[object] = []
    for group in range(GROUPS):
        shape = rng.randrange(len(SHAPES))
        fields += [[f"key{group}", SHAPES[shape][0]], [f"items{group}", [SHAPES[shape][1], f"Item{shape}"]]]
    items = {f"Item{i}": [["id", shape[2]], ["data", ["Array", shape[3]]]] for i, shape in enumerate(SHAPES)}
    return {"Msg": fields, **items}


def schema_of(name: str) -> tools.Schema:
    if name in FILES:
        schema: tools.Schema = json.loads((ROOT / FILES[name]).read_text())
        return schema
    return _large() if name == "large" else workload_schema(name)
