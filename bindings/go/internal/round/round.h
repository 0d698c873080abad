/* A node's round in plain C, to time the Go binding against. */
#ifndef ROUND_H
#define ROUND_H

#include <linkrank.h>

typedef struct round_link {
  uint64_t source, target, account;
} round_link;

typedef struct round_node {
  linkrank_context* context;
  linkrank_graph* graph;
} round_node;

linkrank_status round_open(round_node* node, linkrank_device device, round_link* links,
                           uint64_t count, uint64_t vertices, linkrank_error* error);

/* Adds the links to the node's graph, which stays as it is, ranks, and gives the root. It reads the
 * clock itself, so that `seconds` leaves out the call from Go. */
linkrank_status round_run(const round_node* node, round_link* links, uint64_t count,
                          uint64_t* stakes, uint64_t accounts, linkrank_tree_info* result,
                          double* seconds, linkrank_error* error);
void round_close(round_node* node);

#endif
