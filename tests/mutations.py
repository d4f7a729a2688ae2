"""Ways to damage a file. Each takes a `random.Random` and bytes, and returns other bytes."""

import copy
import json
import re

VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, 17, 256, 2**31, -(2**31) - 1, 2**63, 2**64 - 1, 2**64, 10**400),
    *(0.5, -0.0, 1e308, float("inf"), float("nan")),
    *("", " ", "#", "1", "a", "ß", "가", "²", "\0", "\ud800", "a\nb", "x" * 300),
    *([], [[]], [[[]]], [None], [""], [0, 0], [-1, 2**63], [[0, 1], [2]], [[0, 0]], [{}], {}, {"": None}, {"a": 1}),
]
KEYS = ["", "self", "seed", "count", "name", "format", "width", "\ud800"]
NUMBERS = [b"", b"0", b"1", b"-1", b"99", b"65536", b"4294967296", b"9" * 30, b"9" * 5000, b"1e999", b"nan", b"0.5"]
PIECES = [*(bytes([byte]) for byte in b"\0\n\r\t ,;:\"'#.[]{}<>&\\\xff"), *(each.encode() for each in "²٣ßİ가\ufeff")]


def of_bytes(rng, data):
    at = rng.randrange(len(data) + 1)
    end = at + rng.choice((0, 1, 1, 4, 30))
    filler = rng.choice((b"", rng.choice(PIECES), rng.randbytes(end - at), data[at:end] * 2, b"\xff" * (end - at)))
    return data[:at] if rng.random() < 0.1 else data[:at] + filler + data[end:]


def of_numbers(rng, data):
    if not (found := list(re.finditer(rb"\d+", data))):
        return of_bytes(rng, data)
    start, end = rng.choice(found).span()
    return data[:start] + rng.choice(NUMBERS) + data[end:]


def of_lines(rng, data):
    lines = data.split(b"\n")
    at = rng.randrange(len(lines))
    lines[at : at + rng.randrange(2)] = rng.choices(lines, k=rng.randrange(3))
    return b"\n".join(lines)


def places(parent, key):
    """Each value of a document as (container, key). The ends of a list stand for all of it."""
    yield parent, key
    if isinstance(child := parent[key], list | dict) and child:
        for inner in child if isinstance(child, dict) else {0, len(child) - 1}:
            yield from places(child, inner)


def of_json(rng, data):
    """Replace, wrap, drop, rename or repeat a value."""
    try:
        root = [json.loads(data)]
    except ValueError:
        return of_numbers(rng, data)
    parent, key = rng.choice(list(places(root, 0)))
    action = rng.random()
    if action < 0.7 or parent is root:
        parent[key] = rng.choice(VALUES)
    elif action < 0.8:
        parent[key] = [parent[key]]
    elif action < 0.9:
        del parent[key]
    elif isinstance(parent, dict):
        parent[rng.choice(KEYS)] = parent.pop(key) if rng.random() < 0.5 else parent[key]
    else:
        parent.append(copy.deepcopy(parent[key]))
    return json.dumps(root[0]).encode()


def mutate(rng, data):
    ways = [of_bytes, of_numbers, of_lines] + [of_json] * 12 * data.startswith((b"{", b"["))
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        data = rng.choice(ways)(rng, data)
    return data
