// Takes the place of device.cu in a CPU-only build.
#include "impl/exec/context.h"

namespace linkrank {

std::shared_ptr<Accelerator> open_gpu(u32 /*ordinal*/) {
  fail(Status::kNoGpu, "this library was built without CUDA");
}

}  // namespace linkrank
