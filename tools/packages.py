"""The layers' requirements, derived from uv.lock, and the checks that each function's package would run on Lambda.

python -m tools.packages write    after uv.lock changes
python -m tools.packages check    needs uv and the package index
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from packaging.markers import Marker

from tools import ROOT
from tools.stack import load_template

EMBEDDINGS = {"numpy", "onnxruntime", "tokenizers"}
DESKTOP_ONLY = {"huggingface-hub", "mcp", "python-multipart", "rapidocr", "rich", "starlette", "typer", "uvicorn"}
DESKTOP_PACKAGES = {"cli", "mcp"}
"""Parts of starpage that no function imports."""
LAMBDA_PYTHON = "3.12"
LAMBDA_PLATFORM = "x86_64-manylinux_2_34"
SIZE_LIMIT = 250 * 2**20
MODEL_BYTES = 24_000_000
"""The embedding model is fetched from S3 into /tmp, but is counted as if it were packaged."""
HEADER = "# Written from uv.lock by `python -m tools.packages write`.\n"


def pins(roots: Iterable[dict[str, Any]], python: str) -> set[str]:
    """The locked versions of some packages and of all that they need, on Linux."""
    linux = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": "linux",
        "platform_system": "Linux",
        "platform_machine": "x86_64",
    }

    def walk(needs: Iterable[dict[str, Any]]) -> Iterator[str]:
        for need in needs:
            if "marker" not in need or Marker(need["marker"]).evaluate(linux):
                (package,) = (
                    each
                    for each in _locked()
                    if each["name"] == need["name"] and need.get("version") in (None, each["version"])
                )
                yield f"{package['name']}=={package['version']}"
                yield from walk(package.get("dependencies", []))
                for extra in need.get("extra", []):
                    yield from walk(package["optional-dependencies"][extra])

    return set(walk(roots))


@cache
def _locked() -> list[dict[str, Any]]:
    return list(tomllib.loads((ROOT / "uv.lock").read_text())["package"])


def layer_pins(python: str = LAMBDA_PYTHON) -> dict[str, set[str]]:
    """By folder under layers/. Lambda's runtime brings boto3.

    Each list is whole, although they overlap, because `sam build` would fill a gap with an unpinned version.
    """
    (needs,) = (package["dependencies"] for package in _locked() if package["name"] == "starpage")
    return {
        "dependencies": pins((need for need in needs if need["name"] not in EMBEDDINGS | DESKTOP_ONLY), python),
        "embeddings": pins((need for need in needs if need["name"] in EMBEDDINGS), python),
    }


def requirements() -> dict[Path, str]:
    return {
        ROOT / "layers" / layer / "requirements.txt": HEADER + "".join(f"{pin}\n" for pin in sorted(pinned))
        for layer, pinned in layer_pins().items()
    }


def write() -> None:
    for path, text in requirements().items():
        path.write_text(text)


def check() -> None:
    if any(path.read_text() != text for path, text in requirements().items()):
        raise SystemExit("The layers' requirements differ from uv.lock. Run `python -m tools.packages write`.")
    template = load_template()
    resources, common = template["Resources"], template["Globals"]["Function"]["Layers"]
    here = f"{sys.version_info.major}.{sys.version_info.minor}"
    with tempfile.TemporaryDirectory() as temporary:
        # Lambda's wheels are measured. Those for this machine's Python, at the same versions, are imported.
        measured = _build(Path(temporary, "lambda"), LAMBDA_PYTHON, "--python-platform", LAMBDA_PLATFORM)
        imported = _build(Path(temporary, "here"), here)
        runtime = _install(pins([{"name": "boto3"}], here), Path(temporary, "runtime"))
        for name, resource in resources.items():
            if resource["Type"] == "AWS::Serverless::Function":
                function = resource["Properties"]
                uris = [
                    resources[ref["Ref"]]["Properties"]["ContentUri"] for ref in common + function.get("Layers", [])
                ]
                code, layers = ROOT / function["CodeUri"], [Path(uri).name for uri in uris]
                size = sum(_size(folder) for folder in [code, *(measured[layer] for layer in layers)])
                size += MODEL_BYTES if "embeddings" in layers else 0
                if size > SIZE_LIMIT:
                    raise SystemExit(f"{name} is {size / 2**20:.0f} MiB, over Lambda's limit.")
                _import(
                    [function["Handler"].partition(".")[0]], [code, *(imported[layer] for layer in layers), runtime]
                )
                print(f"{name} imports, and takes {size / 2**20:.0f} of {SIZE_LIMIT / 2**20:.0f} MiB.")
        _import(["starpage", *sorted(_libraries_named())], [*imported.values(), runtime])
        print("Every library that the stages import, however late, is in a layer.")


def _build(folder: Path, python: str, *platform: str) -> dict[str, Path]:
    """What `sam build` puts under each layer's python/."""
    built = {
        layer: _install(pinned, folder / layer, "--python-version", python, *platform)
        for layer, pinned in layer_pins(python).items()
    }
    ignored = shutil.ignore_patterns("__pycache__")
    return {**built, "starpage": shutil.copytree(ROOT / "layers/starpage", folder / "starpage", ignore=ignored)}


def _install(pinned: set[str], target: Path, *options: str) -> Path:
    uv = shutil.which("uv", path=os.pathsep.join([str(ROOT / ".tools/bin"), os.environ["PATH"]])) or "uv"
    command = [uv, "pip", "install", "--quiet", "--no-deps", "--only-binary", ":all:", "--python", sys.executable]
    subprocess.run([*command, "--target", target, *options, *pinned], check=True)
    return target


def _size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _import(modules: list[str], folders: list[Path]) -> None:
    """In an interpreter that can see nothing but the standard library and these folders."""
    program = f"import sys; sys.path[:0] = {list(map(str, folders))}; import {', '.join(modules)}"
    if subprocess.run(
        [sys.executable, "-I", "-S", "-c", program], env={"AWS_EC2_METADATA_DISABLED": "true"}
    ).returncode:
        raise SystemExit(f"{modules[0]} does not import from its package alone.")


def _libraries_named() -> set[str]:
    """Heavy libraries are imported inside functions, where importing a handler would not reach them."""
    package, named = ROOT / "layers/starpage/starpage", set[str]()
    for file in package.rglob("*.py"):
        if file.relative_to(package).parts[0] not in DESKTOP_PACKAGES:
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    named.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    named.add(node.module)
    libraries = {name.partition(".")[0] for name in named if not name.startswith("mypy_boto3")}
    return libraries - sys.stdlib_module_names - {name.replace("-", "_") for name in DESKTOP_ONLY} - {"starpage"}


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]]()
