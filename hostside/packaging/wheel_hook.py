"""Hatchling's hook: puts the native emulator and every configuration's images into the wheel."""

import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_TOOLS = ("make", "arm-none-eabi-gcc")
_ADVICE = """\
A source install of Hood builds its firmware, and {missing} cannot be found.
Install a wheel, which needs no compiler, or run one of these and try again.
  Debian, Ubuntu:  sudo apt-get install build-essential gcc-arm-none-eabi libnewlib-arm-none-eabi
  Homebrew:        brew install gcc-arm-embedded"""


class WheelHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # runs from the checkout, which builds on demand
            return
        if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
            raise SystemExit(_ADVICE.format(missing=" and ".join(missing)))

        sys.path.insert(0, str(Path(self.root) / "hostside"))
        from hood import images

        self._built = tempfile.TemporaryDirectory()
        images.bundle(Path(self._built.name))
        build_data["force_include"][self._built.name] = "hood/_built"

        # The emulator is loaded through ctypes, so it depends on the platform but not on Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._built.cleanup()
