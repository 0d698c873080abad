#include "impl/iterate/bins.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "impl/exec/cpu/scatter.h"
#include "impl/exec/cpu/streams.h"
#include "impl/exec/marking.h"
#include "impl/exec/rows.h"

namespace linkrank {
namespace {

int flag_bits_for(const Pairs& pairs) {
  return pairs.odd.count == 0 || pairs.odd.count == pairs.size() ? 0 : 1;
}

// A bin ends with the row that fills it, or with a hub. Either all of a part's columns have rows,
// or none.
Buffer<Bins::Part> cut_parts(Cpu& cpu, const Pairs& pairs, const BinPlan& plan) {
  // With fewer rows to place, parts can be wider, and more pairs share a value.
  const bool wide = plan.packed && flag_bits_for(pairs) == 0;
  const auto has_pairs = [=](u64 row) { return pairs.length(row) > 0; };
  const Marks placed =
      wide ? count_marks(cpu, mark_words(cpu, pairs.rows(), has_pairs), pairs.rows())
           : Marks{pairs.rows()};
  const auto rows_before = [&](u64 column) {
    return lesser(column - lesser(column, pairs.first_row), pairs.rows());
  };
  const auto cost_before = [&](u64 column) {
    return pairs.offsets[rows_before(column)] + cpu_tuning::kRowCost * rows_before(column);
  };
  const std::vector<u64> hubs = rows_longer_than(pairs, plan.hub);
  auto hub = hubs.begin();
  std::vector<Bins::Part> parts;
  u64 pieces = 0;
  for (u64 first = 0, end = 0; first < pairs.columns; first = end) {
    const u64 full = cost_before(first) + plan.bin_cost;
    u64 most = lesser(first + plan.part_vertices * (wide ? 2 : 1), pairs.columns);
    for (const u64 edge : {pairs.first_row, pairs.first_row + pairs.rows()}) {
      if (first < edge) most = lesser(most, edge);
    }
    if (hub != hubs.end()) most = lesser(most, pairs.first_row + *hub + 1);
    Bins::Part part{first, rows_before(first), 0, {}, pieces, 0};
    end = partition_point(first + 1, most, [&](u64 column) {
      return cost_before(column) < full &&
             placed.before(rows_before(column)) - placed.before(part.first_row) <
                 plan.part_vertices;
    });
    part.end_row = rows_before(end);
    if (hub != hubs.end() && *hub < part.end_row) {
      part.end_row = *hub++;
      pieces += divide_up(pairs.length(part.end_row), plan.piece_terms);
    }
    parts.push_back(part);
  }
  parts.push_back({pairs.columns, pairs.rows(), pairs.rows(), {}, pieces, 0});
  return tabulate<Bins::Part>(cpu, parts.size(), [&](u64 part) { return parts[part]; });
}

// Orders each bin's rows by the bits of their lengths.
Buffer<u16> pack_rows(Cpu& cpu, const Pairs& pairs, const Bins& bins) {
  Buffer<u16> places = cpu.allocate<u16>(pairs.rows());
  cpu.for_tasks(bins.count(), [&](u64 bin) {
    constexpr u16 kEmpty = 64;
    const std::span own(places.data() + bins.parts[bin].first_row, bins.rows(bin));
    std::array<u32, kEmpty + 1> next{};
    for (u64 row = bins.parts[bin].first_row; u16& place : own) {
      place = static_cast<u16>(std::countl_zero(pairs.length(row++)));
      ++next[place];
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (u16& place : own) {
      const u16 key = std::exchange(place, static_cast<u16>(next[place]));
      next[key] += key == kEmpty ? 0 : 1;
    }
  });
  return places;
}

// Finds a column's part, mostly with one look at a table that stays in the first-level cache.
class PartFinder {
 public:
  PartFinder(Cpu& cpu, const Bins& bins)
      : shift_(static_cast<u32>(greater(bits_below(bins.ends().first_column) -
                                            bits_below(greater<u64>(16 * bins.count(), 4096)),
                                        0))),
        firsts_(tabulate<u32>(cpu, bins.parts.size(),
                              [&](u64 part) { return bins.parts[part].first_column; })),
        nearest_(tabulate<u32>(cpu, (bins.ends().first_column >> shift_) + 1, [&](u64 step) {
          return upper_bound(firsts_, 1, bins.count(), step << shift_) - 1;
        })) {}

  u32 operator()(u32 column) const {
    u32 part = nearest_[column >> shift_];
    while (column >= firsts_[part + 1]) ++part;
    return part;
  }

  u32 first_column(u32 part) const { return firsts_[part]; }

 private:
  u32 shift_;
  Buffer<u32> firsts_;
  Buffer<u32> nearest_;
};

// A pair on its way into a block: its `from` above its row.
using Record = u32;

u32 from_of(Record record) { return record >> 16; }

// By source, so that each row's sources still ascend, with a source's odd pairs after the others.
// Returns `records` or `spare`, whichever holds the result. A block with a pair for each key is
// sorted in one pass, for which `starts` has room.
const Record* sort_block(Record* records, Record* spare, u32 count, u64 width, int flag_bits,
                         u32* starts) {
  const auto key = [=](Record record) {
    return std::rotl(static_cast<u16>(from_of(record)), flag_bits);
  };
  const auto move_by = [=](const auto& digit, u32* cursors, const Record* from, Record* to) {
    scatter(
        count, cursors, [=](u64 i) { return std::pair{digit(key(from[i])), from[i]}; },
        [=](u32 place, Record record) { to[place] = record; });
  };
  const u64 keys = width << flag_bits;
  if (count >= keys) {
    std::fill_n(starts, keys, 0);
    for (u32 i = 0; i < count; ++i) ++starts[key(records[i])];
    std::exclusive_scan(starts, starts + keys, starts, 0U);
    move_by(std::identity{}, starts, records, spare);
    return spare;
  }
  std::array<u32, 256> low{}, high{};
  for (u32 i = 0; i < count; ++i) {
    ++low[key(records[i]) & 0xff];
    ++high[key(records[i]) >> 8];
  }
  std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
  std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);
  move_by([](u16 whole) { return whole & 0xff; }, low.data(), records, spare);
  move_by([](u16 whole) { return whole >> 8; }, high.data(), spare, records);
  return records;
}

// Neighbours with the same usual source share a value. Counts the values, and the odd ones.
void encode_block(const Record* records, u16* to, u16* from, int flag_bits, Bins::Block& block) {
  u32 values = 0;
  u32 odd = 0;
  u32 previous = kMaxU32;
  for (u32 i = 0, count = block.pairs; i < count; ++i) {
    const u32 source = from_of(records[i]);
    const u32 is_odd = source >> (16 - flag_bits);
    const u32 fresh = (source != previous ? 1 : 0) | is_odd;
    to[i] = static_cast<u16>(records[i] | fresh * Bins::kFlag);
    from[values] = static_cast<u16>(source);
    values += fresh;
    odd += is_odd;
    previous = source;
  }
  block.values = values;
  block.start.odd = odd;
}

// The bin's own sources are counted apart: in a row, each would wait for the count before it.
void count_by_part(std::span<const u32> sources, const Bins& bins, const PartFinder& part_of,
                   u64 bin, u64* counts) {
  const u32 own_first = part_of.first_column(bin), own_width = bins.width(bin);
  std::fill_n(counts, bins.count(), 0);
  std::array<u32, 256> others;
  for (u64 first = 0; first < sources.size(); first += others.size()) {
    const auto some = sources.subspan(first, lesser(others.size(), sources.size() - first));
    u64 other_count = 0;
    for (const u32 source : some) {
      others[other_count] = source;
      other_count += source - own_first >= own_width ? 1 : 0;
    }
    counts[bin] += some.size() - other_count;
    for (u64 i = 0; i < other_count; ++i) ++counts[part_of(others[i])];
  }
}

// Deals a bin's pairs out to its blocks, row by row.
void deal_pairs(const Pairs& pairs, const Bins& bins, const PartFinder& finder, u64 bin, u64* ends,
                Record* records) {
  const PartFinder part_of = finder;  // NOLINT(performance-unnecessary-copy-initialization)
  const Bins::Part own = bins.parts[bin];
  const u32* const sources = pairs.sources.data();
  const u64 first = pairs.offsets[own.first_row];
  const u64 end = pairs.offsets[own.end_row];
  count_by_part({sources + first, end - first}, bins, part_of, bin, ends);
  for (u64 part = 0; part < bins.count(); ++part) {
    bins.blocks_of(bin)[part] = {{}, static_cast<u32>(ends[part]), 0};
  }
  std::exclusive_scan(ends, ends + bins.count(), ends, u64{0});

  // Short rows would defeat the branch predictor. So each row leaves its flagged place at its first
  // pair, in the still unused `to`, and the pairs after it carry that along.
  u16* const places = bins.to.data();
  std::fill(places + first, places + end, 0);
  for (u64 row = own.first_row; pairs.offsets[row] < end; ++row) {
    places[pairs.offsets[row]] = static_cast<u16>(bins.place_of(own, row) | Bins::kFlag);
  }
  const Marks odd = bins.bare ? Marks{} : pairs.odd;
  u32 place = 0;
  const auto keyed = [&](u64 at) {
    const u64 pair = first + at;
    const u32 left = places[pair];
    place = (left & Bins::kPlace) | (place & (left / Bins::kFlag - 1));
    const u32 part = part_of(sources[pair]);
    const u32 from = (sources[pair] - part_of.first_column(part)) | odd.has(pair) * Bins::kFlag;
    return std::pair{part, from << 16 | place};
  };
  scatter(end - first, ends, keyed, [=](u64 at, Record record) { records[at] = record; });
}

// Sorting lets pairs share values, and parts a row's pairs, whose additions would otherwise
// wait for each other.
bool worth_sorting(const Record* records, u32 count) {
  if (count < cpu_tuning::kSmallestSortedBlock) return false;
  u32 waiting = 0;
  for (u32 i = cpu_tuning::kLongRun; i < count; ++i) {
    waiting += static_cast<u16>(records[i] ^ records[i - cpu_tuning::kLongRun]) == 0 ? 1 : 0;
  }
  if (waiting > count / 4) return true;
  std::bitset<Bins::kFlag> seen;
  u32 repeats = 0;
  for (u32 i = 0; i < count; ++i) {
    const u32 source = from_of(records[i]) & Bins::kPlace;
    repeats += seen[source] ? 1 : 0;
    if (repeats > count / cpu_tuning::kPairsPerSharedValue) return true;
    seen.set(source);
  }
  return false;
}

// Fills `to` and the blocks' counts. Returns each block's `from`, where its `to` is.
Buffer<u16> fill_blocks(Cpu& cpu, const Pairs& pairs, const Bins& bins) {
  const PartFinder finder(cpu, bins);
  const u64 heaviest = cpu.reduce<Max>(bins.count(), [&](u64 bin) {
    return pairs.offsets[bins.parts[bin].end_row] - pairs.offsets[bins.parts[bin].first_row];
  });
  const u64 workers = cpu.workers_for(bins.count());
  const u64 ends_stride = bins.count() + Cpu::kLineBytes / sizeof(u64);
  const Buffer<u64> ends = cpu.allocate<u64>(workers * ends_stride);
  const Buffer<Record> records = cpu.allocate<Record>(workers * heaviest);
  const Buffer<Record> spares = cpu.allocate<Record>(workers * heaviest);
  const u64 most_keys = lesser(2 * bins.widest_part, heaviest);
  const Buffer<u32> starts = cpu.allocate<u32>(workers * most_keys);
  Buffer<u16> from = cpu.allocate<u16>(pairs.size());
  const int flag_bits = flag_bits_for(pairs);
  cpu.for_tasks_by_worker(bins.count(), [&](u64 worker, u64 bin) {
    Record* next = records.data() + worker * heaviest;
    deal_pairs(pairs, bins, finder, bin, &ends[worker * ends_stride], next);
    u64 pair = pairs.offsets[bins.parts[bin].first_row];
    for (u64 part = 0; part < bins.count(); ++part) {
      Bins::Block& block = bins.blocks_of(bin)[part];
      const Record* ordered = next;
      if (worth_sorting(next, block.pairs)) {
        ordered = sort_block(next, &spares[worker * heaviest], block.pairs, bins.width(part),
                             flag_bits, &starts[worker * most_keys]);
      }
      encode_block(ordered, bins.to.data() + pair, from.data() + pair, flag_bits, block);
      next += block.pairs;
      pair += block.pairs;
    }
  });
  return from;
}

// Turns the blocks' counts into their starts, and returns the number of values.
u64 place_values(const Pairs& pairs, const Bins& bins) {
  Bins::Start next{};
  const auto place = [&](Bins::Block& block) {
    const Bins::Start end{next.value + block.values, next.odd + block.start.odd};
    block.start = std::exchange(next, end);
  };
  for (u64 part = 0; part < bins.count(); ++part) {
    bins.parts[part].sends = next;
    for (u64 bin = 0; bin < bins.count(); ++bin) {
      if (bin != part) place(bins.blocks_of(bin)[part]);
    }
  }
  bins.parts[bins.count()].sends = next;
  for (u64 part = 0; part < bins.count(); ++part) place(bins.blocks_of(part)[part]);
  for (u64 part = 0; part < bins.count(); ++part) {
    if (bins.pieces(part) == 0) continue;
    const u64* const hub = &pairs.offsets[bins.parts[part].end_row];
    bins.parts[part].hub_odd = bins.bare ? hub[0] : next.odd;
    next.odd += pairs.odd.before(hub[1]) - pairs.odd.before(hub[0]);
  }
  return next.value;
}

}  // namespace

// Each of them holds a pair whose number is a multiple of `length`.
std::vector<u64> rows_longer_than(const Pairs& pairs, u64 length) {
  std::vector<u64> rows;
  for (u64 pair = 0; pair < pairs.size(); pair += length) {
    const u64 row = row_of(pairs.offsets, 0, pairs.rows() - 1, pair);
    if (pairs.length(row) > length && (rows.empty() || rows.back() != row)) rows.push_back(row);
  }
  return rows;
}

Bins arrange_bins(Cpu& cpu, const Pairs& pairs, const BinPlan& plan) {
  Bins bins{.bare = pairs.odd.count == pairs.size()};
  bins.parts = cut_parts(cpu, pairs, plan);
  if (plan.packed) bins.places = pack_rows(cpu, pairs, bins);
  bins.blocks = cpu.allocate<Bins::Block>(bins.count() * bins.count());
  bins.to = cpu.allocate<u16>(pairs.size());
  bins.widest_part = cpu.reduce<Max>(bins.count(), [&](u64 part) { return bins.width(part); });
  const Buffer<u16> from_by_bin = fill_blocks(cpu, pairs, bins);
  bins.from = cpu.allocate<u16>(place_values(pairs, bins));
  bins.around_caches = bins.ends().sends.value > plan.cached_values;
  cpu.for_tasks(bins.count(), [&](u64 bin) {
    u64 pair = pairs.offsets[bins.parts[bin].first_row];
    for (Bins::Block& block : std::span(bins.blocks_of(bin), bins.count())) {
      std::copy_n(from_by_bin.data() + pair, block.values, bins.from.data() + block.start.value);
      if (bins.bare) block.start.odd = pair;
      pair += block.pairs;
    }
  });
  return bins;
}

Buffer<double> bin_weights(Cpu& cpu, const Pairs& pairs, const Bins& bins, const Weights& weights) {
  Buffer<double> placed = cpu.allocate<double>(pairs.odd.count);
  if (placed.empty()) return placed;
  const Buffer<u64> cursors = cpu.allocate<u64>(cpu.workers_for(bins.count()) * bins.widest_part);
  cpu.for_tasks_by_worker(bins.count(), [&](u64 worker, u64 bin) {
    // A row meets its pairs in their order, so counting them tells which each is.
    const Bins::Part& own = bins.parts[bin];
    u64* const next_pair = &cursors[worker * bins.widest_part];
    for (u64 row = own.first_row; row < own.end_row; ++row) {
      next_pair[bins.place_of(own, row)] = pairs.offsets[row];
    }
    const auto odd_before = [&](u64 row) {
      return weights.odd.data() + pairs.odd.before(pairs.offsets[row]);
    };
    read_through(odd_before(own.first_row), odd_before(own.end_row));
    const u16* to = bins.to.data() + pairs.offsets[own.first_row];
    for (const Bins::Block& block : std::span(bins.blocks_of(bin), bins.count())) {
      const u16* from = bins.from.data() + block.start.value;
      double* weight = placed.data() + block.start.odd;
      // Gathering has a loop of its own, so that its misses need not wait for the counting.
      std::array<u64, 256> odd_pairs;
      for (const u16* const end = to + block.pairs; to < end;) {
        u64 count = 0;
        for (const u16* const stop = to + lesser<u64>(odd_pairs.size(), end - to); to < stop;
             ++to) {
          odd_pairs[count] = next_pair[*to & Bins::kPlace]++;
          from += *to / Bins::kFlag;
          count += bins.bare || from[-1] >= Bins::kFlag ? 1 : 0;
        }
        for (u64 i = 0; i < count; ++i) *weight++ = weights.odd[pairs.odd.before(odd_pairs[i])];
      }
    }
    if (bins.pieces(bin) == 0) return;
    std::copy(odd_before(own.end_row), odd_before(own.end_row + 1), placed.data() + own.hub_odd);
  });
  return placed;
}

}  // namespace linkrank
