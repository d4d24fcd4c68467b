"""Colouring beside Zoltan's, nested dissection beside ndmetis, and what the local orders do for a solver."""
from __future__ import annotations

import re
import sys
import tempfile
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean, median

from harness import BenchmarkError
from harness.meshes import mesh
from harness.programs import ballast, launched, require_packages, zoltan
from harness.runs import alternate, execute
from harness.runs import median as median_of
from harness.tables import figure, print_table, ratio, verdict
from suites.graph_cuts import SEEDS, WARM_UP_SECONDS, find

MESHES = ("4elt", "copter2", "mdual", "channel", "bracket")
LEAST_SPEED_UP = 2
# These take at most so many times the typical mesh's time for each edge.
AWKWARD, MOST_OVER_MESH = ("path", "star", "power-law"), 4
ORDERED = ("4elt", "copter2", "mdual", "channel")
MOST_MEAN_OPERATIONS, MOST_OPERATIONS, MOST_TIME, TIMED_FROM = 0.95, 1.05, 2, 250_000


@dataclass(frozen=True)
class Result:
    """Ballast's files for a few seeds, and the median seconds of those calls."""

    files: list[Path]
    seconds: float


def run(options: Namespace) -> None:
    graphs = {name: graph for name in options.graph or MESHES if (graph := find(name, options))}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        report_colours(options, graphs, folder)
        report_dissection(options, {name: graph for name, graph in graphs.items() if options.graph or name in ORDERED}, folder)
    if "bracket" in graphs:
        report_local_orders(options)


def run_ballast(options: Namespace, graph: Path, job: str, folder: Path) -> Result:
    print(f"{graph.stem}, {job}", file=sys.stderr)
    rows = execute(launched("threads", options.ranks, "OrderingBenchmark", graph, job, folder, WARM_UP_SECONDS)).rows
    return Result(sorted(folder.glob("seed.*")), float(rows["warm"][1]))


def header(graph: Path) -> list[int]:
    """Returns the vertices and the edges."""
    with graph.open() as lines:
        return [int(word) for word in next(line for line in lines if not line.startswith("%")).split()[:2]]


def count_colours(graph: Path, distance: int, files: list[Path]) -> int:
    """Returns the most colours in any file, having checked each without Ballast's help."""
    import numpy as np

    rows = [line.split() for line in graph.read_text().splitlines() if not line.startswith("%")][1:header(graph)[0] + 1]
    starts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = np.array([end for row in rows for end in row], dtype=np.int64) - 1
    most = 0
    for file in files:
        colours = np.loadtxt(file, dtype=np.int64)
        count = colours.max() + 1
        if (colours[starts] == colours[ends]).any() or (distance == 2 and len(np.unique(starts * count + colours[ends])) < len(ends)):
            raise BenchmarkError(f"{file.name} is no colouring of {graph.stem} at distance {distance}")
        most = max(most, count)
    return most


def report_colours(options: Namespace, graphs: dict[str, Path], folder: Path) -> None:
    rows, of_meshes = [], []
    for name, graph in graphs.items():
        for distance, job in enumerate(("ONE", "TWO"), 1):
            peer = zoltan("zoltan_colour", options.ranks, f"DISTANCE-{distance}", graph, folder / "Zoltan")
            seconds = median(float(execute(peer).output) for _ in SEEDS)
            ours = run_ballast(options, graph, job, folder)
            theirs, colours = (count_colours(graph, distance, files) for files in ([folder / "Zoltan"], ours.files))
            rows.append([name, str(distance), str(theirs), figure(1000 * seconds), str(colours), figure(1000 * ours.seconds),
                         ratio(seconds / ours.seconds),
                         verdict(f"no more colours, {LEAST_SPEED_UP}x", colours <= theirs and seconds >= LEAST_SPEED_UP * ours.seconds)])
            if distance == 1:
                of_meshes.append(ours.seconds / header(graph)[1])
    print_table(f"Colouring (ranks: {options.ranks})",
                ["Graph", "Distance", "Zoltan's colours", "Its ms", "Colours", "ms", "Speed-up", "Target"], rows,
                f"Ballast's colours are the most of {len(SEEDS)} seeds. Times exclude reading, and Java is warm.")

    rows = []
    for name in AWKWARD:
        graph = find(name, options)
        ours = run_ballast(options, graph, "ONE", folder)
        each = ours.seconds / header(graph)[1]
        rows.append([name, str(count_colours(graph, 1, ours.files)), figure(1e9 * each), ratio(each / median(of_meshes)),
                     verdict(f"at most {MOST_OVER_MESH}x", each <= MOST_OVER_MESH * median(of_meshes))])
    print_table("Awkward graphs at distance 1", ["Graph", "Colours", "ns an edge", "Over the meshes' median", "Target"], rows, "")


def fill(graph: Path, order: Path) -> tuple[float, float]:
    """Returns the nonzeros and the operations, as METIS counts them."""
    found = re.search(r"Nonzeros: *(\S+)\s+Operation Count: *(\S+)", execute(["cmpfillin", str(graph), str(order)]).output)
    if not found:
        raise BenchmarkError(f"cmpfillin cannot count {order.name} of {graph.stem}")
    return float(found[1]), float(found[2])


def report_dissection(options: Namespace, graphs: dict[str, Path], folder: Path) -> None:
    require_packages("metis")
    rows, ratios = [], []
    for name, graph in graphs.items():
        link = folder / graph.name  # ndmetis writes beside its input.
        link.symlink_to(graph)
        seconds = median(float(re.search(r"Ordering:\s+(\S+)", execute(["ndmetis", str(link)]).output)[1]) for _ in SEEDS)
        nonzeros, operations = fill(link, Path(f"{link}.iperm"))
        ours = run_ballast(options, graph, "order", folder)
        our_nonzeros, our_operations = zip(*(fill(link, file) for file in ours.files))
        cold = execute(ballast("order", graph, "-o", folder / "cold", "--ranks", options.ranks)).output
        ratios.append(mean(our_operations) / operations)
        timed = header(graph)[0] >= TIMED_FROM
        rows.append([name, f"{operations:.3g}", figure(seconds), f"{mean(our_nonzeros) / nonzeros:.3f}", f"{ratios[-1]:.3f}",
                     verdict(f"at most {MOST_OPERATIONS}", max(our_operations) <= MOST_OPERATIONS * operations),
                     ratio(ours.seconds / seconds),
                     verdict(f"at most {MOST_TIME}x", ours.seconds <= MOST_TIME * seconds) if timed else "",
                     ratio(float(re.search(r"^order(?:\s+\S+){4}\s+(\S+)", cold, re.M)[1]) / seconds)])
    if ratios:
        overall = geometric_mean(ratios)
        rows.append(["Geometric mean", "", "", "", f"{overall:.3f}",
                     verdict(f"at most {MOST_MEAN_OPERATIONS}", overall <= MOST_MEAN_OPERATIONS), "", "", ""])
        print_table(f"Nested dissection (ranks: {options.ranks})",
                    ["Graph", "ndmetis's operations", "Its s", "Nonzeros", "Operations", "Target", "Time, warm", "Target", "Cold"], rows,
                    f"Ballast's figures are over ndmetis's, and the means of {len(SEEDS)} seeds. Cold is the command's one call. Times exclude reading.")


def report_local_orders(options: Namespace) -> None:
    runs = alternate(min(options.rounds, 3), {
        "Ballast": launched("threads", options.ranks, "LocalOrderBenchmark", mesh("bracket").msh)})["Ballast"]
    print_table(f"Local orders on bracket (ranks: {options.ranks})",
                ["Order", "Distributing, ms", "Poisson's product, ms", "Sum over neighbours, ms"],
                [[order, *(figure(median_of(runs, order, column) / 1000) for column in (1, 2, 3))] for order in runs[0].rows], "")
