"""A run's folder at an fsspec URL."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any
from urllib.parse import unquote

import fsspec

from noripan._core import text
from noripan._core.errors import InputError, LimitError
from noripan.runs._claim import Claim
from noripan.runs._store import Store

SECRETS = re.compile(r"(?<=://)((?:(?!://).)*)@|\?((?:(?!::).)*)")  # what is before a host, and a query
PACKAGES = {"s3": '"noripan[s3]"', "s3a": '"noripan[s3]"'}


class Remote(Store):
    """Each process finds its own credentials, as the URL's package does. Those in the URL are kept out of messages."""

    place: str
    seconds_between_saves = 10.0
    waits = True

    def __init__(self, url: str) -> None:
        self.place = url
        self._claim: Claim | None = None

    def __str__(self) -> str:
        return SECRETS.sub("", self.place).rstrip("/")

    def __reduce__(self) -> tuple[Any, ...]:
        return Remote, (self.place,)

    @cached_property
    def _opened(self) -> tuple[Any, str]:
        scheme = self.place.partition(":")[0]
        try:
            system, root = fsspec.url_to_fs(self.place)
        except ImportError as error:
            advice = f"pip install {PACKAGES[scheme]}" if scheme in PACKAGES else self._without_secrets(error)
            raise InputError(f"{self} needs a package that is not installed: {advice}") from None
        except Exception as error:
            raise InputError(f"cannot open {self}: {self._without_secrets(error)}") from None
        return system, root.rstrip("/")

    @property
    def system(self) -> Any:
        return self._opened[0]

    @property
    def root(self) -> str:
        return self._opened[1]

    def _without_secrets(self, error: Exception) -> str:
        cause = str(error).partition("\n")[0] or type(error).__name__
        given = (part for found in SECRETS.findall(self.place) for each in found for part in re.split("[:&]", each))
        secrets = {form for part in given for value in [part.split("=", 1)[-1]] for form in (value, unquote(value))}
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            cause = cause.replace(secret, "***")
        return cause

    @contextmanager
    def _asking(self) -> Iterator[Any]:
        """Each package has errors of its own, and may keep listings that another writer has outdated."""
        system = self.system
        system.invalidate_cache()
        try:
            yield system
        except Exception as error:
            kind = FileNotFoundError if isinstance(error, FileNotFoundError) else OSError
            raise kind(self._without_secrets(error)) from None

    def name_of(self, name: str) -> str:
        return f"{self}/{name}"

    def sizes(self) -> dict[str, int]:
        with suppress(FileNotFoundError), self._asking() as system:
            listed = {each["name"].strip("/"): each for each in system.ls(self.root, detail=True)}
            if (own := listed.pop(self.root.strip("/"), None)) and own["type"] == "file" and own["size"]:
                raise NotADirectoryError("it is a file, and a run is a folder")
            return {name.rpartition("/")[2]: each["size"] for name, each in listed.items()}
        return {}

    def read(self, name: str, max_bytes: int = text.MAX_BYTES) -> bytes:
        """An OSError if the storage did not answer, so that the file is not taken for a damaged one."""
        try:
            with self._asking() as system:
                data: bytes = system.cat_file(f"{self.root}/{name}")
        except FileNotFoundError:
            raise InputError(f"cannot read {self.name_of(name)}: there is no such file") from None
        if len(data) > max_bytes:
            raise LimitError(f"{self.name_of(name)} is larger than the limit of {max_bytes / 2**20:,.0f} MiB")
        return data

    def create(self, name: str, data: bytes | bytearray) -> None:
        with self._asking() as system:
            system.pipe_file(f"{self.root}/{name}", bytes(data))

    def land(self, staged: str, name: str) -> None:
        """The usual `mv` would take a name with * or ? for a pattern, and list the folder first."""
        if self._claim is not None:
            self._claim.require_held()
        with self._asking() as system:
            if type(system).mv is not fsspec.AbstractFileSystem.mv:
                system.mv(f"{self.root}/{staged}", f"{self.root}/{name}")
                return
            system.cp_file(f"{self.root}/{staged}", f"{self.root}/{name}")
        self.remove(staged)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError), self._asking() as system:
            system.rm_file(f"{self.root}/{name}")

    def sweep(self) -> None:
        if self._claim is not None:
            self._claim.require_held()
        super().sweep()

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._asking() as system:
            if not system.async_impl:  # object stores have no folders, and would make a bucket of a mistyped name
                system.makedirs(self.root, exist_ok=True)
        with Claim(self) as self._claim:
            yield
