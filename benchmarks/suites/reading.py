"""Whole processes, cold, on bracket's files: the mesh beside Gmsh, and the graph beside gpmetis."""
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import BenchmarkError
from harness.meshes import mesh
from harness.programs import ballast, java, require_packages
from harness.runs import Run, alternate, median, median_seconds
from harness.tables import figure, print_table, ratio, verdict

SECONDS, COUNT = 1, 2
PARTS = 64
PARTITION_TARGET = 2.5


def run(options: Namespace) -> None:
    require_packages("gmsh", "metis")
    bracket = mesh("bracket")
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, bracket.graph.name)  # gpmetis writes beside its input.
        graph.symlink_to(bracket.graph)
        commands = {
            "read": java("ReadingBenchmark", bracket.msh),
            "gmsh": ["gmsh", str(bracket.msh), "-save", "-v", "2", "-o", str(Path(folder, "saved.msh"))],
            "partition": ballast("partition", graph, "-k", PARTS, "-o", Path(folder, "parts")),
            "gpmetis": ["gpmetis", str(graph), str(PARTS)],
        }
        runs = alternate(options.rounds, commands)
    _require_counts_of(bracket.graph, runs["read"])
    read, gmsh, partition, gpmetis = (median_seconds(runs[side]) for side in commands)
    print_table(
        f"Reading bracket (rounds: {options.rounds})",
        ["Job", "Ballast, s", "Peer", "Peer, s", "Ratio", "Target"],
        [
            ["read the mesh, build its dual graph", figure(read), "gmsh -save", figure(gmsh), ratio(read / gmsh),
             verdict("under 1x", read < gmsh)],
            [f"partition the graph into {PARTS}", figure(partition), "gpmetis", figure(gpmetis), ratio(partition / gpmetis),
             verdict(f"at most {PARTITION_TARGET}x", partition <= PARTITION_TARGET * gpmetis)],
        ],
        f"Medians of whole processes, each started cold. Of the first, reading takes"
        f" {figure(median(runs['read'], 'elements', SECONDS))} s and the dual graph"
        f" {figure(median(runs['read'], 'edges', SECONDS))} s.",
    )


def _require_counts_of(graph: Path, runs: list[Run]) -> None:
    """The graph's file comes from an independent converter."""
    with graph.open() as lines:
        expected = lines.readline().split()[:2]
    for one in runs:
        found = [one.rows[row][COUNT] for row in ("elements", "edges")]
        if found != expected:
            raise BenchmarkError(f"the mesh gave {found} elements and edges, but {graph.name} has {expected}")
