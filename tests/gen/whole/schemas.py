"""Random schemas for --whole: small values and perhaps a tail, or small values among large containers."""

import json
import sys
from random import Random


class Maker(Random):
    def __init__(self, seed, formats):
        super().__init__(seed)
        self.formats, self.names, self.structs = formats, 0, {}

    def name(self):
        self.names += 1
        return f"f{self.names}"

    def struct(self, types):
        name = self.name().upper()
        self.structs[name] = [[self.name(), type] for type in types]
        return name

    def fixed(self, depth=0):
        plain = [
            "u8",
            "u8",
            "u16",
            "i32",
            "u64",
            "bool",
            ["Bytes", 4 if self.formats else 3],
            ["Enum", ["a", "b", "c"]],
        ]
        plain += [["Bits", [["p", 3], ["q", 9]]]] + [["Text", 3], "u16be", "u32le"] * self.formats
        if depth > 1 or self.random() < 0.7:
            return self.choice(plain)
        if self.random() < 0.4:
            return ["Fixed", self.fixed(depth + 1), self.randint(1, 3)]
        extras = [self.choice([["Pad", 2], ["Const", "u16", 513]])] * (self.formats and self.random() < 0.5)
        return self.struct([self.fixed(depth + 1), *extras, self.fixed(depth + 1)])

    def counted(self, most, rounds=True):
        options = {} if most is None else {"max": most}
        if self.formats and self.random() < 0.7:
            options["count"] = self.choice(
                ["u8", "u16", "u64"] if most and most < 200 else ["u16", "u32", "u64"]
            )
        if self.formats and rounds and self.random() < 0.2:
            options["round"] = 4
        return options

    def union(self, arms):
        variants = [[self.name(), arm] for arm in arms]
        if not self.formats or self.random() < 0.3:
            return ["Union", variants]
        for variant, tag in zip(variants, self.sample(range(256), len(arms)), strict=True):
            variant.append({"tag": tag})
        tag = self.choice(["u8", "u16"])
        if self.random() < 0.5:
            variants.insert(
                self.randint(0, 1), [self.name(), self.struct([tag, self.fixed()]), {"tag": "other"}]
            )
        return ["Union", variants, {"tag": tag}]

    def sized(self, body, lengths=("u8", "u16", "u32", "u64")):
        return ["Sized", body, {"length": self.choice(lengths), "plus": self.choice([0, 0, 0, 3, 4, -1])}]

    def ending(self, depth):
        """Small, and perhaps running to the end of what is around it."""
        match self.randrange(5) if self.formats else 0:
            case 1:
                element = self.fixed(1) if self.random() < 0.7 else ["Optional", "u16"]
                return self.struct([self.small(depth + 1), ["Rest", element, {"max": self.randint(1, 4)}]])
        return self.small(depth)

    def open_ending(self, depth):
        if self.formats and self.random() < 0.4:
            optionals = [["Optional", self.fixed()] for _ in range(self.randrange(3))]
            return ["Open", self.struct([self.small(depth + 1), *optionals])]
        return self.ending(depth)

    def small(self, depth=0):
        match self.randrange(10 if self.formats else 8) if depth < 3 else 0:
            case 1:
                nul = {"nul": True} if self.formats and self.random() < 0.3 else {}
                return ["string", self.counted(self.choice([1, 3, 7, 12])) | nul]
            case 2:
                return ["Array", self.fixed(1), self.counted(self.randint(1, 4))]
            case 3:
                element = self.small(depth + 2)
                return (
                    ["Array", element, self.counted(2, False)]
                    if self.random() < 0.7
                    else ["Fixed", element, 2]
                )
            case 4:
                return ["Optional", self.struct([self.small(depth + 1)])]
            case 5:
                return self.union([self.small(depth + 1), None, self.small(depth + 1)])
            case 6 | 7:
                return self.struct([self.small(depth + 1) for _ in range(self.randint(2, 3))])
            case 8:
                return self.sized(self.ending(depth + 1))
            case 9:
                return ["Aligned", self.small(depth + 1), self.choice([4, 8])]
        return self.fixed()

    def item(self):
        if self.formats and self.random() < 0.6:
            return self.sized(self.open_ending(1), ["u8", "u16"])
        inner = self.choice(
            [["string", self.counted(self.choice([2, 20]))], ["Array", "u16", self.counted(5)]]
        )
        return inner if self.random() < 0.6 else self.struct([self.fixed(), inner, self.fixed()])

    def tail(self):
        element = self.fixed(1) if self.random() < 0.55 else self.item()
        if self.formats and self.random() < 0.45:
            return ["Rest", element, *[{"max": 300}] * (self.random() < 0.3)]
        if self.random() < 0.1:
            return self.struct(["u8", ["Fixed", self.choice(["u16", ["string", {"max": 2}]]), 130]])
        return ["Array", element, self.counted(self.choice([None, 300]), element in ("u8", "u16"))]

    def message(self, depth=0):
        match self.randrange(8 if self.formats else 5) if depth < 3 else 0:
            case 1 | 2:
                return self.struct([self.small(1), self.message(depth + 1)])
            case 3:
                return self.union([self.message(depth + 1), self.open_ending(1), self.message(depth + 1)])
            case 4 if depth == 0:
                return self.open_ending(0)
            case 5 | 6:
                return self.sized(self.message(depth + 1), ["u16", "u32"])
            case 7:
                return self.choice([["Open", self.message(depth + 1)], ["Aligned", ["Array", "u64"], 8]])
        return self.tail()

    def large(self, depth):
        element = self.fixed(1) if self.random() < 0.2 else self.mixed(depth + 1)
        if self.random() < 0.1:
            return ["Fixed", self.choice(["u16", ["Optional", "u8"]]), 130]
        if self.random() < 0.5:
            return ["Array", element, self.counted(None, False)]
        return self.sized(["Rest", element], ["u32"]) if self.formats else ["List", element]

    def mixed(self, depth):
        match self.randrange(7) if depth < 3 else 0:
            case 1 | 2:
                return self.struct([self.mixed(depth + 1) for _ in range(self.randint(2, 3))])
            case 3:
                return self.union([self.mixed(depth + 1), None, self.large(depth)])
            case 4:
                return self.large(depth)
            case 5 if self.formats:
                return self.sized(self.open_ending(1), ["u8", "u16"])
        return self.small(1)

    def walked(self):
        """It needs the engine."""
        return self.struct([self.mixed(1), self.large(0), self.small(1)][self.randrange(2) :])


def start(seed):
    """Even seeds have given formats."""
    maker = Maker(seed, formats=seed % 2 == 0)
    return maker, {"$wire": "prefix", "$endian": maker.choice(["big", "little"])} if maker.formats else {}


def walked_schema(seed):
    """Every third is a Union of which only some variants need the engine."""
    maker, wire = start(seed)
    if seed % 3 == 0:
        arms = [maker.walked(), maker.small(1), maker.choice([maker.walked, maker.tail])(), maker.message(2)]
        message = maker.union(maker.sample(arms, len(arms)))
    else:
        message = maker.walked()
    return wire | {"M": message} | maker.structs


def twin_schemas(seed):
    """A small value alone, and then before an empty Array and a byte, for which it needs the engine."""
    maker, wire = start(seed)
    fields = [["v", maker.struct([maker.small(), maker.small(1)])]]
    more = [["large", ["Array", "u8"]], ["after", "u8"]]
    return [wire | {"M": message} | maker.structs for message in (fields, fields + more)]


def whole_schema(seed):
    """Every third has no tail."""
    maker, wire = start(seed)
    if seed % 3 == 0:
        message = maker.struct([maker.small(), maker.small(), maker.open_ending(0)])
    else:
        message = maker.message()
    return wire | {"M": message} | maker.structs


if __name__ == "__main__":
    print(json.dumps((walked_schema if "walked" in sys.argv else whole_schema)(int(sys.argv[1]))))
