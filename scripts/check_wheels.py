"""Resolve the dependencies for each supported system, and fail where installing them would compile anything."""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename


class System(NamedTuple):
    name: str
    sys_platform: str
    platform_system: str
    machine: str
    platform_tags: list[str]


PROJECT = Path(__file__).parent.parent / "pyproject.toml"
PYTHONS = [(3, minor) for minor in range(11, 16)]
SYSTEMS = [
    *(
        System(f"macOS {version}", "darwin", "Darwin", cpu, list(tags.mac_platforms((version, 0), cpu)))
        for version, cpu in product((13, 14, 15), ("arm64", "x86_64"))
    ),
    *(
        System("Windows", "win32", "Windows", cpu, [tag])
        for cpu, tag in (("AMD64", "win_amd64"), ("ARM64", "win_arm64"), ("x86", "win32"))
    ),
    *(
        System("Linux", "linux", "Linux", cpu, [f"manylinux_2_{glibc}_{cpu}" for glibc in range(5, 37)])
        for cpu in ("x86_64", "aarch64")
    ),
]
# Published as source only, but plain Python.
UNCOMPILED = {"pyautogui", "mouseinfo", "pygetwindow", "pyrect", "pyscreeze", "python3-xlib", "pytweening"}


@cache
def resolve(requirements: str) -> list[dict[str, Any]]:
    """Like pip, this takes the newest release that each Python allows, even where it has no wheel."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--universal", "--format", "pylock.toml"]
    lock = subprocess.check_output([*command, "--python-version", "3.11"], input=requirements, text=True)
    packages: list[dict[str, Any]] = tomllib.loads(lock)["packages"]
    return packages


def without_wheel(system: System, python: tuple[int, int]) -> Iterator[str]:
    version, interpreter = "{}.{}".format(*python), "cp{}{}".format(*python)
    environment = {"python_version": version, "python_full_version": f"{version}.0", "platform_machine": system.machine}
    environment |= {"sys_platform": system.sys_platform, "platform_system": system.platform_system}
    # Only this system's, or another's upper limit would be applied to it too.
    declared = map(Requirement, tomllib.loads(PROJECT.read_text("utf-8"))["project"]["dependencies"])
    own = (f"{one.name}{one.specifier}" for one in declared if not one.marker or one.marker.evaluate(environment))
    usable = {
        *tags.cpython_tags(python, [interpreter], system.platform_tags),
        *tags.compatible_tags(python, interpreter, system.platform_tags),
    }
    for package in resolve("\n".join(own)):
        is_needed = "marker" not in package or Marker(package["marker"]).evaluate(environment)
        names = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        has_wheel = any(usable & parse_wheel_filename(name)[3] for name in names)
        if is_needed and not has_wheel and package["name"] not in UNCOMPILED:
            yield f"{package['name']} {package['version']}"


def main() -> int:
    failures = 0
    for system, python in product(SYSTEMS, PYTHONS):
        if missing := list(without_wheel(system, python)):
            failures += 1
            print(f"{system.name} on {system.machine}, Python 3.{python[1]}: no wheel for {', '.join(missing)}")
    print(f"{failures} of {len(SYSTEMS) * len(PYTHONS)} pairs of system and Python would compile something.")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
