"""Puts the library that LINKRANK_LIBRARY names into the wheel."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryLibrary(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = Path(os.environ.get("LINKRANK_LIBRARY", ""))
        if not library.is_file():
            raise FileNotFoundError("set LINKRANK_LIBRARY to the path of liblinkrank.so.1")
        platform = os.environ.get("LINKRANK_WHEEL_PLATFORM", sysconfig.get_platform())
        build_data["force_include"][str(library.resolve())] = "linkrank/liblinkrank.so.1"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform.replace('-', '_')}"
