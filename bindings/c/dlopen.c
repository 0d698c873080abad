/* Loads linkrank at run time, checks its version, and ranks a graph.
 *
 *     cc dlopen.c $(pkg-config --cflags linkrank) -ldl && ./a.out PREFIX/lib/liblinkrank.so.1
 */
#include <dlfcn.h>
#include <linkrank.h>
#include <stdio.h>
#include <stdlib.h>

static void stop(const char* message) {
  (void)fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

static void* find(void* library, const char* name) {
  void* symbol = dlsym(library, name);
  if (symbol == NULL) stop(dlerror());
  return symbol;
}

/* A function of the library, with the type that the header gives it. */
#define LOADED(name) ((__typeof__(name)*)find(library, #name))

int main(int argc, char** argv) {
  void* library = dlopen(argc > 1 ? argv[1] : "liblinkrank.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) stop(dlerror());

  /* A library serves programs built for its major version and the same or an earlier minor one. */
  const uint32_t version = LOADED(linkrank_version)();
  if (version / 1000000 != LINKRANK_VERSION_MAJOR || version / 1000 < LINKRANK_VERSION / 1000) {
    stop("this program needs another version of linkrank");
  }

  uint32_t from[] = {0, 1, 2, 3}, to[] = {1, 2, 0, 2};
  double ranks[4];
  const linkrank_array sources = {from, 4, 0, LINKRANK_UINT32, LINKRANK_HOST_MEMORY};
  const linkrank_array targets = {to, 4, 0, LINKRANK_UINT32, LINKRANK_HOST_MEMORY};
  const linkrank_array output = {ranks, 4, 0, LINKRANK_FLOAT64, LINKRANK_HOST_MEMORY};
  const linkrank_array none = {0};

  linkrank_error error;
  linkrank_context* context = NULL;
  linkrank_graph* graph = NULL;
  linkrank_request* request = NULL;
  linkrank_ranking* ranking = NULL;
  if (LOADED(linkrank_context_create)(NULL, &context, &error) ||
      LOADED(linkrank_graph_create)(context, LINKRANK_PLAIN_LINKS, sources, targets, none, NULL,
                                    NULL, &graph, &error) ||
      LOADED(linkrank_request_create)(context, NULL, &request, &error) ||
      LOADED(linkrank_rank)(graph, request, NULL, &ranking, &error) ||
      LOADED(linkrank_ranking_copy)(ranking, output, &error)) {
    stop(error.message);
  }
  for (int vertex = 0; vertex < 4; ++vertex) {
    printf("vertex %d has rank %.4f\n", vertex, ranks[vertex]);
  }

  LOADED(linkrank_ranking_destroy)(ranking);
  LOADED(linkrank_request_destroy)(request);
  LOADED(linkrank_graph_destroy)(graph);
  LOADED(linkrank_context_destroy)(context);
  return dlclose(library);
}
