"""Measures every speed and memory figure, and prints them as a Markdown table.

    python -m tests.benchmarks [AREA ...]

It needs the real record in ../shared, and a quiet machine. It exits 1 if a target is missed.
"""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.figure import SHARED, figures_of

AREAS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    areas = parser.parse_args().areas or AREAS
    if unknown := set(areas) - set(AREAS):
        parser.error(f"no such area: {', '.join(unknown)}")
    if not SHARED.is_dir():
        parser.error(f"the real record is not at {SHARED}")
    print("| Area | Figure | Measured | Target |\n|---|---|---|---|")
    all_met = True
    for area in areas:
        # A process each, so that one area's caches and memory are not another's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            figures = process.submit(figures_of, area).result()
        for figure in figures:
            target = f"{figure.at_most:g} {figure.unit}" if figure.at_most is not None else ""
            target += "" if figure.met else " MISSED"
            print(f"| {area} | {figure.name} | {figure.value:.3g} {figure.unit} | {target} |", flush=True)
            all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
