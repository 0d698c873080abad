"""Puts the library into the wheel: the one that LINKRANK_LIBRARY names, or else a new build."""

import ctypes
import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SONAME = "liblinkrank.so.1"


def _require_fit(library: Path, version: str) -> None:
    try:
        found = ctypes.CDLL(str(library)).linkrank_version()
    except (OSError, AttributeError) as failure:
        raise RuntimeError(f"LINKRANK_LIBRARY must be the path of {SONAME}: {failure}") from None
    major, minor = found // 1_000_000, found // 1000 % 1000
    wanted = [int(part) for part in version.split(".")]
    if major != wanted[0] or minor < wanted[1]:
        raise RuntimeError(f"{library} is version {major}.{minor}, but this package is {version}")


class CarryLibrary(BuildHookInterface[Any]):
    def _build_library(self) -> Path:
        dev = Path(self.root, "../../tools/dev").resolve()
        if not dev.exists():
            raise RuntimeError(
                f"the library's source is not here; set LINKRANK_LIBRARY to {SONAME}"
            )
        self._prefix = tempfile.TemporaryDirectory()  # removed when the build ends
        # pip's isolation would hide their own packages from the build's Python tools.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        environment["MPICC"] = "none"  # the package reaches MPI through mpi4py
        subprocess.run([dev, "install", self._prefix.name], check=True, env=environment)
        return Path(self._prefix.name, "lib", SONAME)

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        named = os.environ.get("LINKRANK_LIBRARY")
        library = Path(named).resolve() if named else self._build_library()
        _require_fit(library, self.metadata.version)
        platform = os.environ.get("LINKRANK_WHEEL_PLATFORM", sysconfig.get_platform())
        build_data["force_include"][str(library)] = f"linkrank/{SONAME}"
        # A release's prefix has the licences of what the library holds.
        for licence in library.parent.parent.glob("share/licenses/linkrank/*"):
            if licence.name != "cli":
                build_data["force_include"][str(licence)] = f"linkrank/licenses/{licence.name}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform.replace('-', '_')}"
