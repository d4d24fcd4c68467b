"""Has VTK write one mixed grid into a folder, in each of its encodings, and prints its cells as Ballast should list them."""
import itertools
import sys

import vtk

folder = sys.argv[1]
SIDE = 9
points, grid = vtk.vtkPoints(), vtk.vtkUnstructuredGrid()
for z, y, x in itertools.product(range(SIDE), repeat=3):
    points.InsertNextPoint(x, y / 4, -z)
grid.SetPoints(points)
material, cost, label, velocity = vtk.vtkUnsignedShortArray(), vtk.vtkDoubleArray(), vtk.vtkStringArray(), vtk.vtkFloatArray()
velocity.SetNumberOfComponents(3)
velocity.SetComponentName(1, "across")
for array, name in ((label, "a label"), (velocity, "velocity"), (material, "material"), (cost, "cost (s)")):
    array.SetName(name)
    grid.GetCellData().AddArray(array)
grid.GetCellData().SetActiveScalars("cost (s)")

SHAPES = [(vtk.VTK_HEXAHEDRON, "HEXAHEDRON", "01324576", "01324576"), (vtk.VTK_VOXEL, "HEXAHEDRON", "01234567", "01324576"),
          (vtk.VTK_WEDGE, "PRISM", "012456", "012456"), (vtk.VTK_PYRAMID, "PYRAMID", "01324", "01324"),
          (vtk.VTK_TETRA, "TETRAHEDRON", "0124", "0124")]
for cell, (z, y, x) in enumerate(itertools.product(range(SIDE - 1), repeat=3)):
    corners = [x + bit % 2 + SIDE * (y + bit // 2 % 2 + SIDE * (z + bit // 4)) for bit in range(8)]
    kind, shape, in_vtk, in_gmsh = SHAPES[cell % len(SHAPES)]
    grid.InsertNextCell(kind, len(in_vtk), [corners[int(corner)] for corner in in_vtk])
    material.InsertNextValue(40_000 + cell % 3)
    cost.InsertNextValue(cell / 8)
    label.InsertNextValue("cell " * (cell % 20))
    velocity.InsertNextTuple3(x, y, z)
    print(shape, 40_000 + cell % 3, cell / 8, *(value + 0.0 for corner in in_gmsh for value in points.GetPoint(corners[int(corner)])))
velocity.GetRange(-1)  # The files then carry this as metadata.


def write(writer, name):
    writer.SetInputData(grid)
    writer.SetFileName(f"{folder}/{name}")
    assert writer.Write()


for version, mode in itertools.product((42, 51), ("ASCII", "Binary")):
    legacy = vtk.vtkUnstructuredGridWriter()
    legacy.SetFileVersion(version)
    getattr(legacy, f"SetFileTypeTo{mode}")()
    write(legacy, f"{version}-{mode}.vtk")
for mode, compressor, header, order in itertools.product(
        ("Ascii", "Binary", "Appended", "Raw"), ("None", "ZLib", "LZ4", "LZMA"), ("UInt32", "UInt64"), ("LittleEndian", "BigEndian")):
    xml = vtk.vtkXMLUnstructuredGridWriter()
    xml.SetEncodeAppendedData(mode != "Raw")
    xml.SetBlockSize(4096)
    for option in (f"DataModeTo{mode.replace('Raw', 'Appended')}", f"CompressorTypeTo{compressor}", f"HeaderTypeTo{header}", f"ByteOrderTo{order}"):
        getattr(xml, f"Set{option}")()
    write(xml, f"{mode}-{compressor}-{header}-{order}.vtu")
