"""Graphs that are not the duals of meshes, each made when first asked for."""
from itertools import product
from pathlib import Path

from harness.meshes import FOLDER

SIDE = 64
TREE_VERTICES = 1_000_000
POWER_LAW_VERTICES, POWER_LAW_EDGES, EXPONENT = 200_000, 1_000_000, 2.3
COMMUNITY, WITHIN_COMMUNITY = 500, 0.7


def lattice(steps: list[tuple[int, int, int]]):
    import numpy as np  # Only here, so that other suites run without it.

    points = np.indices((SIDE,) * 3).reshape(3, -1)
    starts, ends = [], []
    for step in steps:
        moved = points + np.array(step)[:, None]
        inside = ((moved >= 0) & (moved < SIDE)).all(axis=0)
        starts.append(np.flatnonzero(inside))
        ends.append(np.ravel_multi_index(moved[:, inside], (SIDE,) * 3))
    return SIDE**3, np.concatenate(starts), np.concatenate(ends)


def power_law():
    """Chung and Lu's model, with most edges drawn within communities, and the vertices shuffled."""
    import numpy as np

    random = np.random.default_rng(1)
    degrees = random.permutation(np.arange(1, POWER_LAW_VERTICES + 1) ** (-1 / (EXPONENT - 1)))
    before = np.concatenate([[0], np.cumsum(degrees)])
    starts = np.searchsorted(before, random.uniform(0, before[-1], POWER_LAW_EDGES), side="right") - 1
    first = starts // COMMUNITY * COMMUNITY
    within = random.random(POWER_LAW_EDGES) < WITHIN_COMMUNITY
    low, high = np.where(within, before[first], 0), np.where(within, before[first + COMMUNITY], before[-1])
    ends = np.searchsorted(before, random.uniform(low, high), side="right") - 1
    names = random.permutation(POWER_LAW_VERTICES)
    return POWER_LAW_VERTICES, names[starts], names[ends]


def tree(parent):
    import numpy as np

    children = np.arange(1, TREE_VERTICES)
    return TREE_VERTICES, children, parent(children)


RECIPES = {
    "path": lambda: tree(lambda child: child - 1),
    "star": lambda: tree(lambda child: 0 * child),
    "grid": lambda: lattice([(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
    "stencil": lambda: lattice(list(product((-1, 0, 1), repeat=3))),
    "power-law": power_law,
}


def generated(name: str) -> Path:
    """Returns a METIS graph without self-loops or parallel edges."""
    file = FOLDER / f"{name}.graph"
    if not file.exists():
        import numpy as np

        vertices, starts, ends = RECIPES[name]()
        entries = np.unique(np.concatenate([starts * vertices + ends, ends * vertices + starts])[np.tile(starts != ends, 2)])
        rows = np.split(entries % vertices + 1, np.searchsorted(entries, np.arange(1, vertices) * vertices))
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        draft.write_text(f"{vertices} {len(entries) // 2}\n" + "".join(" ".join(map(str, row.tolist())) + "\n" for row in rows))
        draft.replace(file)
    return file
