"""Answers questions about the published crates' manifests.

names     each crate
features  each library with no feature, then with each one
oldest    the crates that state the oldest Rust of all, after that version
check     fails unless the metadata is whole, and rust-version is what the dependencies allow
"""

import json
import subprocess
import sys
from typing import Any

Package = dict[str, Any]

FIRST_RUST_OF_EDITION = {"2024": "1.85"}
REQUIRED = ["description", "keywords", "categories", "license", "readme", "rust_version"]


def release(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2])


def oldest_allowed(crate: Package, metadata: dict[str, Any]) -> str:
    """The newest Rust that the crate's edition, or anything a user builds with it, asks for."""
    packages = {package["id"]: package for package in metadata["packages"]}
    dependencies = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    reached, waiting = set(), [crate["id"]]
    while waiting:
        for dependency in dependencies[waiting.pop()]:
            for_users = any(use["kind"] != "dev" for use in dependency["dep_kinds"])
            if for_users and dependency["pkg"] not in reached:
                reached.add(dependency["pkg"])
                waiting.append(dependency["pkg"])
    asked: list[str] = [packages[package]["rust_version"] or "1.0" for package in reached]
    return max([FIRST_RUST_OF_EDITION[crate["edition"]], *asked], key=release)


def check(crate: Package, metadata: dict[str, Any]) -> None:
    if missing := [key for key in REQUIRED if not crate[key]]:
        sys.exit(f"{crate['name']} lacks {', '.join(missing)}")
    stated, allowed = crate["rust_version"], oldest_allowed(crate, metadata)
    if release(stated) != release(allowed):
        sys.exit(f"{crate['name']} states Rust {stated}, but its dependencies allow {allowed}")


def main(question: str) -> None:
    command = ["cargo", "metadata", "--format-version=1", "--all-features", "--locked"]
    metadata = json.loads(subprocess.check_output(command))
    members = [it for it in metadata["packages"] if it["id"] in metadata["workspace_members"]]
    crates = [member for member in members if member["publish"] != []]
    if question == "names":
        print(*(crate["name"] for crate in crates), sep="\n")
    elif question == "features":
        for crate in crates:
            if any("lib" in target["kind"] for target in crate["targets"]):
                for feature in ["", *crate["features"]]:
                    print(crate["name"], feature)
    elif question == "oldest":
        oldest = min((crate["rust_version"] for crate in crates), key=release)
        print(oldest, *(crate["name"] for crate in crates if crate["rust_version"] == oldest))
    elif question == "check":
        for crate in crates:
            check(crate, metadata)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1])
