"""Node.js packages for the browser tests and the benchmarks, kept in the build folder."""

import filecmp
import os
import platform
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BROWSER = ROOT / "tests/browser"
PREFIX = ROOT / "build/node"


def environment() -> dict[str, str]:
    """Installs the packages if need be, and returns an environment in which node finds them."""
    wanted, installed = BROWSER / "package.json", PREFIX / "installed.json"
    if not installed.exists() or not filecmp.cmp(wanted, installed, shallow=False):
        PREFIX.mkdir(parents=True, exist_ok=True)
        shutil.copy(wanted, PREFIX)
        subprocess.run(["npm", "install", "--engine-strict", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], cwd=PREFIX, check=True)
        shutil.copy(wanted, installed)
    return {**os.environ, "NODE_PATH": str(PREFIX / "node_modules")}


def run(script: str, *arguments: object) -> None:
    subprocess.run(["node", BROWSER / script, *map(str, arguments)], env=environment(), check=True, timeout=300)


def odiff() -> Path:
    """Its native binary, without the Node.js wrapper."""
    environment()
    architecture = {"x86_64": "x64", "aarch64": "arm64"}[platform.machine()]
    binary = next(path for path in PREFIX.glob("node_modules/**/odiff*") if path.is_file() and f"linux-{architecture}" in str(path))
    binary.chmod(0o755)
    return binary
