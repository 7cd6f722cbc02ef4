"""Runs each program of C unit tests."""

import subprocess
from pathlib import Path

import pytest
from support.flipbook import BUILD


@pytest.mark.parametrize("name", sorted(path.stem for path in Path(__file__).parent.glob("test_*.c")))
def test_unit(name):
    done = subprocess.run([BUILD / "tests/unit" / name], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "PASSED" in done.stderr, done.stdout + done.stderr
