"""Has the Makefile, which alone describes the build, make the library and the command for a wheel."""

from __future__ import annotations

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MakeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staged = Path(tempfile.mkdtemp())
        jobs = f"-j{len(os.sched_getaffinity(0))}"
        for command in ["scripts/setup.sh", "--check"], ["make", jobs, "python-binaries", f"STAGED={self._staged}"]:
            if subprocess.run(command, cwd=self.root, check=False).returncode != 0:
                shutil.rmtree(self._staged)
                raise SystemExit("gcolor could not be built; the lines above say why")
        build_data["force_include"][str(self._staged / "libgcolor.so")] = "gcolor/libgcolor.so"
        build_data["shared_scripts"][str(self._staged / "gcolor")] = "gcolor"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._staged)
