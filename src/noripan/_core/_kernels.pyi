# Generated from bindings/c at build time: each function, constant and struct dtype, without its `noripan_` prefix.
from typing import Any

def __getattr__(name: str) -> Any: ...
