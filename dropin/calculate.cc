#include "dropin/calculate.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <future>

#include "capi/boundary.h"
#include "capi/open_context.h"
#include "dropin/audit.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "impl/models/entropy.h"
#include "impl/models/models.h"

namespace linkrank::cbdrank {
namespace {

// Above this, go-cyber's GPU code rounds a sum of stakes and its CPU code does not.
constexpr u64 kLargestAgreedStake = u64{1} << 53;

void say(const char* what, const char* why) {
  std::fprintf(stderr, "libcbdrank: %s: %s\n", what, why);
}

// A slip in a node's settings is no reason to halt it.
u32 requested_threads() {
  const char* const given = std::getenv("LINKRANK_THREADS");
  if (given == nullptr || *given == '\0') return 0;
  const char* const end = given + std::strlen(given);
  u32 threads = 0;
  const auto [stop, problem] = std::from_chars(given, end, threads);
  if (problem == std::errc() && stop == end && threads <= capi::kMostThreads) return threads;
  say("using a thread for each core",
      text("LINKRANK_THREADS is '", given, "', not a number up to ", capi::kMostThreads).c_str());
  return 0;
}

// Kept warm between calls, and never destroyed: at exit CUDA may be gone already.
const Context& process_context() {
  static const auto* const context = [] {
    const char* device = std::getenv("LINKRANK_DEVICE");
    const bool cpu = device != nullptr && std::string_view(device) == "cpu";
    return new auto(capi::open_context(
        {.device = cpu ? LINKRANK_CPU : LINKRANK_AUTO, .threads = requested_threads()}));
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

// One call, on one back end.
template <class Exec>
class Calculation {
 public:
  Calculation(Exec& exec, const Arguments& arguments)
      : exec_(exec),
        given_(arguments),
        links_(import_rows(exec, host_array(given_.in_counts, given_.vertices, "in_counts"),
                           host_array(given_.in_sources, given_.links, "in_sources"))) {
    links_.values.accounts =
        import_accounts(exec, host_array(given_.in_accounts, given_.links, "in_accounts"),
                        given_.links, given_.accounts);
    stakes_ = {links_.values.accounts,
               import_integers<u64>(exec, host_array(given_.stakes, given_.accounts, "stakes"))};
  }

  void rank() {
    const Array output = host_array(given_.rank, given_.vertices, "rank");
    // The CPU reads the out-lists while the GPU ranks.
    const Array out_counts = host_array(given_.out_counts, given_.vertices, "out_counts");
    const Array out_accounts = host_array(given_.out_accounts, given_.links, "out_accounts");
    auto expected = std::async([&] {
      Cpu cpu(exec_.host().context());
      return out_list_fingerprint(cpu, out_counts, out_accounts, given_.accounts);
    });

    const Buffer<u64> totals =
        total_weights(exec_, links_.sources, stakes_, given_.vertices, "out");
    const Audit found = audit(exec_, links_, totals);
    note_largest_stake(found.largest_out_stake);
    if (given_.vertices > 0) {
      // Ranks only rise and are bounded, so even a tolerance of 0 is reached.
      const Request request{Model::kCyber, given_.damping, given_.tolerance, kMaxU64};
      const Matrix matrix = prepare_links(totals);
      ranks_ = rank_cyber(exec_, matrix, request).values;
    }
    require(expected.get() == found.fingerprint,
            "the out-lists and the in-lists do not hold the same links");
    export_values(exec_, ranks_, output);
    exec_.wait();
  }

  void measure(const EntropyOutputs& outputs) {
    const Entropy result =
        measure_entropy(exec_, links_, stakes_, given_.accounts, given_.damping, ranks_);
    export_values(exec_, result.entropy, host_array(outputs.entropy, given_.vertices, "entropy"));
    export_values(exec_, result.luminosity,
                  host_array(outputs.luminosity, given_.vertices, "luminosity"));
    export_values(exec_, result.karma, host_array(outputs.karma, given_.accounts, "karma"));
  }

 private:
  Matrix prepare_links(const Buffer<u64>& totals) {
    const PairedLinks paired = pair_up_as_given(exec_, links_);
    return prepare_matrix(exec_, paired.pairs,
                          weigh_integers(exec_, links_, paired, stakes_, totals));
  }

  Exec& exec_;
  const Arguments& given_;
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
  bool ranked = false;
  const auto work = [&](auto& exec) {
    Calculation calculation(exec, arguments);
    calculation.rank();
    ranked = true;
    if (outputs != nullptr) calculation.measure(*outputs);
  };
  linkrank_error error;
  const linkrank_status status = capi::guard(&error, [&] {
    require_damping(arguments.damping);
    require_tolerance(arguments.tolerance);
    note_placement(dispatch(context != nullptr ? *context : process_context(), nullptr, work));
  });
  if (status == LINKRANK_OK) return;
  if (!ranked) {
    say("aborting, since no ranks can be given", error.message);
    std::abort();
  }
  if (outputs == nullptr) return;
  say("ranks are right, but entropy, luminosity and karma are set to 0", error.message);
  clear(outputs->entropy, arguments.vertices);
  clear(outputs->luminosity, arguments.vertices);
  clear(outputs->karma, arguments.accounts);
}

}  // namespace linkrank::cbdrank
