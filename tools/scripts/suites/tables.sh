# shellcheck shell=bash
# One call from a table, and the NetworkX back end, on the package as pip installs it.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_python
installed=$WORK/python-package
packages=$(wheels tables)
rm -rf "$installed"
pip install --quiet --root-user-action=ignore --no-index --no-deps --no-build-isolation --target "$installed" bindings/python
unset LINKRANK_LIBRARY
export PYTHONPATH=$installed:$packages
LINKRANK_CLI=$PREFIX/bin/linkrank counted_tests python pytest --verbose tests/tables

# All of NetworkX's own tests of the four functions. Its solvers named *_numpy stay its own.
NETWORKX_TEST_BACKEND=linkrank NETWORKX_FALLBACK_TO_NX=1 counted_tests python pytest --verbose --pyargs \
  networkx.algorithms.link_analysis.tests.test_{pagerank,hits} \
  networkx.algorithms.centrality.tests.test_{katz,eigenvector}_centrality
