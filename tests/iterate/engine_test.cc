// Forces each arrangement, with each choice of instructions, and holds it to a plain loop.
#include <algorithm>
#include <barrier>
#include <cmath>
#include <thread>

#include "capi/open_context.h"
#include "impl/exec/algorithms.h"
#include "impl/exec/cpu/instructions.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "tests/iterate/bare_model.h"
#include "tests/ordered_sum/patterns.h"

namespace linkrank::test {
namespace {

struct Forced {
  const char* name;
  Plan plan;
  u32 vectors = 1;
};

const std::vector<Forced> kSlicePlans{
    {"lanes", {.slices = {1000, kMaxU64}}},
    {"tiles and pieces", {.slices = {4, 300}}},
    {"windows", {.slices = {1000, 20'000, 5, 50, 700}}},
    {"local windows",
     {.slices = {.sliced = 20,
                 .uncut = 3000,
                 .short_lane = 5,
                 .window = 50,
                 .long_window = 700,
                 .local = true}}},
    {"a batch", {.slices = {40, 3000}}, 7},
};

const std::vector<Forced> kGpuPlans{
    {"segments", {.slices = {.sliced = 3000, .uncut = 3000, .window = 999, .segments = 3}}},
    {"by source", {.slices = {.sliced = 40, .uncut = 1000, .weighing = Weighing::kSources}}},
    {"products", {.slices = {.sliced = 1000, .uncut = 3000, .weighing = Weighing::kProducts}}},
    {"segments by source", {.slices = {300, 300, 5, 64, 64, 4, Weighing::kSources}}},
    {"cached products",
     {.slices = {.sliced = 300, .uncut = 300, .weighing = Weighing::kProducts, .cached = true}}},
    {"wide blocks", {.slices = {.sliced = 100, .uncut = 1500, .wide = true}}},
    {"wide blocks of products",
     {.slices =
          {.sliced = 20'000, .uncut = kMaxU64, .weighing = Weighing::kProducts, .wide = true}}},
    {"segments of products", {.slices = {300, 300, 5, 64, 64, 5, Weighing::kProducts}}},
    {"a batch in windows", {.slices = {300, 300, 5, 64, 640}}, 2},
};

// `part` is the number of vertices in a small part.
std::vector<Forced> plans_for(linkrank_device device, u64 part) {
  std::vector<Forced> plans = kSlicePlans;
  if (device == LINKRANK_GPU) {
    plans.insert(plans.end(), kGpuPlans.begin(), kGpuPlans.end());
    return plans;
  }
  plans.push_back({"the widest bins", {true, {32768, kMaxU32, kMaxU32, 1, kMaxU64}}});
  plans.push_back({"small bins, around the caches", {true, {part, kMaxU32, kMaxU32, 1, 0}}});
  plans.push_back({"uneven bins and hubs", {true, {part, 10 * part, 10 * part, 100, kMaxU64}}});
  plans.push_back({"hubs that fill no bin", {true, {part, kMaxU32, 10 * part, 100, kMaxU64}}});
  plans.push_back({"the widest packed bins", {true, {32768, kMaxU32, kMaxU32, 1, 0, true}}});
  plans.push_back(
      {"packed bins and hubs", {true, {part, 10 * part, 2 * part, 100, kMaxU64, true}}});
  return plans;
}

template <class Body>
void for_each_instruction_set(linkrank_device device, const Body& body) {
  for (const u32 withheld : {0U, u32{kAvx512}, kAvx512 | kAvx2 | 0U}) {
    if (device == LINKRANK_GPU && withheld != 0) continue;
    INFO("without instructions ", withheld);
    withheld_instructions = withheld;
    body();
    withheld_instructions = 0;
  }
}

// A square matrix in plain vectors.
struct Plain {
  std::vector<u64> offsets{0};
  std::vector<u32> sources;
  std::vector<double> weights;  // for every pair
  std::vector<double> usual;

  u64 vertices() const { return offsets.size() - 1; }

  std::vector<double> times(const std::vector<double>& ranks) const {
    std::vector<double> sums(vertices());
    for (u64 row = 0; row < vertices(); ++row) {
      for (u64 pair = offsets[row]; pair < offsets[row + 1]; ++pair) {
        sums[row] += ranks[sources[pair]] * weights[pair];
      }
    }
    return sums;
  }

  template <class Exec>
  Matrix prepare_rows(Exec& exec, u64 first, u64 end, const Plan& plan) const {
    const auto placed = [&](auto values) { return clone(exec, buffer_of(values)); };
    std::vector<u64> own_offsets;
    for (u64 row = first; row <= end; ++row) own_offsets.push_back(offsets[row] - offsets[first]);
    std::vector<u32> own_sources;
    std::vector<double> odd;
    std::vector<u64> words, before;
    for (u64 pair = offsets[first];; ++pair) {
      if (own_sources.size() % Marks::kWordBits == 0) {
        words.push_back(0);
        before.push_back(odd.size());
      }
      if (pair == offsets[end]) break;
      if (usual.empty() || weights[pair] != usual[sources[pair]]) {
        words.back() |= Marks::bit(own_sources.size());
        odd.push_back(weights[pair]);
      }
      own_sources.push_back(sources[pair]);
    }
    Pairs pairs{placed(own_offsets), placed(own_sources), {odd.size()}, vertices(), first};
    if (!odd.empty() && !usual.empty()) pairs.odd = {odd.size(), placed(words), placed(before)};
    // The hint is partly wrong, and other weights come first. Neither may leave a trace.
    std::vector<u8> idle(usual.size());
    for (u64 source = 0; source < idle.size(); ++source)
      idle[source] = usual[source] == 0 ? source % 9 != 0 : source % 50 == 0;
    const Matrix first_weighed = with_weights(
        exec, prepare(exec, pairs, plan, placed(idle)),
        {placed(std::vector(usual.size(), 0.2)), placed(std::vector(odd.size(), 0.5))});
    return with_weights(exec, first_weighed, {placed(usual), placed(odd)});
  }
};

// Rows of every length, with near and far sources. One pair in `odd_one_in` is odd.
Plain random_matrix(Random& random, u64 vertices, u64 odd_one_in) {
  Plain plain;
  for (u64 source = 0; source < vertices; ++source) {
    // Weights that have a code, that just miss one, and that are far from any.
    const double coded = 1.0 / static_cast<double>(1 + random() % 1100);
    const double choices[] = {coded, coded, std::nextafter(coded, 0), unit(random) / 8, 0};
    plain.usual.push_back(source > vertices * 9 / 10 ? 0 : choices[random() % 5]);
  }
  for (u64 row = 0; row < vertices; ++row) {
    const u64 tries = random() % 300 == 0 ? 2 * vertices : random() % 4 * (random() % 12);
    std::vector<u32> sources;
    sources.reserve(tries);
    for (u64 i = 0; i < tries; ++i) {
      sources.push_back(static_cast<u32>((i % 2 == 0 ? random() : row + random() % 30) % vertices));
    }
    std::ranges::sort(sources);
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    for (const u32 source : sources) {
      plain.sources.push_back(source);
      plain.weights.push_back(random() % odd_one_in == 0 ? unit(random) : plain.usual[source]);
    }
    plain.offsets.push_back(plain.sources.size());
  }
  if (odd_one_in == 1) plain.usual = {};
  return plain;
}

template <class Exec>
std::vector<double> values_of(Exec& exec, const Ranks& ranks) {
  const Buffer<double> values = to_host(exec, ranks.values);
  return {values.begin(), values.end()};
}

void check_plans(linkrank_device device, const Plain& plain, u64 part, std::vector<double> start,
                 u64 iterations) {
  const auto context = capi::open_context({.device = device, .threads = 3});
  std::vector<double> expected = start;
  for (u64 done = 0; done < iterations; ++done) expected = plain.times(expected);
  for (const Forced& forced : plans_for(device, part)) {
    INFO(std::string(forced.name));
    dispatch(*context, nullptr, [&](auto& exec) {
      const Matrix matrix = plain.prepare_rows(exec, 0, plain.vertices(), forced.plan);
      const Buffer<double> ranks = local(exec, buffer_of(start));
      for_each_instruction_set(device, [&] {
        const auto results = repeat_sums(exec, matrix, ranks, forced.vectors, iterations);
        REQUIRE(results.size() == forced.vectors);
        check_same(values_of(exec, results.front()), expected);
        check_same(values_of(exec, results.back()), expected);
        CHECK(results.back().change == std::ranges::max(expected));
      });
    });
  }
}

TEST_ON_DEVICES("every arrangement sums hard rows as a plain loop does") {
  Random random(5);
  for (const auto& [name, pattern] : kPatterns) {
    INFO(name);
    const Rows rows(random, pattern);
    // With ranks of 1 the weights are the terms.
    const u64 vertices = kLengths.back();
    Plain plain{rows.offsets, {}, rows.terms, {}};
    for (const u64 length : kLengths) {
      for (u64 i = 0; i < length; ++i) {
        plain.sources.push_back(static_cast<u32>(i * vertices / length));
      }
    }
    plain.offsets.resize(vertices + 1, rows.terms.size());
    check_plans(device, plain, 3000, std::vector(vertices, 1.0), 1);
  }
}

TEST_ON_DEVICES("every arrangement iterates usual and odd pairs as a plain loop does") {
  Random random(6);
  for (const u64 vertices : {1, 50, 3000}) {
    for (const u64 odd_one_in : {u64{1}, u64{2}, u64{100}, kMaxU64}) {
      INFO(vertices, " vertices, one odd pair in ", odd_one_in);
      std::vector<double> start(vertices);
      std::ranges::generate(start, [&] { return unit(random); });
      const Plain plain = random_matrix(random, vertices, odd_one_in);
      for (const u64 part : {7, 200}) check_plans(device, plain, part, start, 4);
    }
  }
}

TEST_CASE("packed bins use every bit of a source's place, and of a row's") {
  constexpr u64 kVertices = 200'000;
  Random random(8);
  std::vector<double> start(kVertices);
  std::ranges::generate(start, [&] { return unit(random); });
  Plain plain{.usual = start};
  for (u64 row = 0; row < kVertices; ++row) {
    // First a part fills its width, and later ones their places.
    const bool linked = random() % 3 < (row < kVertices / 3 ? 1 : 2);
    for (u64 source = random() % 100; linked && source < kVertices;
         source += 1 + random() % 80'000) {
      plain.sources.push_back(static_cast<u32>(source));
      plain.weights.push_back(plain.usual[source]);
    }
    plain.offsets.push_back(plain.sources.size());
  }
  check_plans(LINKRANK_CPU, plain, 20'000, start, 2);
  plain.usual = {};
  check_plans(LINKRANK_CPU, plain, 20'000, start, 2);
}

TEST_CASE("the CPU skips empty rows where nearly all are, unless one row would keep it waiting") {
  constexpr u64 kVertices = 1'000'000;
  const auto context = capi::open_context({.device = LINKRANK_CPU, .threads = 16});
  Cpu cpu(*context);
  const auto binned = [&](u64 rows, u64 length) {
    const auto offset = [&](u64 row) { return lesser(row, rows) * length; };
    const auto source = [&](u64 pair) { return pair % length; };
    const Pairs pairs{tabulate<u64>(cpu, kVertices + 1, offset),
                      tabulate<u32>(cpu, rows * length, source),
                      {},
                      kVertices};
    return choose_plan(cpu, pairs, {}, 0).binned;
  };
  CHECK(binned(kVertices, 1));
  CHECK_FALSE(binned(kVertices / 20, 2));
  CHECK(binned(1, kVertices / 10));
}

TEST_CASE("a label and a code share a slot, whatever the number of labels") {
  for (const u64 labels : {u64{1}, u64{1} << 22, (u64{1} << 22) + 1, u64{1} << 31, u64{kMaxU32}}) {
    const WeightCodes codes(labels);
    const auto last = static_cast<u32>(labels - 1);
    for (u32 k = 1; k < 1100; ++k) {
      const u32 slot = codes.slot_of(last, codes.code_for(1.0 / k));
      CHECK(codes.label_in(slot) == last);
      CHECK(codes.code_in(slot) == (k < codes.count() ? k : 0));
    }
    for (const double weight : {0.0, 5e-324, 0.4, 2.0, 0x1p400}) CHECK(codes.code_for(weight) == 0);
  }
}

TEST_ON_DEVICES("ranges of rows, joined by an exchange, give the bits of the whole") {
  constexpr u64 kIterations = 3;
  const std::vector<u64> cuts{0, 333, 333, 1500, 2000};
  const u64 members = cuts.size() - 1;
  Random random(7);
  const Plain plain = random_matrix(random, cuts.back(), 10);
  std::vector<double> start(plain.vertices(), 0.1);
  const std::vector<double> expected = plain.times(plain.times(plain.times(start)));

  const auto context = capi::open_context({.device = device, .threads = 2});
  std::vector<Forced> plans = plans_for(device, 128);
  std::erase_if(plans, [](const Forced& forced) { return forced.vectors > 1; });
  for (u64 turn = 0; turn < plans.size(); ++turn) {
    std::vector<double> posted(plain.vertices()), joined(plain.vertices()), changes(members);
    std::vector<u64> posted_tallies(members);
    std::barrier everyone(static_cast<std::ptrdiff_t>(members));
    const auto work = [&](u64 member, auto& exec) {
      const u64 first = cuts[member];
      const u64 end = cuts[member + 1];
      const auto share = [&](const Labels& given, const Buffer<double>& ranks,
                             const Buffer<u64>& tallies) {
        Labels labels = given;
        labels.of_columns = to_host(exec, given.of_columns);
        const Buffer<double> own = to_host(exec, ranks.slice(labels.first_row, labels.rows));
        for (u64 row = first; row < end; ++row)
          posted[row] = own[labels.of(row) - labels.first_row];
        posted_tallies[member] = read(exec, tallies, 0);
        everyone.arrive_and_wait();
        const Buffer<double> all = exec.host().template allocate<double>(ranks.size());
        all[labels.shared] = 0;
        for (u64 column = 0; column < posted.size(); ++column)
          all[labels.of(column)] = posted[column];
        copy(exec, all, ranks);
        std::vector<u64> largest{std::ranges::max(posted_tallies)};
        copy(exec, buffer_of(largest), tallies);
        everyone.arrive_and_wait();
      };
      const Matrix matrix =
          plain.prepare_rows(exec, first, end, plans[(turn + member) % plans.size()].plan);
      const Ranks own =
          repeat_sums(exec, matrix, local(exec, buffer_of(start)), 1, kIterations, share).front();
      std::ranges::copy(values_of(exec, own), joined.data() + first);
      changes[member] = own.change;
    };
    std::vector<std::jthread> threads;
    threads.reserve(members);
    for (u64 member = 0; member < members; ++member) {
      threads.emplace_back(
          [&, member] { dispatch(*context, nullptr, [&](auto& exec) { work(member, exec); }); });
    }
    threads.clear();
    check_same(joined, expected);
    check_same(changes, std::vector(members, std::ranges::max(expected)));
  }
}

}  // namespace
}  // namespace linkrank::test
