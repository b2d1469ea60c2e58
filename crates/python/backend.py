"""Builds the wheel with maturin, with the notices of linked crates and no path of this machine."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

Package = dict[str, Any]
NOTICE_NAMES = "LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"
STANDARD_LIBRARY = "The Rust standard library (MIT OR Apache-2.0), by the Rust Project Developers"


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    manifest = maturin.get_config().get("manifest-path", "Cargo.toml")
    host = output("rustc", "--print", "host-tuple")
    flags = "--locked", "--format-version=1", f"--filter-platform={host}"
    metadata = json.loads(output("cargo", "metadata", f"--manifest-path={manifest}", *flags))
    Path("LICENSE-CRATES").write_text(notices(list(linked(metadata))), "utf-8")

    # The message of a panic names its source file, and so the folder that the file was in.
    folders = {str(Path(it["manifest_path"]).parents[1]) for it in metadata["packages"]}
    folders |= {metadata["target_directory"], output("rustc", "--print", "sysroot")}
    remaps = [f"--remap-path-prefix={folder}=" for folder in sorted(folders)]
    own = os.environ.get("RUSTFLAGS", "").split()
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(own + remaps)
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def output(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8").strip()


def linked(metadata: dict[str, Any]) -> Iterator[Package]:
    """The crates of others whose code is in the wheel. Macros and build scripts leave none."""
    packages = {it["id"]: it for it in metadata["packages"]}
    nodes = {it["id"]: it for it in metadata["resolve"]["nodes"]}
    found = [metadata["resolve"]["root"]]
    for name in found:
        if packages[name]["source"]:
            yield packages[name]
        for dependency in nodes[name]["deps"]:
            targets = packages[dependency["pkg"]]["targets"]
            is_macro = any("proc-macro" in target["kind"] for target in targets)
            is_normal = any(use["kind"] is None for use in dependency["dep_kinds"])
            if is_normal and not is_macro and dependency["pkg"] not in found:
                found.append(dependency["pkg"])


def notices(packages: list[Package]) -> str:
    """A list of the crates, and then each different notice under the crates that have it."""
    listed, holders = [STANDARD_LIBRARY], dict[str, list[str]]()
    for package in sorted(packages, key=lambda it: (it["name"], it["version"])):
        name, authors = f"{package['name']} {package['version']}", ", ".join(package["authors"])
        listed.append(f"{name} ({package['license']})" + (authors and f", by {authors}"))
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if file.name.upper().startswith(NOTICE_NAMES) and file.is_file():
                holders.setdefault(file.read_text("utf-8", "replace").strip(), []).append(name)
    sections = [f"{', '.join(names)}:\n\n{text}" for text, names in holders.items()]
    heading = "This package is linked with these Rust crates.\n\n" + "\n".join(listed)
    return f"\n\n{'=' * 80}\n".join([heading, *sections]) + "\n"
