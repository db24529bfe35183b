"""Builds the jars and a Java runtime into the wheel."""

import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JavaHook(BuildHookInterface[Any]):
    """Puts what scripts/package-app writes into qrc4j/_app."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.work = Path(tempfile.mkdtemp())
        subprocess.run([Path(self.root, "scripts", "package-app"), self.work / "app"], check=True)
        build_data["force_include"][str(self.work / "app")] = "qrc4j/_app"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.work)
