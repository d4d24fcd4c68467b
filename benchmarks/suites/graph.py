"""The graph method: its cut and time beside METIS's and Zoltan's, its memory, and what it moves."""
from argparse import Namespace

from suites import graph_cuts, graph_growth, graph_repartition

SECTIONS = {
    "cuts": graph_cuts.run,
    "heap": graph_growth.run_in_small_heap,
    "growth": graph_growth.run,
    "repartition": graph_repartition.run,
}


def run(options: Namespace) -> None:
    for name in options.section or SECTIONS:
        SECTIONS[name](options)
