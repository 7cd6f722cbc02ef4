"""Runs and times whole commands in a scratch folder, and prints Markdown tables."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Word = str | int | Path
COLD = "Our first run, s"
RatioRow = tuple[list[object], float, list[object]]


@dataclass(frozen=True)
class Bench:
    flipbook: Path
    scratch: Path
    quick: bool

    def run(self, *command: Word, env: Mapping[str, str] | None = None, statuses: tuple[int, ...] = (0,)) -> bytes:
        done = subprocess.run([str(word) for word in command], cwd=self.scratch, env=env, capture_output=True)
        if done.returncode not in statuses:
            raise SystemExit(f"{command} failed:\n{done.stderr.decode()}")
        return done.stdout

    def render(self, *arguments: Word, env: Mapping[str, str] | None = None) -> dict[str, Any]:
        return json.loads(self.run(self.flipbook, "render", *arguments, "--json", "--quiet", env=env))

    def warm_and_cold(self, *arguments: Word, out: Path) -> tuple[float, float]:
        """The seconds that a render takes with Mesa's shader cache full, and with it empty."""
        environment = {**os.environ, "MESA_SHADER_CACHE_DIR": str(self.fresh("shader-cache"))}

        def run() -> float:
            shutil.rmtree(out, ignore_errors=True)
            return seconds(lambda: self.render(*arguments, "--out", out, env=environment))

        cold = run()
        return run(), cold

    def peer(self, name: str, *arguments: Word) -> None:
        self.run(HERE / "peers" / name / "render", *arguments)

    def fresh(self, name: str) -> Path:
        """A path in the scratch folder with nothing at it."""
        shutil.rmtree(self.scratch / name, ignore_errors=True)
        return self.scratch / name


def seconds(action: Callable[[], object], runs: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def ratio(slow: float, fast: float) -> str:
    return f"**{slow / fast:.1f}x**"


def with_mean(rows: Iterable[RatioRow]) -> Iterator[list[object]]:
    """Each row is a ratio between other cells. A last row has the ratios' geometric mean."""
    ratios = []
    for before, value, after in rows:
        ratios.append(value)
        yield [*before, ratio(value, 1), *after]
    yield ["geometric mean", *[""] * (len(before) - 1), ratio(statistics.geometric_mean(ratios), 1), *[""] * len(after)]


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def table(title: str, headings: list[str], rows: Iterable[list[object]]) -> None:
    print(f"\n**{title}**\n\n| " + " | ".join(headings) + " |\n|" + "---|" * len(headings), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
