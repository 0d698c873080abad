"""PageRank that gives the same bits on every GPU and CPU.

`pagerank`, `hits`, `katz` and `eigenvector` rank a table in one call. The rest is the whole C API.

An array may be a list, or a one-dimensional NumPy, CuPy or PyTorch array; GPU arrays are never
copied. Results are new NumPy arrays unless `out` brings others to fill, where None leaves one out.
Every object is immutable, and may be shared between threads and closed in any order.
"""

from . import stages
from ._arrays import GpuArray
from ._commitment import (
    Commitment,
    CommitmentInfo,
    CommitmentProof,
    CommitmentScheme,
    verify_commitment,
)
from ._context import Context, ContextInfo, Device, Phase, Progress, ProgressInfo
from ._csr import Coo, CooOrder, Csr, CsrInfo
from ._divisor import divide
from ._errors import (
    CancelledError,
    DeviceLostError,
    Error,
    IntegerOverflowError,
    InternalError,
    InvalidArgumentError,
    NoGpuError,
    NotConvergedWarning,
    OutOfMemoryError,
    StorageError,
)
from ._graph import Graph, GraphInfo, LinkKind, Repeats, estimate_memory
from ._layout import Layout, LayoutInfo
from ._library import version
from ._one_call import Hits, Ranked, eigenvector, hits, katz, pagerank
from ._ranking import (
    Entropy,
    Explanation,
    Page,
    Ranking,
    RankingInfo,
    Tops,
    entropy,
    rank,
    rank_batch,
    rank_batch_top,
)
from ._receipt import digest, distance_bound, receipt
from ._renumber import IdMap, IdOrder, Strings, renumber
from ._request import Model, Request, Seeds
from ._tree import HashScheme, Proof, Tree, TreeInfo, verify_proof

__version__ = "{}.{}.{}".format(*version())

__all__ = [
    "CancelledError",
    "Commitment",
    "CommitmentInfo",
    "CommitmentProof",
    "CommitmentScheme",
    "Context",
    "ContextInfo",
    "Coo",
    "CooOrder",
    "Csr",
    "CsrInfo",
    "Device",
    "DeviceLostError",
    "Entropy",
    "Error",
    "Explanation",
    "GpuArray",
    "Graph",
    "GraphInfo",
    "HashScheme",
    "Hits",
    "IdMap",
    "IdOrder",
    "IntegerOverflowError",
    "InternalError",
    "InvalidArgumentError",
    "Layout",
    "LayoutInfo",
    "LinkKind",
    "Model",
    "NoGpuError",
    "NotConvergedWarning",
    "OutOfMemoryError",
    "Page",
    "Phase",
    "Progress",
    "ProgressInfo",
    "Proof",
    "Ranked",
    "Ranking",
    "RankingInfo",
    "Repeats",
    "Request",
    "Seeds",
    "StorageError",
    "Strings",
    "Tops",
    "Tree",
    "TreeInfo",
    "digest",
    "distance_bound",
    "divide",
    "eigenvector",
    "entropy",
    "estimate_memory",
    "hits",
    "katz",
    "pagerank",
    "rank",
    "rank_batch",
    "rank_batch_top",
    "receipt",
    "renumber",
    "stages",
    "verify_commitment",
    "verify_proof",
    "version",
]
