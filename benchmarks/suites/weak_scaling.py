"""What the busiest rank spends on a partitioning as ranks, parts and objects grow together, and a model of it."""
import math
from argparse import Namespace

from harness.programs import java
from harness.runs import execute
from harness.tables import figure, print_table, ratio, verdict

RANKS, SMALL, LARGE, PREDICTED = [16, 32, 64, 128, 256, 512, 1024], 64, 1024, 100_000
ROUNDS, MESSAGES, BYTES, ALLOCATED, MEAN_BYTES, MEAN_PEAK = range(6)
HEADINGS = ["Rounds", "Messages", "Bytes", "Bytes allocated", "Mean rank's bytes", "Mean rank's peak bytes"]
MOST_GROWTH = 2

# A cluster's network: a round's latency, the overhead of each further message, and a byte.
SECONDS_A_ROUND, SECONDS_A_MESSAGE, SECONDS_A_BYTE = 2e-6, 0.5e-6, 1e-10

# What every rank sends and receives for each part, known from the code and too small here to be fitted: the
# loads that measure the result, and then the ranks' sizes or the cuts.
BYTES_A_PART = {"GRAPH": 32 + 16, "RCB": 32 + 96}


def run(options: Namespace) -> None:
    for method in BYTES_A_PART:
        counts = {ranks: measure(method, "blocks", ranks) for ranks in RANKS}
        print_counts(method, counts)
        print_model(method, counts)
    rows = [[f"{start}, {ranks} ranks", *map(figure, measure("GRAPH", start, ranks))]
            for ranks in (64, 256) for start in ("blocks", "scattered")]
    print_table("GRAPH from a bad start", ["Start", *HEADINGS], rows, "Scattered objects lie on random ranks.")


def measure(method: str, start: str, ranks: int) -> list[float]:
    launcher, *rest = java("WeakScalingBenchmark", method, start, ranks)
    return [float(count) for count in execute([launcher, "-Xmx12g", *rest]).rows[str(ranks)][1:]]


def print_counts(method: str, counts: dict[int, list[float]]) -> None:
    growth = [large / small for small, large in zip(counts[SMALL], counts[LARGE])]
    targets = ["" if column < BYTES else verdict(f"at most {MOST_GROWTH}x", factor <= MOST_GROWTH)
               for column, factor in enumerate(growth)]
    print_table(
        f"{method} with 4,096 objects and a part for each rank",
        ["Ranks", *HEADINGS],
        [*([str(ranks), *map(figure, row)] for ranks, row in counts.items()),
         [f"{SMALL} to {LARGE}", *map(ratio, growth)], ["Target", *targets]],
        "The first four are the busiest rank's. Bytes are those sent and received. Threads share a heap, so the peak "
        "is known only as a mean; what a rank allocates bounds its own.",
    )


def print_model(method: str, counts: dict[int, list[float]]) -> None:
    import numpy as np  # Only here, so that other suites run without it.
    from scipy.optimize import nnls

    def terms(ranks: int) -> list[float]:
        """Levels grow with the logarithm of the ranks, and so do the steps of each collective."""
        return [1, math.log2(ranks), math.log2(ranks) ** 2]

    def known(column: int, ranks: int) -> float:
        return BYTES_A_PART[method] * ranks if column == BYTES else 0

    fitted = [ranks for ranks in RANKS if ranks != LARGE]
    factors = [nnls(np.array([terms(ranks) for ranks in fitted]),
                    np.array([counts[ranks][column] - known(column, ranks) for ranks in fitted]))[0]
               for column in (ROUNDS, MESSAGES, BYTES)]

    def predict(ranks: int) -> list[float]:
        return [float(each @ terms(ranks)) + known(column, ranks) for column, each in enumerate(factors)]

    def row(name: str, values: list[float]) -> list[str]:
        seconds = SECONDS_A_ROUND * values[ROUNDS] + SECONDS_A_MESSAGE * values[MESSAGES] + SECONDS_A_BYTE * values[BYTES]
        return [name, *map(figure, values[:BYTES + 1]), figure(1000 * seconds)]

    print_table(
        f"A model of {method}'s communication",
        ["Ranks", *HEADINGS[:BYTES + 1], "ms"],
        [row(f"{LARGE:,}, counted", counts[LARGE]), row(f"{LARGE:,}, predicted", predict(LARGE)),
         row(f"{PREDICTED:,}, predicted", predict(PREDICTED))],
        f"Each count is a + b log P + c log² P, fitted to {fitted[0]} to {fitted[-1]} ranks; the bytes have "
        f"{BYTES_A_PART[method]} P more. Times suppose 2 µs a round, 0.5 µs a message and 10 GB/s, and leave out "
        "computing and waiting.",
    )
