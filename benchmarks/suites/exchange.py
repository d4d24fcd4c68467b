"""CommPlan on threads beside Zoltan_Comm on Open MPI."""
from argparse import Namespace
from statistics import geometric_mean

from harness.programs import launched, zoltan
from harness.runs import alternate, median, median_seconds, require_agreement
from harness.tables import figure, print_table, ratio, verdict

WORKLOADS = ["tiny", "halo", "shuffle", "shuffle3", "blocked", "variable", "reverse", "create"]
MICROSECONDS, CHECKSUM, ALLOCATED = 1, 2, 3
WARM_UP_SECONDS = 1
TARGET_RANKS = 2


def speed_up(options: Namespace, value: float, target: float) -> list[str]:
    """Two cells: the ratio, and its verdict where the target applies."""
    applies = options.ranks == TARGET_RANKS
    return [ratio(value), verdict(f"at least {target}x", value >= target) if applies else ""]


def run(options: Namespace) -> None:
    only = [options.workload] if options.workload else []
    runs = alternate(options.rounds, {
        "Zoltan": zoltan("zoltan_comm_bench", options.ranks, *only),
        "Ballast": launched("threads", options.ranks, "ExchangeBenchmark", WARM_UP_SECONDS, *only),
        "Ballast cold": launched("threads", options.ranks, "ExchangeBenchmark", 0, *only),
    })

    rows, speed_ups = [], []
    for workload in only or WORKLOADS:
        require_agreement(runs, workload, CHECKSUM)
        theirs, ours = (median(runs[side], workload, MICROSECONDS) for side in ("Zoltan", "Ballast"))
        allocated = median(runs["Ballast"], workload, ALLOCATED)
        frugal = "" if workload == "create" else verdict("under 1,000", allocated < 1000)
        speed_ups.append(theirs / ours)
        rows.append([workload, figure(theirs), figure(ours), *speed_up(options, theirs / ours, 1), f"{allocated:,.0f}", frugal])
    if not only:
        rows.append(["geometric mean", "", "", *speed_up(options, geometric_mean(speed_ups), 2), "", ""])

    print_table(
        f"Exchanges on threads (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Workload", "Zoltan µs", "Ballast µs", "Speed-up", "Target", "Bytes allocated", "Target"],
        rows,
        "Medians for one call, Java warm. All checksums agree. The whole process, with no warm-up: "
        f"Zoltan {median_seconds(runs['Zoltan']):.2f} s, Ballast {median_seconds(runs['Ballast cold']):.2f} s.",
    )
