"""A wall timer's start and stop beside two bare clock reads."""
from argparse import Namespace

from harness.programs import java
from harness.runs import alternate, median
from harness.tables import figure, print_table, ratio, verdict

NANOSECONDS, ALLOCATED = 1, 2
TARGET = 1.5


def run(options: Namespace) -> None:
    runs = alternate(options.rounds, {"timers": java("TimerBenchmark")})["timers"]
    bare = median(runs, "bare", NANOSECONDS)
    rows = [["two clock reads", figure(bare), "", "", ""]]
    for way in ("start and stop", "scope"):
        cost = median(runs, way, NANOSECONDS)
        met = verdict(f"at most {TARGET}x", cost <= TARGET * bare)
        rows.append([way, figure(cost), ratio(cost / bare), met, figure(median(runs, way, ALLOCATED))])
    print_table(
        f"Timers (rounds: {options.rounds})",
        ["Call", "ns", "Ratio", "Target", "Bytes allocated"],
        rows,
        "Medians for a wall timer without a barrier, nested in two others.",
    )
