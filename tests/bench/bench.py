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
import loads
import rivals
import sketches
import turntables
import wide
from harness import Bench, seconds

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "sequences": rivals.sequences,
    "stills": rivals.stills,
    "sketches": sketches.sketches,
    "models": turntables.turntables,
    "model-stills": turntables.stills,
    "video": rivals.video,
    "compare": rivals.compare,
    "shaders": rivals.shaders,
    "workers": wide.workers,
    "release": loads.release,
    "loads": loads.loads,
    "features": loads.features,
    "chores": wide.chores,
    "antialiasing": fidelity.antialiasing,
    "lens": fidelity.lens,
}
# These are run only when they are named.
EXTRAS: dict[str, Callable[[Bench], None]] = {"model-likeness": turntables.likeness, "drift": fidelity.drift}
QUICK = ["sequences", "stills", "workers", "loads"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flipbook", type=Path)
    parser.add_argument("--quick", action="store_true", help="one seed, and only the usual sizes")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS | EXTRAS))
    options = parser.parse_intermixed_args()
    if unknown := set(options.sections) - set(SECTIONS | EXTRAS):
        parser.error(f"no such section: {', '.join(unknown)}")

    with tempfile.TemporaryDirectory(prefix="flipbook-bench-") as scratch:
        bench = Bench(options.flipbook.resolve(), Path(scratch), options.quick)
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        print(f"{model[1] if model else 'Unknown processor'}, {len(os.sched_getaffinity(0))} cores")
        print(bench.run(bench.flipbook, "--version").decode(), end="")
        for name in options.sections or (QUICK if options.quick else SECTIONS):
            took = seconds(lambda: (SECTIONS | EXTRAS)[name](bench))
            print(f"({name} took {took:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
