"""CommPlan beside Zoltan_Comm, both on the same Open MPI with the same options."""
from argparse import Namespace
from statistics import geometric_mean

from harness.programs import launched, zoltan
from harness.runs import alternate, median, median_seconds, require_agreement
from harness.tables import figure, print_table, ratio
from suites.exchange import ALLOCATED, CHECKSUM, MICROSECONDS, WORKLOADS, speed_up

# mpirun binds each rank to one core, which the compiler's threads have to share with it.
WARM_UP_SECONDS = 2
DIRECT_WORKLOAD = "blocked"


def run(options: Namespace) -> None:
    only = [options.workload] if options.workload else []
    workloads = only or WORKLOADS

    def ballast(*arguments: object) -> list[str]:
        return launched("mpi", options.ranks, "ExchangeBenchmark", *arguments)

    sides = {"heap": ballast(WARM_UP_SECONDS, *only), "Zoltan": zoltan("zoltan_comm_bench", options.ranks, *only)}
    if DIRECT_WORKLOAD in workloads:
        sides["direct"] = ballast(WARM_UP_SECONDS, DIRECT_WORKLOAD, "direct")
    runs = alternate(options.rounds, {**sides, "cold": ballast(0, *only)})

    def compare(side: str, workload: str) -> tuple[list[str], float]:
        require_agreement({name: runs[name] for name in ("Zoltan", side)}, workload, CHECKSUM)
        theirs, ours = (median(runs[name], workload, MICROSECONDS) for name in ("Zoltan", side))
        return [figure(theirs), figure(ours), f"{median(runs[side], workload, ALLOCATED):,.0f}"], theirs / ours

    heap = {workload: compare("heap", workload) for workload in workloads}
    rows = [[workload, *cells, ratio(gain), ""] for workload, (cells, gain) in heap.items()]
    if not only:
        mean = geometric_mean(gain for _, gain in heap.values())
        rows.append(["geometric mean", "", "", "", *speed_up(options, mean, 1.3)])
    if "direct" in runs:
        cells, gain = compare("direct", DIRECT_WORKLOAD)
        rows.append([f"{DIRECT_WORKLOAD}, direct buffers", *cells, *speed_up(options, gain, 0.95)])

    print_table(
        f"Exchanges on Open MPI (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Workload", "Zoltan µs", "Ballast µs", "Bytes allocated", "Speed-up", "Target"],
        rows,
        "Medians for one call, Java warm. All checksums agree. The whole process, with no warm-up: "
        f"Zoltan {median_seconds(runs['Zoltan']):.2f} s, Ballast {median_seconds(runs['cold']):.2f} s.",
    )
