#include "dropin/calculate.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <future>

#include "capi/boundary.h"
#include "capi/open_context.h"
#include "dropin/audit.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "impl/rank/entropy.h"
#include "impl/rank/rank.h"

namespace linkrank::cbdrank {
namespace {

// Above this, go-cyber's GPU code rounds a sum of stakes and its CPU code does not.
constexpr u64 kLargestAgreedStake = u64{1} << 53;

void say(const char* what, const char* why) {
  std::fprintf(stderr, "libcbdrank: %s: %s\n", what, why);
}

// Kept warm between calls, and never destroyed: at exit CUDA may be gone already.
const Context& process_context() {
  static const auto* const context = [] {
    const char* device = std::getenv("LINKRANK_DEVICE");
    const bool cpu = device != nullptr && std::string_view(device) == "cpu";
    return new auto(capi::open_context({.device = cpu ? LINKRANK_CPU : LINKRANK_AUTO}));
  }();
  return **context;
}

void note_placement(const Placement& placement) {
  static std::atomic_flag said;
  if (placement.device == Device::kCpu && !said.test_and_set()) {
    say("computing on the CPU, with the same results",
        placement.reason.empty() ? "LINKRANK_DEVICE is cpu" : placement.reason.c_str());
  }
}

void note_largest_stake(u64 total) {
  static std::atomic_flag said;
  if (total > kLargestAgreedStake && !said.test_and_set()) {
    say("a vertex's out-stake is above 2^53",
        "these ranks follow go-cyber's CPU code, and may differ from its GPU library's");
  }
}

template <class T>
Array host_array(T* data, u64 length, const char* name) {
  return capi::checked(nullptr, {data, length, 0, static_cast<linkrank_type>(kTypeOf<T>)}, name);
}

// One call, whose arrays stay on their back end from ranking to entropy.
class Calculation {
 public:
  Calculation(const Arguments& arguments, const Context* context)
      : given_(arguments), context_(context) {}

  void rank() {
    require_damping(given_.damping);
    require_tolerance(given_.tolerance);
    home_ = dispatch(context(), nullptr, [&](auto& exec) { rank_on(exec); });
    note_placement(home_);
  }

  void measure(const EntropyOutputs& outputs) {
    const auto work = [&](auto& exec) { measure_on(exec, outputs); };
    note_placement(dispatch(context(), nullptr, work, home_));
  }

 private:
  const Context& context() const { return context_ != nullptr ? *context_ : process_context(); }
  Array rank_array() const { return host_array(given_.rank, given_.vertices, "rank"); }

  template <class Exec>
  void load(Exec& exec) {
    links_ = import_rows(exec, host_array(given_.in_counts, given_.vertices, "in_counts"),
                         host_array(given_.in_sources, given_.links, "in_sources"));
    links_.values.accounts =
        import_accounts(exec, host_array(given_.in_accounts, given_.links, "in_accounts"),
                        given_.links, given_.accounts);
    stakes_ = {links_.values.accounts,
               import_integers<u64>(exec, host_array(given_.stakes, given_.accounts, "stakes"))};
  }

  template <class Exec>
  void rank_on(Exec& exec) {
    const Array output = rank_array();
    load(exec);
    // The CPU reads the out-lists while the GPU ranks.
    const Array out_counts = host_array(given_.out_counts, given_.vertices, "out_counts");
    const Array out_accounts = host_array(given_.out_accounts, given_.links, "out_accounts");
    auto expected = std::async([&] {
      Cpu cpu(context());
      return out_list_fingerprint(cpu, out_counts, out_accounts, given_.accounts);
    });

    const Buffer<u64> totals = total_weights(exec, links_.sources, stakes_, given_.vertices, "out");
    const Audit found = audit(exec, links_, totals);
    note_largest_stake(found.largest_out_stake);
    if (given_.vertices > 0) {
      // Ranks only rise and are bounded, so even a tolerance of 0 is reached.
      const Request request{Model::kCyber, given_.damping, given_.tolerance, kMaxU64};
      ranks_ = rank_cyber(exec, compress(exec, links_, stakes_, totals), request).values;
    }
    require(expected.get() == found.fingerprint,
            "the out-lists and the in-lists do not hold the same links");
    export_values(exec, ranks_, output);
  }

  template <class Exec>
  void measure_on(Exec& exec, const EntropyOutputs& outputs) {
    if (ranks_.on_device() != Exec::kIsGpu) {
      load(exec);
      ranks_ = borrow<double>(exec, rank_array());
    }
    const Entropy result =
        measure_entropy(exec, links_, stakes_, given_.accounts, given_.damping, ranks_);
    export_values(exec, result.entropy, host_array(outputs.entropy, given_.vertices, "entropy"));
    export_values(exec, result.luminosity,
                  host_array(outputs.luminosity, given_.vertices, "luminosity"));
    export_values(exec, result.karma, host_array(outputs.karma, given_.accounts, "karma"));
  }

  const Arguments& given_;
  const Context* context_;
  Placement home_;
  Links links_;
  LinkWeights stakes_;
  Buffer<double> ranks_;
};

void clear(double* values, u64 count) {
  if (values != nullptr) std::fill_n(values, count, 0.0);
}

}  // namespace

void calculate(const Arguments& arguments, const EntropyOutputs* outputs,
               const Context* context) noexcept {
  Calculation calculation(arguments, context);
  linkrank_error error;
  if (capi::guard(&error, [&] { calculation.rank(); }) != LINKRANK_OK) {
    say("aborting, since no ranks can be given", error.message);
    std::abort();
  }
  if (outputs != nullptr &&
      capi::guard(&error, [&] { calculation.measure(*outputs); }) != LINKRANK_OK) {
    say("ranks are right, but entropy, luminosity and karma are set to 0", error.message);
    clear(outputs->entropy, arguments.vertices);
    clear(outputs->luminosity, arguments.vertices);
    clear(outputs->karma, arguments.accounts);
  }
}

}  // namespace linkrank::cbdrank
