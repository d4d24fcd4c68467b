"""The graph method: its cut and time beside METIS's and ParMETIS's, its memory, and what it moves."""
from argparse import Namespace

from suites import graph_cuts, graph_growth, graph_moving_load, graph_repartition

SECTIONS = {
    "cuts": graph_cuts.run,
    "many-parts": graph_cuts.run_with_many_parts,
    "heap": graph_growth.run_in_small_heap,
    "growth": graph_growth.run,
    "repartition": graph_repartition.run,
    "moving-load": graph_moving_load.run,
}


def run(options: Namespace) -> None:
    for name in options.section or SECTIONS:
        SECTIONS[name](options)
