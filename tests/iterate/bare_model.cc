#include "tests/iterate/bare_model.h"

#include <mutex>
#include <thread>

#include "impl/iterate/iteration.h"

namespace linkrank::test {
namespace {

struct Bare {
  using Op = Max;
  static constexpr u32 kWords = 1;
  static constexpr bool kBatches = true;
  static constexpr u8 kFlags = 0;

  LINKRANK_HOST_DEVICE double bias(u64 /*at*/, u32 /*vector*/) const { return 0; }

  LINKRANK_HOST_DEVICE double next_rank(const Row& /*old*/, double sum, u64* tally) const {
    tally[0] = greater(tally[0], bits_of(sum));
    return sum;
  }

  LINKRANK_HOST_DEVICE double conclude(double /*shared*/, double& next_shared, u32 /*vector*/,
                                       u64* tally) const {
    next_shared = 0;
    return double_of(tally[0]);
  }
};

struct GivenExchange : Exchange {
  explicit GivenExchange(ShareRanks given) : call(std::move(given)) {}

  // On the CPU, the others' ranks are spoilt whenever a real exchange might be writing them.
  void step(RunProduct product, const Labels& labels, const Buffer<double>& ranks,
            const Buffer<u64>& tallies) override {
    if (!call) return product(nullptr);
    const auto set_others = [&](const Buffer<double>& some, u64 first, const auto& value) {
      for (u64 label = first; label < labels.shared; ++label) {
        if (label - labels.first_row >= labels.rows) some[label] = value(label);
      }
    };
    const auto spoil = [&](u64 first) { set_others(ranks, first, [](u64) { return -1.0; }); };
    const u64 early = labels.shared / 3;
    const auto arrived = [&](u64 first, u64 end) {
      return end <= early || (first >= labels.first_row && end <= labels.first_row + labels.rows);
    };
    const std::thread::id caller = std::this_thread::get_id();
    bool on_cpu = false;
    const auto bring_in = [&] {
      if (std::this_thread::get_id() != caller || std::exchange(on_cpu, true)) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));  // lets other threads run on
      if (!late.empty()) set_others(late, early, [&](u64 label) { return withheld[label]; });
    };
    std::once_flag once;
    const auto rows_done = [&](u64 /*first_row*/, u64 /*rows*/) { std::call_once(once, spoil, 0); };
    const Overlap overlap{arrived, bring_in, rows_done};
    product(&overlap);
    call(labels, ranks, tallies);
    if (!on_cpu) return;
    late = ranks;
    withheld.assign(ranks.begin(), ranks.end());
    spoil(early);
  }

  Buffer<double> late;
  std::vector<double> withheld;
  ShareRanks call;
};

}  // namespace

template <class Exec>
std::vector<Ranks> repeat_sums(Exec& exec, const Matrix& matrix, const Buffer<double>& start,
                               u32 vectors, u64 iterations, const ShareRanks& share) {
  const Matrix rows = with_all_rows(matrix);
  const Labels labels = rows.labels;
  const Run run{vectors, batch_width_bits(exec, vectors), -1, iterations};
  Buffer<double> ranks =
      tabulate<double>(exec, labels.count() << run.width_bits, [=] LINKRANK_KERNEL(u64 at) {
        const u64 label = at >> run.width_bits;
        return label < labels.shared ? start[labels.column(label)] : 0.0;
      });
  return iterate(exec, rows, Bare{}, std::move(ranks), run, GivenExchange(share));
}

LINKRANK_INSTANTIATE(repeat_sums);

}  // namespace linkrank::test
