#include <dlfcn.h>

#include <chrono>
#include <cstdlib>
#include <optional>
#include <thread>

#include "impl/exec/gpu/gpu.h"
#include "impl/group/nccl.h"

namespace linkrank {
namespace {

// How long a process waits for NCCL between two roll calls.
constexpr std::chrono::milliseconds kPatience{50};

// From nccl.h of version 2.14, the first that need not block. Later ones know the structs by their
// size and version.
using Result = int;
constexpr Result kSuccess = 0, kInternalError = 3, kInProgress = 7;
constexpr int kBytes = 0;

struct UniqueId {
  u8 bytes[128];
};

struct Config {
  size_t size = sizeof(Config);
  unsigned magic = 0xcafebeef;
  unsigned version = 21400;
  int blocking = 0;
};

struct Library {
  Result (*unique_id)(UniqueId*);
  Result (*init)(void**, int, UniqueId, int, Config*);
  Result (*state)(void*, Result*);
  Result (*abort)(void*);
  Result (*start_group)();
  Result (*end_group)();
  Result (*send)(const void*, size_t, int, int, void*, cudaStream_t);
  Result (*receive)(void*, size_t, int, int, void*, cudaStream_t);
};

std::optional<Library> load() {
  const char* const named = std::getenv("LINKRANK_NCCL");
  if (named != nullptr && *named == '\0') return {};
  void* const handle = dlopen(named != nullptr ? named : "libnccl.so.2", RTLD_NOW | RTLD_LOCAL);
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(handle, name));
    return function != nullptr;
  };
  Library found{};
  if (handle != nullptr && find(found.unique_id, "ncclGetUniqueId") &&
      find(found.init, "ncclCommInitRankConfig") && find(found.state, "ncclCommGetAsyncError") &&
      find(found.abort, "ncclCommAbort") && find(found.start_group, "ncclGroupStart") &&
      find(found.end_group, "ncclGroupEnd") && find(found.send, "ncclSend") &&
      find(found.receive, "ncclRecv")) {
    return found;
  }
  return {};
}

const Library* library() {
  static const std::optional<Library> loaded = load();
  return loaded ? &*loaded : nullptr;
}

// Waits until the work that `started` is over in all processes, and says whether it succeeded.
bool finishes(Gpu& gpu, Group& group, void* communicator, Result started) {
  const auto poll = [&] {
    Result state = started;
    if (started != kSuccess && started != kInProgress) return state;
    if (library()->state(communicator, &state) != kSuccess) return kInternalError;
    if (state != kSuccess) return state;
    const cudaError_t status = cudaStreamQuery(gpu.stream());
    if (status == cudaErrorNotReady) return kInProgress;
    gpu.check(status, "exchanging ranks");
    return kSuccess;
  };
  while (true) {
    gpu.host().check_cancelled();
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    Result state = poll();
    for (; state == kInProgress && std::chrono::steady_clock::now() < deadline; state = poll()) {
      std::this_thread::yield();
    }
    const u64 worst = group.largest(state == kSuccess ? 0 : state == kInProgress ? 1 : 2);
    if (worst != 1) return worst == 0;
  }
}

// The group gets the communicator back only if the work succeeds.
bool finish_with(Gpu& gpu, Group& group, std::shared_ptr<void> communicator, Result started) {
  const bool succeeded = finishes(gpu, group, communicator.get(), started);
  group.nccl = {succeeded ? std::move(communicator) : nullptr, !succeeded};
  return succeeded;
}

}  // namespace

bool connect_nccl(Gpu& gpu, Group& group) {
  if (group.largest(group.nccl.communicator ? 0 : 1) == 0) return true;
  group.nccl.communicator = nullptr;
  UniqueId id{};
  const bool usable = !group.nccl.failed && library() != nullptr &&
                      (group.own() != 0 || library()->unique_id(&id) == kSuccess);
  if (group.largest(usable ? 0 : 1) != 0) {
    group.nccl.failed = true;
    return false;
  }

  // Nothing may fail between making the communicator and owning it.
  const auto handle = std::make_shared<void*>(nullptr);
  const int ordinal = static_cast<GpuDevice&>(gpu.memory()).ordinal();
  const std::shared_ptr<void> owner(nullptr, [handle, ordinal](void*) {
    const CurrentGpu current(ordinal);
    if (*handle != nullptr) library()->abort(*handle);
  });
  const Message whole{&id, sizeof id};
  group.tell({});
  group.move([&](u32) { return group.own() == 0 ? whole : Message{}; },
             [&](u32 process) { return process == 0 ? whole : Message{}; });
  Config config;
  const Result started = library()->init(handle.get(), static_cast<int>(group.size()), id,
                                         static_cast<int>(group.own()), &config);
  return finish_with(gpu, group, {owner, *handle}, started);
}

bool move_over_nccl(Gpu& gpu, Group& group, FunctionRef<Message(u32)> to,
                    FunctionRef<Message(u32)> from) {
  std::shared_ptr<void> communicator = std::move(group.nccl.communicator);
  Result started = library()->start_group();
  const auto post = [&](auto call, const Message& message, u32 process) {
    if (message.length == 0 || process == group.own() || started != kSuccess) return;
    started = call(message.data, message.length, kBytes, static_cast<int>(process),
                   communicator.get(), gpu.stream());
  };
  for (u32 process = 0; process < group.size(); ++process) {
    post(library()->send, to(process), process);
    post(library()->receive, from(process), process);
  }
  const Result ended = library()->end_group();
  return finish_with(gpu, group, std::move(communicator), started == kSuccess ? ended : started);
}

}  // namespace linkrank
