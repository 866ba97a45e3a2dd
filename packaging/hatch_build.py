"""Compiles the fight engine with mypyc when a wheel is built.

If that fails, as it does with no C compiler, the wheel is plain Python and does the same, more
slowly. GMDESK_COMPILE=require makes the failure an error, and GMDESK_COMPILE=no skips the step.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SETUP = """
import sys

from mypyc.build import mypycify
from setuptools import setup

arguments = ["--follow-imports=silent", "--ignore-missing-imports", *{modules!r}]
extensions = mypycify(arguments, opt_level="3", debug_level="0", group_name="gmdesk.engine")
if sys.platform == "linux":  # inlining one engine function into another is worth a sixth
    extensions[0].extra_compile_args += [
        "-fno-semantic-interposition",
        "--param=max-inline-insns-auto=500",
        "--param=inline-unit-growth=100",
        "--param=large-function-growth=400",
    ]
setup(name="gmdesk", packages=[], ext_modules=extensions)
"""


class CompileEngine(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        wish = os.environ.get("GMDESK_COMPILE")
        if version == "editable" or wish == "no":  # a stale binary would hide edits
            return
        scratch = Path(self._scratch.name)
        if failure := self._compile(scratch):
            if wish == "require":
                raise RuntimeError(f"The fight engine did not compile:\n{failure}")
            self.app.display_warning(f"The fight engine stays plain Python:\n{failure[-2000:]}")
            return
        build_data.update(pure_python=False, infer_tag=True)
        for binary in (scratch / "lib").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            build_data["force_include"][str(binary)] = binary.relative_to(
                scratch / "lib"
            ).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _compile(self, scratch: Path) -> str:
        """Works on a copy, to leave nothing in the source. Gives the output of a failure."""
        shutil.copytree(Path(self.root, "gmdesk"), scratch / "gmdesk")
        found = (path for pattern in self.config["modules"] for path in scratch.glob(pattern))
        modules = sorted(path.relative_to(scratch).as_posix() for path in found)
        (scratch / "setup.py").write_text(SETUP.format(modules=modules), encoding="utf-8")
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--build-lib", "lib"]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        return f"{done.stdout}{done.stderr}exit status {done.returncode}" if done.returncode else ""
