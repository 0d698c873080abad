// own_runtimes auto|gpu: a program with a libstdc++ and a CUDA runtime of its own, linked with the
// static library. Both sides throw and format text, and with a GPU they share its memory.
#include <linkrank.h>

#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>

#ifdef LINKRANK_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace {

linkrank_error error;

void check(linkrank_status status) {
  if (status != LINKRANK_OK) throw std::runtime_error(error.message);
}

void add_up(const linkrank_context_options& options) {
  std::uint64_t counts[] = {2, 3}, total = 0;
  linkrank_array view{counts, 2, 0, LINKRANK_UINT64, LINKRANK_HOST_MEMORY};
#ifdef LINKRANK_WITH_CUDA
  if (options.device == LINKRANK_GPU) {
    view.memory = LINKRANK_DEVICE_MEMORY;
    if (cudaMalloc(&view.data, sizeof counts) != cudaSuccess ||
        cudaMemcpy(view.data, counts, sizeof counts, cudaMemcpyHostToDevice) != cudaSuccess ||
        cudaDeviceSynchronize() != cudaSuccess) {
      throw std::runtime_error("the program's own CUDA runtime failed");
    }
  }
#endif
  linkrank_context* context = nullptr;
  check(linkrank_context_create(&options, &context, &error));
  check(linkrank_stage_starts(context, view, {}, &total, &error));
  linkrank_context_destroy(context);
  if (total != 5) throw std::runtime_error("the total is wrong");
}

}  // namespace

int main(int argc, char** argv) {
  linkrank_context_options options;
  linkrank_context_options_init(&options, sizeof options);
  if (argc > 1 && std::string(argv[1]) == "gpu") options.device = LINKRANK_GPU;
  add_up(options);
  try {
    options.threads = 5000;
    add_up(options);
  } catch (const std::runtime_error& refusal) {
    std::cout << "caught: " << refusal.what() << '\n';
  }
}
