"""The benchmark meshes, each made when first asked for."""
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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
    "bracket-tenfold": ("bracket", 3, 0.286),
}


@dataclass(frozen=True)
class Mesh:
    """One mesh's files: as Gmsh wrote it, its dual graph for METIS, and its elements' centres."""

    msh: Path
    graph: Path
    xyz: Path


def mesh(name: str) -> Mesh:
    files = Mesh(gmsh_file(name), FOLDER / f"{name}.graph", FOLDER / f"{name}.xyz")
    if not (files.graph.exists() and files.xyz.exists()):
        with _aside(files.graph, files.xyz) as aside:
            link = aside / files.msh.name
            link.symlink_to(files.msh)
            build(f"the graph of {name}", [sys.executable, str(BENCHMARKS / "peers" / "mesh_to_graph.py"), str(link)])
    return files


def gmsh_file(name: str) -> Path:
    file = FOLDER / f"{name}.msh"
    if not file.exists():
        require_packages("gmsh")
        shape, dimension, size = RECIPES[name]
        gmsh = ["gmsh", str(BENCHMARKS / "meshes" / f"{shape}.geo"), f"-{dimension}", "-setnumber", "h", str(size)]
        with _aside(file) as aside:
            build(f"the mesh {name}, which may take minutes", [*gmsh, "-v", "2", "-o", str(aside / file.name)])
    return file


@contextmanager
def _aside(*files: Path) -> Iterator[Path]:
    """A folder to make these files in, so that an interrupted run leaves none half written."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as aside:
        yield Path(aside)
        for file in files:
            Path(aside, file.name).replace(file)
