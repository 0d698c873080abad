# shellcheck shell=bash
# The launcher of the Open MPI that liblinkrank_mpi is built against by default.

exec "$(toolset mpi)/bin/mpirun" "$@"
