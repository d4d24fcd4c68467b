"""The benchmark meshes, each made when first asked for, and the scores of their partitions."""
import functools
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.programs import BENCHMARKS, ROOT, build, require_packages

FOLDER = ROOT / ".cache" / "meshes"

# Gmsh's options: the dimension, and the size of an element.
MESHES = {"channel": ["-2", "-setnumber", "h", "0.0028"], "bracket": ["-3", "-setnumber", "h", "0.62"]}


@dataclass(frozen=True)
class Mesh:
    """One mesh's files: as Gmsh wrote it, its dual graph for METIS, and its elements' centres."""

    msh: Path
    graph: Path
    xyz: Path

    def score(self, partition: Path, parts: int) -> dict[str, float]:
        """What peers/score.py says of any tool's partition."""
        return _scorer().score(_edges(self.graph), partition, parts)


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
        geometry = str(BENCHMARKS / "meshes" / f"{name}.geo")
        build(f"the mesh {name}, which takes minutes", ["gmsh", geometry, *MESHES[name], "-v", "2", "-o", msh])
        build(f"the graph of {name}", [sys.executable, str(BENCHMARKS / "peers" / "mesh_to_graph.py"), msh])
        for file in files:
            Path(aside, file.name).replace(file)


@functools.cache
def _edges(graph: Path) -> object:
    return _scorer().read_edges(graph)


def _scorer():
    """Imported late, since only the suites that score need NumPy."""
    from peers import score

    return score
