/* Fills a linkrank_group from MPI. This is a library of its own, because implementations of MPI
 * differ in their ABI. Include mpi.h first to use a communicator of your own.
 *
 * These calls are collective, and return MPI_SUCCESS (0) or an error code of MPI's. Collective
 * calls on the joined context then call MPI from their own thread. */
#ifndef LINKRANK_MPI_H
#define LINKRANK_MPI_H

#include "linkrank.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef MPI_VERSION
/* The group has a copy of the communicator, which linkrank_context_join takes over. */
LINKRANK_API int linkrank_mpi_group(MPI_Comm communicator, linkrank_group* group);
#endif

/* For a program with no other use for MPI: starts it, and makes the group of all processes. `place`
 * is this one's among the `neighbours` on its host, itself included. */
LINKRANK_API int linkrank_mpi_start(linkrank_group* group, uint32_t* place, uint32_t* neighbours);
LINKRANK_API int linkrank_mpi_finish(void);

#ifdef __cplusplus
}
#endif

#endif /* LINKRANK_MPI_H */
