"""What the graph method's repartition moves, beside partitioning afresh and renumbering."""
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import mean

from harness import BenchmarkError
from harness.meshes import mesh
from harness.programs import launched
from harness.runs import execute
from harness.scores import score
from harness.tables import figure, print_table, ratio, verdict
from suites.graph_cuts import SEEDS, TOLERANCE, job
from suites.graph_growth import PARTS, chosen_presets

# The region is this share of the elements, those nearest to the centre of a bolt hole.
CENTRE, SHARE = (45, 20, 5), 0.1
MOST_MOVED, MOST_CUT = 0.5, 1.15


def run(options: Namespace) -> None:
    files = mesh("bracket")
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        weights = Path(temporary, "weights")
        write_weights(files.xyz, weights)
        for preset in chosen_presets(options):
            for parts in options.parts or [PARTS]:
                jobs = [job(preset, parts, seed) for seed in SEEDS]
                arguments = [files.graph, weights, temporary, *jobs]
                execute(launched("threads", options.ranks, "GraphRepartitionBenchmark", *arguments))
                outcomes = [measure(files.graph, weights, Path(temporary, each), parts) for each in jobs]
                rows.append([preset, str(parts), *cells(*map(mean, zip(*outcomes)))])
    print_table(
        "Repartitioning bracket after the weights in one region double",
        ["Preset", "Parts", "Moved afresh", "Moved", "Ratio", "Target", "Cut afresh", "Cut", "Ratio", "Target"],
        rows,
        f"Means of seeds {SEEDS[0]} to {SEEDS[-1]}. The region is the {SHARE:.0%} of the elements nearest to a bolt "
        "hole. Fresh parts are renumbered so that the fewest elements move.",
    )


def write_weights(xyz: Path, weights: Path) -> None:
    import numpy as np  # Only here, so that other suites run without it.

    distance = np.linalg.norm(np.loadtxt(xyz) - CENTRE, axis=1)
    weights.write_text("\n".join(np.where(distance <= np.quantile(distance, SHARE), "2", "1").tolist()) + "\n")


def measure(graph: Path, weights: Path, stem: Path, parts: int) -> tuple[float, float, float, float]:
    """The elements moved and the cut, each afresh and then by repartitioning."""
    before, afresh, after = (Path(f"{stem}.{stage}") for stage in ("before", "afresh", "after"))
    fresh, kept = score(graph, afresh, parts, weights), score(graph, after, parts, weights, before)
    imbalance = max(fresh["imbalance"], kept["imbalance"])
    if imbalance > TOLERANCE:
        raise BenchmarkError(f"{stem.name} leaves imbalance {imbalance} under the new weights")
    return fewest_moved(before, afresh, parts), kept["movedObjects"], fresh["edgeCut"], kept["edgeCut"]


def fewest_moved(before: Path, after: Path, parts: int) -> int:
    """The elements that change part under the best numbering of the new parts."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    old, new = (np.loadtxt(file, dtype=np.int64) for file in (before, after))
    shared = np.bincount(old * parts + new, minlength=parts * parts).reshape(parts, parts)
    return len(old) - int(shared[linear_sum_assignment(shared, maximize=True)].sum())


def cells(moved_afresh: float, moved: float, cut_afresh: float, cut: float) -> list[str]:
    return [*versus(moved_afresh, moved, MOST_MOVED), *versus(cut_afresh, cut, MOST_CUT)]


def versus(afresh: float, ours: float, limit: float) -> list[str]:
    return [figure(afresh), figure(ours), ratio(ours / afresh), verdict(f"at most {limit}x", ours <= limit * afresh)]
