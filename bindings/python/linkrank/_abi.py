"""Written by bindings/generate.py from linkrank.h, which documents it. Do not edit."""

# ruff: noqa: E501, I001, N801
# fmt: off
from ctypes import CFUNCTYPE, POINTER, Structure, c_char, c_char_p, c_double, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_uint8, c_void_p
from typing import Any

LINKRANK_VERSION_MAJOR = 1
LINKRANK_VERSION_MINOR = 1
LINKRANK_VERSION_PATCH = 0
LINKRANK_VERSION = LINKRANK_VERSION_MAJOR * 1000000 + LINKRANK_VERSION_MINOR * 1000 + LINKRANK_VERSION_PATCH
LINKRANK_MAX_VERTICES = 4294967295
LINKRANK_MAX_LINKS = 1 << 40
LINKRANK_HASH_BYTES = 32
LINKRANK_MAX_PROOF_HASHES = 64
LINKRANK_SUBTREE_BYTES = 40
LINKRANK_MAX_LEAVES = (1 << 63) - 1
LINKRANK_MAX_DIMS = 12

LINKRANK_OK = 0
LINKRANK_INVALID_ARGUMENT = 1
LINKRANK_OVERFLOW = 2
LINKRANK_OUT_OF_MEMORY = 3
LINKRANK_NO_GPU = 4
LINKRANK_DEVICE_LOST = 5
LINKRANK_CANCELLED = 6
LINKRANK_INTERNAL_ERROR = 7
LINKRANK_IO_ERROR = 8

LINKRANK_NONE = 0
LINKRANK_UINT8 = 1
LINKRANK_INT32 = 2
LINKRANK_UINT32 = 3
LINKRANK_INT64 = 4
LINKRANK_UINT64 = 5
LINKRANK_FLOAT32 = 6
LINKRANK_FLOAT64 = 7

LINKRANK_HOST_MEMORY = 0
LINKRANK_DEVICE_MEMORY = 1

LINKRANK_AUTO = 0
LINKRANK_CPU = 1
LINKRANK_GPU = 2

LINKRANK_PHASE_IDLE = 0
LINKRANK_PHASE_RENUMBER = 1
LINKRANK_PHASE_BUILD = 2
LINKRANK_PHASE_WEIGH = 3
LINKRANK_PHASE_ITERATE = 4
LINKRANK_PHASE_HASH = 5
LINKRANK_PHASE_ENTROPY = 6
LINKRANK_PHASE_SAVE = 7
LINKRANK_PHASE_LOAD = 8

LINKRANK_ASCENDING = 0
LINKRANK_FIRST_APPEARANCE = 1

LINKRANK_PLAIN_LINKS = 0
LINKRANK_ACCOUNT_LINKS = 1
LINKRANK_INTEGER_WEIGHTS = 2
LINKRANK_DOUBLE_WEIGHTS = 3

LINKRANK_REPEATS_DEFAULT = 0
LINKRANK_REPEATS_ADD = 1
LINKRANK_REPEATS_REPLACE = 2

LINKRANK_PAGERANK = 0
LINKRANK_CYBER = 1
LINKRANK_KATZ = 2
LINKRANK_EIGENVECTOR = 3
LINKRANK_AUTHORITIES = 4
LINKRANK_HUBS = 5

LINKRANK_STAKE_PER_LINK = 1
LINKRANK_STAKE_PER_ACCOUNT = 2

LINKRANK_OUT_LINKS = 0
LINKRANK_BACKLINKS = 1

LINKRANK_CYBER_SHA256 = 0

LINKRANK_RFC6962 = 0
LINKRANK_OPENZEPPELIN_ADDRESS = 1
LINKRANK_OPENZEPPELIN_BYTES32 = 2
LINKRANK_OPENZEPPELIN_UINT256 = 3
LINKRANK_OPENZEPPELIN_STRING = 4

LINKRANK_STORAGE_ORDER = 0
LINKRANK_ID_ORDER = 1

LINKRANK_FORMAT_UNDEFINED = 0
LINKRANK_FORMAT_BLOCKED = 1


class linkrank_error(Structure):
    _fields_ = (
        ("status", c_int32),
        ("message", c_char * 508),
    )


class linkrank_array(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("length", c_uint64),
        ("stride", c_int64),
        ("type", c_int32),
        ("memory", c_int32),
    )


class linkrank_context_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("device", c_int32),
        ("gpu", c_uint32),
        ("threads", c_uint32),
        ("host_memory_limit", c_uint64),
        ("gpu_memory_limit", c_uint64),
    )


class linkrank_context_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("device", c_int32),
        ("threads", c_uint32),
        ("reserved", c_uint32),
        ("host_bytes", c_uint64),
        ("host_peak_bytes", c_uint64),
        ("gpu_bytes", c_uint64),
        ("gpu_peak_bytes", c_uint64),
        ("gpu_name", c_char * 256),
        ("reason", c_char * 256),
        ("host_memory_limit", c_uint64),
    )


class linkrank_message(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("length", c_uint64),
    )


linkrank_exchange = CFUNCTYPE(c_int32, c_void_p, POINTER(linkrank_message), POINTER(linkrank_message))


linkrank_release = CFUNCTYPE(None, c_void_p)


class linkrank_group(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("process", c_uint32),
        ("processes", c_uint32),
        ("reserved", c_uint32),
        ("exchange", linkrank_exchange),
        ("release", linkrank_release),
        ("user", c_void_p),
    )


class linkrank_progress_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("phase", c_int32),
        ("iterations", c_uint64),
        ("change", c_double),
    )


class linkrank_ids(Structure):
    _fields_ = (
        ("values", linkrank_array),
        ("bytes", linkrank_array),
    )


class linkrank_id_map_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("type", c_int32),
        ("count", c_uint64),
    )


class linkrank_graph_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("repeats", c_int32),
        ("vertices", c_uint64),
        ("accounts", c_uint64),
        ("undirected", c_uint32),
        ("reserved", c_uint32),
    )


class linkrank_graph_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("kind", c_int32),
        ("repeats", c_int32),
        ("device", c_int32),
        ("vertices", c_uint64),
        ("accounts", c_uint64),
        ("links", c_uint64),
        ("pairs", c_uint64),
        ("reason", c_char * 256),
        ("undirected", c_uint32),
        ("reserved", c_uint32),
        ("first_vertex", c_uint64),
        ("own_vertices", c_uint64),
        ("received_bytes", c_uint64),
    )


class linkrank_request_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("model", c_int32),
        ("damping", c_double),
        ("tolerance", c_double),
        ("max_iterations", c_uint64),
        ("alpha", c_double),
    )


class linkrank_ranking_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("model", c_int32),
        ("device", c_int32),
        ("converged", c_uint32),
        ("vertices", c_uint64),
        ("iterations", c_uint64),
        ("change", c_double),
        ("reason", c_char * 256),
        ("divisor", c_double),
        ("first_vertex", c_uint64),
        ("own_vertices", c_uint64),
        ("over_nccl", c_uint32),
        ("reserved", c_uint32),
    )


class linkrank_page(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("reserved", c_uint32),
        ("count", c_uint64),
        ("total", c_uint64),
    )


class linkrank_explanation(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("reserved", c_uint32),
        ("rank", c_double),
        ("teleported", c_double),
        ("from_dangling", c_double),
    )


class linkrank_tree_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("scheme", c_int32),
    )


class linkrank_tree_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("scheme", c_int32),
        ("leaves", c_uint64),
        ("subtrees", c_uint64),
        ("root", c_uint8 * LINKRANK_HASH_BYTES),
    )


class linkrank_proof(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("count", c_uint32),
        ("value", c_uint64),
        ("left", c_uint64),
        ("hashes", c_uint8 * LINKRANK_HASH_BYTES * LINKRANK_MAX_PROOF_HASHES),
    )


linkrank_reader = CFUNCTYPE(c_int64, c_void_p, c_void_p, c_uint64)


linkrank_writer = CFUNCTYPE(c_int64, c_void_p, c_void_p, c_uint64)


class linkrank_stream(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("reserved", c_uint32),
        ("path", c_char_p),
        ("read", linkrank_reader),
        ("write", linkrank_writer),
        ("user", c_void_p),
    )


class linkrank_commitment_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("scheme", c_int32),
    )


class linkrank_commitment_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("scheme", c_int32),
        ("leaves", c_uint64),
        ("root", c_uint8 * LINKRANK_HASH_BYTES),
    )


class linkrank_commitment_proof(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("count", c_uint32),
        ("value", c_uint64),
        ("index", c_uint64),
        ("hashes", c_uint8 * LINKRANK_HASH_BYTES * LINKRANK_MAX_PROOF_HASHES),
    )


class linkrank_receipt_options(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("reserved", c_uint32),
        ("ids", c_void_p),
        ("account_ids", c_void_p),
        ("commitment", c_void_p),
    )


class linkrank_csr_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("type", c_int32),
        ("rows", c_uint64),
        ("columns", c_uint64),
        ("entries", c_uint64),
        ("sorted", c_uint32),
        ("reserved", c_uint32),
    )


class linkrank_coo_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("rows_sorted", c_uint32),
        ("columns_sorted", c_uint32),
    )


class linkrank_layout_info(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("type", c_int32),
        ("format", c_int32),
        ("dim_count", c_uint32),
        ("block_count", c_uint32),
        ("reserved", c_uint32),
        ("bytes", c_uint64),
        ("base_offset", c_int64),
        ("dims", c_int64 * LINKRANK_MAX_DIMS),
        ("padded_dims", c_int64 * LINKRANK_MAX_DIMS),
        ("padded_offsets", c_int64 * LINKRANK_MAX_DIMS),
        ("strides", c_int64 * LINKRANK_MAX_DIMS),
        ("block_sizes", c_int64 * LINKRANK_MAX_DIMS),
        ("block_dims", c_int64 * LINKRANK_MAX_DIMS),
    )


# The result's type, then the parameters'.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "linkrank_version": (c_uint32,),
    "linkrank_error_vertex": (c_int64, POINTER(linkrank_error)),
    "linkrank_table_column": (c_int32, c_void_p, c_uint32, POINTER(c_int32), POINTER(c_uint64), POINTER(linkrank_error)),
    "linkrank_table_copy": (c_int32, c_void_p, c_uint32, linkrank_array, POINTER(linkrank_error)),
    "linkrank_table_destroy": (None, c_void_p),
    "linkrank_context_options_init": (None, POINTER(linkrank_context_options), c_size_t),
    "linkrank_context_create": (c_int32, POINTER(linkrank_context_options), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_context_get_info": (c_int32, c_void_p, POINTER(linkrank_context_info), POINTER(linkrank_error)),
    "linkrank_context_trim": (c_int32, c_void_p, POINTER(linkrank_error)),
    "linkrank_context_destroy": (None, c_void_p),
    "linkrank_context_join": (c_int32, c_void_p, POINTER(linkrank_group), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_context_give_up": (c_int32, c_void_p, c_char_p, POINTER(linkrank_error)),
    "linkrank_progress_create": (c_int32, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_progress_get_info": (c_int32, c_void_p, POINTER(linkrank_progress_info), POINTER(linkrank_error)),
    "linkrank_progress_cancel": (None, c_void_p),
    "linkrank_progress_destroy": (None, c_void_p),
    "linkrank_renumber": (c_int32, c_void_p, c_int32, linkrank_ids, linkrank_ids, linkrank_array, linkrank_array, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_renumber_extend": (c_int32, c_void_p, c_int32, linkrank_ids, linkrank_ids, linkrank_array, linkrank_array, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_id_map_get_info": (c_int32, c_void_p, POINTER(linkrank_id_map_info), POINTER(linkrank_error)),
    "linkrank_id_map_numbers": (c_int32, c_void_p, linkrank_ids, linkrank_array, POINTER(linkrank_error)),
    "linkrank_id_map_ids": (c_int32, c_void_p, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_id_map_destroy": (None, c_void_p),
    "linkrank_graph_options_init": (None, POINTER(linkrank_graph_options), c_size_t),
    "linkrank_graph_create": (c_int32, c_void_p, c_int32, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_graph_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_graph_extend": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_graph_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_graph_remove": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, c_void_p, POINTER(c_uint64), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_graph_replace_out_links": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_graph_options), c_void_p, POINTER(c_uint64), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_graph_remove_all": (c_int32, c_void_p, linkrank_array, linkrank_array, c_void_p, POINTER(c_uint64), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_graph_get_info": (c_int32, c_void_p, POINTER(linkrank_graph_info), POINTER(linkrank_error)),
    "linkrank_graph_links": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_graph_contains": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_graph_destroy": (None, c_void_p),
    "linkrank_estimate_memory": (c_int32, c_int32, c_uint64, c_uint64, c_uint64, POINTER(c_uint64), POINTER(linkrank_error)),
    "linkrank_request_options_init": (None, POINTER(linkrank_request_options), c_size_t, c_int32),
    "linkrank_request_create": (c_int32, c_void_p, POINTER(linkrank_request_options), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_request_set_stakes": (c_int32, c_void_p, linkrank_array, c_int32, POINTER(linkrank_error)),
    "linkrank_request_add_seeds": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_request_set_dangling": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_request_set_start": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_error)),
    "linkrank_request_destroy": (None, c_void_p),
    "linkrank_rank": (c_int32, c_void_p, c_void_p, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_rank_batch": (c_int32, c_void_p, c_void_p, c_void_p, POINTER(c_void_p), c_uint64, POINTER(linkrank_error)),
    "linkrank_rank_batch_top": (c_int32, c_void_p, c_void_p, c_uint64, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_ranking_get_info": (c_int32, c_void_p, POINTER(linkrank_ranking_info), POINTER(linkrank_error)),
    "linkrank_ranking_copy": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_error)),
    "linkrank_ranking_lookup": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_ranking_top": (c_int32, c_void_p, c_uint64, linkrank_array, linkrank_array, POINTER(linkrank_page), POINTER(linkrank_error)),
    "linkrank_ranking_neighbours": (c_int32, c_void_p, c_void_p, c_uint64, c_int32, c_uint64, linkrank_array, linkrank_array, POINTER(linkrank_page), POINTER(linkrank_error)),
    "linkrank_ranking_explain": (c_int32, c_void_p, c_void_p, c_void_p, c_uint64, c_void_p, POINTER(linkrank_explanation), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_ranking_destroy": (None, c_void_p),
    "linkrank_entropy": (c_int32, c_void_p, c_void_p, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(c_double), c_void_p, POINTER(linkrank_error)),
    "linkrank_tree_options_init": (None, POINTER(linkrank_tree_options), c_size_t),
    "linkrank_tree_create": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_tree_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_from_ranking": (c_int32, c_void_p, POINTER(linkrank_tree_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_import": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_tree_options), POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_export": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_error)),
    "linkrank_tree_append": (c_int32, c_void_p, linkrank_array, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_append_zeros": (c_int32, c_void_p, c_uint64, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_get_info": (c_int32, c_void_p, POINTER(linkrank_tree_info), POINTER(linkrank_error)),
    "linkrank_tree_prove": (c_int32, c_void_p, c_uint64, POINTER(linkrank_proof), POINTER(linkrank_error)),
    "linkrank_tree_destroy": (None, c_void_p),
    "linkrank_proof_verify": (c_int32, POINTER(c_uint8), c_uint64, c_uint64, c_uint64, linkrank_array, POINTER(linkrank_tree_options), POINTER(c_uint32), POINTER(linkrank_error)),
    "linkrank_graph_save": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(linkrank_error)),
    "linkrank_graph_load": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_id_map_save": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(linkrank_error)),
    "linkrank_id_map_load": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_ranking_save": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(linkrank_error)),
    "linkrank_ranking_load": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_tree_save": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(linkrank_error)),
    "linkrank_tree_load": (c_int32, c_void_p, POINTER(linkrank_stream), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_commitment_options_init": (None, POINTER(linkrank_commitment_options), c_size_t),
    "linkrank_commitment_create": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_commitment_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_commitment_from_ranking": (c_int32, c_void_p, c_void_p, POINTER(linkrank_commitment_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_commitment_get_info": (c_int32, c_void_p, POINTER(linkrank_commitment_info), POINTER(linkrank_error)),
    "linkrank_commitment_prove": (c_int32, c_void_p, linkrank_array, POINTER(linkrank_commitment_proof), POINTER(linkrank_error)),
    "linkrank_commitment_destroy": (None, c_void_p),
    "linkrank_commitment_verify": (c_int32, POINTER(c_uint8), c_uint64, c_uint64, linkrank_array, c_uint64, linkrank_array, POINTER(linkrank_commitment_options), POINTER(c_uint32), POINTER(linkrank_error)),
    "linkrank_graph_digest": (c_int32, c_void_p, c_void_p, POINTER(c_uint8), POINTER(linkrank_error)),
    "linkrank_id_map_digest": (c_int32, c_void_p, c_void_p, POINTER(c_uint8), POINTER(linkrank_error)),
    "linkrank_request_digest": (c_int32, c_void_p, c_void_p, POINTER(c_uint8), POINTER(linkrank_error)),
    "linkrank_receipt_options_init": (None, POINTER(linkrank_receipt_options), c_size_t),
    "linkrank_receipt": (c_int32, c_void_p, c_void_p, c_void_p, POINTER(linkrank_receipt_options), c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_distance_bound": (c_int32, c_void_p, c_void_p, linkrank_array, c_void_p, POINTER(c_double), POINTER(linkrank_error)),
    "linkrank_stage_starts": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(c_uint64), POINTER(linkrank_error)),
    "linkrank_stage_out_stakes": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_stage_pair_counts": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_stage_pairs": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, linkrank_array, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_stage_iterate": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, c_double, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_stage_largest_difference": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(c_double), POINTER(linkrank_error)),
    "linkrank_csr_create": (c_int32, c_void_p, c_uint64, c_uint64, linkrank_array, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_from_coo": (c_int32, c_void_p, c_uint64, c_uint64, linkrank_array, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_from_graph": (c_int32, c_void_p, c_void_p, c_int32, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_get_info": (c_int32, c_void_p, POINTER(linkrank_csr_info), POINTER(linkrank_error)),
    "linkrank_csr_copy": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_to_coo": (c_int32, c_void_p, c_int32, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_coo_info), POINTER(linkrank_error)),
    "linkrank_csr_row_counts": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_row": (c_int32, c_void_p, c_uint64, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_contains": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_find": (c_int32, c_void_p, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_find_all": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_has_duplicate": (c_int32, c_void_p, POINTER(c_uint32), POINTER(linkrank_error)),
    "linkrank_csr_transpose": (c_int32, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_sort": (c_int32, c_void_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_sort_in_place": (c_int32, c_void_p, c_uint64, c_uint64, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_csr_slice_range": (c_int32, c_void_p, c_uint64, c_uint64, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_slice_rows": (c_int32, c_void_p, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_slice": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_reorder": (c_int32, c_void_p, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_csr_destroy": (None, c_void_p),
    "linkrank_divisor_signed": (c_int32, c_void_p, c_int64, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_divisor_unsigned": (c_int32, c_void_p, c_uint64, linkrank_array, linkrank_array, linkrank_array, POINTER(linkrank_error)),
    "linkrank_layout_from_tag": (c_int32, c_int32, linkrank_array, c_char_p, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_layout_from_strides": (c_int32, c_int32, linkrank_array, linkrank_array, POINTER(c_void_p), POINTER(linkrank_error)),
    "linkrank_layout_get_info": (c_int32, c_void_p, POINTER(linkrank_layout_info), POINTER(linkrank_error)),
    "linkrank_layout_equal": (c_int32, c_void_p, c_void_p, POINTER(c_uint32), POINTER(linkrank_error)),
    "linkrank_layout_copy": (c_int32, c_void_p, c_void_p, linkrank_array, c_void_p, linkrank_array, POINTER(linkrank_error)),
    "linkrank_layout_copy_rankings": (c_int32, POINTER(c_void_p), c_uint64, c_void_p, linkrank_array, POINTER(linkrank_error)),
    "linkrank_layout_destroy": (None, c_void_p),
}
