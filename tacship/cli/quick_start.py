"""Work that Python and our libraries would do at launch, and that tacship has no use for."""

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import cast


class _MetadataOnUse(ModuleType):
    """Stands in for `importlib.metadata` until something is asked of it, and then gives way."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)

    def entry_points(self, **selection: str) -> object:
        """pydantic imports this function by name, and then has no need to call it."""
        return cast(Callable[..., object], self.__getattr__("entry_points"))(**selection)


def skip_unneeded_work(*, has_screen: bool) -> None:
    """Call this before pydantic or Textual is imported. It saves about a fifth of the launch."""
    # Imports make no garbage. The caller turns the collector on again.
    gc.disable()
    # pydantic would read the metadata of every installed package, looking for plugins. It imports
    # the means to do so even when told not to.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.modules.setdefault("importlib.metadata", _MetadataOnUse("importlib.metadata"))
    # pydantic imports zoneinfo, which would ask how Python was built. We use no time zones.
    os.environ.setdefault("PYTHONTZPATH", "")
    if has_screen:
        # asyncio does without OpenSSL if it is missing.
        sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
