"""Whether making, running and closing plans leaves anything behind, on each transport."""
from argparse import Namespace

from harness.programs import launched
from harness.runs import execute
from harness.tables import print_table, verdict

TRANSPORTS = ["threads", "mpi", "mpj", "mpj-cluster"]
PLANS = 100_000
RANKS = 3  # The fewest at which a receive limit can be passed.

# The heap is resident from the start, so that what grows is outside it.
FIXED_HEAP = ["env", "JAVA_OPTS=-Xms128m -Xmx128m -XX:+AlwaysPreTouch"]

# In MiB. The compiler's code and working memory take some of the second.
MOST_GROWTH = {"heap": 1, "resident": 16}


def run(_: Namespace) -> None:
    rows = []
    for transport in TRANSPORTS:
        printed = execute([*FIXED_HEAP, *launched(transport, RANKS, "MemoryBenchmark", PLANS)]).rows
        cells, flat = [], True
        for memory, most in MOST_GROWTH.items():
            before, after = (int(field) / 2**20 for field in printed[memory][1:])
            cells += [f"{before:.1f}", f"{after:.1f}"]
            flat &= after - before < most
        rows.append([transport, *cells, verdict("flat", flat)])
    print_table(
        f"Memory over {PLANS:,} plans (ranks: {RANKS})",
        ["Transport", "Heap before", "Heap after", "Resident before", "Resident after", "Target"],
        rows,
        f"MiB in the process that grew most, after a collection. Flat is a growth under {MOST_GROWTH['heap']} MiB "
        f"of heap and {MOST_GROWTH['resident']} MiB resident.",
    )
