#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "impl/exec/algorithms.h"
#include "impl/exec/cpu/instructions.h"
#include "impl/exec/cpu/streams.h"
#include "impl/iterate/sums_cpu.h"
#include "impl/ordered_sum/pieces_cpu.h"

namespace linkrank {
namespace {

// Works out a part's values, in the order of `from`.
struct Sender {
  const u16* from;
  const double* odd;
  const double* ranks;
  const double* usual;  // null if values are bare
  bool any_odd;

  template <bool kAroundCaches>
  void write(u64 count, double* values) {
    const u16* const sources = std::exchange(from, from + count);
    const auto write_each = [&](const auto& value) {
      write_values<kAroundCaches>(sources, count, values, value);
    };
    if (usual == nullptr) return write_each([&](u64 source) { return ranks[source]; });
    if (!any_odd) return write_each([&](u64 source) { return ranks[source] * usual[source]; });
    write_each([&](u64 source) {
      // Choosing between addresses needs no branch, which odd pairs at random would defeat.
      const u64 is_odd = source / Bins::kFlag;
      const u64 place = source & Bins::kPlace;
      const double weight = *(is_odd != 0 ? odd : usual + place);
      odd += is_odd;
      return ranks[place] * weight;
    });
  }

  // The same if odd values are rare: one scattered read each instead of two.
  template <bool kAroundCaches>
  void write_from_table(u64 count, double* values, u64 width, double* table) {
    fill_table(width, table);
    if (!any_odd) {
      return write_values<kAroundCaches>(from, count, values,
                                         [&](u64 source) { return table[source]; });
    }
    write_values<kAroundCaches>(from, count, values, [&](u64 source) {
      if (source < Bins::kFlag) [[likely]] {
        return table[source];
      }
      return ranks[source & Bins::kPlace] * *odd++;
    });
  }

  void fill_table(u64 width, double* table) const {
    u64 place = 0;
    for (; place + kBurst <= width; place += kBurst) {
      stream_in(ranks + place + cpu_tuning::kValuesAhead);
      stream_in(usual + place + cpu_tuning::kWeightsAhead);
      double line[kBurst];  // cannot alias the factors, so it is vectorised
      for (u64 i = 0; i < kBurst; ++i) line[i] = ranks[place + i] * usual[place + i];
      std::copy_n(line, kBurst, table + place);
    }
    for (; place < width; ++place) table[place] = ranks[place] * usual[place];
  }
};

Sender sender_at(const Matrix& matrix, u64 part, Bins::Start start, const double* ranks) {
  const u64 first = matrix.bins.parts[part].first_column;
  return {matrix.bins.from.data() + start.value, matrix.weights.data() + start.odd, ranks + first,
          matrix.bins.bare ? nullptr : &matrix.usual[first], !matrix.weights.empty()};
}

// Returns the place, and adds its flag to `flags`. The loop over pairs is bound by its count of
// instructions, and GCC takes nine for a pair where these two functions leave six.
u64 take_flag(u64 flagged, u64& flags) {
#ifdef __x86_64__
  static_assert(Bins::kFlag == 1 << 15);
  asm("btrl $15, %k0; adcq $0, %1" : "+r"(flagged), "+r"(flags) : : "cc");
  return flagged;
#else
  flags += flagged / Bins::kFlag;
  return flagged & Bins::kPlace;
#endif
}

void add_at(double* totals, u64 place, double term) {
  const double sum = totals[place] + term;
  asm("" : "+r"(place));  // or the address would be worked out apart, to be used twice
  totals[place] = sum;
}

// A bin's way through its pairs.
template <bool kBare>
struct Adder {
  const u16* to;
  const double* weights;
  double* sums;

  // `values` starts with the first that a flag takes. ahead(n) is what to ask for after n of them.
  template <class Ahead>
  void add(u64 pairs, const double* values, const Ahead& ahead) {
    const u16* const targets = std::exchange(to, to + pairs);
    const double* const factors = kBare ? std::exchange(weights, weights + pairs) : nullptr;
    double* __restrict const totals = sums;
    u64 taken = 0;
    const auto add_pair = [&](u64 pair) {
      const u64 place = take_flag(targets[pair], taken);
      const double value = values[static_cast<i64>(taken) - 1];
      add_at(totals, place, kBare ? value * factors[pair] : value);
    };
    u64 pair = 0;
    for (; pair + kBurst <= pairs; pair += kBurst) {
      stream_in(targets + pair + cpu_tuning::kPlacesAhead);
      stream_in(ahead(taken));
      if (kBare) stream_in(factors + pair + cpu_tuning::kWeightsAhead);
#pragma GCC unroll 8
      for (u64 i = 0; i < kBurst; ++i) add_pair(pair + i);
    }
    for (; pair < pairs; ++pair) add_pair(pair);
  }

  // Each block's values are a new stream, which the hardware takes a while to notice. So the
  // requests run on from one block into the next, and never into another bin's.
  void add_sent(u64 pairs, std::span<const double> values, std::span<const double> next) {
    using cpu_tuning::kValuesAhead;
    const u64 count = values.size(), last = count + next.size() - 1;
    for (u64 at = count; at <= lesser(kValuesAhead, last); at += kBurst)
      stream_in(&next[at - count]);
    add(pairs, values.data(), [&](u64 taken) {
      const u64 at = lesser(taken + kValuesAhead, last);
      return at < count ? &values[at] : &next[at - count];
    });
  }

  void add_own(u64 pairs, Sender sender) {
    constexpr u64 kAtOnce = 1024;
    std::array<double, 1 + kAtOnce> values;  // the first is left from the pairs before
    for (u64 first = 0; first < pairs; first += kAtOnce) {
      const u64 count = lesser(kAtOnce, pairs - first);
      u16 fresh = 0;
      for (u64 i = 0; i < count; ++i) fresh += to[i] / Bins::kFlag;
      sender.write<false>(fresh, &values[1]);
      add(count, &values[1], [&](u64) { return values.data(); });
      values[0] = values[fresh];
    }
  }
};

auto hub_sum(const Matrix& matrix, const Buffer<ordered::Piece>& pieces, u64 part,
             const double* ranks) {
  const Bins::Part& own = matrix.bins.parts[part];
  const Marks& odd = matrix.pairs.odd;
  const u64 first = matrix.pairs.offsets[own.end_row];
  const u32* const sources = &matrix.pairs.sources[first];
  const double* const usual = matrix.usual.data();
  const double* const odd_weights = matrix.weights.data() + own.hub_odd;
  const u64 odd_before = odd.before(first);
  return ordered::PieceSum{
      &pieces[own.first_piece], matrix.bins.pieces(part), matrix.pairs.length(own.end_row),
      [&odd, first, sources, usual, odd_weights, odd_before, ranks](u64 term) {
        stream_in(sources + term + cpu_tuning::kPlacesAhead);
        return ranks[sources[term]] * (odd.has(first + term)
                                           ? odd_weights[odd.before(first + term) - odd_before]
                                           : usual[sources[term]]);
      }};
}

}  // namespace

BinSums::BinSums(Cpu& cpu, const Matrix& matrix)
    : cpu_(cpu),
      matrix_(matrix),
      bins_(matrix.bins),
      sent_(cpu.allocate<double>(bins_.ends().sends.value)),
      scratch_(cpu.allocate<double>(cpu.workers_for(bins_.count()) * scratch_each())),
      pieces_(filled(cpu, bins_.ends().first_piece, ordered::Piece{})),
      hubs_(select_indexes<u64>(cpu, bins_.count(),
                                [&](u64 part) { return bins_.pieces(part) != 0; })),
      hub_sums_(cpu.allocate<double>(bins_.count())) {}

void BinSums::run(const double* ranks, TakeSums take, const Overlap* overlap) const {
  const auto send_part = [&](u64 worker, u64 part) {
    run_vectorised([&] { send(part, ranks, &scratch_[worker * scratch_each()]); });
  };
  const auto goes_early = [&](u64 part) {
    return overlap != nullptr &&
           overlap->arrived(bins_.parts[part].first_column, bins_.parts[part + 1].first_column);
  };
  if (overlap != nullptr) {
    cpu_.for_tasks_by_worker(bins_.count(), [&](u64 worker, u64 part) {
      overlap->bring_in();
      if (goes_early(part)) send_part(worker, part);
    });
    overlap->bring_in();
  }
  cpu_.for_tasks_by_worker(bins_.count(), [&](u64 worker, u64 part) {
    if (!goes_early(part)) send_part(worker, part);
    run_vectorised([&] { summarise_hubs(part, ranks); });
  });
  for (const u64 part : hubs_) hub_sum(matrix_, pieces_, part, ranks).correct(cpu_);
  cpu_.for_tasks(hubs_.size(), [&](u64 hub) {
    hub_sums_[hubs_[hub]] = hub_sum(matrix_, pieces_, hubs_[hub], ranks).total();
  });
  std::atomic<u64> next{0};
  cpu_.for_tasks_by_worker(bins_.count(), [&](u64 worker, u64 near) {
    // Unless rows must come in order, a thread keeps to those that it has in its cache.
    const u64 bin = overlap != nullptr ? next++ : near;
    const Bins::Part& own = bins_.parts[bin];
    const u64 rows = bins_.rows(bin);
    if (rows == 0) return;
    double* const sums = &scratch_[worker * scratch_each()];
    double* const totals = sums + (bins_.packed() ? bins_.widest_part : 0);
    run_vectorised([&] {
      bins_.bare ? add_up<true>(bin, ranks, totals) : add_up<false>(bin, ranks, totals);
      if (bins_.packed()) {
        write_values<false>(&bins_.places[own.first_row], rows, sums,
                            [&](u64 place) { return totals[place]; });
      }
    });
    if (bins_.pieces(bin) != 0) sums[rows - 1] = hub_sums_[bin];
    take(own.first_row, rows, sums);
  });
}

// The pieces that start in a part, while its ranks are in the cache.
void BinSums::summarise_hubs(u64 part, const double* ranks) const {
  for (const u64 hub : hubs_) {
    const auto sum = hub_sum(matrix_, pieces_, hub, ranks);
    const u32* const sources =
        &matrix_.pairs.sources[matrix_.pairs.offsets[bins_.parts[hub].end_row]];
    const auto first_in = [&](u64 some_part) {
      return partition_point(0, sum.piece_count, [&](u64 piece) {
        return sources[sum.first_of(piece)] < bins_.parts[some_part].first_column;
      });
    };
    for (u64 piece = first_in(part), end = first_in(part + 1); piece < end; ++piece)
      sum.summarise(piece);
  }
}

void BinSums::send(u64 part, const double* ranks, double* scratch) const {
  const Bins::Start start = bins_.parts[part].sends;
  const Bins::Start end = bins_.parts[part + 1].sends;
  const u64 count = end.value - start.value;
  const bool dense = count * cpu_tuning::kVerticesPerDenseValue > bins_.width(part);
  const bool by_table =
      dense && !bins_.bare && count > cpu_tuning::kValuesPerRareOdd * (end.odd - start.odd);
  Sender sender = sender_at(matrix_, part, start, ranks);
  if (dense && !by_table) {
    std::copy_n(std::exchange(sender.ranks, scratch), bins_.width(part), scratch);
  }
  const auto write = [&]<bool kAroundCaches>() {
    double* const values = sent_.data() + start.value;
    if (!by_table) return sender.write<kAroundCaches>(count, values);
    sender.write_from_table<kAroundCaches>(count, values, bins_.width(part), scratch);
  };
  if (!bins_.around_caches) return write.operator()<false>();
  write.operator()<true>();
  finish_stores();
}

template <bool kBare>
void BinSums::add_up(u64 bin, const double* ranks, double* sums) const {
  std::fill_n(sums, lesser<u64>(bins_.rows(bin), Bins::kFlag + 1), 0.0);
  const Bins::Block* const blocks = bins_.blocks_of(bin);
  const u64 first = matrix_.pairs.offsets[bins_.parts[bin].first_row];
  Adder<kBare> adder{bins_.to.data() + first, matrix_.weights.data() + (kBare ? first : 0), sums};
  const auto sent_by = [&](u64 part) -> std::span<const double> {
    if (part == bin || part == bins_.count()) return {};
    return {sent_.data() + blocks[part].start.value, blocks[part].values};
  };
  for (u64 part = 0; part < bins_.count(); ++part) {
    const Bins::Block& block = blocks[part];
    if (block.pairs == 0) continue;
    if (part == bin) {
      adder.add_own(block.pairs, sender_at(matrix_, part, block.start, ranks));
    } else {
      adder.add_sent(block.pairs, sent_by(part), sent_by(part + 1));
    }
  }
}

}  // namespace linkrank
