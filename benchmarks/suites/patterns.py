"""A ghost update beside a plan, and Directory on threads beside Zoltan_DD on Open MPI."""
from argparse import Namespace

from harness import BenchmarkError
from harness.programs import java, launched, zoltan
from harness.runs import alternate, execute, median, require_agreement
from harness.tables import figure, print_table, ratio, verdict
from suites.exchange import CHECKSUM, MICROSECONDS, WARM_UP_SECONDS, speed_up

DIRECTORY_WORKLOADS = ["insert", "update", "find"]
ENTRIES, BYTES_AN_ENTRY = 1, 2


def run(options: Namespace) -> None:
    ghosts(options)
    directory(options)
    directory_memory()


def ghosts(options: Namespace) -> None:
    command = launched("threads", options.ranks, "GhostBenchmark", WARM_UP_SECONDS)
    runs = alternate(options.rounds, {"Ghosts": command})["Ghosts"]
    if len({each.rows[side][CHECKSUM] for each in runs for side in ("halo", "ghost")}) > 1:
        raise BenchmarkError("the checksums of halo and ghost differ")
    plan, ghost = (median(runs, side, MICROSECONDS) for side in ("halo", "ghost"))
    print_table(
        f"Ghost update on threads (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Workload", "Plan µs", "Ghosts µs", "Ratio", "Target"],
        [["halo", figure(plan), figure(ghost), ratio(ghost / plan), verdict("at most 1.1x", ghost / plan <= 1.1)]],
        "Medians for one call, Java warm. All checksums agree.",
    )


def directory(options: Namespace) -> None:
    runs = alternate(options.rounds, {
        "Zoltan": zoltan("zoltan_dd_bench", options.ranks),
        "Ballast": launched("threads", options.ranks, "DirectoryBenchmark", WARM_UP_SECONDS),
    })
    rows = []
    for workload in DIRECTORY_WORKLOADS:
        require_agreement(runs, workload, CHECKSUM)
        theirs, ours = (median(runs[side], workload, MICROSECONDS) / 1000 for side in ("Zoltan", "Ballast"))
        rows.append([workload, figure(theirs), figure(ours), *speed_up(options, theirs / ours, 2)])
    print_table(
        f"Directory on threads (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Workload", "Zoltan ms", "Ballast ms", "Speed-up", "Target"],
        rows,
        "Medians for one call with 1M ids a rank, Java warm. All checksums agree.",
    )


def directory_memory() -> None:
    rows = []
    for state, fields in execute(java("DirectoryMemoryBenchmark")).rows.items():
        each = float(fields[BYTES_AN_ENTRY])
        rows.append([state, f"{int(fields[ENTRIES]):,}", figure(each), verdict("at most 64", each <= 64)])
    print_table(
        "Directory memory",
        ["State", "Entries", "Bytes an entry", "Target"],
        rows,
        "Heap retained after a full collection, without payloads.",
    )
