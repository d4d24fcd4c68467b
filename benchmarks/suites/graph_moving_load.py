"""The graph method's repartition beside ParMETIS's AdaptiveRepart, as a load moves through a mesh."""
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import mean

from harness.meshes import Mesh, mesh
from harness.programs import launched, parmetis
from harness.runs import execute
from harness.scores import score
from harness.tables import figure, print_table, ratio, verdict
from suites.graph_cuts import SEEDS, WARM_UP_SECONDS, job

MESHES, PARTS, STEPS = ["bracket-seventh", "bracket"], 32, 6

# The load is this share of the elements, those nearest to a point that crosses the mesh, and they weigh so much.
SHARE, WEIGHT = 0.1, 4


def run(options: Namespace) -> None:
    rows = []
    for name in MESHES:
        with tempfile.TemporaryDirectory() as temporary:
            rows += compare(options, name, mesh(name), Path(temporary))
    print_table(
        f"Repartitioning a moving load in {PARTS} parts (ranks: {options.ranks})",
        ["Mesh", "Side", "ms", "Ratio", "Cut", "Ratio", "Moved", "Ratio", "Imbalance", "Target"],
        rows,
        f"Means of {STEPS} steps, and the worst imbalance. Each side starts from a partition of its own, and counts a "
        "cut edge as 100 moved elements. Ratios are over ParMETIS's.",
    )


def compare(options: Namespace, name: str, files: Mesh, folder: Path) -> list[list[str]]:
    weights = write_weights(files.xyz, folder)
    seconds = [run_parmetis(options, files.graph, weights, step, folder) for step in range(STEPS + 1)]
    theirs = summarise(files.graph, weights, folder, seconds[1:])
    rows = [row(name, "ParMETIS", theirs, theirs)]
    for preset in options.preset or ["fast", "default"]:
        arguments = [files.graph, folder, WARM_UP_SECONDS, job(preset, PARTS, SEEDS[0]), *weights]
        printed = execute(launched("threads", options.ranks, "MovingLoadBenchmark", *arguments)).rows
        rows.append(row(name, preset, summarise(files.graph, weights, folder, [float(each[1]) for each in printed.values()]), theirs))
    return rows


def write_weights(xyz: Path, folder: Path) -> list[Path]:
    import numpy as np  # Only here, so that other suites run without it.

    points = np.loadtxt(xyz)
    files = [folder / f"weights.{step}" for step in range(STEPS + 1)]
    for file, centre in zip(files, np.linspace(*np.quantile(points, [0.2, 0.8], axis=0), len(files))):
        distance = np.linalg.norm(points - centre, axis=1)
        file.write_text("\n".join(np.where(distance <= np.quantile(distance, SHARE), str(WEIGHT), "1").tolist()) + "\n")
    return files


def run_parmetis(options: Namespace, graph: Path, weights: list[Path], step: int, folder: Path) -> float:
    weighted = folder / "weighted.graph"
    with graph.open() as rows, weights[step].open() as loads, weighted.open("w") as out:
        out.write(f"{next(rows).strip()} 010\n")
        out.writelines(f"{load.strip()} {neighbours}" for load, neighbours in zip(loads, rows))
    previous = [folder / str(step - 1)] if step else []
    return float(execute(parmetis(options.ranks, PARTS, weighted, folder / str(step), *previous)).output)


def summarise(graph: Path, weights: list[Path], folder: Path, seconds: list[float]) -> list[float]:
    """The ms, cut and elements moved of a step, and then the imbalance."""
    scores = [score(graph, folder / str(step), PARTS, weights[step], folder / str(step - 1)) for step in range(1, STEPS + 1)]
    return [1000 * mean(seconds), mean(each["edgeCut"] for each in scores), mean(each["movedObjects"] for each in scores),
            max(each["imbalance"] for each in scores)]


def row(name: str, side: str, ours: list[float], theirs: list[float]) -> list[str]:
    pairs = list(zip(ours[:3], theirs))
    target = verdict("each at most 1x", all(own <= other for own, other in pairs)) if side == "fast" else ""
    return [name, side, *(cell for own, other in pairs for cell in (figure(own), ratio(own / other))), f"{ours[3]:.3f}", target]
