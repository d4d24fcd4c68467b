"""How the geometric methods' costs grow with the number of points, parts and ranks."""
import math
from argparse import Namespace

from harness.programs import java, launched
from harness.runs import alternate, execute, median
from harness.tables import figure, print_table, ratio, verdict
from suites.exchange import WARM_UP_SECONDS
from suites.geometric import PARTS, chosen_methods
from suites.scaling import COLUMNS

FEW_POINTS, MANY_POINTS, MANY_PARTS = 2_000_000, 20_000_000, 4096
FEW_RANKS, MANY_RANKS, POINTS_A_RANK = 64, 1024, 2000
SECONDS, ALLOCATED = 1, 2


def run(options: Namespace) -> None:
    methods = chosen_methods(options)
    print_table(
        f"Growth with points and parts (ranks: {options.ranks}, rounds: {options.rounds})",
        ["Method", "Measure", "From", "To", "Growth", "Target"],
        [row for method in methods for row in with_size(options, method)],
        f"Medians for one call on random points in a cube, Java warm; 2M points and {PARTS} parts unless the row "
        "says otherwise. Memory is all that the call allocates, its result included, so it bounds the peak.",
    )
    print_table(
        f"Growth with the total, by counting ({PARTS} parts)",
        ["Method", "Busiest rank", "Held fixed", f"{FEW_RANKS * POINTS_A_RANK:,} points",
         f"{MANY_RANKS * POINTS_A_RANK:,} points", "Growth", "Target"],
        [row for method in methods for row in with_total(method)],
        f"Counts for one call. The larger total is always on {MANY_RANKS:,} ranks. Traffic is compared at the same "
        "number of ranks, since a reduction takes log P messages; memory at the same share of the points.",
    )


def with_size(options: Namespace, method: str) -> list[list[str]]:
    sizes = {"base": f"{FEW_POINTS}/{PARTS}", "more points": f"{MANY_POINTS}/{PARTS}", "more parts": f"{FEW_POINTS}/{MANY_PARTS}"}
    command = launched("threads", options.ranks, "GrowthBenchmark", method, WARM_UP_SECONDS, *sizes.values())
    runs = alternate(options.rounds, {method: command})[method]
    ms = {name: 1000 * median(runs, size, SECONDS) for name, size in sizes.items()}
    few, many = (median(runs, sizes[name], ALLOCATED) for name in ("base", "more points"))
    each = many / MANY_POINTS
    return [
        [method, "ms, 2M to 20M points", *growth(ms["base"], ms["more points"], 12)],
        [method, "MB, 2M to 20M points", *growth(few / 1e6, many / 1e6, 12)],
        [method, "bytes a point", figure(few / FEW_POINTS), figure(each), "", verdict("at most 100", each <= 100)],
        [method, f"ms, {PARTS} to {MANY_PARTS:,} parts", *growth(ms["base"], ms["more parts"], 3)],
    ]


def growth(before: float, after: float, limit: int) -> list[str]:
    return [figure(before), figure(after), ratio(after / before), verdict(f"at most {limit}x", after <= limit * before)]


def with_total(method: str) -> list[list[str]]:
    def count(ranks: int, total: int) -> list[str]:
        return execute(java("ManyRanksBenchmark", method, PARTS, total // ranks, ranks)).rows["call"]

    few, many = FEW_RANKS * POINTS_A_RANK, MANY_RANKS * POINTS_A_RANK
    large, same_ranks, same_share = count(MANY_RANKS, many), count(MANY_RANKS, few), count(FEW_RANKS, few)
    allowed = math.log(many, few)  # It takes log N bits even to name a pivot.
    rows = []
    for name, fixed, small in [
        ("messages sent", f"{MANY_RANKS:,} ranks", same_ranks),
        ("bytes sent", f"{MANY_RANKS:,} ranks", same_ranks),
        ("bytes allocated", f"{POINTS_A_RANK:,} points a rank", same_share),
    ]:
        before, after = (int(fields[COLUMNS[name]]) for fields in (small, large))
        target = verdict(f"log N, {ratio(allowed)}", after <= allowed * before)
        rows.append([method, name, fixed, f"{before:,}", f"{after:,}", ratio(after / before), target])
    return rows
