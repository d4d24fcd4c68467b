/* Times Zoltan_DD on the directory workloads, which this file defines.
 * Usage: zoltan_dd_bench [BUCKETS_AN_ID]
 * Prints one line a workload: name, median microseconds a call, checksum of a find after it. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <zoltan.h>
#include <zoltan_dd.h>

enum { IDS = 1000000, PARTS = 64, BATCHES = 11 };
enum workload { INSERT, UPDATE, FIND };
static const char *const NAMES[] = {"insert", "update", "find"};

static int rank, ranks, buckets;
static Zoltan_DD_Directory *directory;
static ZOLTAN_ID_TYPE owned[IDS], indices[IDS], wanted[IDS], found_indices[IDS];
static int parts[IDS], found_parts[IDS], found_owners[IDS];

/* SplitMix64's output function on (rank, item, stream), top 31 bits. */
static int draw(int item, int stream) {
  uint64_t z = (((uint64_t)rank << 40) + ((uint64_t)stream << 32) + item + 1) * 0x9e3779b97f4a7c15u;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
  return (int)((z ^ (z >> 31)) >> 33);
}

/* Distinct and scattered, within the 32 bits of one Zoltan id word. */
static ZOLTAN_ID_TYPE id_of(int object) { return (uint32_t)object * 0x9e3779b1u; }

static void check(int status) {
  if (status != ZOLTAN_OK) MPI_Abort(MPI_COMM_WORLD, 1);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void find(void) {
  check(Zoltan_DD_Find(directory, wanted, found_indices, NULL, found_parts, IDS, found_owners));
}

/* Sum over ranks and positions of (position + 1) * the entry as one number, modulo 2^64. */
static uint64_t checksum(void) {
  uint64_t local = 0, total;
  for (size_t i = 0; i < IDS; i++)
    local += (i + 1) * (((uint64_t)found_owners[i] * IDS + found_indices[i]) * PARTS + found_parts[i]);
  MPI_Allreduce(&local, &total, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  return total;
}

static void run(enum workload workload) {
  if (workload != FIND)
    for (int i = 0; i < IDS; i++) parts[i] = draw(i, 1 + workload) % PARTS;
  double seconds[BATCHES];
  for (int batch = 0; batch < BATCHES; batch++) {
    if (workload == INSERT && directory) Zoltan_DD_Destroy(&directory);
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    if (workload == INSERT) check(Zoltan_DD_Create(&directory, MPI_COMM_WORLD, 1, 1, 0, buckets, 0));
    if (workload == FIND) find();
    else check(Zoltan_DD_Update(directory, owned, indices, NULL, parts, IDS));
    double elapsed = MPI_Wtime() - start;
    MPI_Allreduce(&elapsed, &seconds[batch], 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  }
  qsort(seconds, BATCHES, sizeof *seconds, ascending);
  if (workload != FIND) find();
  unsigned long long sum = checksum();
  if (rank == 0) printf("%s\t%.3f\t%016llx\n", NAMES[workload], seconds[BATCHES / 2] * 1e6, sum);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  buckets = (int)(IDS * (argc > 1 ? atof(argv[1]) : 2));
  for (int i = 0; i < IDS; i++) {
    owned[i] = id_of(rank * IDS + i);
    indices[i] = i;
    wanted[i] = id_of(draw(i, 0) % (ranks * IDS));
  }
  run(INSERT), run(UPDATE), run(FIND);
  Zoltan_DD_Destroy(&directory);
  MPI_Finalize();
  return 0;
}
