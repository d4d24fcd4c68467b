"""CommPlan on MPJ Express beside the same exchange written by hand with Irecv and Isend."""
from argparse import Namespace

from harness.programs import launched
from harness.runs import alternate, execute, median, require_agreement
from harness.tables import figure, print_table, ratio, verdict
from suites.exchange import CHECKSUM, MICROSECONDS, TARGET_RANKS, WARM_UP_SECONDS, WORKLOADS

MODES = {"mpj": "multicore", "mpj-cluster": "cluster"}
SIDES = {"By hand": "mpj.HandWrittenBenchmark", "Ballast": "ExchangeBenchmark"}
TARGET = 1.25
FEW_PLANS, MANY_PLANS = "1000", "100000"
FLAT_KIB = 512


def run(options: Namespace) -> None:
    speed(options)
    if not options.workload:
        memory(options)


def speed(options: Namespace) -> None:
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


def memory(options: Namespace) -> None:
    rows = []
    for transport, mode in MODES.items():
        printed = execute(launched(transport, options.ranks, "mpj.ChurnBenchmark", FEW_PLANS, MANY_PLANS)).rows
        for column, kind in enumerate(["live heap", "direct"], start=1):
            early, late = (int(printed[plans][column]) // 1024 for plans in (FEW_PLANS, MANY_PLANS))
            flat = verdict(f"under {FLAT_KIB} more", late - early < FLAT_KIB)
            rows.append([f"{mode}, {kind}", f"{early:,}", f"{late:,}", flat])
    print_table(
        f"Memory on MPJ Express (ranks: {options.ranks})",
        ["Memory", f"KiB after {int(FEW_PLANS):,} plans", f"KiB after {int(MANY_PLANS):,}", "Target"],
        rows,
        "Rank 0's JVM. Each plan is made, run and closed.",
    )
