"""A shard's label: JSON in its Parquet metadata that says which run it belongs to, and proves it whole.

It holds the manifest's fields but the counts, so that a shard's bytes do not depend on how the run grew. And it holds
the causes of the items that failed, by their offsets in the shard.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from noripan._core import documents
from noripan._core.errors import InputError
from noripan.runs._manifest import Manifest, Shard, typed

KEY = "noripan"
FIELDS = "job", "algorithm", "noripan", "parameters", "inputs", "seed", "first", "shard_items"
MOST_PLAIN = 4096  # characters of parameters; a mask in plain JSON could outweigh the rows
DAMAGE = pa.ArrowException, OSError, ValueError, KeyError, TypeError, AttributeError, zlib.error
CRC, BLANK = b'"crc32": "', b"00000000"  # the label ends with a CRC of the whole file, taken with these zeros in place


def metadata(run: Manifest, number: int, failures: Mapping[int, str]) -> dict[str, str]:
    label = {name: getattr(run, name) for name in FIELDS} | run.own_fields()
    if failures:
        label["failures"] = _packed(
            json.dumps({index - run.span(number)[0]: failures[index] for index in sorted(failures)})
        )
        label |= {"failed": len(failures), "effort": run.effort}
    if len(parameters := json.dumps(run.parameters)) > MOST_PLAIN:
        label["parameters"] = _packed(parameters)
    return {KEY: json.dumps(label | {"number": number, "items": run.span(number)[1], "crc32": BLANK.decode()})}


def seal(data: bytes | pa.Buffer) -> bytearray:
    """The bytes of a labelled shard, with their CRC filled in."""
    sealed = bytearray(data)
    start = sealed.rindex(CRC) + len(CRC)
    digits = slice(start, start + len(BLANK))
    sealed[digits] = BLANK
    sealed[digits] = b"%08x" % zlib.crc32(sealed)
    return sealed


def read(data: bytes) -> tuple[Manifest, Shard] | None:
    """The run that ends with this shard, and the shard. None if the file is damaged, or has no label."""
    try:
        if seal(data) != data:
            return None
        footer = pq.read_metadata(pa.BufferReader(data))
        label = json.loads(footer.metadata[KEY.encode()])
        if isinstance(label["parameters"], str):
            label["parameters"] = _unpacked(label["parameters"])
        facts = {"rows": footer.num_rows, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        shard = Shard(**typed(Shard, label | facts, "a label"))
        count = shard.number * label["shard_items"] + shard.items
        return Manifest.checked(label | {"count": count}, [shard], "a label"), shard
    except DAMAGE:
        return None


def failures(data: bytes, first: int) -> dict[int, str]:
    """The causes by index, for a shard that starts at `first`."""
    try:
        label = json.loads(pq.read_metadata(pa.BufferReader(data)).metadata[KEY.encode()])
        found = _unpacked(label["failures"]) if "failures" in label else {}
        return {first + int(offset): str(cause) for offset, cause in found.items()}
    except DAMAGE:
        raise InputError("a shard's label does not list the failures that the manifest counts") from None


def _packed(content: str) -> str:
    return base64.b64encode(zlib.compress(content.encode())).decode()


def _unpacked(packed: str) -> Any:
    return json.loads(zlib.decompressobj().decompress(base64.b64decode(packed), documents.MAX_BYTES))
