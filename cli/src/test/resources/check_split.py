"""Reads a split with VTK, and checks it against ghost layers worked out anew from its own cells.

Usage: check_split.py FOLDER LAYERS face|node
It prints each part's own cells, then the length of each tag's faces. The cells must be triangles.
"""
import json
import sys
from collections import Counter, defaultdict
from itertools import combinations
from math import dist
from pathlib import Path

from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader, vtkXMLUnstructuredGridReader

folder, layers, across = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]


def read(reader, name):
    reader.SetFileName(str(folder / name))
    reader.Update()
    return reader.GetOutput()


class Part:
    def __init__(self, number):
        grid = read(vtkXMLUnstructuredGridReader(), f"part-{number}.vtu")
        self.cells, self.cell_owners, self.ghost = (
            vtk_to_numpy(grid.GetCellData().GetArray(name)).tolist() for name in ("globalId", "part", "vtkGhostType"))
        self.nodes, self.node_owners = (
            vtk_to_numpy(grid.GetPointData().GetArray(name)).tolist() for name in ("globalId", "part"))
        self.corners = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 3).tolist()
        self.points = vtk_to_numpy(grid.GetPoints().GetData()).tolist()
        self.json = json.loads((folder / f"part-{number}.json").read_text())
        self.neighbours = {entry["part"]: entry for entry in self.json["neighbours"]}
        self.own = self.cells[:self.cell_owners.count(number)]
        assert self.ghost == [0] * len(self.own) + [1] * (len(self.cells) - len(self.own))
        assert self.ghost == [owner != number for owner in self.cell_owners]


parts = [Part(number) for number in range(len(list(folder.glob("part-*.vtu"))))]
assert read(vtkXMLPUnstructuredGridReader(), "mesh.pvtu").GetNumberOfCells() == sum(len(part.cells) for part in parts)
links = {cell: list(combinations(sorted(part.nodes[node] for node in corners), 2 if across == "face" else 1))
         for part in parts for cell, corners in zip(part.own, part.corners)}
assert sorted(cell for part in parts for cell in part.own) == list(range(len(links)))
stars = defaultdict(set)
for cell in links:
    for link in links[cell]:
        stars[link].add(cell)

lengths = Counter()
for number, part in enumerate(parts):
    reached = set(part.own)
    for _ in range(layers):
        reached |= {other for cell in reached for link in links[cell] for other in stars[link]}
    assert sorted(reached) == sorted(part.cells)
    for kind, ids, owners in ("Cells", "cells", "cell_owners"), ("Nodes", "nodes", "node_owners"):
        received = []
        for other, entry in part.neighbours.items():
            sent = parts[other].neighbours[number]["send" + kind]
            mine = entry["receive" + kind]
            assert [getattr(part, ids)[at] for at in mine] == [getattr(parts[other], ids)[at] for at in sent]
            assert {getattr(part, owners)[at] for at in mine} | {getattr(parts[other], owners)[at] for at in sent} <= {other}
            received += mine
        assert sorted(received) == [at for at, owner in enumerate(getattr(part, owners)) if owner != number]
    names = {name["tag"]: name["name"] for name in part.json["names"] if name["dimension"] == 1}
    for face in part.json["faces"]:
        if not part.ghost[face["cell"]]:
            corners = part.corners[face["cell"]]
            lengths[names[face["tag"]]] += dist(*(part.points[corners[(face["side"] + end) % 3]] for end in (0, 1)))
print(*(len(part.own) for part in parts))
print(*(f"{name}={length:.6f}" for name, length in sorted(lengths.items())))
