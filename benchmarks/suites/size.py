"""The heap that a rank needs for a mesh's file, and what a mesh of ten times the size costs."""
import json
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import BenchmarkError
from harness.meshes import gmsh_file
from harness.programs import ballast, mpirun, require_packages
from harness.runs import TIME_LIMIT_SECONDS, execute
from harness.tables import figure, print_table, ratio, verdict

PARTS = 64
MOST_SHARE = 0.4
MOST_GROWTH = 12

# A collector that compacts, with next to no nursery, runs out only when what is alive fills the heap.
COMPACTING = "-XX:+UseSerialGC -Xmn8m"
PRECISION = 1.04


def run(_: Namespace) -> None:
    require_packages("time")
    with tempfile.TemporaryDirectory() as folder:
        _shares(Path(folder))
        _tenfold(Path(folder))


def _with_options(java_options: str, command: list[str]) -> list[str]:
    return ["env", f"JAVA_OPTS={java_options}", *command]


def _least_heap(command: list[str]) -> int:
    """MiB, by bisection."""
    too_little, enough = 32, 2048
    while enough > PRECISION * too_little:
        heap = round((too_little * enough) ** 0.5)
        print(f"Trying {heap} MiB", file=sys.stderr)
        tried = subprocess.run(_with_options(f"{COMPACTING} -Xmx{heap}m", command), stdin=subprocess.DEVNULL,
                               capture_output=True, text=True, timeout=TIME_LIMIT_SECONDS)
        if tried.returncode == 0:
            enough = heap
        elif "out of memory" in tried.stderr or "OutOfMemoryError" in tried.stderr:
            too_little = heap
        else:
            raise BenchmarkError(tried.stderr)
    return enough


def _shares(folder: Path) -> None:
    command = ballast("partition", gmsh_file("bracket"), "-k", PARTS, "-o", folder / "parts")
    alone, of_four = (_least_heap(mpirun(ranks, command)) for ranks in (1, 4))
    print_table(
        f"The heap of each MPI rank, for bracket.msh in {PARTS} parts",
        ["1 rank, MiB", "4 ranks, MiB", "Ratio", "Target"],
        [[str(alone), str(of_four), ratio(of_four / alone), verdict(f"at most {MOST_SHARE}x", of_four <= MOST_SHARE * alone)]],
        f"The least -Xmx with which `ballast partition` runs to its end, to within 4%, under {COMPACTING}.",
    )


def _tenfold(folder: Path) -> None:
    def split(name: str) -> list[str]:
        return ballast("split", gmsh_file(name), "-k", PARTS, "-o", folder / "split", "--json")

    def measure(name: str, heap: int) -> list[float]:
        timed = ["/usr/bin/time", "-f", "%M", "-o", str(folder / "peak"), *split(name)]
        done = execute(_with_options(f"-Xmx{heap}m", timed))
        return [json.loads(done.output)["objects"], done.seconds, heap, int((folder / "peak").read_text()) / 1024]

    heap = round(1.5 * _least_heap(split("bracket")))
    small, large = measure("bracket", heap), measure("bracket-tenfold", 10 * heap)
    names = ["Tetrahedra", "Seconds", "Heap allowed, MiB", "Peak resident, MiB"]
    print_table(
        f"`ballast split` in {PARTS} parts, on threads",
        ["Measure", "bracket", "Tenfold", "Growth", "Target"],
        [[name, figure(one), figure(ten), ratio(ten / one),
          verdict(f"at most {MOST_GROWTH}x", ten <= MOST_GROWTH * one) if name in names[1::2] else ""]
         for name, one, ten in zip(names, small, large)],
        "Whole processes, one run each. The smaller gets half as much heap again as it needs.",
    )
