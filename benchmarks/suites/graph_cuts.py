"""The graph method on threads beside gpmetis, and Zoltan's GRAPH on Open MPI."""
from __future__ import annotations

import re
import sys
import tempfile
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean, median

from harness import BenchmarkError
from harness.meshes import MESHES, mesh
from harness.programs import launched, require_packages, zoltan
from harness.runs import execute
from harness.scores import score
from harness.tables import figure, print_table, ratio, verdict
from suites.exchange import TARGET_RANKS

GRAPHS = ["4elt", "copter2", "mdual", *MESHES]
METIS_EXAMPLES = Path("/usr/share/doc/libmetis-dev/examples/graphs")
PARTS, SEEDS, TOLERANCE = (8, 64), (1, 2, 3), 1.03
WARM_UP_SECONDS = 3


@dataclass(frozen=True)
class Targets:
    """The greatest ratios to METIS."""

    mean_cut: float
    worst_cut: float | None
    time: float


PRESETS = {"default": Targets(0.98, 1.03, 1.5), "strong": Targets(0.94, None, 10)}


@dataclass(frozen=True)
class Result:
    """One tool's runs: the mean cut, the median time and the worst imbalance."""

    cut: float
    seconds: float
    imbalance: float


@dataclass(frozen=True)
class Case:
    graph: str
    parts: int
    results: dict[str, Result]
    first_call_seconds: float

    def cut_ratio(self, side: str) -> float:
        return self.results[side].cut / self.results["METIS"].cut


def job(preset: str, parts: int, seed: int) -> str:
    """The name by which the Java side knows a call, and its partition file."""
    return f"{preset}.{parts}.{seed}"


def run(options: Namespace) -> None:
    require_packages("metis")
    presets = options.preset or list(PRESETS)
    cases = []
    for name in options.graph or GRAPHS:
        graph = find(name, options)
        if graph:
            cases += [compare(options, name, graph, parts, presets) for parts in options.parts or PARTS]
    if not cases:
        return
    for preset in presets:
        print_cases(options, preset, cases)
    print_means(presets, cases)
    for case in cases:
        for preset in presets:
            if case.results[preset].imbalance > TOLERANCE:
                raise BenchmarkError(f"{preset} misses the tolerance on {case.graph}, with {case.parts} parts")


def find(name: str, options: Namespace) -> Path | None:
    if name in MESHES:
        return mesh(name).graph
    if name != "4elt":
        require_packages("libmetis-doc")
        return METIS_EXAMPLES / f"{name}.graph"
    if not options.files:  # Debian's file of this name is another graph.
        print("Skipping 4elt: give --files or BALLAST_FILES a folder with graph/4elt.graph", file=sys.stderr)
        return None
    graph = Path(options.files, "graph", "4elt.graph").resolve()
    if not graph.is_file():
        raise BenchmarkError(f"there is no {graph}")
    return graph


def compare(options: Namespace, name: str, graph: Path, parts: int, presets: list[str]) -> Case:
    print(f"{name}, {parts} parts", file=sys.stderr)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        runs = {"METIS": [run_metis(graph, parts, seed, folder) for seed in SEEDS]}
        jobs = {preset: [job(preset, parts, seed) for seed in SEEDS] for preset in presets}
        arguments = [graph, folder, WARM_UP_SECONDS, *(each for preset in presets for each in jobs[preset])]
        rows = execute(launched("threads", options.ranks, "GraphBenchmark", *arguments)).rows
        runs |= {preset: [(folder / each, float(rows[each][1])) for each in jobs[preset]] for preset in presets}
        if not options.no_zoltan:
            command = zoltan("zoltan_partition", options.ranks, "GRAPH", parts, graph, folder / "zoltan", TOLERANCE)
            runs["Zoltan"] = [(folder / "zoltan", float(execute(command).output))]
        results = {side: summarise(graph, parts, runs[side]) for side in runs}
    return Case(name, parts, results, float(rows["first"][1]))


def run_metis(graph: Path, parts: int, seed: int, folder: Path) -> tuple[Path, float]:
    link = folder / f"metis.{seed}"  # gpmetis writes beside its input.
    link.symlink_to(graph)
    output = execute(["gpmetis", "-ufactor=30", f"-seed={seed}", str(link), str(parts)]).output
    seconds = re.search(r"Partitioning:\s+([\d.]+) sec", output)
    if not seconds:
        raise BenchmarkError(f"gpmetis did not partition {graph}:\n{output}")
    return Path(f"{link}.part.{parts}"), float(seconds[1])


def summarise(graph: Path, parts: int, runs: list[tuple[Path, float]]) -> Result:
    scores = [score(graph, partition, parts) for partition, _ in runs]
    return Result(
        mean(each["edgeCut"] for each in scores),
        median(seconds for _, seconds in runs),
        max(each["imbalance"] for each in scores),
    )


def print_cases(options: Namespace, preset: str, cases: list[Case]) -> None:
    print_table(
        f"Graph method, preset {preset} (ranks: {options.ranks})",
        ["Graph", "Parts", "METIS cut", "Zoltan cut", "Ballast cut", "Over METIS", "Imbalance",
         "METIS ms", "Zoltan ms", "Ballast ms", "Over METIS", "Target", "First call ms"],
        [row(options, preset, case) for case in cases],
        f"Mean cut, worst imbalance and median time of seeds {SEEDS[0]} to {SEEDS[-1]}; Zoltan runs once. Times "
        "exclude reading, and Java is warm but for the first call of the process.",
    )


def row(options: Namespace, preset: str, case: Case) -> list[str]:
    metis, theirs, ours = case.results["METIS"], case.results.get("Zoltan"), case.results[preset]
    time, limit = ours.seconds / metis.seconds, PRESETS[preset].time
    has_target = case.graph in MESHES and options.ranks == TARGET_RANKS
    return [
        case.graph, str(case.parts),
        figure(metis.cut), figure(theirs.cut) if theirs else "", figure(ours.cut),
        f"{case.cut_ratio(preset):.3f}", f"{ours.imbalance:.4f}",
        figure(1000 * metis.seconds), figure(1000 * theirs.seconds) if theirs else "", figure(1000 * ours.seconds),
        ratio(time), verdict(f"at most {limit}x", time <= limit) if has_target else "",
        figure(1000 * case.first_call_seconds) if preset == "default" else "",
    ]


def print_means(presets: list[str], cases: list[Case]) -> None:
    complete = {(case.graph, case.parts) for case in cases} == {(name, parts) for name in GRAPHS for parts in PARTS}
    rows = []
    for side in [*presets, *(["Zoltan"] if "Zoltan" in cases[0].results else [])]:
        ratios = [case.cut_ratio(side) for case in cases]
        limits = (PRESETS[side].mean_cut, PRESETS[side].worst_cut) if side in PRESETS else (None, None)
        rows.append([side, *against(geometric_mean(ratios), limits[0]), *against(max(ratios), limits[1])])
    print_table(
        "Cut over METIS's",
        ["Side", "Geometric mean", "Target", "Worst", "Target"],
        rows,
        f"Over {len(cases)} cases." + ("" if complete else " The targets are for all five graphs, at 8 and 64 parts."),
    )


def against(value: float, limit: float | None) -> list[str]:
    return [f"{value:.3f}", verdict(f"at most {limit}", value <= limit) if limit else ""]
