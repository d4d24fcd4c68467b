"""The distributed mesh on bracket: distributing it beside PETSc, and what a solver repeats on it."""
import tempfile
from argparse import Namespace
from pathlib import Path

from harness.meshes import mesh
from harness.programs import ballast, launched, petsc
from harness.runs import Run, alternate, execute, median, require_agreement
from harness.tables import figure, print_table, ratio, verdict

FIRST, SECOND = 1, 2

# A JVM takes what heap it is allowed, so each rank gets a limit: in MiB, and in step with the cells.
HEAPS = {"bracket": 540, "bracket-tenth": 54}

# How far growth may pass that of the cells, which leave the cache as they grow, and still be linear.
LINEAR = 1.5


def run(options: Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands = {}
        for name, heap in HEAPS.items():
            files = [mesh(name).msh, Path(folder, name)]
            execute(ballast("partition", files[0], "-k", options.ranks, "-o", files[1]))
            commands[name] = ["env", f"JAVA_OPTS=-Xmx{heap}m", *launched("mpi", options.ranks, "DistributeBenchmark", *files)]
        commands["petsc"] = petsc("petsc_distribute", options.ranks, mesh("bracket").msh, Path(folder, "bracket"))
        runs = alternate(options.rounds, commands)
    for row in "cells", "ghosts":
        require_agreement({side: runs[side] for side in ("bracket", "petsc")}, row, FIRST)
    _print_distribution(options, runs["bracket"], runs["petsc"])
    _print_growth(runs["bracket"], runs["bracket-tenth"])
    steps = launched("threads", options.ranks, "MeshStepBenchmark", mesh("bracket").msh)
    _print_steps(alternate(options.rounds, {"steps": steps})["steps"])


def _seconds(runs: list[Run], column: int) -> float:
    return median(runs, "seconds", column)


def _mebibytes(runs: list[Run], column: int = FIRST) -> float:
    return median(runs, "peak", column) / 1024


def _print_distribution(options: Namespace, ours: list[Run], theirs: list[Run]) -> None:
    measures = [
        ("seconds, warm", _seconds(ours, SECOND), _seconds(theirs, FIRST), 3),
        ("seconds, first call", _seconds(ours, FIRST), _seconds(theirs, FIRST), 3),
        ("the same, with PETSc's faces", _seconds(ours, FIRST), _seconds(theirs, SECOND), 3),
        ("peak resident MiB", _mebibytes(ours), _mebibytes(theirs), 2),
    ]
    print_table(
        f"Distributing bracket with a ghost layer (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Measure", "Ballast", "DMPlexDistribute", "PETSc over Ballast", "Target"],
        [[measure, figure(mine), figure(peer), ratio(peer / mine), verdict(f"at least {least}x", peer >= least * mine)]
         for measure, mine, peer, least in measures],
        "Both on Open MPI, by one partition, ending with the same numbers of cells and ghosts. Ballast's time"
        " includes finding the faces, and PETSc's only where it says so. Memory is summed over the whole"
        f" processes; PETSc's peak before it distributes is {figure(_mebibytes(theirs, SECOND))} MiB.",
    )


def _print_growth(whole: list[Run], tenth: list[Run]) -> None:
    cells = median(whole, "cells", FIRST) / median(tenth, "cells", FIRST)
    measures = [("seconds, warm", _seconds(tenth, SECOND), _seconds(whole, SECOND)),
                ("peak resident MiB", _mebibytes(tenth), _mebibytes(whole))]
    print_table(
        f"Growth over {ratio(cells)} the cells",
        ["Measure", "A tenth", "bracket", "Growth", "Target"],
        [[measure, figure(small), figure(large), ratio(large / small), verdict("linear", large <= LINEAR * cells * small)]
         for measure, small, large in measures],
        f"Linear is within {LINEAR} times the growth of the cells. The heaps are {HEAPS['bracket-tenth']} and"
        f" {HEAPS['bracket']} MiB a rank.",
    )


def _print_steps(runs: list[Run]) -> None:
    comparisons = {
        "update": ("a field's ghost update", "a bare GhostExchange", 1.1),
        "sum": ("an exact sum over the cells", "a plain sum", 4),
        "GRAPH": ("a rebalance that moves nothing", "one by GRAPH that moves", 0.05),
        "RCB": ("a rebalance that moves nothing", "one by RCB that moves", 0.05),
    }
    rows = []
    for row, (step, beside, most) in comparisons.items():
        ours, other = median(runs, row, FIRST), median(runs, row, SECOND)
        rows.append([step, figure(ours), beside, figure(other), f"{ours / other:.3f}x", verdict(f"at most {most}x", ours <= most * other)])
    print_table("Steps on bracket", ["Step", "µs", "Beside", "µs", "Ratio", "Target"], rows, "Warm, on threads.")
