#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime */

#include "round.h"

#include <time.h>

static linkrank_array column(uint64_t* first, uint64_t count, int64_t stride) {
  const linkrank_array array = {first, count, stride, LINKRANK_UINT64, LINKRANK_HOST_MEMORY};
  return array;
}

#define COLUMNS(links, count)                              \
  column(&(links)->source, count, sizeof(round_link)),     \
      column(&(links)->target, count, sizeof(round_link)), \
      column(&(links)->account, count, sizeof(round_link))

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

linkrank_status round_open(round_node* node, linkrank_device device, round_link* links,
                           uint64_t count, uint64_t vertices, linkrank_error* error) {
  linkrank_context_options context;
  linkrank_context_options_init(&context, sizeof context);
  context.device = device;
  linkrank_graph_options graph;
  linkrank_graph_options_init(&graph, sizeof graph);
  graph.vertices = vertices;
  if (linkrank_context_create(&context, &node->context, error)) return error->status;
  return linkrank_graph_create(node->context, LINKRANK_ACCOUNT_LINKS, COLUMNS(links, count), &graph,
                               NULL, &node->graph, error);
}

linkrank_status round_run(const round_node* node, round_link* links, uint64_t count,
                          uint64_t* stakes, uint64_t accounts, linkrank_tree_info* result,
                          double* seconds, linkrank_error* error) {
  const double start = now();
  linkrank_graph* graph = NULL;
  linkrank_request* request = NULL;
  linkrank_ranking* ranking = NULL;
  linkrank_tree* tree = NULL;
  linkrank_request_options options;
  linkrank_request_options_init(&options, sizeof options, LINKRANK_CYBER);
  options.damping = 0.8;
  options.tolerance = 0.001;
  result->size = sizeof *result;

  const int failed =
      linkrank_graph_extend(node->graph, COLUMNS(links, count), NULL, NULL, &graph, error) ||
      linkrank_request_create(node->context, &options, &request, error) ||
      linkrank_request_set_stakes(request, column(stakes, accounts, 0), LINKRANK_STAKE_PER_LINK,
                                  error) ||
      linkrank_rank(graph, request, NULL, &ranking, error) ||
      linkrank_tree_from_ranking(ranking, NULL, NULL, &tree, error) ||
      linkrank_tree_get_info(tree, result, error);

  linkrank_tree_destroy(tree);
  linkrank_ranking_destroy(ranking);
  linkrank_request_destroy(request);
  linkrank_graph_destroy(graph);
  *seconds = now() - start;
  return failed ? error->status : LINKRANK_OK;
}

void round_close(round_node* node) {
  linkrank_graph_destroy(node->graph);
  linkrank_context_destroy(node->context);
}
