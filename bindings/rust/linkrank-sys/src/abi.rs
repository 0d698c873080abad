// Written by bindings/generate.py from linkrank.h, which documents it. Do not edit.

use core::ffi::{c_char, c_void};

pub const LINKRANK_VERSION_MAJOR: u32 = 1;
pub const LINKRANK_VERSION_MINOR: u32 = 1;
pub const LINKRANK_VERSION_PATCH: u32 = 0;
pub const LINKRANK_VERSION: u32 = LINKRANK_VERSION_MAJOR * 1000000 + LINKRANK_VERSION_MINOR * 1000 + LINKRANK_VERSION_PATCH;
pub const LINKRANK_MAX_VERTICES: u64 = 4294967295;
pub const LINKRANK_MAX_LINKS: u64 = 1 << 40;
pub const LINKRANK_HASH_BYTES: usize = 32;
pub const LINKRANK_MAX_PROOF_HASHES: usize = 64;
pub const LINKRANK_SUBTREE_BYTES: usize = 40;
pub const LINKRANK_MAX_LEAVES: u64 = (1 << 63) - 1;
pub const LINKRANK_MAX_DIMS: usize = 12;

pub type linkrank_status = i32;
pub const LINKRANK_OK: linkrank_status = 0;
pub const LINKRANK_INVALID_ARGUMENT: linkrank_status = 1;
pub const LINKRANK_OVERFLOW: linkrank_status = 2;
pub const LINKRANK_OUT_OF_MEMORY: linkrank_status = 3;
pub const LINKRANK_NO_GPU: linkrank_status = 4;
pub const LINKRANK_DEVICE_LOST: linkrank_status = 5;
pub const LINKRANK_CANCELLED: linkrank_status = 6;
pub const LINKRANK_INTERNAL_ERROR: linkrank_status = 7;
pub const LINKRANK_IO_ERROR: linkrank_status = 8;

pub type linkrank_type = i32;
pub const LINKRANK_NONE: linkrank_type = 0;
pub const LINKRANK_UINT8: linkrank_type = 1;
pub const LINKRANK_INT32: linkrank_type = 2;
pub const LINKRANK_UINT32: linkrank_type = 3;
pub const LINKRANK_INT64: linkrank_type = 4;
pub const LINKRANK_UINT64: linkrank_type = 5;
pub const LINKRANK_FLOAT32: linkrank_type = 6;
pub const LINKRANK_FLOAT64: linkrank_type = 7;

pub type linkrank_memory = i32;
pub const LINKRANK_HOST_MEMORY: linkrank_memory = 0;
pub const LINKRANK_DEVICE_MEMORY: linkrank_memory = 1;

pub type linkrank_device = i32;
pub const LINKRANK_AUTO: linkrank_device = 0;
pub const LINKRANK_CPU: linkrank_device = 1;
pub const LINKRANK_GPU: linkrank_device = 2;

pub type linkrank_phase = i32;
pub const LINKRANK_PHASE_IDLE: linkrank_phase = 0;
pub const LINKRANK_PHASE_RENUMBER: linkrank_phase = 1;
pub const LINKRANK_PHASE_BUILD: linkrank_phase = 2;
pub const LINKRANK_PHASE_WEIGH: linkrank_phase = 3;
pub const LINKRANK_PHASE_ITERATE: linkrank_phase = 4;
pub const LINKRANK_PHASE_HASH: linkrank_phase = 5;
pub const LINKRANK_PHASE_ENTROPY: linkrank_phase = 6;
pub const LINKRANK_PHASE_SAVE: linkrank_phase = 7;
pub const LINKRANK_PHASE_LOAD: linkrank_phase = 8;

pub type linkrank_id_order = i32;
pub const LINKRANK_ASCENDING: linkrank_id_order = 0;
pub const LINKRANK_FIRST_APPEARANCE: linkrank_id_order = 1;

pub type linkrank_link_kind = i32;
pub const LINKRANK_PLAIN_LINKS: linkrank_link_kind = 0;
pub const LINKRANK_ACCOUNT_LINKS: linkrank_link_kind = 1;
pub const LINKRANK_INTEGER_WEIGHTS: linkrank_link_kind = 2;
pub const LINKRANK_DOUBLE_WEIGHTS: linkrank_link_kind = 3;

pub type linkrank_repeats = i32;
pub const LINKRANK_REPEATS_DEFAULT: linkrank_repeats = 0;
pub const LINKRANK_REPEATS_ADD: linkrank_repeats = 1;
pub const LINKRANK_REPEATS_REPLACE: linkrank_repeats = 2;

pub type linkrank_model = i32;
pub const LINKRANK_PAGERANK: linkrank_model = 0;
pub const LINKRANK_CYBER: linkrank_model = 1;
pub const LINKRANK_KATZ: linkrank_model = 2;
pub const LINKRANK_EIGENVECTOR: linkrank_model = 3;
pub const LINKRANK_AUTHORITIES: linkrank_model = 4;
pub const LINKRANK_HUBS: linkrank_model = 5;

pub type linkrank_stake_basis = i32;
pub const LINKRANK_STAKE_PER_LINK: linkrank_stake_basis = 1;
pub const LINKRANK_STAKE_PER_ACCOUNT: linkrank_stake_basis = 2;

pub type linkrank_direction = i32;
pub const LINKRANK_OUT_LINKS: linkrank_direction = 0;
pub const LINKRANK_BACKLINKS: linkrank_direction = 1;

pub type linkrank_hash_scheme = i32;
pub const LINKRANK_CYBER_SHA256: linkrank_hash_scheme = 0;

pub type linkrank_commitment_scheme = i32;
pub const LINKRANK_RFC6962: linkrank_commitment_scheme = 0;
pub const LINKRANK_OPENZEPPELIN_ADDRESS: linkrank_commitment_scheme = 1;
pub const LINKRANK_OPENZEPPELIN_BYTES32: linkrank_commitment_scheme = 2;
pub const LINKRANK_OPENZEPPELIN_UINT256: linkrank_commitment_scheme = 3;
pub const LINKRANK_OPENZEPPELIN_STRING: linkrank_commitment_scheme = 4;

pub type linkrank_coo_order = i32;
pub const LINKRANK_STORAGE_ORDER: linkrank_coo_order = 0;
pub const LINKRANK_ID_ORDER: linkrank_coo_order = 1;

pub type linkrank_format = i32;
pub const LINKRANK_FORMAT_UNDEFINED: linkrank_format = 0;
pub const LINKRANK_FORMAT_BLOCKED: linkrank_format = 1;

#[repr(C)]
pub struct linkrank_table(crate::Opaque);

#[repr(C)]
pub struct linkrank_context(crate::Opaque);

#[repr(C)]
pub struct linkrank_progress(crate::Opaque);

#[repr(C)]
pub struct linkrank_id_map(crate::Opaque);

#[repr(C)]
pub struct linkrank_graph(crate::Opaque);

#[repr(C)]
pub struct linkrank_request(crate::Opaque);

#[repr(C)]
pub struct linkrank_ranking(crate::Opaque);

#[repr(C)]
pub struct linkrank_tree(crate::Opaque);

#[repr(C)]
pub struct linkrank_commitment(crate::Opaque);

#[repr(C)]
pub struct linkrank_csr(crate::Opaque);

#[repr(C)]
pub struct linkrank_layout(crate::Opaque);

pub type linkrank_exchange = Option<unsafe extern "C" fn(user: *mut c_void, sends: *const linkrank_message, receives: *const linkrank_message) -> i32>;

pub type linkrank_release = Option<unsafe extern "C" fn(user: *mut c_void)>;

pub type linkrank_reader = Option<unsafe extern "C" fn(user: *mut c_void, data: *mut c_void, length: u64) -> i64>;

pub type linkrank_writer = Option<unsafe extern "C" fn(user: *mut c_void, data: *const c_void, length: u64) -> i64>;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_error {
    pub status: linkrank_status,
    pub message: [c_char; 508],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_array {
    pub data: *mut c_void,
    pub length: u64,
    pub stride: i64,
    pub type_: linkrank_type,
    pub memory: linkrank_memory,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_context_options {
    pub size: u32,
    pub device: linkrank_device,
    pub gpu: u32,
    pub threads: u32,
    pub host_memory_limit: u64,
    pub gpu_memory_limit: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_context_info {
    pub size: u32,
    pub device: linkrank_device,
    pub threads: u32,
    pub reserved: u32,
    pub host_bytes: u64,
    pub host_peak_bytes: u64,
    pub gpu_bytes: u64,
    pub gpu_peak_bytes: u64,
    pub gpu_name: [c_char; 256],
    pub reason: [c_char; 256],
    pub host_memory_limit: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_message {
    pub data: *mut c_void,
    pub length: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_group {
    pub size: u32,
    pub process: u32,
    pub processes: u32,
    pub reserved: u32,
    pub exchange: linkrank_exchange,
    pub release: linkrank_release,
    pub user: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_progress_info {
    pub size: u32,
    pub phase: linkrank_phase,
    pub iterations: u64,
    pub change: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_ids {
    pub values: linkrank_array,
    pub bytes: linkrank_array,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_id_map_info {
    pub size: u32,
    pub type_: linkrank_type,
    pub count: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_graph_options {
    pub size: u32,
    pub repeats: linkrank_repeats,
    pub vertices: u64,
    pub accounts: u64,
    pub undirected: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_graph_info {
    pub size: u32,
    pub kind: linkrank_link_kind,
    pub repeats: linkrank_repeats,
    pub device: linkrank_device,
    pub vertices: u64,
    pub accounts: u64,
    pub links: u64,
    pub pairs: u64,
    pub reason: [c_char; 256],
    pub undirected: u32,
    pub reserved: u32,
    pub first_vertex: u64,
    pub own_vertices: u64,
    pub received_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_request_options {
    pub size: u32,
    pub model: linkrank_model,
    pub damping: f64,
    pub tolerance: f64,
    pub max_iterations: u64,
    pub alpha: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_ranking_info {
    pub size: u32,
    pub model: linkrank_model,
    pub device: linkrank_device,
    pub converged: u32,
    pub vertices: u64,
    pub iterations: u64,
    pub change: f64,
    pub reason: [c_char; 256],
    pub divisor: f64,
    pub first_vertex: u64,
    pub own_vertices: u64,
    pub over_nccl: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_page {
    pub size: u32,
    pub reserved: u32,
    pub count: u64,
    pub total: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_explanation {
    pub size: u32,
    pub reserved: u32,
    pub rank: f64,
    pub teleported: f64,
    pub from_dangling: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_tree_options {
    pub size: u32,
    pub scheme: linkrank_hash_scheme,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_tree_info {
    pub size: u32,
    pub scheme: linkrank_hash_scheme,
    pub leaves: u64,
    pub subtrees: u64,
    pub root: [u8; LINKRANK_HASH_BYTES],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_proof {
    pub size: u32,
    pub count: u32,
    pub value: u64,
    pub left: u64,
    pub hashes: [[u8; LINKRANK_HASH_BYTES]; LINKRANK_MAX_PROOF_HASHES],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_stream {
    pub size: u32,
    pub reserved: u32,
    pub path: *const c_char,
    pub read: linkrank_reader,
    pub write: linkrank_writer,
    pub user: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_commitment_options {
    pub size: u32,
    pub scheme: linkrank_commitment_scheme,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_commitment_info {
    pub size: u32,
    pub scheme: linkrank_commitment_scheme,
    pub leaves: u64,
    pub root: [u8; LINKRANK_HASH_BYTES],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_commitment_proof {
    pub size: u32,
    pub count: u32,
    pub value: u64,
    pub index: u64,
    pub hashes: [[u8; LINKRANK_HASH_BYTES]; LINKRANK_MAX_PROOF_HASHES],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_receipt_options {
    pub size: u32,
    pub reserved: u32,
    pub ids: *const linkrank_id_map,
    pub account_ids: *const linkrank_id_map,
    pub commitment: *const linkrank_commitment,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_csr_info {
    pub size: u32,
    pub type_: linkrank_type,
    pub rows: u64,
    pub columns: u64,
    pub entries: u64,
    pub sorted: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_coo_info {
    pub size: u32,
    pub rows_sorted: u32,
    pub columns_sorted: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct linkrank_layout_info {
    pub size: u32,
    pub type_: linkrank_type,
    pub format: linkrank_format,
    pub dim_count: u32,
    pub block_count: u32,
    pub reserved: u32,
    pub bytes: u64,
    pub base_offset: i64,
    pub dims: [i64; LINKRANK_MAX_DIMS],
    pub padded_dims: [i64; LINKRANK_MAX_DIMS],
    pub padded_offsets: [i64; LINKRANK_MAX_DIMS],
    pub strides: [i64; LINKRANK_MAX_DIMS],
    pub block_sizes: [i64; LINKRANK_MAX_DIMS],
    pub block_dims: [i64; LINKRANK_MAX_DIMS],
}

extern "C" {
    pub fn linkrank_version() -> u32;
    pub fn linkrank_error_vertex(error: *const linkrank_error) -> i64;
    pub fn linkrank_table_column(table: *const linkrank_table, column: u32, type_: *mut linkrank_type, length: *mut u64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_table_copy(table: *const linkrank_table, column: u32, values: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_table_destroy(table: *mut linkrank_table);
    pub fn linkrank_context_options_init(options: *mut linkrank_context_options, size: usize);
    pub fn linkrank_context_create(options: *const linkrank_context_options, context: *mut *mut linkrank_context, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_context_get_info(context: *const linkrank_context, info: *mut linkrank_context_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_context_trim(context: *const linkrank_context, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_context_destroy(context: *mut linkrank_context);
    pub fn linkrank_context_join(context: *const linkrank_context, group: *const linkrank_group, joined: *mut *mut linkrank_context, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_context_give_up(joined: *const linkrank_context, message: *const c_char, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_progress_create(progress: *mut *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_progress_get_info(progress: *const linkrank_progress, info: *mut linkrank_progress_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_progress_cancel(progress: *mut linkrank_progress);
    pub fn linkrank_progress_destroy(progress: *mut linkrank_progress);
    pub fn linkrank_renumber(context: *const linkrank_context, order: linkrank_id_order, sources: linkrank_ids, targets: linkrank_ids, source_numbers: linkrank_array, target_numbers: linkrank_array, progress: *mut linkrank_progress, map: *mut *mut linkrank_id_map, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_renumber_extend(map: *const linkrank_id_map, order: linkrank_id_order, sources: linkrank_ids, targets: linkrank_ids, source_numbers: linkrank_array, target_numbers: linkrank_array, progress: *mut linkrank_progress, extended: *mut *mut linkrank_id_map, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_get_info(map: *const linkrank_id_map, info: *mut linkrank_id_map_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_numbers(map: *const linkrank_id_map, ids: linkrank_ids, numbers: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_ids(map: *const linkrank_id_map, numbers: linkrank_array, ids: *mut *mut linkrank_table, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_destroy(map: *mut linkrank_id_map);
    pub fn linkrank_graph_options_init(options: *mut linkrank_graph_options, size: usize);
    pub fn linkrank_graph_create(context: *const linkrank_context, kind: linkrank_link_kind, sources: linkrank_array, targets: linkrank_array, values: linkrank_array, options: *const linkrank_graph_options, progress: *mut linkrank_progress, graph: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_extend(graph: *const linkrank_graph, sources: linkrank_array, targets: linkrank_array, values: linkrank_array, options: *const linkrank_graph_options, progress: *mut linkrank_progress, extended: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_remove(graph: *const linkrank_graph, sources: linkrank_array, targets: linkrank_array, accounts: linkrank_array, progress: *mut linkrank_progress, removed: *mut u64, changed: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_replace_out_links(graph: *const linkrank_graph, vertices: linkrank_array, sources: linkrank_array, targets: linkrank_array, values: linkrank_array, options: *const linkrank_graph_options, progress: *mut linkrank_progress, removed: *mut u64, changed: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_remove_all(graph: *const linkrank_graph, vertices: linkrank_array, accounts: linkrank_array, progress: *mut linkrank_progress, removed: *mut u64, changed: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_get_info(graph: *const linkrank_graph, info: *mut linkrank_graph_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_links(graph: *const linkrank_graph, sources: linkrank_array, targets: linkrank_array, values: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_contains(graph: *const linkrank_graph, sources: linkrank_array, targets: linkrank_array, accounts: linkrank_array, found: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_destroy(graph: *mut linkrank_graph);
    pub fn linkrank_estimate_memory(kind: linkrank_link_kind, vertices: u64, accounts: u64, links: u64, bytes: *mut u64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_options_init(options: *mut linkrank_request_options, size: usize, model: linkrank_model);
    pub fn linkrank_request_create(context: *const linkrank_context, options: *const linkrank_request_options, request: *mut *mut linkrank_request, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_set_stakes(request: *mut linkrank_request, stakes: linkrank_array, basis: linkrank_stake_basis, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_add_seeds(request: *mut linkrank_request, vertices: linkrank_array, weights: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_set_dangling(request: *mut linkrank_request, vertices: linkrank_array, weights: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_set_start(request: *mut linkrank_request, ranks: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_destroy(request: *mut linkrank_request);
    pub fn linkrank_rank(graph: *const linkrank_graph, request: *const linkrank_request, progress: *mut linkrank_progress, ranking: *mut *mut linkrank_ranking, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_rank_batch(graph: *const linkrank_graph, request: *const linkrank_request, progress: *mut linkrank_progress, rankings: *mut *mut linkrank_ranking, count: u64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_rank_batch_top(graph: *const linkrank_graph, request: *const linkrank_request, k: u64, progress: *mut linkrank_progress, tops: *mut *mut linkrank_table, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_get_info(ranking: *const linkrank_ranking, info: *mut linkrank_ranking_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_copy(ranking: *const linkrank_ranking, ranks: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_lookup(ranking: *const linkrank_ranking, vertices: linkrank_array, ranks: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_top(ranking: *const linkrank_ranking, offset: u64, vertices: linkrank_array, ranks: linkrank_array, page: *mut linkrank_page, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_neighbours(ranking: *const linkrank_ranking, graph: *const linkrank_graph, vertex: u64, direction: linkrank_direction, offset: u64, vertices: linkrank_array, ranks: linkrank_array, page: *mut linkrank_page, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_explain(ranking: *const linkrank_ranking, graph: *const linkrank_graph, request: *const linkrank_request, vertex: u64, progress: *mut linkrank_progress, explanation: *mut linkrank_explanation, in_links: *mut *mut linkrank_table, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_destroy(ranking: *mut linkrank_ranking);
    pub fn linkrank_entropy(graph: *const linkrank_graph, request: *const linkrank_request, ranking: *const linkrank_ranking, entropy: linkrank_array, luminosity: linkrank_array, karma: linkrank_array, total_entropy: *mut f64, progress: *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_options_init(options: *mut linkrank_tree_options, size: usize);
    pub fn linkrank_tree_create(context: *const linkrank_context, leaves: linkrank_array, options: *const linkrank_tree_options, progress: *mut linkrank_progress, tree: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_from_ranking(ranking: *const linkrank_ranking, options: *const linkrank_tree_options, progress: *mut linkrank_progress, tree: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_import(context: *const linkrank_context, bytes: linkrank_array, options: *const linkrank_tree_options, tree: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_export(tree: *const linkrank_tree, bytes: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_append(tree: *const linkrank_tree, leaves: linkrank_array, progress: *mut linkrank_progress, extended: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_append_zeros(tree: *const linkrank_tree, count: u64, extended: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_get_info(tree: *const linkrank_tree, info: *mut linkrank_tree_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_prove(tree: *const linkrank_tree, index: u64, proof: *mut linkrank_proof, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_destroy(tree: *mut linkrank_tree);
    pub fn linkrank_proof_verify(root: *const u8, leaves: u64, index: u64, value: u64, hashes: linkrank_array, options: *const linkrank_tree_options, valid: *mut u32, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_save(graph: *const linkrank_graph, stream: *const linkrank_stream, progress: *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_load(context: *const linkrank_context, stream: *const linkrank_stream, progress: *mut linkrank_progress, graph: *mut *mut linkrank_graph, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_save(map: *const linkrank_id_map, stream: *const linkrank_stream, progress: *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_load(context: *const linkrank_context, stream: *const linkrank_stream, progress: *mut linkrank_progress, map: *mut *mut linkrank_id_map, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_save(ranking: *const linkrank_ranking, stream: *const linkrank_stream, progress: *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_ranking_load(context: *const linkrank_context, stream: *const linkrank_stream, progress: *mut linkrank_progress, ranking: *mut *mut linkrank_ranking, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_save(tree: *const linkrank_tree, stream: *const linkrank_stream, progress: *mut linkrank_progress, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_tree_load(context: *const linkrank_context, stream: *const linkrank_stream, progress: *mut linkrank_progress, tree: *mut *mut linkrank_tree, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_commitment_options_init(options: *mut linkrank_commitment_options, size: usize);
    pub fn linkrank_commitment_create(map: *const linkrank_id_map, values: linkrank_array, options: *const linkrank_commitment_options, progress: *mut linkrank_progress, commitment: *mut *mut linkrank_commitment, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_commitment_from_ranking(map: *const linkrank_id_map, ranking: *const linkrank_ranking, options: *const linkrank_commitment_options, progress: *mut linkrank_progress, commitment: *mut *mut linkrank_commitment, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_commitment_get_info(commitment: *const linkrank_commitment, info: *mut linkrank_commitment_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_commitment_prove(commitment: *const linkrank_commitment, id: linkrank_array, proof: *mut linkrank_commitment_proof, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_commitment_destroy(commitment: *mut linkrank_commitment);
    pub fn linkrank_commitment_verify(root: *const u8, leaves: u64, index: u64, id: linkrank_array, value: u64, hashes: linkrank_array, options: *const linkrank_commitment_options, valid: *mut u32, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_graph_digest(graph: *const linkrank_graph, progress: *mut linkrank_progress, digest: *mut u8, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_id_map_digest(map: *const linkrank_id_map, progress: *mut linkrank_progress, digest: *mut u8, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_request_digest(request: *const linkrank_request, progress: *mut linkrank_progress, digest: *mut u8, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_receipt_options_init(options: *mut linkrank_receipt_options, size: usize);
    pub fn linkrank_receipt(graph: *const linkrank_graph, request: *const linkrank_request, ranking: *const linkrank_ranking, options: *const linkrank_receipt_options, progress: *mut linkrank_progress, json: *mut *mut linkrank_table, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_distance_bound(graph: *const linkrank_graph, request: *const linkrank_request, ranks: linkrank_array, progress: *mut linkrank_progress, bound: *mut f64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_starts(context: *const linkrank_context, counts: linkrank_array, starts: linkrank_array, total: *mut u64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_out_stakes(context: *const linkrank_context, out_counts: linkrank_array, out_accounts: linkrank_array, stakes: linkrank_array, out_stakes: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_pair_counts(context: *const linkrank_context, in_counts: linkrank_array, in_sources: linkrank_array, pair_counts: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_pairs(context: *const linkrank_context, in_counts: linkrank_array, in_sources: linkrank_array, in_accounts: linkrank_array, stakes: linkrank_array, out_stakes: linkrank_array, pair_sources: linkrank_array, pair_weights: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_iterate(context: *const linkrank_context, pair_counts: linkrank_array, pair_sources: linkrank_array, pair_weights: linkrank_array, damping: f64, ranks: linkrank_array, next_ranks: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_stage_largest_difference(context: *const linkrank_context, a: linkrank_array, b: linkrank_array, difference: *mut f64, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_create(context: *const linkrank_context, row_count: u64, column_count: u64, indptr: linkrank_array, indices: linkrank_array, ids: linkrank_array, csr: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_from_coo(context: *const linkrank_context, row_count: u64, column_count: u64, rows: linkrank_array, columns: linkrank_array, ids: linkrank_array, csr: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_from_graph(graph: *const linkrank_graph, request: *const linkrank_request, type_: linkrank_type, weights: linkrank_array, csr: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_get_info(csr: *const linkrank_csr, info: *mut linkrank_csr_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_copy(csr: *const linkrank_csr, indptr: linkrank_array, indices: linkrank_array, ids: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_to_coo(csr: *const linkrank_csr, order: linkrank_coo_order, rows: linkrank_array, columns: linkrank_array, ids: linkrank_array, info: *mut linkrank_coo_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_row_counts(csr: *const linkrank_csr, rows: linkrank_array, counts: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_row(csr: *const linkrank_csr, row: u64, columns: linkrank_array, ids: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_contains(csr: *const linkrank_csr, rows: linkrank_array, columns: linkrank_array, found: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_find(csr: *const linkrank_csr, rows: linkrank_array, columns: linkrank_array, ids: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_find_all(csr: *const linkrank_csr, rows: linkrank_array, columns: linkrank_array, entries: *mut *mut linkrank_table, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_has_duplicate(csr: *const linkrank_csr, found: *mut u32, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_transpose(csr: *const linkrank_csr, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_sort(csr: *const linkrank_csr, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_sort_in_place(context: *const linkrank_context, row_count: u64, column_count: u64, indptr: linkrank_array, indices: linkrank_array, ids: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_slice_range(csr: *const linkrank_csr, begin: u64, end: u64, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_slice_rows(csr: *const linkrank_csr, rows: linkrank_array, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_slice(csr: *const linkrank_csr, rows: linkrank_array, columns: linkrank_array, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_reorder(csr: *const linkrank_csr, new_rows: linkrank_array, new_columns: linkrank_array, result: *mut *mut linkrank_csr, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_csr_destroy(csr: *mut linkrank_csr);
    pub fn linkrank_divisor_signed(context: *const linkrank_context, divisor: i64, numerators: linkrank_array, quotients: linkrank_array, remainders: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_divisor_unsigned(context: *const linkrank_context, divisor: u64, numerators: linkrank_array, quotients: linkrank_array, remainders: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_from_tag(type_: linkrank_type, dims: linkrank_array, tag: *const c_char, layout: *mut *mut linkrank_layout, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_from_strides(type_: linkrank_type, dims: linkrank_array, strides: linkrank_array, layout: *mut *mut linkrank_layout, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_get_info(layout: *const linkrank_layout, info: *mut linkrank_layout_info, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_equal(a: *const linkrank_layout, b: *const linkrank_layout, equal: *mut u32, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_copy(context: *const linkrank_context, from_layout: *const linkrank_layout, from: linkrank_array, to_layout: *const linkrank_layout, to: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_copy_rankings(rankings: *const *mut linkrank_ranking, count: u64, layout: *const linkrank_layout, ranks: linkrank_array, error: *mut linkrank_error) -> linkrank_status;
    pub fn linkrank_layout_destroy(layout: *mut linkrank_layout);
}
