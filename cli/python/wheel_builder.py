"""Builds the wheel, for pip (PEP 517) and for `./dev python`.

It needs nothing from PyPI, so it works on a machine that has only its system's packages.

    python3 wheel_builder.py WHEEL_DIRECTORY BUILD_DIRECTORY
"""

import base64
import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "cli", "cmake", "core", "formats"]
VERSION, SUMMARY = re.findall(r'VERSION (\S+) DESCRIPTION "(.*?)"', (ROOT / "CMakeLists.txt").read_text())[0]
METADATA = f"""Metadata-Version: 2.1
Name: flipbook
Version: {VERSION}
Summary: {SUMMARY}
License: MIT
Requires-Python: >=3.10
Requires-Dist: numpy>=1.21
"""


def compile_module(build: Path) -> Path:
    options = ["-DFLIPBOOK_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    if not (build / "CMakeCache.txt").exists():
        options += ["-DCMAKE_UNITY_BUILD=ON", "-DFLIPBOOK_TESTS=OFF", *(["-GNinja"] if shutil.which("ninja") else [])]
    pybind11 = importlib.util.find_spec("pybind11")
    if pybind11 and pybind11.origin:
        options.append(f"-DCMAKE_PREFIX_PATH={Path(pybind11.origin).parent}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "--log-level=NOTICE", *options], check=True)
    subprocess.run(["cmake", "--build", build, "--parallel", jobs, "--target", "python"], check=True)
    return build / "python" / f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"


def write_wheel(directory: Path, module: Path) -> str:
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    about = f"flipbook-{VERSION}.dist-info"
    package = [file for file in sorted((ROOT / "cli/python/flipbook").iterdir()) if file.is_file()]
    files = {f"flipbook/{file.name}": file.read_bytes() for file in [*package, module]}
    files[f"{about}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{about}/METADATA"] = METADATA.encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: flipbook\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = ""
    for path, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record += f"{path},sha256={digest},{len(content)}\n"
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    name = f"flipbook-{VERSION}-{tag}.whl"
    directory.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(directory / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return name


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    """Only what the system lacks."""
    has_pybind11 = any(Path(prefix, "include/pybind11").is_dir() for prefix in ("/usr", "/usr/local"))
    return ([] if has_pybind11 else ["pybind11"]) + ([] if shutil.which("cmake") else ["cmake"])


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        return write_wheel(Path(wheel_directory), compile_module(Path(build)))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    top = f"flipbook-{VERSION}"
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as sdist, tempfile.NamedTemporaryFile() as about:
        Path(about.name).write_text(METADATA)
        sdist.add(about.name, f"{top}/PKG-INFO")
        for name in SOURCES:
            sdist.add(ROOT / name, f"{top}/{name}")
    return f"{top}.tar.gz"


if __name__ == "__main__":
    print(write_wheel(Path(sys.argv[1]), compile_module(Path(sys.argv[2]))))
