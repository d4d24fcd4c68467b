#!/usr/bin/python3
"""Draws a point field of a flat mesh of triangles: plot.py IN.pvtu FIELD OUT.png

It needs Debian's python3-vtk9 and python3-matplotlib, and no display.
"""
import sys

from matplotlib.figure import Figure
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader

source, field, picture = sys.argv[1:]
reader = vtkXMLPUnstructuredGridReader()
reader.SetFileName(source)
reader.Update()
grid = reader.GetOutput()
x, y, _ = vtk_to_numpy(grid.GetPoints().GetData()).T
triangles = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 3)
values = vtk_to_numpy(grid.GetPointData().GetArray(field))

figure = Figure(figsize=(7, 3), layout="constrained")
axes = figure.subplots(subplot_kw={"aspect": "equal"})
figure.colorbar(axes.tricontourf(x, y, triangles, values, levels=20, cmap="coolwarm"), label=field)
figure.savefig(picture)
