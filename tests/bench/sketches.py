"""Flat drawing beside p5.js on Chromium's own rasteriser: four sketches, and their twins in C."""

from collections.abc import Iterator

from harness import COLD, HERE, Bench, RatioRow, folder_bytes, seconds, table, with_mean
from support.flipbook import pixels, psnr

SKETCHES = ["grid", "dots", "flow", "title"]
FRAMES = 120


def sketches(bench: Bench) -> None:
    def rows() -> Iterator[RatioRow]:
        for name in SKETCHES:
            sketch = HERE / f"peers/sketch/sketches/{name}.js"
            twin = HERE / f"scenes/flat/{name}.c"
            bench.peer("sketch", sketch, "--frames", 2, "--out", bench.fresh("peer"))
            bench.render(twin, "--frames", 2, "--out", bench.fresh("ours"))
            their_folder, our_folder = bench.fresh("peer"), bench.fresh("ours")
            theirs = seconds(lambda: bench.peer("sketch", sketch, "--frames", FRAMES, "--out", their_folder))
            ours, first = bench.warm_and_cold(twin, "--frames", FRAMES, out=our_folder)
            last = [pixels(folder / f"{FRAMES - 1:05}.png")[..., :3] for folder in (their_folder, our_folder)]
            yield ([name, f"{theirs:.2f}", f"{ours:.2f}"], theirs / ours,
                   [f"{first:.2f}", f"{folder_bytes(our_folder) / folder_bytes(their_folder):.2f}", f"{psnr(*last):.1f}"])

    table(f"Flat sketches, {FRAMES} frames at 1920x1080",
          ["Sketch", "p5.js, s", "flipbook, s", "Faster by", COLD, "Our bytes / theirs", "Last frames alike, dB"], with_mean(rows()))
