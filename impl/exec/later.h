#pragma once

#include "impl/exec/transfer.h"

namespace linkrank {

// A buffer on its way to the host. A GPU idles after each wait until it is given more work, so
// several results should share one, and work that needs none of them be queued first.
template <class T>
class Later {
 public:
  Later() = default;

  template <class Exec>
  Later(Exec& exec, const Buffer<T>& buffer) {
    if constexpr (Exec::kIsGpu) {
      if (buffer.on_device()) {
        host_ = exec.host().template allocate<T>(buffer.size());
        exec.mail(buffer.template as<u8>(), host_.template as<u8>());
        return;
      }
    }
    host_ = to_host(exec, buffer);
  }

  template <class Exec>
  const Buffer<T>& get(Exec& exec) const {
    if constexpr (Exec::kIsGpu) exec.wait_for_mail();
    return host_;
  }

 private:
  Buffer<T> host_;
};

}  // namespace linkrank
