"""How the cost of building a plan with six neighbours grows with the number of ranks."""
import math
from argparse import Namespace

from harness.programs import java
from harness.runs import alternate, median
from harness.tables import print_table, ratio, verdict

RANKS = [64, 256, 1024]
COLUMNS = {"messages sent": 1, "bytes sent": 2, "bytes allocated": 3}


def run(options: Namespace) -> None:
    runs = alternate(options.rounds, {f"{ranks} ranks": java("ScalingBenchmark", ranks) for ranks in RANKS})
    allowed = math.log(RANKS[-1], RANKS[0])
    rows = []
    for name, column in COLUMNS.items():
        counts = [median(runs[f"{ranks} ranks"], str(ranks), column) for ranks in RANKS]
        # Growth of exactly log P must pass, whichever way the division rounds.
        met = all(
            count * math.log2(RANKS[0]) <= counts[0] * math.log2(ranks) for count, ranks in zip(counts, RANKS)
        )
        growth = ratio(counts[-1] / counts[0])
        rows.append([name, *(f"{count:,.0f}" for count in counts), growth, verdict(f"log P, {ratio(allowed)}", met)])
    print_table(
        f"Building a plan with 6 neighbours a rank (rounds: {options.rounds})",
        ["Busiest rank", *runs, "Growth", "Target"],
        rows,
        "Medians. Bytes allocated count the plan, and everything else that the rank's thread made for it.",
    )
