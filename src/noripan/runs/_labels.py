"""A shard's label: JSON in its Parquet metadata that says which run it belongs to, and proves it whole.

It holds the manifest's fields but the counts, so that a shard's bytes do not depend on how the run grew.
"""

import base64
import hashlib
import json
import zlib

import pyarrow as pa
import pyarrow.parquet as pq

from noripan._core import documents
from noripan.runs._manifest import Manifest, Shard, typed

KEY = "noripan"
FIELDS = "job", "algorithm", "noripan", "parameters", "inputs", "seed", "first", "shard_items"
MOST_PLAIN = 4096  # characters of parameters; a mask in plain JSON could outweigh the rows
CRC, BLANK = b'"crc32": "', b"00000000"  # the label ends with a CRC of the whole file, taken with these zeros in place


def metadata(run: Manifest, number: int) -> dict[str, str]:
    label = {name: getattr(run, name) for name in FIELDS}
    if len(parameters := json.dumps(run.parameters)) > MOST_PLAIN:
        label["parameters"] = base64.b64encode(zlib.compress(parameters.encode())).decode()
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
            packed = base64.b64decode(label["parameters"])
            label["parameters"] = json.loads(zlib.decompressobj().decompress(packed, documents.MAX_BYTES))
        facts = {"rows": footer.num_rows, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        shard = Shard(**typed(Shard, label | facts, "a label"))
        count = shard.number * label["shard_items"] + shard.items
        return Manifest.checked(label | {"count": count}, [shard], "a label"), shard
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError, zlib.error):
        return None
