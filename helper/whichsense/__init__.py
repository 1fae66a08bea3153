"""A hover dictionary that shows first the meaning that fits the sentence."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whichsense.engine import Whichsense
    from whichsense.errors import WhichsenseError
    from whichsense.messages import LookupReply, LookupRequest

__all__ = ["LookupReply", "LookupRequest", "Whichsense", "WhichsenseError"]

_MODULES = {
    "LookupReply": "messages",
    "LookupRequest": "messages",
    "Whichsense": "engine",
    "WhichsenseError": "errors",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that commands which rank nothing start at once.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
