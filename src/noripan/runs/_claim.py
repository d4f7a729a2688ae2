"""The one writer of a folder on object storage, which has no locks. It needs only that a listing shows every write.

A writer makes a file of its own, and then looks for others. So of two that start together, one at least sees the other.
A second file, its beat, changes every few seconds. A claim whose beat stands still is removed by the next writer.

A writer that was only asleep does no harm when it wakes. It lands a file only if its claim is there after it has staged
that file, and the next writer, once it has removed the claim, removes all staged files before it reads the folder.
"""

import logging
import secrets
import threading
import time
from contextlib import ExitStack, suppress
from typing import Self

from noripan._core.errors import InputError
from noripan.runs._store import LOCK, Store, is_lock

BEAT = ".beat"
SECONDS_BETWEEN_BEATS, SECONDS_TO_LAPSE = 2.0, 20.0
SECONDS_LONG_DEAD = 600.0  # by a beat's own time. It is far more than clocks are apart, and spares the wait

log = logging.getLogger("noripan")


class Claim:
    def __init__(self, store: Store) -> None:
        self._store, self._name = store, f"{LOCK}-{secrets.token_hex(8)}"
        self._ended = threading.Event()
        self._beating = threading.Thread(target=self._keep_beating, daemon=True)

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            undo.push(self.__exit__)
            self._beat()
            self._store.create(self._name, b"claimed\n")
            self._beating.start()
            self._outlast_others()
            undo.pop_all()
        return self

    def __exit__(self, *failure: object) -> None:
        self._ended.set()
        if self._beating.is_alive():
            self._beating.join(SECONDS_BETWEEN_BEATS)
        with suppress(OSError):  # it lapses
            self._store.remove(self._name)
            self._store.remove(self._name + BEAT)

    def require_held(self) -> None:
        if self._read(self._name) is None:
            raise InputError(f"another process has taken over {self._store}, as this one was silent for too long")

    def _beat(self) -> None:
        self._store.create(self._name + BEAT, repr(time.time()).encode())

    def _keep_beating(self) -> None:
        while not self._ended.wait(SECONDS_BETWEEN_BEATS):
            with suppress(OSError):  # a storage that stays away fails the next shard
                self._beat()

    def _read(self, name: str) -> bytes | None:
        with suppress(InputError):
            return self._store.read(name)
        return None

    def _outlast_others(self) -> None:
        others = {name for name in self._store.sizes() if is_lock(name) and not name.startswith(self._name)}
        claims = [name for name in others if name != LOCK and not name.endswith(BEAT)]
        beats = {name: self._read(name + BEAT) for name in claims}
        watched = [name for name in claims if not _is_long_dead(beats[name])]
        deadline, told = time.monotonic() + SECONDS_TO_LAPSE, False
        while watched and time.monotonic() < deadline:
            time.sleep(SECONDS_BETWEEN_BEATS / 4)
            watched = [name for name in watched if self._read(name) is not None]
            if any(self._read(name + BEAT) != beats[name] for name in watched):
                raise InputError(f"another process is writing {self._store}")
            if watched and not told and time.monotonic() > deadline - SECONDS_TO_LAPSE + 2 * SECONDS_BETWEEN_BEATS:
                log.info("the last writer of %s is silent; its claim lapses in %.0f s", self._store, SECONDS_TO_LAPSE)
                told = True
        for name in sorted(others):
            self._store.remove(name)


def _is_long_dead(beat: bytes | None) -> bool:
    with suppress(ValueError):
        return beat is not None and float(beat) < time.time() - SECONDS_LONG_DEAD
    return False
