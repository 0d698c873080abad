/* reload LIBRARY auto|gpu: opens, uses and closes the library again and again, each time on a
 * thread that outlives the dlclose. Threads and open files must not pile up. */
#include <dirent.h>
#include <dlfcn.h>
#include <linkrank.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kRounds = 100, kWarmUps = 3, kThreads = 4 };

static void require(int holds, const char* message) {
  if (holds) return;
  (void)fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

#define LOADED(name) ((__typeof__(name)*)dlsym(library, #name))

static void* use_once(void* arguments) {
  char** argv = (char**)arguments;
  void* library = dlopen(argv[1], RTLD_NOW);
  if (library == NULL) require(0, dlerror());

  linkrank_context_options options;
  LOADED(linkrank_context_options_init)(&options, sizeof options);
  options.device = strcmp(argv[2], "gpu") == 0 ? LINKRANK_GPU : LINKRANK_AUTO;
  options.threads = kThreads;
  uint64_t counts[] = {2, 3}, total = 0;
  const linkrank_array view = {counts, 2, 0, LINKRANK_UINT64, LINKRANK_HOST_MEMORY}, none = {0};
  linkrank_error error;
  linkrank_context* context = NULL;
  require(!LOADED(linkrank_context_create)(&options, &context, &error), error.message);
  require(!LOADED(linkrank_stage_starts)(context, view, none, &total, &error), error.message);
  require(total == 5, "the total is wrong");
  /* A refusal throws inside the library, which gives this thread state to destroy at its end. */
  require(LOADED(linkrank_context_trim)(NULL, &error) == LINKRANK_INVALID_ARGUMENT, "no refusal");
  LOADED(linkrank_context_destroy)(context);
  require(dlclose(library) == 0, "dlclose failed");
  return NULL;
}

static int entries(const char* path) {
  DIR* folder = opendir(path);
  require(folder != NULL, path);
  int count = 0;
  while (readdir(folder) != NULL) ++count;
  closedir(folder);
  return count;
}

int main(int argc, char** argv) {
  require(argc == 3, "usage: reload LIBRARY auto|gpu");
  int threads = 0, files = 0;
  for (int round = 0; round < kRounds; ++round) {
    if (round == kWarmUps) {
      threads = entries("/proc/self/task");
      files = entries("/proc/self/fd");
    }
    pthread_t thread;
    require(pthread_create(&thread, NULL, use_once, (void*)argv) == 0, "no thread");
    pthread_join(thread, NULL);
  }
  /* The last round's threads can linger in /proc for a moment after they are joined. */
  require(entries("/proc/self/task") <= threads + kThreads, "threads pile up");
  require(entries("/proc/self/fd") <= files, "open files pile up");
  printf("%d rounds\n", kRounds);
}
