"""Seeded damage to files."""

import json

_WORDS = ("=1+1", "'Tex", "7", "1,000", "(5)", "Total", "Round", "Start", "Category", "#", "Zoë", "李")

PIECES = [
    *(piece.encode() for piece in (*_WORDS, *",;\t\n\r\"'.-−+() 019eE²٣\ufeff\u2028\x85\xa0\u0344")),
    *(
        b"\0",
        b"\xff\xfe",
        b"\xe9",
        b"sep=,\n",
        b"sep= \n",
        b"\nTotal,",
        b"\nAdjustment,",
        b"000",
        b",,,",
        b"\n\n",
    ),
]
VALUES = [
    *(None, True, False, 0, 1, 2, -1, 1.5, 10**6, 2**31, 2**63, 1e400, "", " ", "x", "list", "\n", "\udc00"),
    *(
        "limit",
        "target",
        "rounds",
        "start",
        "rolls",
        "order",
        "settings",
        "12+7",
        "# note",
        "Ada",
        "\u0344" * 60,
    ),
    *([], {}, [[]], [None], [None, None], ["Ada"], [["Ada", 2]], [{"row": 1, "kind": "start"}]),
]


def mangled_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        content[at : at + chance.choice((0, 0, 1, 3, 20))] = chance.choice([b"", *PIECES])
    return bytes(content)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mangled_json(content, chance):
    backup = json.loads(content)
    for _ in range(chance.randint(1, 2)):
        everywhere = list(places(backup))
        (parent, key), (other, other_key) = chance.choice(everywhere), chance.choice(everywhere)
        how = chance.random()
        if how < 0.25:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(other[other_key] if how < 0.45 else chance.choice(VALUES)))
    return backup


def mangled_text(text, chance):
    return mangled_bytes(text.encode(), chance).decode(errors="replace")
