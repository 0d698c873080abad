# shellcheck shell=bash
# Groups of real processes over Open MPI: the command line, and Python through mpi4py.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_python
# In this copy, even small messages are cut into pieces.
with_mpi=$WORK/prefix-with-mpi
rm -rf "$with_mpi"
cp -al "$PREFIX" "$with_mpi"
MPICC='' install_mpi "$with_mpi" -DLINKRANK_MPI_PIECE=10007
LINKRANK_MPI_TOOLS=$(toolset mpi)/bin LINKRANK_CLI=$with_mpi/bin/linkrank LINKRANK_CLI_WITHOUT_MPI=$PREFIX/bin/linkrank \
  PYTHONPATH=$ROOT/bindings/python:$ROOT/bindings/python/tests counted_tests python pytest --verbose tests/mpi
