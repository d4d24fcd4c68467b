"""CommPlan on MPJ Express beside the same exchange written by hand with Irecv and Isend."""
from argparse import Namespace

from harness.programs import launched
from harness.runs import alternate, median, require_agreement
from harness.tables import figure, print_table, ratio, verdict
from suites.exchange import CHECKSUM, MICROSECONDS, TARGET_RANKS, WARM_UP_SECONDS, WORKLOADS

MODES = {"mpj": "multicore", "mpj-cluster": "cluster"}
SIDES = {"By hand": "mpj.HandWrittenBenchmark", "Ballast": "ExchangeBenchmark"}
TARGET = 1.25


def run(options: Namespace) -> None:
    only = [options.workload] if options.workload else []
    for transport, mode in MODES.items():
        runs = alternate(options.rounds, {
            side: launched(transport, options.ranks, main, WARM_UP_SECONDS, *only) for side, main in SIDES.items()
        })
        rows = []
        for workload in only or WORKLOADS:
            require_agreement(runs, workload, CHECKSUM)
            theirs, ours = (median(runs[side], workload, MICROSECONDS) for side in SIDES)
            target = verdict(f"at most {TARGET}x", ours / theirs <= TARGET) if options.ranks == TARGET_RANKS else ""
            rows.append([workload, figure(theirs), figure(ours), ratio(ours / theirs), target])
        print_table(
            f"Exchanges in MPJ Express's {mode} mode (ranks: {options.ranks}, rounds: {options.rounds})",
            ["Workload", "By hand µs", "Ballast µs", "Time", "Target"],
            rows,
            "Medians for one call, both sides warm. All checksums agree.",
        )
