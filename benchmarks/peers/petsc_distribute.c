/* Times DMPlexDistribute with one layer of overlap across faces, by a given partition.
 * Usage: petsc_distribute MESH PARTITION
 * It prints the seconds, alone and with the DMPlexInterpolate that first finds the faces; the cells,
 * the ghost cells and the peak resident KiB of the whole process, each summed over the ranks; and the
 * peak before the distribution. */
#include <petscdmplex.h>
#include <petscsf.h>
#include <sys/resource.h>

static long peak_kibibytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

static double time_together(void) {
  MPI_Barrier(PETSC_COMM_WORLD);
  return MPI_Wtime();
}

/* Rank 0 holds every cell, in the file's order. */
static PetscErrorCode set_partition(DM mesh, const char *path, int rank, int ranks) {
  PetscPartitioner partitioner;
  PetscInt cells, *parts, *sizes, *points, listed = 0;
  PetscCall(DMPlexGetHeightStratum(mesh, 0, NULL, &cells));
  PetscCall(PetscCalloc3(cells, &parts, ranks, &sizes, cells, &points));
  if (rank == 0) {
    FILE *file = fopen(path, "r");
    PetscCheck(file, PETSC_COMM_SELF, PETSC_ERR_FILE_OPEN, "cannot open %s", path);
    for (PetscInt cell = 0; cell < cells; cell++) {
      PetscCheck(fscanf(file, "%" PetscInt_FMT, &parts[cell]) == 1, PETSC_COMM_SELF, PETSC_ERR_FILE_READ,
                 "%s has too few parts", path);
    }
    fclose(file);
  }
  for (int part = 0; part < ranks; part++) {
    for (PetscInt cell = 0; cell < cells; cell++) {
      if (parts[cell] == part) {
        points[listed++] = cell;
        sizes[part]++;
      }
    }
  }
  PetscCall(DMPlexGetPartitioner(mesh, &partitioner));
  PetscCall(PetscPartitionerSetType(partitioner, PETSCPARTITIONERSHELL));
  PetscCall(PetscPartitionerShellSetPartition(partitioner, ranks, sizes, points));
  return PetscFree3(parts, sizes, points);
}

static PetscErrorCode count_cells(DM mesh, long *owned, long *ghosts) {
  PetscSF points;
  PetscInt cells, leaves;
  const PetscInt *local;
  PetscCall(DMPlexGetHeightStratum(mesh, 0, NULL, &cells));
  PetscCall(DMGetPointSF(mesh, &points));
  PetscCall(PetscSFGetGraph(points, NULL, &leaves, &local, NULL));
  *ghosts = 0;
  for (PetscInt leaf = 0; leaf < leaves; leaf++) {
    *ghosts += (local ? local[leaf] : leaf) < cells;
  }
  *owned = cells - *ghosts;
  return 0;
}

int main(int argc, char **argv) {
  DM cells, whole, spread;
  int rank, ranks;
  long totals[4];
  PetscCall(PetscInitialize(NULL, NULL, NULL, NULL));
  MPI_Comm_rank(PETSC_COMM_WORLD, &rank);
  MPI_Comm_size(PETSC_COMM_WORLD, &ranks);
  PetscCheck(argc == 3 && ranks > 1, PETSC_COMM_WORLD, PETSC_ERR_USER,
             "usage, on 2 ranks or more: petsc_distribute MESH PARTITION");
  PetscCall(DMPlexCreateGmshFromFile(PETSC_COMM_WORLD, argv[1], PETSC_FALSE, &cells));
  double start = time_together();
  PetscCall(DMPlexInterpolate(cells, &whole));
  double finding_faces = time_together() - start;
  PetscCall(DMDestroy(&cells));
  PetscCall(DMSetBasicAdjacency(whole, PETSC_TRUE, PETSC_FALSE));
  PetscCall(set_partition(whole, argv[2], rank, ranks));
  totals[3] = peak_kibibytes();

  start = time_together();
  PetscCall(DMPlexDistribute(whole, 1, NULL, &spread));
  double seconds = time_together() - start;

  totals[2] = peak_kibibytes();
  PetscCall(count_cells(spread, &totals[0], &totals[1]));
  MPI_Allreduce(MPI_IN_PLACE, totals, 4, MPI_LONG, MPI_SUM, PETSC_COMM_WORLD);
  if (rank == 0) {
    printf("seconds\t%.3f\t%.3f\n", seconds, finding_faces + seconds);
    printf("cells\t%ld\nghosts\t%ld\npeak\t%ld\t%ld\n", totals[0], totals[1], totals[2], totals[3]);
  }
  PetscCall(DMDestroy(&spread));
  PetscCall(DMDestroy(&whole));
  return PetscFinalize();
}
