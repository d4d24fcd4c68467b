"""The benchmark meshes, each made when first asked for."""
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.programs import BENCHMARKS, ROOT, build, require_packages

FOLDER = ROOT / ".cache" / "meshes"

MESHES = ["channel", "bracket"]

# The geometry, the dimension, and the size of an element.
RECIPES = {
    "channel": ("channel", 2, 0.0028),
    "bracket": ("bracket", 3, 0.62),
    "bracket-seventh": ("bracket", 3, 1.2),
    "bracket-tenth": ("bracket", 3, 1.35),
}


@dataclass(frozen=True)
class Mesh:
    """One mesh's files: as Gmsh wrote it, its dual graph for METIS, and its elements' centres."""

    msh: Path
    graph: Path
    xyz: Path


def mesh(name: str) -> Mesh:
    files = [FOLDER / f"{name}.{suffix}" for suffix in ("msh", "graph", "xyz")]
    if not all(file.exists() for file in files):
        _make(name, files)
    return Mesh(*files)


def _make(name: str, files: list[Path]) -> None:
    """Works in a folder aside, so that an interrupted run leaves no half-written file."""
    require_packages("gmsh")
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as aside:
        msh = str(Path(aside, f"{name}.msh"))
        shape, dimension, size = RECIPES[name]
        gmsh = ["gmsh", str(BENCHMARKS / "meshes" / f"{shape}.geo"), f"-{dimension}", "-setnumber", "h", str(size)]
        build(f"the mesh {name}, which may take minutes", [*gmsh, "-v", "2", "-o", msh])
        build(f"the graph of {name}", [sys.executable, str(BENCHMARKS / "peers" / "mesh_to_graph.py"), msh])
        for file in files:
            Path(aside, file.name).replace(file)
