#include <mpi.h>
#include <stdlib.h>
/* After mpi.h, so that it declares all. */
#include "linkrank_mpi.h"

/* MPI counts in ints. Tests make the pieces small. */
#ifndef LINKRANK_MPI_PIECE
#define LINKRANK_MPI_PIECE (UINT64_C(1) << 30)
#endif

typedef struct {
  MPI_Comm communicator;
  int processes;
  MPI_Request requests[]; /* two for each process */
} state;

static int piece_of(linkrank_message message, uint64_t first) {
  if (message.length <= first) return 0;
  return (int)(message.length - first < LINKRANK_MPI_PIECE ? message.length - first
                                                           : LINKRANK_MPI_PIECE);
}

static int32_t exchange(void* user, const linkrank_message* sends,
                        const linkrank_message* receives) {
  state* const own = user;
  for (uint64_t first = 0;; first += LINKRANK_MPI_PIECE) {
    int count = 0;
    int code = MPI_SUCCESS;
    for (int process = 0; process < own->processes && code == MPI_SUCCESS; ++process) {
      const int in = piece_of(receives[process], first), out = piece_of(sends[process], first);
      if (in > 0) {
        code = MPI_Irecv((char*)receives[process].data + first, in, MPI_BYTE, process, 0,
                         own->communicator, &own->requests[count++]);
      }
      if (out > 0 && code == MPI_SUCCESS) {
        code = MPI_Isend((char*)sends[process].data + first, out, MPI_BYTE, process, 0,
                         own->communicator, &own->requests[count++]);
      }
    }
    if (code == MPI_SUCCESS) code = MPI_Waitall(count, own->requests, MPI_STATUSES_IGNORE);
    if (code != MPI_SUCCESS || count == 0) return code;
  }
}

static void release(void* user) {
  state* const own = user;
  int finished = 0;
  if (MPI_Finalized(&finished) == MPI_SUCCESS && !finished) MPI_Comm_free(&own->communicator);
  free(own);
}

int linkrank_mpi_group(MPI_Comm communicator, linkrank_group* group) {
  int process = 0, processes = 0;
  int code = MPI_Comm_rank(communicator, &process);
  if (code == MPI_SUCCESS) code = MPI_Comm_size(communicator, &processes);
  if (code != MPI_SUCCESS) return code;
  state* const own = malloc(sizeof *own + 2 * (size_t)processes * sizeof(MPI_Request));
  if (own == NULL) return MPI_ERR_NO_MEM;
  own->processes = processes;
  code = MPI_Comm_dup(communicator, &own->communicator);
  if (code != MPI_SUCCESS) {
    free(own);
    return code;
  }
  *group = (linkrank_group){
      sizeof *group, (uint32_t)process, (uint32_t)processes, 0, exchange, release, own};
  return MPI_SUCCESS;
}

int linkrank_mpi_start(linkrank_group* group, uint32_t* place, uint32_t* neighbours) {
  int provided = 0, number = 0, count = 0;
  MPI_Comm host = MPI_COMM_NULL;
  int code = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  if (code == MPI_SUCCESS)
    code = MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  if (code != MPI_SUCCESS) return code;
  MPI_Comm_rank(host, &number);
  MPI_Comm_size(host, &count);
  MPI_Comm_free(&host);
  *place = (uint32_t)number;
  *neighbours = (uint32_t)count;
  return linkrank_mpi_group(MPI_COMM_WORLD, group);
}

int linkrank_mpi_finish(void) { return MPI_Finalize(); }
