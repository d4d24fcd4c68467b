"""CommPlan on threads beside Zoltan_Comm on Open MPI."""
from argparse import Namespace
from statistics import geometric_mean

from harness.charts import draw_speed_ups
from harness.programs import java, launched, zoltan
from harness.runs import Run, alternate, median, median_seconds, require_agreement
from harness.tables import figure, print_table, ratio, verdict

WORKLOADS = ["tiny", "halo", "shuffle", "shuffle3", "blocked", "variable", "reverse", "create"]
MICROSECONDS, CHECKSUM, ALLOCATED = 1, 2, 3
WARM_UP_SECONDS = 1
TARGET_RANKS = 2
COLUMNS = ["Workload", "Zoltan µs", "Ballast µs", "Speed-up", "Target", "Slowest round", "Bytes allocated", "Target"]


def speed_up(options: Namespace, value: float, target: float | None) -> list[str]:
    """Two cells: the ratio, and its verdict where a target applies."""
    applies = target is not None and options.ranks == TARGET_RANKS
    return [ratio(value), verdict(f"at least {target}x", value >= target) if applies else ""]


def compare(options: Namespace, theirs: list[Run], ours: list[Run], workloads: list[str],
            least: float | None, least_mean: float | None = None) -> list[list[str]]:
    """Rows of COLUMNS. The slowest round is Ballast's, over Zoltan's median."""
    rows, speed_ups = [], []
    for workload in workloads:
        require_agreement({"Zoltan": theirs, "Ballast": ours}, workload, CHECKSUM)
        their_time, our_time = (median(side, workload, MICROSECONDS) for side in (theirs, ours))
        allocated = median(ours, workload, ALLOCATED)
        speed_ups.append([their_time / float(each.rows[workload][MICROSECONDS]) for each in ours] + [their_time / our_time])
        rows.append([workload, figure(their_time), figure(our_time), *speed_up(options, their_time / our_time, least),
                     ratio(min(speed_ups[-1])), f"{allocated:,.0f}",
                     "" if workload == "create" else verdict("under 1,000", allocated < 1000)])
    if len(workloads) > 1:
        *rounds, of_medians = (geometric_mean(column) for column in zip(*speed_ups))
        rows.append(["geometric mean", "", "", *speed_up(options, of_medians, least_mean), ratio(min(rounds)), "", ""])
    return rows


def run(options: Namespace) -> None:
    only = [options.workload] if options.workload else []
    runs = alternate(options.rounds, {
        "Zoltan": zoltan("zoltan_comm_bench", options.ranks, *only),
        "warm": launched("threads", options.ranks, "ExchangeBenchmark", WARM_UP_SECONDS, *only),
        "short": java("ExchangeBenchmark", "short", options.ranks),
    })
    setting = f"ranks: {options.ranks}, rounds: {options.rounds}"
    print_table(
        f"Exchanges on threads ({setting})", COLUMNS,
        compare(options, runs["Zoltan"], runs["warm"], only or WORKLOADS, 1.3, 2.5),
        "Medians for one call, Java warm. All checksums agree.")
    print_table(
        f"Exchanges on threads, in a short run ({setting})", COLUMNS,
        compare(options, runs["Zoltan"], runs["short"], only or WORKLOADS, 1.1, 2),
        "All workloads in one JVM with no warm-up, 22 batches each, the median of the last 11. The whole process: "
        f"Ballast {median_seconds(runs['short']):.2f} s, and Zoltan {median_seconds(runs['Zoltan']):.2f} s for 11 batches.")
    if options.chart:
        workloads = only or WORKLOADS
        draw_speed_ups(options.chart, "Zoltan", workloads, {
            name: [median(runs["Zoltan"], each, MICROSECONDS) / median(runs[side], each, MICROSECONDS) for each in workloads]
            for name, side in (("Warm", "warm"), ("Short run", "short"))})
