"""Whole processes, cold, beside Gmsh, gpmetis and release 0.1.0; and reading on one rank and on two."""
import json
import statistics
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import BenchmarkError
from harness.meshes import mesh
from harness.programs import ROOT, ballast, java, require_packages
from harness.runs import Run, alternate, execute, median, median_seconds
from harness.tables import figure, print_table, ratio, verdict

SECONDS, COUNT = 1, 2
PARTS = 64
FIRST_RELEASE = "f861905"
README_MESH = ROOT / "examples" / "meshes" / "channel.msh.gz"
LEAST_SPEED_UP = 1.5


def run(options: Namespace) -> None:
    require_packages("gmsh", "metis")
    with tempfile.TemporaryDirectory() as folder:
        _cold(options, Path(folder))
        _on_two_ranks(options, Path(folder))


def _cold(options: Namespace, folder: Path) -> None:
    bracket = mesh("bracket")
    graph = folder / bracket.graph.name  # gpmetis writes beside its input.
    graph.symlink_to(bracket.graph)
    release = subprocess.check_output([ROOT / "scripts" / "build-release", FIRST_RELEASE], text=True).strip()
    readme = ["partition", str(README_MESH), "-k", "16", "--picture", str(folder / "parts.png"), "-o", str(folder / "parts")]
    commands = {
        "read": java("ReadingBenchmark", "dual", bracket.msh),
        "gmsh": ["gmsh", str(bracket.msh), "-save", "-v", "2", "-o", str(folder / "saved.msh")],
        "partition": ballast("partition", graph, "-k", PARTS, "-o", folder / "parts"),
        "gpmetis": ["gpmetis", str(graph), str(PARTS)],
        "readme": ballast(*readme),
        "release": [str(Path(release, "ballast")), *readme],
    }
    for side in ("readme", "release"):  # A launcher's first call prepares what the later ones use.
        execute(commands[side])
    runs = alternate(options.rounds, commands)
    _require_counts_of(bracket.graph, runs["read"])

    def row(job: str, ours: str, peer: str, theirs: str, most: float) -> list[str]:
        own, other = median_seconds(runs[ours]), median_seconds(runs[theirs])
        return [job, figure(own), peer, figure(other), ratio(own / other), verdict(f"at most {most:.2f}x", own <= most * other)]

    print_table(
        f"Whole processes (rounds: {options.rounds})",
        ["Job", "Ballast, s", "Peer", "Peer, s", "Ratio", "Target"],
        [
            row("read bracket.msh, build its dual graph", "read", "gmsh -save", "gmsh", 1),
            row(f"partition bracket.graph into {PARTS}", "partition", "gpmetis", "gpmetis", 1.5),
            row("the README's command", "readme", "release 0.1.0", "release", 2 / 3),
        ],
        f"Medians of whole processes, each started cold. Of the first, reading takes"
        f" {figure(median(runs['read'], 'elements', SECONDS))} s and the dual graph"
        f" {figure(median(runs['read'], 'edges', SECONDS))} s.",
    )


def _on_two_ranks(options: Namespace, folder: Path) -> None:
    bracket = mesh("bracket")
    rows = []
    for file in (bracket.msh, bracket.graph):
        runs = alternate(options.rounds, {ranks: java("ReadingBenchmark", ranks, file) for ranks in ("1", "2")})
        warm = [median(runs[ranks], "warm", SECONDS) for ranks in runs]
        runs = alternate(options.rounds, {
            ranks: ballast("partition", file, "-k", 2, "--method", "block", "--ranks", ranks, "-o", folder / "parts", "--json")
            for ranks in ("1", "2")})
        cold = [statistics.median(map(_seconds_reading, runs[ranks])) for ranks in runs]
        for state, (one, two) in (("warm", warm), ("cold", cold)):
            rows.append([f"{file.name}, {state}", figure(one), figure(two), ratio(one / two),
                         verdict(f"at least {LEAST_SPEED_UP}x", one >= LEAST_SPEED_UP * two)])
    print_table(
        f"Reading on threads (rounds: {options.rounds})",
        ["File", "1 rank, s", "2 ranks, s", "Speed-up", "Target"],
        rows,
        "From the file's name to each rank's share. Cold is the timer `read` of `ballast partition`.",
    )


def _seconds_reading(command: Run) -> float:
    return next(timer["time"]["max"] for timer in json.loads(command.output)["timers"] if timer["name"] == "read")


def _require_counts_of(graph: Path, runs: list[Run]) -> None:
    """The graph's file comes from an independent converter."""
    with graph.open() as lines:
        expected = lines.readline().split()[:2]
    for one in runs:
        found = [one.rows[row][COUNT] for row in ("elements", "edges")]
        if found != expected:
            raise BenchmarkError(f"the mesh gave {found} elements and edges, but {graph.name} has {expected}")
