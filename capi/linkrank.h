/* linkrank: PageRank that gives the same bits on every GPU and CPU.
 *
 * This header is the contract. These rules hold for every function in it.
 *
 * Errors. A call that can fail returns a status and, if `error` is not NULL, fills it with a
 *   message that names the cause. Nothing aborts, exits or prints. A failed call changes no handle
 *   and sets the handle it would have made to NULL; its output arrays hold unspecified values.
 *
 * Pointers. None may be NULL unless its description says "optional". `options`, `progress` and
 *   `error` are always optional. The library keeps no pointer of the caller's after a call returns.
 *
 * Arrays. An index, count or stake may come in any of the four 32- and 64-bit integer types, and an
 *   integer output may be of any of them; a value that does not fit is an error. An output must
 *   have exactly the length described and must not overlap another array of the call. An output
 *   whose type is LINKRANK_NONE is left out. Device inputs must be complete when a call starts;
 *   outputs are complete when it returns.
 *
 * Structs. Those that start with `size` may grow. Start options with their init function; set
 *   `size` of a result to its sizeof, and nothing is written past it. Options shorter than the
 *   library's get defaults for the rest; longer ones are refused unless the unknown tail is zero.
 *   A struct with pointers must be at least as long as in the version that introduced it.
 *
 * Handles. Each is released by its destroy function, which accepts NULL, in any order and from any
 *   thread, once no call is using it. A request must not be changed while another call uses it.
 *   Every other handle may be shared between threads freely. Handles passed to one call must come
 *   from one context.
 *
 * Results. They do not depend on the device, the number of threads, or the caller's floating-point
 *   settings, which every call leaves as it found them. Nor do they depend on the order or batches
 *   in which links arrived, except where linkrank_id_order and linkrank_repeats say so.
 */
#ifndef LINKRANK_H
#define LINKRANK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define LINKRANK_API __attribute__((visibility("default")))
#else
#define LINKRANK_API
#endif

/* ---- Version ------------------------------------------------------------------------------- */

#define LINKRANK_VERSION_MAJOR 1
#define LINKRANK_VERSION_MINOR 1
#define LINKRANK_VERSION_PATCH 0
#define LINKRANK_VERSION \
  (LINKRANK_VERSION_MAJOR * 1000000 + LINKRANK_VERSION_MINOR * 1000 + LINKRANK_VERSION_PATCH)

/* The loaded library's LINKRANK_VERSION. It serves any program built against the same major version
 * and the same or an earlier minor one. */
LINKRANK_API uint32_t linkrank_version(void);

/* ---- Errors -------------------------------------------------------------------------------- */

/* Later versions may add statuses: treat an unknown one as a failure. */
typedef int32_t linkrank_status;
enum {
  LINKRANK_OK = 0,
  LINKRANK_INVALID_ARGUMENT = 1,
  LINKRANK_OVERFLOW = 2,      /* a total, a count or an output value does not fit its type */
  LINKRANK_OUT_OF_MEMORY = 3, /* the machine's memory, or the context's limit, is too small */
  LINKRANK_NO_GPU = 4,        /* a GPU was demanded and none can be used */
  LINKRANK_DEVICE_LOST = 5,   /* the GPU failed; if for good, what it held cannot be read */
  LINKRANK_CANCELLED = 6,
  LINKRANK_INTERNAL_ERROR = 7, /* a fault of the library, or of the machine's arithmetic */
  LINKRANK_IO_ERROR = 8        /* a file, stream or exchange failed. Since version 1.1. */
};

typedef struct linkrank_error {
  linkrank_status status;
  char message[508]; /* zero-terminated; empty after success */
} linkrank_error;

/* The vertex that a failure is about, such as one whose weights overflow or a repeated seed; -1 if
 * there is none. `error` is NULL, or was filled by a call, or is a copy of all its bytes.
 * Since version 1.1. */
LINKRANK_API int64_t linkrank_error_vertex(const linkrank_error* error);

/* ---- Arrays -------------------------------------------------------------------------------- */

typedef int32_t linkrank_type;
enum {
  LINKRANK_NONE = 0,
  LINKRANK_UINT8 = 1,
  LINKRANK_INT32 = 2,
  LINKRANK_UINT32 = 3,
  LINKRANK_INT64 = 4,
  LINKRANK_UINT64 = 5,
  LINKRANK_FLOAT32 = 6, /* in layouts only */
  LINKRANK_FLOAT64 = 7
};

typedef int32_t linkrank_memory;
enum {
  LINKRANK_HOST_MEMORY = 0,
  LINKRANK_DEVICE_MEMORY = 1 /* on the context's GPU, or mapped for it; refused without one */
};

/* A view of the caller's memory, passed by value. Inputs are never written to. All zeros, and so
 * the type LINKRANK_NONE, is "no array". An array with a type and length 0 is given, and empty.
 * Where an input is required, no array counts as an empty one. */
typedef struct linkrank_array {
  void* data;      /* aligned for the type; may be NULL if the length is 0 */
  uint64_t length; /* in elements */
  int64_t stride;  /* bytes between elements, a multiple of their size; 0 means packed */
  linkrank_type type;
  linkrank_memory memory;
} linkrank_array;

/* A result that the library finds room for: a few immutable columns, to which versions may add. */
typedef struct linkrank_table linkrank_table;

LINKRANK_API linkrank_status linkrank_table_column(const linkrank_table* table, uint32_t column,
                                                   linkrank_type* type, uint64_t* length,
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_table_copy(const linkrank_table* table, uint32_t column,
                                                 linkrank_array values, linkrank_error* error);
LINKRANK_API void linkrank_table_destroy(linkrank_table* table);

/* ---- Contexts ------------------------------------------------------------------------------ */

/* Owns a device, threads and memory pools. They go when the context and all handles made from it
 * are destroyed. A context does not survive fork(). */
typedef struct linkrank_context linkrank_context;

typedef int32_t linkrank_device;
enum {
  LINKRANK_AUTO = 0, /* the GPU while it works and the job fits, otherwise the CPU */
  LINKRANK_CPU = 1,  /* never touches CUDA */
  LINKRANK_GPU = 2   /* fails rather than use the CPU */
};

typedef struct linkrank_context_options {
  uint32_t size;
  linkrank_device device;
  uint32_t gpu;     /* CUDA's number for the GPU */
  uint32_t threads; /* at most 1024; 0: one for each core the process may use, up to its quota */
  uint64_t host_memory_limit; /* bytes of arrays held at once; 0: the machine's memory */
  uint64_t gpu_memory_limit;  /* likewise; 0: the GPU's memory */
} linkrank_context_options;

typedef struct linkrank_context_info {
  uint32_t size;
  linkrank_device device; /* where the next call starts: LINKRANK_CPU or LINKRANK_GPU */
  uint32_t threads;
  uint32_t reserved;
  uint64_t host_bytes, host_peak_bytes; /* held by handles and running calls: now, and at most */
  uint64_t gpu_bytes, gpu_peak_bytes;
  char gpu_name[256];         /* empty without a GPU */
  char reason[256];           /* why LINKRANK_AUTO uses the CPU; otherwise empty */
  uint64_t host_memory_limit; /* the lowest of the option and the machine's. Since version 1.1. */
} linkrank_context_info;

/* Writes the defaults, which are all zero, into the first `size` bytes. */
LINKRANK_API void linkrank_context_options_init(linkrank_context_options* options, size_t size);

/* Runs a known-answer test on each device, and refuses one that rounds differently. */
LINKRANK_API linkrank_status linkrank_context_create(const linkrank_context_options* options,
                                                     linkrank_context** context,
                                                     linkrank_error* error);
LINKRANK_API linkrank_status linkrank_context_get_info(const linkrank_context* context,
                                                       linkrank_context_info* info,
                                                       linkrank_error* error);

/* Drops what graphs keep from one ranking for the next, and gives the pools' unused memory back to
 * the system. The next calls are slower for it. */
LINKRANK_API linkrank_status linkrank_context_trim(const linkrank_context* context,
                                                   linkrank_error* error);
LINKRANK_API void linkrank_context_destroy(linkrank_context* context);

/* ---- Groups of processes (since version 1.1) ----------------------------------------------- */

/* A joined context spreads each id map and graph that it makes over the processes of its group, and
 * the results have the bits of a single process's. These calls are then collective:
 *
 *   linkrank_renumber, linkrank_id_map_numbers, linkrank_id_map_ids, linkrank_graph_create,
 *   linkrank_rank, linkrank_ranking_lookup, linkrank_ranking_top, linkrank_tree_from_ranking
 *
 * All processes make them in the same order, each with its own share of the ids or links, and its
 * own questions. Options, stakes and seeds must be equal; a starting vector is for the process's
 * own vertices. If one process fails, all return its error, and the group stays usable.
 *
 * The get_info and destroy functions need no other process, nor does linkrank_ranking_copy, which
 * copies the process's own ranks. Any other function refuses a handle that is spread. */

typedef struct linkrank_message {
  void* data;
  uint64_t length; /* in bytes; 0 is no message */
} linkrank_message;

/* Sends sends[p] to each process p, and fills receives[p] from it. Both sides give the same length,
 * and a process has no message for itself. It returns 0 once all is done; anything else ends the
 * group. It runs on the thread of a collective call, for as long as the joined context or a handle
 * made from it lives. */
typedef int32_t (*linkrank_exchange)(void* user, const linkrank_message* sends,
                                     const linkrank_message* receives);

/* Called once, on any thread, when the library is done with `user`: also if joining fails. */
typedef void (*linkrank_release)(void* user);

/* liblinkrank_mpi fills this from a communicator. */
typedef struct linkrank_group {
  uint32_t size;
  uint32_t process; /* this one's number, from 0 */
  uint32_t processes;
  uint32_t reserved;
  linkrank_exchange exchange;
  linkrank_release release; /* optional */
  void* user;               /* passed to both */
} linkrank_group;

/* Collective. Makes a context that shares the device, threads and memory of `context`, and its
 * requests. A process that could make no context passes NULL, and all fail. */
LINKRANK_API linkrank_status linkrank_context_join(const linkrank_context* context,
                                                   const linkrank_group* group,
                                                   linkrank_context** joined,
                                                   linkrank_error* error);

/* For a process that cannot make the next collective call: the others' call fails as
 * LINKRANK_CANCELLED with this message, and so does this one. It succeeds only if all call it. */
LINKRANK_API linkrank_status linkrank_context_give_up(const linkrank_context* joined,
                                                      const char* message, linkrank_error* error);

/* ---- Progress and cancellation ------------------------------------------------------------- */

/* Passed to a long call, it lets other threads watch and cancel that call. */
typedef struct linkrank_progress linkrank_progress;

typedef int32_t linkrank_phase;
enum {
  LINKRANK_PHASE_IDLE = 0,
  LINKRANK_PHASE_RENUMBER = 1,
  LINKRANK_PHASE_BUILD = 2,
  LINKRANK_PHASE_WEIGH = 3,
  LINKRANK_PHASE_ITERATE = 4,
  LINKRANK_PHASE_HASH = 5,
  LINKRANK_PHASE_ENTROPY = 6,
  LINKRANK_PHASE_SAVE = 7, /* these two since version 1.1 */
  LINKRANK_PHASE_LOAD = 8
};

typedef struct linkrank_progress_info {
  uint32_t size;
  linkrank_phase phase; /* the last one entered */
  uint64_t iterations;  /* finished so far */
  double change;        /* of the last iteration; the ranking ends when it reaches the tolerance */
} linkrank_progress_info;

LINKRANK_API linkrank_status linkrank_progress_create(linkrank_progress** progress,
                                                      linkrank_error* error);
LINKRANK_API linkrank_status linkrank_progress_get_info(const linkrank_progress* progress,
                                                        linkrank_progress_info* info,
                                                        linkrank_error* error);

/* Makes running and later calls that were given this handle return LINKRANK_CANCELLED. It cannot be
 * undone. Safe in a signal handler; accepts NULL. */
LINKRANK_API void linkrank_progress_cancel(linkrank_progress* progress);
LINKRANK_API void linkrank_progress_destroy(linkrank_progress* progress);

/* ---- Renumbering --------------------------------------------------------------------------- */

/* A column of ids. Integers: `values` holds them and `bytes` is no array. Byte strings: `bytes` is
 * LINKRANK_UINT8, and `values` holds ascending offsets into it, one more than there are ids. */
typedef struct linkrank_ids {
  linkrank_array values;
  linkrank_array bytes;
} linkrank_ids;

/* An immutable two-way map between ids and the numbers 0 to count - 1. */
typedef struct linkrank_id_map linkrank_id_map;

/* Ranks depend on the numbering. Only numbering all ids at once, ascending, does not depend on the
 * order in which links arrive. */
typedef int32_t linkrank_id_order;
enum {
  LINKRANK_ASCENDING = 0,       /* integers by value, strings by bytes */
  LINKRANK_FIRST_APPEARANCE = 1 /* link by link, the source before the target */
};

typedef struct linkrank_id_map_info {
  uint32_t size;
  linkrank_type type; /* of the ids: LINKRANK_UINT8 for strings, LINKRANK_NONE before any */
  uint64_t count;
} linkrank_id_map_info;

/* Numbers the ids of links, and writes each id's number. `sources` and `targets` have one type and
 * length; to number a single column, pass no arrays as `targets`. `map` is optional. */
LINKRANK_API linkrank_status linkrank_renumber(const linkrank_context* context,
                                               linkrank_id_order order, linkrank_ids sources,
                                               linkrank_ids targets, linkrank_array source_numbers,
                                               linkrank_array target_numbers,
                                               linkrank_progress* progress, linkrank_id_map** map,
                                               linkrank_error* error);

/* The same, on top of `map`: its ids keep their numbers, and new ones follow in `order`. `extended`
 * is optional. Maps live in host memory, so a batch much smaller than its map runs on the CPU. */
LINKRANK_API linkrank_status linkrank_renumber_extend(
    const linkrank_id_map* map, linkrank_id_order order, linkrank_ids sources, linkrank_ids targets,
    linkrank_array source_numbers, linkrank_array target_numbers, linkrank_progress* progress,
    linkrank_id_map** extended, linkrank_error* error);

LINKRANK_API linkrank_status linkrank_id_map_get_info(const linkrank_id_map* map,
                                                      linkrank_id_map_info* info,
                                                      linkrank_error* error);

/* Each id's number, or -1 for an unknown id; an unsigned output cannot hold that, and fails. */
LINKRANK_API linkrank_status linkrank_id_map_numbers(const linkrank_id_map* map, linkrank_ids ids,
                                                     linkrank_array numbers, linkrank_error* error);

/* The ids of `numbers`, or of all numbers in order if that is no array. Column 0 is `values` and,
 * for strings, column 1 is `bytes`, as in linkrank_ids. */
LINKRANK_API linkrank_status linkrank_id_map_ids(const linkrank_id_map* map, linkrank_array numbers,
                                                 linkrank_table** ids, linkrank_error* error);
LINKRANK_API void linkrank_id_map_destroy(linkrank_id_map* map);

/* ---- Graphs -------------------------------------------------------------------------------- */

/* Immutable links between the vertices 0 to vertices - 1. A change makes a new graph that shares
 * the old one's memory, in time that grows with the change and hardly with the graph. Every history
 * that ends in the same links and counts gives the same results as one build. */
typedef struct linkrank_graph linkrank_graph;

#define LINKRANK_MAX_VERTICES UINT64_C(4294967295) /* and accounts */
#define LINKRANK_MAX_LINKS (UINT64_C(1) << 40)     /* and elements of any array */

/* What a link's `value` is. */
typedef int32_t linkrank_link_kind;
enum {
  LINKRANK_PLAIN_LINKS = 0,     /* nothing: `values` is empty, and each link weighs 1 */
  LINKRANK_ACCOUNT_LINKS = 1,   /* the account that made it; a repeated link counts once */
  LINKRANK_INTEGER_WEIGHTS = 2, /* an integer weight, 0 or more */
  LINKRANK_DOUBLE_WEIGHTS = 3   /* a finite LINKRANK_FLOAT64 weight, 0 or more */
};

/* What a repeated (source, target) means, unless links have accounts. */
typedef int32_t linkrank_repeats;
enum {
  LINKRANK_REPEATS_DEFAULT = 0, /* add; when extending, as the graph was made */
  LINKRANK_REPEATS_ADD = 1,
  LINKRANK_REPEATS_REPLACE = 2 /* the last one given stands: the one case where order matters */
};

typedef struct linkrank_graph_options {
  uint32_t size;
  linkrank_repeats repeats;
  uint64_t vertices; /* every source and target must be lower; 0: as many as the links need */
  uint64_t accounts; /* likewise */
  /* 1: each link counts both ways, and a self-link once, here and in every later change to the
   * graph. The graph holds and counts both directions. Since version 1.1. */
  uint32_t undirected;
  uint32_t reserved;
} linkrank_graph_options;

typedef struct linkrank_graph_info {
  uint32_t size;
  linkrank_link_kind kind;
  linkrank_repeats repeats;
  linkrank_device device; /* where it was built: LINKRANK_CPU or LINKRANK_GPU */
  uint64_t vertices;
  uint64_t accounts;
  uint64_t links;      /* without those that count once or were replaced */
  uint64_t pairs;      /* distinct (source, target) */
  char reason[256];    /* why LINKRANK_AUTO used the CPU; otherwise empty */
  uint32_t undirected; /* since version 1.1 */
  uint32_t reserved;
  uint64_t first_vertex, own_vertices; /* this process's range in a group; otherwise all */
  uint64_t received_bytes;             /* from the other processes, in an iteration */
} linkrank_graph_info;

LINKRANK_API void linkrank_graph_options_init(linkrank_graph_options* options, size_t size);

/* Builds a graph from links in any order. */
LINKRANK_API linkrank_status linkrank_graph_create(const linkrank_context* context,
                                                   linkrank_link_kind kind, linkrank_array sources,
                                                   linkrank_array targets, linkrank_array values,
                                                   const linkrank_graph_options* options,
                                                   linkrank_progress* progress,
                                                   linkrank_graph** graph, linkrank_error* error);

/* Makes a graph with more links, vertices or accounts; `graph` stays as it is. Counts cannot shrink
 * and the policy for repeats cannot change. */
LINKRANK_API linkrank_status linkrank_graph_extend(
    const linkrank_graph* graph, linkrank_array sources, linkrank_array targets,
    linkrank_array values, const linkrank_graph_options* options, linkrank_progress* progress,
    linkrank_graph** extended, linkrank_error* error);

/* The next three (since version 1.1) make a graph with fewer links; `graph` stays as it is, and
 * vertices and accounts keep their numbers and counts. A link that is absent, even one beyond the
 * graph's vertices or accounts, is passed over. `removed` is optional, and receives how many of the
 * old graph's links the new one lacks.
 *
 * This one removes all links from each source to its target, whatever their number and weights; or,
 * if `accounts` is an array, only that account's link. */
LINKRANK_API linkrank_status linkrank_graph_remove(const linkrank_graph* graph,
                                                   linkrank_array sources, linkrank_array targets,
                                                   linkrank_array accounts,
                                                   linkrank_progress* progress, uint64_t* removed,
                                                   linkrank_graph** changed, linkrank_error* error);

/* Removes all out-links of `vertices`, and then adds links as linkrank_graph_extend does. Each
 * source must be one of `vertices`. */
LINKRANK_API linkrank_status linkrank_graph_replace_out_links(
    const linkrank_graph* graph, linkrank_array vertices, linkrank_array sources,
    linkrank_array targets, linkrank_array values, const linkrank_graph_options* options,
    linkrank_progress* progress, uint64_t* removed, linkrank_graph** changed,
    linkrank_error* error);

/* Removes all links from or to `vertices`, and all links made by `accounts`. Either may be no
 * array. Finding the links of accounts takes one pass over the graph. */
LINKRANK_API linkrank_status linkrank_graph_remove_all(const linkrank_graph* graph,
                                                       linkrank_array vertices,
                                                       linkrank_array accounts,
                                                       linkrank_progress* progress,
                                                       uint64_t* removed, linkrank_graph** changed,
                                                       linkrank_error* error);
LINKRANK_API linkrank_status linkrank_graph_get_info(const linkrank_graph* graph,
                                                     linkrank_graph_info* info,
                                                     linkrank_error* error);

/* Copies the links out, ordered by target, source and value. */
LINKRANK_API linkrank_status linkrank_graph_links(const linkrank_graph* graph,
                                                  linkrank_array sources, linkrank_array targets,
                                                  linkrank_array values, linkrank_error* error);

/* Writes 1 to `found` (LINKRANK_UINT8) for each link that exists, otherwise 0. If `accounts` is no
 * array, a link of any account will do. A vertex or account beyond the graph's has no links. */
LINKRANK_API linkrank_status linkrank_graph_contains(const linkrank_graph* graph,
                                                     linkrank_array sources, linkrank_array targets,
                                                     linkrank_array accounts, linkrank_array found,
                                                     linkrank_error* error);
LINKRANK_API void linkrank_graph_destroy(linkrank_graph* graph);

/* An upper bound on the memory that building such a graph and ranking it once takes, on the device
 * that does it. It leaves out the caller's arrays, other handles, and entropy. HITS takes twice
 * as much, a dangling distribution 16 more bytes a vertex, and an undirected link counts twice. */
LINKRANK_API linkrank_status linkrank_estimate_memory(linkrank_link_kind kind, uint64_t vertices,
                                                      uint64_t accounts, uint64_t links,
                                                      uint64_t* bytes, linkrank_error* error);

/* ---- Requests ------------------------------------------------------------------------------ */

/* What to rank with: a model, its parameters, and copies of any stakes, seeds and starting vector.
 * It can be used again, with any graph of its context. */
typedef struct linkrank_request linkrank_request;

typedef int32_t linkrank_model;
enum {
  LINKRANK_PAGERANK = 0, /* the textbook's; the change is the sum of absolute differences */
  LINKRANK_CYBER = 1,    /* go-cyber's; the change is the largest absolute difference */
  /* These (since version 1.1) do not divide a weight by its source's total, and take no damping. */
  LINKRANK_KATZ = 2,        /* Katz centrality, at length 1; an error if it is seen to diverge */
  LINKRANK_EIGENVECTOR = 3, /* eigenvector centrality over in-links, at length 1 */
  LINKRANK_AUTHORITIES = 4, /* of HITS, with sum 1 */
  LINKRANK_HUBS = 5         /* of HITS, with sum 1; a starting vector is of authorities */
};

typedef struct linkrank_request_options {
  uint32_t size;
  linkrank_model model;
  double damping;          /* at least 0 and below 1; default 0.85 */
  double tolerance;        /* finite, 0 or more; default 1e-9, or 0.001 for LINKRANK_CYBER */
  uint64_t max_iterations; /* default 1000; 0 returns the starting vector */
  double alpha; /* for LINKRANK_KATZ: finite, 0 or more; default 0.1. Since version 1.1. */
} linkrank_request_options;

typedef int32_t linkrank_stake_basis;
enum {
  LINKRANK_STAKE_PER_LINK = 1,   /* each of an account's links weighs its stake; go-cyber's nodes */
  LINKRANK_STAKE_PER_ACCOUNT = 2 /* its stake over its number of links, rounded down */
};

LINKRANK_API void linkrank_request_options_init(linkrank_request_options* options, size_t size,
                                                linkrank_model model);
LINKRANK_API linkrank_status linkrank_request_create(const linkrank_context* context,
                                                     const linkrank_request_options* options,
                                                     linkrank_request** request,
                                                     linkrank_error* error);

/* Sets one stake for each of the graph's accounts, or more. No array unsets them, and without
 * stakes a link weighs 1. */
LINKRANK_API linkrank_status linkrank_request_set_stakes(linkrank_request* request,
                                                         linkrank_array stakes,
                                                         linkrank_stake_basis basis,
                                                         linkrank_error* error);

/* Adds a set of distinct vertices to teleport to, for LINKRANK_PAGERANK; or, once, for walks to
 * start from, for LINKRANK_KATZ. `weights` are finite LINKRANK_FLOAT64, 0 or more and not all 0; if
 * they are no array, each seed weighs 1. */
LINKRANK_API linkrank_status linkrank_request_add_seeds(linkrank_request* request,
                                                        linkrank_array vertices,
                                                        linkrank_array weights,
                                                        linkrank_error* error);

/* Sets where the rank of vertices without out-links goes (LINKRANK_PAGERANK only), in the form of a
 * seed set. No array unsets that, and it teleports again. Since version 1.1. */
LINKRANK_API linkrank_status linkrank_request_set_dangling(linkrank_request* request,
                                                           linkrank_array vertices,
                                                           linkrank_array weights,
                                                           linkrank_error* error);

/* Sets the ranks to start from (not for LINKRANK_CYBER): LINKRANK_FLOAT64, 0 or more, with a sum of
 * at most 2; for other models than LINKRANK_PAGERANK, each at most 2 and their sum 2^17. They are
 * used bit for bit, and padded with zeros. No array unsets them. */
LINKRANK_API linkrank_status linkrank_request_set_start(linkrank_request* request,
                                                        linkrank_array ranks,
                                                        linkrank_error* error);
LINKRANK_API void linkrank_request_destroy(linkrank_request* request);

/* ---- Rankings ------------------------------------------------------------------------------ */

/* One immutable rank for each vertex. An output named `ranks` receives them as they are if it is
 * LINKRANK_FLOAT64, and as fixed-point values, uint64(rank * 1e15), if it is LINKRANK_UINT64.
 * "By rank" means by fixed-point value, highest first, with ties to the lower vertex. */
typedef struct linkrank_ranking linkrank_ranking;

typedef struct linkrank_ranking_info {
  uint32_t size;
  linkrank_model model;
  linkrank_device device; /* where it ran or was loaded: LINKRANK_CPU or LINKRANK_GPU */
  uint32_t converged;     /* 0 if max_iterations stopped it */
  uint64_t vertices;
  uint64_t iterations;
  double change;    /* of the last iteration; 0 if there was none */
  char reason[256]; /* why LINKRANK_AUTO used the CPU; otherwise empty */
  double divisor;   /* what the last vector was divided by, or 0 if none was. Since version 1.1. */
  uint64_t first_vertex, own_vertices; /* as the graph's */
  uint32_t over_nccl; /* 1 if a group's ranks went from GPU to GPU, and not through its exchange */
  uint32_t reserved;
} linkrank_ranking_info;

/* Ranks a graph. The request holds at most one seed set. */
LINKRANK_API linkrank_status linkrank_rank(const linkrank_graph* graph,
                                           const linkrank_request* request,
                                           linkrank_progress* progress, linkrank_ranking** ranking,
                                           linkrank_error* error);

/* Ranks a graph for each of the request's `count` seed sets, sharing the passes over its links.
 * Each of the `count` rankings has the bits it would have alone. */
LINKRANK_API linkrank_status linkrank_rank_batch(const linkrank_graph* graph,
                                                 const linkrank_request* request,
                                                 linkrank_progress* progress,
                                                 linkrank_ranking** rankings, uint64_t count,
                                                 linkrank_error* error);

/* The same, but keeps only the `k` highest vertices of each seed set, or all if there are fewer, so
 * that many more sets fit in memory. Columns 0 and 1 of `tops` hold each set's vertices in turn, by
 * rank, and their LINKRANK_FLOAT64 ranks. Columns 2, 3 and 4 hold each set's `iterations`, `change`
 * and `converged`, as in linkrank_ranking_info. Since version 1.1. */
LINKRANK_API linkrank_status linkrank_rank_batch_top(const linkrank_graph* graph,
                                                     const linkrank_request* request, uint64_t k,
                                                     linkrank_progress* progress,
                                                     linkrank_table** tops, linkrank_error* error);

LINKRANK_API linkrank_status linkrank_ranking_get_info(const linkrank_ranking* ranking,
                                                       linkrank_ranking_info* info,
                                                       linkrank_error* error);

/* Copies every vertex's rank. */
LINKRANK_API linkrank_status linkrank_ranking_copy(const linkrank_ranking* ranking,
                                                   linkrank_array ranks, linkrank_error* error);

/* The ranks of `vertices`. A vertex beyond the ranking's has rank 0. */
LINKRANK_API linkrank_status linkrank_ranking_lookup(const linkrank_ranking* ranking,
                                                     linkrank_array vertices, linkrank_array ranks,
                                                     linkrank_error* error);

/* Which part of a list by rank was written. The limit is the length of the outputs. */
typedef struct linkrank_page {
  uint32_t size;
  uint32_t reserved;
  uint64_t count; /* elements written, from the start of the outputs; the rest are untouched */
  uint64_t total; /* length of the whole list */
} linkrank_page;

/* Lists the vertices by rank, passing over the first `offset`. */
LINKRANK_API linkrank_status linkrank_ranking_top(const linkrank_ranking* ranking, uint64_t offset,
                                                  linkrank_array vertices, linkrank_array ranks,
                                                  linkrank_page* page, linkrank_error* error);

typedef int32_t linkrank_direction;
enum {
  LINKRANK_OUT_LINKS = 0, /* the targets of a vertex's links */
  LINKRANK_BACKLINKS = 1  /* the sources of the links to it */
};

/* Lists a vertex's distinct neighbours by rank. The graph may be newer than the ranking. */
LINKRANK_API linkrank_status linkrank_ranking_neighbours(
    const linkrank_ranking* ranking, const linkrank_graph* graph, uint64_t vertex,
    linkrank_direction direction, uint64_t offset, linkrank_array vertices, linkrank_array ranks,
    linkrank_page* page, linkrank_error* error);

/* With the parts of its in-links, these add up to a vertex's rank, to within the ranking's last
 * change and rounding. */
typedef struct linkrank_explanation {
  uint32_t size;
  uint32_t reserved;
  double rank;
  double teleported;    /* the part that no link brings */
  double from_dangling; /* the part of the vertices without out-links */
} linkrank_explanation;

/* Says why a vertex has its rank, under LINKRANK_PAGERANK, LINKRANK_CYBER or LINKRANK_KATZ. The
 * graph and the request are the ranking's own, with at most one seed set. Column 0 of `in_links`
 * holds the distinct sources, and column 1 the LINKRANK_FLOAT64 part that each brings, highest
 * first, with ties to the lower vertex. It weighs all the graph's links. Since version 1.1. */
LINKRANK_API linkrank_status linkrank_ranking_explain(
    const linkrank_ranking* ranking, const linkrank_graph* graph, const linkrank_request* request,
    uint64_t vertex, linkrank_progress* progress, linkrank_explanation* explanation,
    linkrank_table** in_links, linkrank_error* error);
LINKRANK_API void linkrank_ranking_destroy(linkrank_ranking* ranking);

/* go-cyber's measures of a graph with accounts, under the request's stakes and damping, as
 * LINKRANK_FLOAT64: entropy and luminosity for each vertex, and karma for each stake (without
 * stakes, each account). `total_entropy` is optional. */
LINKRANK_API linkrank_status linkrank_entropy(const linkrank_graph* graph,
                                              const linkrank_request* request,
                                              const linkrank_ranking* ranking,
                                              linkrank_array entropy, linkrank_array luminosity,
                                              linkrank_array karma, double* total_entropy,
                                              linkrank_progress* progress, linkrank_error* error);

/* ---- Merkle trees -------------------------------------------------------------------------- */

/* An immutable Merkle tree over uint64 leaves. Appending makes a new tree that shares the old. */
typedef struct linkrank_tree linkrank_tree;

#define LINKRANK_HASH_BYTES 32
#define LINKRANK_MAX_PROOF_HASHES 64
#define LINKRANK_SUBTREE_BYTES 40 /* a hash, then a little-endian uint64 height */
#define LINKRANK_MAX_LEAVES ((UINT64_C(1) << 63) - 1)

typedef int32_t linkrank_hash_scheme;
enum {
  LINKRANK_CYBER_SHA256 = 0 /* go-cyber's tree: no prefixes; subtrees fold from the right */
};

typedef struct linkrank_tree_options {
  uint32_t size;
  linkrank_hash_scheme scheme;
} linkrank_tree_options;

typedef struct linkrank_tree_info {
  uint32_t size;
  linkrank_hash_scheme scheme;
  uint64_t leaves;
  uint64_t subtrees; /* how many roots linkrank_tree_export writes */
  uint8_t root[LINKRANK_HASH_BYTES];
} linkrank_tree_info;

typedef struct linkrank_proof {
  uint32_t size;
  uint32_t count; /* of hashes, which run from the leaf to the root */
  uint64_t value; /* the leaf */
  uint64_t left;  /* bit i: hash i goes before the running hash. Verification does not need it. */
  uint8_t hashes[LINKRANK_MAX_PROOF_HASHES][LINKRANK_HASH_BYTES];
} linkrank_proof;

LINKRANK_API void linkrank_tree_options_init(linkrank_tree_options* options, size_t size);

/* Makes a tree of `leaves`, which may be empty. */
LINKRANK_API linkrank_status linkrank_tree_create(const linkrank_context* context,
                                                  linkrank_array leaves,
                                                  const linkrank_tree_options* options,
                                                  linkrank_progress* progress, linkrank_tree** tree,
                                                  linkrank_error* error);

/* Makes the tree of a ranking's fixed-point values. */
LINKRANK_API linkrank_status linkrank_tree_from_ranking(const linkrank_ranking* ranking,
                                                        const linkrank_tree_options* options,
                                                        linkrank_progress* progress,
                                                        linkrank_tree** tree,
                                                        linkrank_error* error);

/* Makes a tree from exported subtree roots. It can be extended, but gives no proofs. */
LINKRANK_API linkrank_status linkrank_tree_import(const linkrank_context* context,
                                                  linkrank_array bytes,
                                                  const linkrank_tree_options* options,
                                                  linkrank_tree** tree, linkrank_error* error);

/* Writes the subtree roots, smallest first: LINKRANK_SUBTREE_BYTES of LINKRANK_UINT8 for each. */
LINKRANK_API linkrank_status linkrank_tree_export(const linkrank_tree* tree, linkrank_array bytes,
                                                  linkrank_error* error);
LINKRANK_API linkrank_status linkrank_tree_append(const linkrank_tree* tree, linkrank_array leaves,
                                                  linkrank_progress* progress,
                                                  linkrank_tree** extended, linkrank_error* error);

/* Takes time and memory in proportion to the logarithm of `count`. */
LINKRANK_API linkrank_status linkrank_tree_append_zeros(const linkrank_tree* tree, uint64_t count,
                                                        linkrank_tree** extended,
                                                        linkrank_error* error);
LINKRANK_API linkrank_status linkrank_tree_get_info(const linkrank_tree* tree,
                                                    linkrank_tree_info* info,
                                                    linkrank_error* error);
LINKRANK_API linkrank_status linkrank_tree_prove(const linkrank_tree* tree, uint64_t index,
                                                 linkrank_proof* proof, linkrank_error* error);
LINKRANK_API void linkrank_tree_destroy(linkrank_tree* tree);

/* Sets `valid` to 1 if `hashes` (LINKRANK_UINT8 in host memory) show that leaf `index` of the tree
 * with this root and number of leaves is `value`, otherwise to 0. It needs no context. */
LINKRANK_API linkrank_status linkrank_proof_verify(const uint8_t root[LINKRANK_HASH_BYTES],
                                                   uint64_t leaves, uint64_t index, uint64_t value,
                                                   linkrank_array hashes,
                                                   const linkrank_tree_options* options,
                                                   uint32_t* valid, linkrank_error* error);

/* ---- Snapshots (since version 1.1) --------------------------------------------------------- */

/* A snapshot holds a whole graph, id map, ranking or tree. Equal content gives equal bytes, on any
 * device and after any history, and every later version loads them. Loading trusts nothing: bytes
 * that are cut short, damaged, inconsistent or of a later version are LINKRANK_INVALID_ARGUMENT,
 * and sizes beyond the context's limit are LINKRANK_OUT_OF_MEMORY. */

/* Each moves up to `length` bytes, and returns how many: at least 1, or 0 at the end of the input,
 * or a negative number if it failed. It runs on the calling thread, and must return normally. */
typedef int64_t (*linkrank_reader)(void* user, void* data, uint64_t length);
typedef int64_t (*linkrank_writer)(void* user, const void* data, uint64_t length);

/* Where a snapshot goes or comes from: a path, or else a function. Start from zeros, set `size`,
 * and set what is needed. Saving to a path replaces the file whole or not at all, and the new file
 * is on disk when the call returns. A file holds one snapshot. A reader is asked for exactly the
 * snapshot's bytes, so several can follow each other. */
typedef struct linkrank_stream {
  uint32_t size;
  uint32_t reserved;
  const char* path; /* of a regular file */
  linkrank_reader read;
  linkrank_writer write;
  void* user; /* passed to them */
} linkrank_stream;

LINKRANK_API linkrank_status linkrank_graph_save(const linkrank_graph* graph,
                                                 const linkrank_stream* stream,
                                                 linkrank_progress* progress,
                                                 linkrank_error* error);
LINKRANK_API linkrank_status linkrank_graph_load(const linkrank_context* context,
                                                 const linkrank_stream* stream,
                                                 linkrank_progress* progress,
                                                 linkrank_graph** graph, linkrank_error* error);
LINKRANK_API linkrank_status linkrank_id_map_save(const linkrank_id_map* map,
                                                  const linkrank_stream* stream,
                                                  linkrank_progress* progress,
                                                  linkrank_error* error);
LINKRANK_API linkrank_status linkrank_id_map_load(const linkrank_context* context,
                                                  const linkrank_stream* stream,
                                                  linkrank_progress* progress,
                                                  linkrank_id_map** map, linkrank_error* error);
LINKRANK_API linkrank_status linkrank_ranking_save(const linkrank_ranking* ranking,
                                                   const linkrank_stream* stream,
                                                   linkrank_progress* progress,
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_ranking_load(const linkrank_context* context,
                                                   const linkrank_stream* stream,
                                                   linkrank_progress* progress,
                                                   linkrank_ranking** ranking,
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_tree_save(const linkrank_tree* tree,
                                                const linkrank_stream* stream,
                                                linkrank_progress* progress, linkrank_error* error);
LINKRANK_API linkrank_status linkrank_tree_load(const linkrank_context* context,
                                                const linkrank_stream* stream,
                                                linkrank_progress* progress, linkrank_tree** tree,
                                                linkrank_error* error);

/* ---- Commitments to ids and values (since version 1.1) ------------------------------------- */

/* An immutable Merkle tree over (id, value), in a standard scheme that others' code can verify. An
 * integer id counts as its decimal text. */
typedef struct linkrank_commitment linkrank_commitment;

/* All but the first are OpenZeppelin's StandardMerkleTree with Keccak-256, whose leaves are
 * abi.encode(id, uint256(value)); they differ in the id's Solidity type. */
typedef int32_t linkrank_commitment_scheme;
enum {
  LINKRANK_RFC6962 = 0, /* SHA-256; by vertex, the value as 8 big-endian bytes and then the id */
  LINKRANK_OPENZEPPELIN_ADDRESS = 1, /* 0x and 40 hexadecimal digits, in either case */
  LINKRANK_OPENZEPPELIN_BYTES32 = 2, /* 0x and 64 of them */
  LINKRANK_OPENZEPPELIN_UINT256 = 3, /* decimal digits */
  LINKRANK_OPENZEPPELIN_STRING = 4   /* any bytes */
};

typedef struct linkrank_commitment_options {
  uint32_t size;
  linkrank_commitment_scheme scheme;
} linkrank_commitment_options;

typedef struct linkrank_commitment_info {
  uint32_t size;
  linkrank_commitment_scheme scheme;
  uint64_t leaves;
  uint8_t root[LINKRANK_HASH_BYTES];
} linkrank_commitment_info;

typedef struct linkrank_commitment_proof {
  uint32_t size;
  uint32_t count; /* of hashes, which run from the leaf to the root */
  uint64_t value;
  uint64_t index; /* the id's number in the map */
  uint8_t hashes[LINKRANK_MAX_PROOF_HASHES][LINKRANK_HASH_BYTES];
} linkrank_commitment_proof;

LINKRANK_API void linkrank_commitment_options_init(linkrank_commitment_options* options,
                                                   size_t size);

/* Commits to the map's ids and an integer, 0 or more, for each. OpenZeppelin's schemes refuse an
 * empty map, an id that does not fit the type, and two ids that encode alike. */
LINKRANK_API linkrank_status linkrank_commitment_create(
    const linkrank_id_map* map, linkrank_array values, const linkrank_commitment_options* options,
    linkrank_progress* progress, linkrank_commitment** commitment, linkrank_error* error);

/* The same with the fixed-point values of a ranking that has a vertex for each of the map's ids. */
LINKRANK_API linkrank_status linkrank_commitment_from_ranking(
    const linkrank_id_map* map, const linkrank_ranking* ranking,
    const linkrank_commitment_options* options, linkrank_progress* progress,
    linkrank_commitment** commitment, linkrank_error* error);
LINKRANK_API linkrank_status linkrank_commitment_get_info(const linkrank_commitment* commitment,
                                                          linkrank_commitment_info* info,
                                                          linkrank_error* error);

/* `id` is one id's text, as packed LINKRANK_UINT8 in host memory. Any spelling that encodes alike
 * will do. An id that is not in the commitment is an error. */
LINKRANK_API linkrank_status linkrank_commitment_prove(const linkrank_commitment* commitment,
                                                       linkrank_array id,
                                                       linkrank_commitment_proof* proof,
                                                       linkrank_error* error);
LINKRANK_API void linkrank_commitment_destroy(linkrank_commitment* commitment);

/* Sets `valid` to 1 if `hashes` show that the commitment with this root gives `id` this `value`,
 * otherwise to 0. Both arrays are packed LINKRANK_UINT8 in host memory. An id that does not fit the
 * scheme's type is an error. Only LINKRANK_RFC6962 reads `leaves` and `index`. It needs no context.
 */
LINKRANK_API linkrank_status linkrank_commitment_verify(const uint8_t root[LINKRANK_HASH_BYTES],
                                                        uint64_t leaves, uint64_t index,
                                                        linkrank_array id, uint64_t value,
                                                        linkrank_array hashes,
                                                        const linkrank_commitment_options* options,
                                                        uint32_t* valid, linkrank_error* error);

/* ---- Digests, receipts and checks (since version 1.1) -------------------------------------- */

/* SHA-256 trees over a handle's content, as docs/receipts.md defines them. A graph's covers its
 * kind of link, its counts and its links; a map's, each number's id as text; a request's, all that
 * was set. Equal content gives equal digests, whatever the history or the arrays' types. */
LINKRANK_API linkrank_status linkrank_graph_digest(const linkrank_graph* graph,
                                                   linkrank_progress* progress,
                                                   uint8_t digest[LINKRANK_HASH_BYTES],
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_id_map_digest(const linkrank_id_map* map,
                                                    linkrank_progress* progress,
                                                    uint8_t digest[LINKRANK_HASH_BYTES],
                                                    linkrank_error* error);
LINKRANK_API linkrank_status linkrank_request_digest(const linkrank_request* request,
                                                     linkrank_progress* progress,
                                                     uint8_t digest[LINKRANK_HASH_BYTES],
                                                     linkrank_error* error);

/* What else a receipt covers. Each is optional. */
typedef struct linkrank_receipt_options {
  uint32_t size;
  uint32_t reserved;                     /* 0 */
  const linkrank_id_map* ids;            /* one for each vertex */
  const linkrank_id_map* account_ids;    /* one for each account, or more */
  const linkrank_commitment* commitment; /* with a leaf for each vertex */
} linkrank_receipt_options;

LINKRANK_API void linkrank_receipt_options_init(linkrank_receipt_options* options, size_t size);

/* States in JSON that `graph` and `request` gave `ranking`: their digests, the parameters, the
 * iterations and the roots. Equal work gives equal bytes. It does not rank again, so the caller
 * answers for the statement. The request holds at most one seed set. Column 0 is the ASCII text. */
LINKRANK_API linkrank_status linkrank_receipt(const linkrank_graph* graph,
                                              const linkrank_request* request,
                                              const linkrank_ranking* ranking,
                                              const linkrank_receipt_options* options,
                                              linkrank_progress* progress, linkrank_table** json,
                                              linkrank_error* error);

/* Sets `bound` to a proven limit on the summed distance between anyone's `ranks` and the true ones,
 * which exact arithmetic would converge to. It costs one iteration. There is a rank for each
 * vertex, as LINKRANK_FLOAT64 or as a fixed-point LINKRANK_UINT64, and they sum to at most 2. The
 * request is for LINKRANK_PAGERANK, with at most one seed set; only its damping, stakes, seeds and
 * dangling distribution count. */
LINKRANK_API linkrank_status linkrank_distance_bound(const linkrank_graph* graph,
                                                     const linkrank_request* request,
                                                     linkrank_array ranks,
                                                     linkrank_progress* progress, double* bound,
                                                     linkrank_error* error);

/* ---- The stages of a ranking, one at a time ------------------------------------------------ */

/* These work on lists as go-cyber keeps them: one count for each vertex, and the vertices' entries
 * one after another. Adjacent in-links from one source make a pair, and the order given is kept. */

/* Where each vertex's entries start. `total` is optional. */
LINKRANK_API linkrank_status linkrank_stage_starts(const linkrank_context* context,
                                                   linkrank_array counts, linkrank_array starts,
                                                   uint64_t* total, linkrank_error* error);

/* Each vertex's total stake over its out-links. Stakes are per link. */
LINKRANK_API linkrank_status linkrank_stage_out_stakes(
    const linkrank_context* context, linkrank_array out_counts, linkrank_array out_accounts,
    linkrank_array stakes, linkrank_array out_stakes, linkrank_error* error);

/* Each vertex's number of pairs. */
LINKRANK_API linkrank_status linkrank_stage_pair_counts(const linkrank_context* context,
                                                        linkrank_array in_counts,
                                                        linkrank_array in_sources,
                                                        linkrank_array pair_counts,
                                                        linkrank_error* error);

/* Each pair's source and LINKRANK_FLOAT64 weight: its stake over the source's out-stake. 0/0 is 0;
 * any other division by 0 is an error. */
LINKRANK_API linkrank_status linkrank_stage_pairs(
    const linkrank_context* context, linkrank_array in_counts, linkrank_array in_sources,
    linkrank_array in_accounts, linkrank_array stakes, linkrank_array out_stakes,
    linkrank_array pair_sources, linkrank_array pair_weights, linkrank_error* error);

/* One iteration of LINKRANK_CYBER. Weights and ranks are finite LINKRANK_FLOAT64, 0 or more. */
LINKRANK_API linkrank_status linkrank_stage_iterate(const linkrank_context* context,
                                                    linkrank_array pair_counts,
                                                    linkrank_array pair_sources,
                                                    linkrank_array pair_weights, double damping,
                                                    linkrank_array ranks, linkrank_array next_ranks,
                                                    linkrank_error* error);

/* The largest absolute difference of two finite LINKRANK_FLOAT64 vectors; 0 if they are empty. */
LINKRANK_API linkrank_status linkrank_stage_largest_difference(const linkrank_context* context,
                                                               linkrank_array a, linkrank_array b,
                                                               double* difference,
                                                               linkrank_error* error);

/* ---- Sparse matrices ----------------------------------------------------------------------- */

/* An immutable matrix in compressed sparse rows, checked when it is made. Its arrays are all
 * LINKRANK_INT32 or all LINKRANK_INT64. Each entry has an id, 0 or more; by default its position.
 * Duplicates and unsorted rows are legal. Where `rows` and `columns` name cells, they have the same
 * length, or one of them has length 1 and goes with every element of the other. */
typedef struct linkrank_csr linkrank_csr;

typedef struct linkrank_csr_info {
  uint32_t size;
  linkrank_type type;
  uint64_t rows, columns, entries;
  uint32_t sorted; /* 1 if no row's columns ever fall */
  uint32_t reserved;
} linkrank_csr_info;

typedef int32_t linkrank_coo_order;
enum {
  LINKRANK_STORAGE_ORDER = 0,
  LINKRANK_ID_ORDER = 1 /* each entry at the position of its id; ids must be a permutation */
};

typedef struct linkrank_coo_info {
  uint32_t size;
  uint32_t rows_sorted;    /* 1 if the rows never fall */
  uint32_t columns_sorted; /* 1 if, besides, the columns never fall within a row */
} linkrank_coo_info;

/* `ids` may be no array. */
LINKRANK_API linkrank_status linkrank_csr_create(const linkrank_context* context,
                                                 uint64_t row_count, uint64_t column_count,
                                                 linkrank_array indptr, linkrank_array indices,
                                                 linkrank_array ids, linkrank_csr** csr,
                                                 linkrank_error* error);

/* Entries of a row keep the order given. If `ids` is no array, they are the positions given. */
LINKRANK_API linkrank_status linkrank_csr_from_coo(const linkrank_context* context,
                                                   uint64_t row_count, uint64_t column_count,
                                                   linkrank_array rows, linkrank_array columns,
                                                   linkrank_array ids, linkrank_csr** csr,
                                                   linkrank_error* error);

/* A graph's compressed in-links, as LINKRANK_INT32 or LINKRANK_INT64: a row for each target, and in
 * it the distinct sources, ascending. `weights` (LINKRANK_FLOAT64) receives each pair's share of
 * its source's out-weight, under the stakes of the optional `request`. */
LINKRANK_API linkrank_status linkrank_csr_from_graph(const linkrank_graph* graph,
                                                     const linkrank_request* request,
                                                     linkrank_type type, linkrank_array weights,
                                                     linkrank_csr** csr, linkrank_error* error);
LINKRANK_API linkrank_status linkrank_csr_get_info(const linkrank_csr* csr, linkrank_csr_info* info,
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_csr_copy(const linkrank_csr* csr, linkrank_array indptr,
                                               linkrank_array indices, linkrank_array ids,
                                               linkrank_error* error);

/* `info` is optional. */
LINKRANK_API linkrank_status linkrank_csr_to_coo(const linkrank_csr* csr, linkrank_coo_order order,
                                                 linkrank_array rows, linkrank_array columns,
                                                 linkrank_array ids, linkrank_coo_info* info,
                                                 linkrank_error* error);

/* The number of entries in each of `rows`. */
LINKRANK_API linkrank_status linkrank_csr_row_counts(const linkrank_csr* csr, linkrank_array rows,
                                                     linkrank_array counts, linkrank_error* error);

/* One row's columns and ids, in storage order. */
LINKRANK_API linkrank_status linkrank_csr_row(const linkrank_csr* csr, uint64_t row,
                                              linkrank_array columns, linkrank_array ids,
                                              linkrank_error* error);

/* Writes 1 to `found` (LINKRANK_UINT8) for each cell that has an entry, otherwise 0. */
LINKRANK_API linkrank_status linkrank_csr_contains(const linkrank_csr* csr, linkrank_array rows,
                                                   linkrank_array columns, linkrank_array found,
                                                   linkrank_error* error);

/* The id of each cell's first entry in storage order, or -1. */
LINKRANK_API linkrank_status linkrank_csr_find(const linkrank_csr* csr, linkrank_array rows,
                                               linkrank_array columns, linkrank_array ids,
                                               linkrank_error* error);

/* Every entry of the cells, in the order asked and then in storage order. The table's columns are
 * the row, the column and the id. */
LINKRANK_API linkrank_status linkrank_csr_find_all(const linkrank_csr* csr, linkrank_array rows,
                                                   linkrank_array columns, linkrank_table** entries,
                                                   linkrank_error* error);
LINKRANK_API linkrank_status linkrank_csr_has_duplicate(const linkrank_csr* csr, uint32_t* found,
                                                        linkrank_error* error);

/* In all that follow, ids go with their entries, and entries keep their storage order wherever the
 * operation allows. */
LINKRANK_API linkrank_status linkrank_csr_transpose(const linkrank_csr* csr, linkrank_csr** result,
                                                    linkrank_error* error);
LINKRANK_API linkrank_status linkrank_csr_sort(const linkrank_csr* csr, linkrank_csr** result,
                                               linkrank_error* error);

/* Sorts each row of the caller's `indices`, and `ids` (which may be no array) along with it. */
LINKRANK_API linkrank_status linkrank_csr_sort_in_place(const linkrank_context* context,
                                                        uint64_t row_count, uint64_t column_count,
                                                        linkrank_array indptr,
                                                        linkrank_array indices, linkrank_array ids,
                                                        linkrank_error* error);

/* The rows from `begin` up to, but not including, `end`. */
LINKRANK_API linkrank_status linkrank_csr_slice_range(const linkrank_csr* csr, uint64_t begin,
                                                      uint64_t end, linkrank_csr** result,
                                                      linkrank_error* error);

/* Row i of the result is row rows[i]; rows may repeat. */
LINKRANK_API linkrank_status linkrank_csr_slice_rows(const linkrank_csr* csr, linkrank_array rows,
                                                     linkrank_csr** result, linkrank_error* error);

/* The same, keeping only the distinct `columns`, which are numbered by their place in that list. */
LINKRANK_API linkrank_status linkrank_csr_slice(const linkrank_csr* csr, linkrank_array rows,
                                                linkrank_array columns, linkrank_csr** result,
                                                linkrank_error* error);

/* Row r becomes new_rows[r], and column c becomes new_columns[c]. Both are permutations. */
LINKRANK_API linkrank_status linkrank_csr_reorder(const linkrank_csr* csr, linkrank_array new_rows,
                                                  linkrank_array new_columns, linkrank_csr** result,
                                                  linkrank_error* error);
LINKRANK_API void linkrank_csr_destroy(linkrank_csr* csr);

/* ---- Division by a fixed divisor ----------------------------------------------------------- */

/* C's / and % of each numerator, without a divide instruction. The arrays have one type, signed or
 * unsigned as the name says, and the divisor fits it and is not 0. MIN / -1 is MIN, remainder 0. */
LINKRANK_API linkrank_status linkrank_divisor_signed(const linkrank_context* context,
                                                     int64_t divisor, linkrank_array numerators,
                                                     linkrank_array quotients,
                                                     linkrank_array remainders,
                                                     linkrank_error* error);
LINKRANK_API linkrank_status linkrank_divisor_unsigned(const linkrank_context* context,
                                                       uint64_t divisor, linkrank_array numerators,
                                                       linkrank_array quotients,
                                                       linkrank_array remainders,
                                                       linkrank_error* error);

/* ---- Layouts ------------------------------------------------------------------------------- */

/* An immutable description of how an array of several dimensions lies in memory. It belongs to no
 * context. */
typedef struct linkrank_layout linkrank_layout;

#define LINKRANK_MAX_DIMS 12

typedef int32_t linkrank_format;
enum { LINKRANK_FORMAT_UNDEFINED = 0, LINKRANK_FORMAT_BLOCKED = 1 };

typedef struct linkrank_layout_info {
  uint32_t size;
  linkrank_type type;
  linkrank_format format;
  uint32_t dim_count;
  uint32_t block_count;
  uint32_t reserved;
  uint64_t bytes;
  int64_t base_offset; /* in elements, as are strides */
  int64_t dims[LINKRANK_MAX_DIMS];
  int64_t padded_dims[LINKRANK_MAX_DIMS];
  int64_t padded_offsets[LINKRANK_MAX_DIMS];
  int64_t strides[LINKRANK_MAX_DIMS];     /* from one block of a dimension to the next */
  int64_t block_sizes[LINKRANK_MAX_DIMS]; /* the inner blocks, outermost first */
  int64_t block_dims[LINKRANK_MAX_DIMS];  /* the dimension that each of them divides */
} linkrank_layout_info;

/* In a tag such as "ab", "ba" or "aB16b", letters give the dimensions outermost first, capitals are
 * blocked, and the suffix lists the inner blocks. `dims` is in host memory. */
LINKRANK_API linkrank_status linkrank_layout_from_tag(linkrank_type type, linkrank_array dims,
                                                      const char* tag, linkrank_layout** layout,
                                                      linkrank_error* error);

/* If `strides` is empty, the last dimension is packed innermost; strides must not make elements
 * overlap. No dims and LINKRANK_NONE make the default layout, whose type and format are undefined.
 */
LINKRANK_API linkrank_status linkrank_layout_from_strides(linkrank_type type, linkrank_array dims,
                                                          linkrank_array strides,
                                                          linkrank_layout** layout,
                                                          linkrank_error* error);
LINKRANK_API linkrank_status linkrank_layout_get_info(const linkrank_layout* layout,
                                                      linkrank_layout_info* info,
                                                      linkrank_error* error);

/* Compares layouts, not tags, and ignores the strides of unpadded dimensions of size 1. */
LINKRANK_API linkrank_status linkrank_layout_equal(const linkrank_layout* a,
                                                   const linkrank_layout* b, uint32_t* equal,
                                                   linkrank_error* error);

/* Copies between two layouts of the same type and dims. Each array spans its layout's `bytes`.
 * Whatever in `to` holds no element is set to zero. */
LINKRANK_API linkrank_status linkrank_layout_copy(const linkrank_context* context,
                                                  const linkrank_layout* from_layout,
                                                  linkrank_array from,
                                                  const linkrank_layout* to_layout,
                                                  linkrank_array to, linkrank_error* error);

/* Copies `count` rankings, at least one, into a layout of dims {vertices, count}: "ab" is
 * vertex-major, "ba" seed-major and "aB8b" blocked. */
LINKRANK_API linkrank_status linkrank_layout_copy_rankings(linkrank_ranking* const* rankings,
                                                           uint64_t count,
                                                           const linkrank_layout* layout,
                                                           linkrank_array ranks,
                                                           linkrank_error* error);
LINKRANK_API void linkrank_layout_destroy(linkrank_layout* layout);

#ifdef __cplusplus
}
#endif

#endif /* LINKRANK_H */
