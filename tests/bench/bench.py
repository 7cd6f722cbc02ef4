"""The benchmarks. Usage: bench.py FLIPBOOK [--quick] [SECTION ...]

Each times whole commands. A ratio's two sides are run one after the other, in the same run.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import fidelity
import flat
import rivals
import wide
from harness import Bench

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "sequences": rivals.sequences,
    "stills": rivals.stills,
    "sketches": flat.sketches,
    "video": rivals.video,
    "compare": rivals.compare,
    "shaders": rivals.shaders,
    "workers": wide.workers,
    "loads": wide.loads,
    "chores": wide.chores,
    "antialiasing": fidelity.antialiasing,
    "lens": fidelity.lens,
    "drift": fidelity.drift,
}
QUICK = ["sequences", "stills", "workers", "loads"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flipbook", type=Path)
    parser.add_argument("--quick", action="store_true", help="one seed, and only the usual sizes")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    options = parser.parse_intermixed_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")

    with tempfile.TemporaryDirectory(prefix="flipbook-bench-") as scratch:
        bench = Bench(options.flipbook.resolve(), Path(scratch), options.quick)
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        print(f"{model[1] if model else 'Unknown processor'}, {len(os.sched_getaffinity(0))} cores")
        print(bench.run(bench.flipbook, "--version").decode(), end="")
        for name in options.sections or (QUICK if options.quick else SECTIONS):
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
