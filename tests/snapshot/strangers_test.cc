// Snapshots that were damaged, or made to do harm.
#include <algorithm>
#include <bit>
#include <functional>

#include "tests/snapshot/samples.h"

namespace linkrank::test {
namespace {

constexpr u64 kMemoryLimit = u64{16} << 20;

ContextHandle small_context(linkrank_device device = LINKRANK_CPU) {
  return make_context({.device = device, .threads = 1, .host_memory_limit = kMemoryLimit});
}

TEST_CASE("a snapshot that is cut anywhere, or has any bit flipped, is refused") {
  const ContextHandle context = small_context();
  for (const auto& [name, parts] : samples()) {
    const Blob whole = sealed(parts);
    const u32 content = parts.content;
    const u64 step = whole.size() > 1000 ? 37 : 1;
    for (u64 at = 0; at < whole.size(); at += step) {
      INFO(name, ", byte ", at);
      check_refused(LINKRANK_INVALID_ARGUMENT, "cut short: it ends after " + std::to_string(at),
                    [&] { reloaded(context, content, Blob(whole.data(), whole.data() + at)); });
      for (int bit = 0; bit < 8; ++bit) {
        Blob flipped = whole;
        flipped[at] ^= 1 << bit;
        check_refused(LINKRANK_INVALID_ARGUMENT,
                      at < 8    ? "not a snapshot"
                      : at < 12 ? "format version"
                                : "checksum",
                      [&] { reloaded(context, content, flipped); });
      }
    }
  }
}

TEST_CASE("a snapshot whose checksums hold is refused if it is inconsistent") {
  using Spoil = std::function<void(Parts&)>;
  const auto field = [](u64 index, u64 value) -> Spoil {
    return [=](Parts& parts) { parts.fields[index] = value; };
  };
  const auto element = [](u64 array, u64 index, auto value) -> Spoil {
    return [=](Parts& parts) { parts.set(array, index, value); };
  };
  const std::tuple<const char*, Spoil, const char*> cases[] = {
      {"ranking", [](Parts& parts) { parts.version = 2; }, "format version 2"},
      {"ranking", [](Parts& parts) { parts.content = kTreeContent; }, "a tree, not a ranking"},
      {"ranking", [](Parts& parts) { parts.content = 0; }, "something unknown"},
      {"tree", field(5, 1), "unused field 5"},
      {"ranking", field(5, ~u64{0}), "its divisor"},
      {"graph-plain", field(5, 2), "flag for undirected"},
      {"graph-plain", field(5, 1), "link 0 is undirected, but lacks"},
      {"ranking", field(0, 6), "its model is 6"},
      {"ranking", field(1, 2), "convergence"},
      {"ranking", field(3, ~u64{0}), "last change"},
      {"ranking", field(4, u64{1} << 32), "claims 4294967296 vertices"},
      {"ranking", element(0, 1, -0.5), "rank of vertex 1"},
      {"ranking", element(0, 2, 1e9), "rank of vertex 2"},
      {"graph-plain", field(0, 4), "kind of link is 4"},
      {"graph-plain", field(1, 1), "link 2 is out of order, or repeats"},
      {"graph-plain", field(2, ~u64{0}), "vertices"},
      {"graph-plain", field(3, 1), "claims 1 accounts"},
      {"graph-plain", field(4, 6), "from 0 to 5, not from 0 to 6"},
      {"graph-plain", element(0, 0, u64{1}), "from 1 to 5"},
      {"graph-plain", element(0, 1, u64{900}), "offset 2 is below"},
      {"graph-plain", element(1, 4, u32{4}), "link 4 has a source beyond"},
      {"graph-plain", element(1, 1, u32{1}), "link 2 is out of order"},
      {"graph-plain", [](Parts& parts) { parts.arrays[1].push_back(1); }, "padding"},
      {"graph-accounts", field(1, 1), "policy for repeats"},
      {"graph-accounts", field(3, 2), "link 1 has an account beyond"},
      {"graph-accounts", element(2, 1, u32{0}), "link 1 is out of order, or repeats"},
      {"graph-doubles", element(2, 0, -0.0), "link 0 has a weight that is negative"},
      {"graph-doubles", element(2, 2, std::numeric_limits<double>::infinity()), "not finite"},
      {"graph-doubles", element(2, 1, 3.0), "link 2 is out of order"},
      {"ids-integers", field(0, LINKRANK_FLOAT64), "type of id"},
      {"ids-integers", field(0, LINKRANK_NONE), "claims 3 ids"},
      {"ids-integers", field(0, LINKRANK_UINT32), "id 1 does not fit uint32"},
      {"ids-integers", field(2, 8), "no strings"},
      {"ids-integers", element(0, 2, i64{70}), "only 2 of its 3 ids"},
      {"ids-strings", element(0, 3, u64{3}), "only 3 of its 4 ids"},
      {"ids-strings", element(0, 1, u64{99}), "offset 2 is below"},
      {"ids-strings", field(2, 7), "not from 0 to 7"},
      {"tree", field(0, 1), "scheme"},
      {"tree", field(1, u64{1} << 63), "leaves"},
      {"tree", field(2, 2), "flag for proofs"},
      {"tree", field(2, 0), "claims 2 blocks"},
      {"tree", element(1, 1, u64{3}), "block 1 is out of order, or beyond"},
      {"tree", element(1, 0, u64{2}), "block 0 is out of order"},
      {"tree", element(2, 3, u64{0}), "block 0 holds only zeros"},
      {"tree", element(2, 3, u64{8}), "do not give its subtree roots"},
      {"tree-roots", field(1, 7), "do not hold its 7 leaves"},
      {"tree-roots", element(0, 4, u64{40}), "heights must rise"},
  };
  const ContextHandle context = small_context();
  for (const auto& [name, spoil, words] : cases) {
    Parts parts = samples().at(name);
    const u32 content = parts.content;
    spoil(parts);
    check_refused(LINKRANK_INVALID_ARGUMENT, words,
                  [&] { reloaded(context, content, sealed(parts)); });
  }
}

TEST_CASE("a claim beyond the memory limit is refused before any memory is taken") {
  const ContextHandle context = small_context();
  const u64 peak = info_of(context).host_peak_bytes;
  for (const auto& [name, field] :
       {std::pair("graph-plain", 2), {"ids-strings", 1}, {"ids-integers", 1}, {"ranking", 4}}) {
    Parts parts = samples().at(name);
    parts.fields[field] = 4'000'000'000;
    check_refused(LINKRANK_OUT_OF_MEMORY, "the snapshot claims 400000000",
                  [&] { reloaded(context, parts.content, sealed(parts)); });
  }
  CHECK(info_of(context).host_peak_bytes <= peak + 1024);
}

void mutate(Random& random, Parts& parts) {
  const auto changed = [&](u64 old) -> u64 {
    const u64 choices[] = {old + 1, old - 1, random() % 5, old ^ u64{1} << random() % 64, random()};
    return choices[random() % std::size(choices)];
  };
  Blob& array = parts.arrays[random() % parts.arrays.size()];
  const u64 choice = random() % 8;
  if (choice < 2) {
    u64& field = parts.fields[random() % parts.fields.size()];
    field = changed(field);
  } else if (choice == 2) {
    array.resize(random() % (array.size() + 16), random() % 3);
  } else if (!array.empty()) {
    const u64 width = u64{1} << random() % 4;
    const u64 at = random() % array.size() / width * width;
    const u64 length = std::min(width, array.size() - at);
    u64 value = 0;
    std::memcpy(&value, &array[at], length);
    value = changed(value);
    std::memcpy(&array[at], &value, length);
  }
}

TEST_ON_DEVICES("stress: a fuzzed snapshot is refused, or is just what the library would write") {
  constexpr int kTriesEach = 1500;
  const ContextHandle context = small_context(device);
  Random random(4);
  u64 accepted = 0;
  for (const auto& [name, sample] : samples()) {
    for (int attempt = 0; attempt < kTriesEach; ++attempt) {
      INFO(name, ", try ", attempt);
      Parts parts = sample;
      for (u64 left = 1 + random() % 3; left > 0; --left) mutate(random, parts);
      Blob blob = sealed(parts);
      Tape tape{blob};
      try {
        const Blob again = reloaded(context, sample.content, tape.stream());
        REQUIRE(std::ranges::equal(again, tape.bytes.first(tape.position)));
        ++accepted;
      } catch (const Exception& failure) {
        REQUIRE((failure.status() == LINKRANK_INVALID_ARGUMENT ||
                 failure.status() == LINKRANK_OUT_OF_MEMORY));
      }
      REQUIRE(info_of(context).host_bytes == 0);
    }
  }
  CHECK(accepted > kTriesEach / 2);
  CHECK(accepted < samples().size() * kTriesEach / 2);
}

}  // namespace
}  // namespace linkrank::test
