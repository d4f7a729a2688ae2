"""Which store a path or a URL names."""

from typing import Any

from noripan._core import files
from noripan.runs._store import Disk, Store


def open_store(place: Any) -> Store:
    if not isinstance(place, str) or not files.URL.match(place):
        return Disk(place)
    from noripan.runs._remote import Remote

    remote = Remote(place)
    return Disk(remote.root) if "file" in remote.system.protocol else remote
