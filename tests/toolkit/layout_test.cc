#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "tests/support/api.h"

namespace linkrank::test {
namespace {

using Dims = std::vector<i64>;

LayoutHandle tagged(const Dims& dims, const std::string& tag,
                    linkrank_type type = LINKRANK_FLOAT32) {
  return create(linkrank_layout_from_tag, type, view(dims), tag.c_str());
}

LayoutHandle strided(const Dims& dims, const Dims& strides, linkrank_type type = LINKRANK_FLOAT32) {
  return create(linkrank_layout_from_strides, type, view(dims), view(strides));
}

LayoutHandle undefined() { return strided({}, {}, LINKRANK_NONE); }

bool equal(const linkrank_layout* a, const linkrank_layout* b) {
  u32 same = 2;
  call(linkrank_layout_equal, a, b, &same);
  return same == 1;
}

// Whether a field holds these values and then zeros.
bool holds(const int64_t (&field)[LINKRANK_MAX_DIMS], Dims values) {
  values.resize(LINKRANK_MAX_DIMS);
  return std::ranges::equal(field, values);
}

// The next three cases take their numbers from oneDNN's tests of memory descriptors.
TEST_CASE("the default layout has no dimensions, type or format") {
  const linkrank_layout_info info = info_of(undefined());
  CHECK(info.type == LINKRANK_NONE);
  CHECK(info.format == LINKRANK_FORMAT_UNDEFINED);
  CHECK(info.dim_count == 0);
  CHECK(info.block_count == 0);
  CHECK(info.bytes == 0);
  CHECK(info.base_offset == 0);
  for (const auto* field : {&info.dims, &info.padded_dims, &info.padded_offsets, &info.strides,
                            &info.block_sizes, &info.block_dims}) {
    CHECK(holds(*field, {}));
  }
}

TEST_CASE("a blocked layout answers every query") {
  const linkrank_layout_info info = info_of(tagged({32, 64, 3, 3}, "ABcd16a16b"));
  CHECK(info.type == LINKRANK_FLOAT32);
  CHECK(info.format == LINKRANK_FORMAT_BLOCKED);
  CHECK(info.dim_count == 4);
  CHECK(info.block_count == 2);
  CHECK(info.bytes == 73728);
  CHECK(info.base_offset == 0);
  CHECK(holds(info.dims, {32, 64, 3, 3}));
  CHECK(holds(info.padded_dims, {32, 64, 3, 3}));
  CHECK(holds(info.padded_offsets, {0, 0, 0, 0}));
  CHECK(holds(info.strides, {9216, 2304, 768, 256}));
  CHECK(holds(info.block_sizes, {16, 16}));
  CHECK(holds(info.block_dims, {0, 1}));
}

TEST_CASE("default, plain and blocked layouts equal only themselves") {
  const LayoutHandle layouts[] = {undefined(), tagged({32, 64, 3, 3}, "abcd"),
                                  tagged({32, 64, 3, 3}, "ABcd16a16b")};
  CHECK(equal(layouts[0], undefined()));
  for (const LayoutHandle& a : layouts) {
    for (const LayoutHandle& b : layouts) CHECK(equal(a, b) == (&a == &b));
  }
}

TEST_CASE("dimensions are padded to the product of their blocks") {
  const linkrank_layout_info padded = info_of(tagged({17, 20, 3, 3}, "ABcd16a16b"));
  CHECK(holds(padded.padded_dims, {32, 32, 3, 3}));
  CHECK(holds(padded.strides, {4608, 2304, 768, 256}));
  CHECK(padded.bytes == 36864);
  const linkrank_layout_info twice = info_of(tagged({5, 9}, "BA4b3a2b", LINKRANK_UINT8));
  CHECK(holds(twice.padded_dims, {6, 16}));
  CHECK(holds(twice.strides, {24, 48}));
  CHECK(twice.bytes == 96);
  CHECK(info_of(tagged({3, 0}, "aB8b")).bytes == 0);
  CHECK(info_of(strided({2, 3}, {4, 1})).bytes == 32);
}

TEST_CASE("equality compares layouts, not tags or strides that are never followed") {
  CHECK(equal(tagged({2, 3}, "ba"), strided({2, 3}, {1, 2})));
  CHECK(equal(tagged({2, 3}, "ab"), strided({2, 3}, {})));
  CHECK(equal(tagged({1, 3}, "ab"), tagged({1, 3}, "ba")));
  CHECK(equal(strided({3, 1}, {1, 99}), strided({3, 1}, {1, 0})));
  CHECK_FALSE(equal(tagged({2, 3}, "ab"), tagged({2, 3}, "ba")));
  CHECK_FALSE(equal(tagged({2, 3}, "ab"), tagged({2, 3}, "ab", LINKRANK_INT32)));
  CHECK_FALSE(equal(tagged({1, 3}, "Ab4a"), tagged({1, 3}, "bA4a")));
}

#define CHECK_REFUSES(expression, words) CHECK_THROWS_WITH(expression, doctest::Contains(words))

TEST_CASE("bad dims, strides and tags get errors that name the place") {
  CHECK_REFUSES(tagged({2, -3}, "ab"), "dims[1] is -3");
  CHECK_REFUSES(tagged(Dims(13, 1), "abcdefghijklm"), "dims has 13 elements");
  CHECK_REFUSES(tagged({}, ""), "dims has 0 elements");
  CHECK_REFUSES(tagged({2}, "a", LINKRANK_NONE), "needs a type");
  CHECK_REFUSES(tagged({2}, "a", 8), "type is 8");
  CHECK_REFUSES(tagged({i64{1} << 32, i64{1} << 32}, "ab"), "overflows 63 bits at dims[0]");
  CHECK_REFUSES(tagged({i64{1} << 61}, "a"), "overflows");
  CHECK_REFUSES(tagged({INT64_MAX}, "A8a", LINKRANK_UINT8), "overflows");
  CHECK_REFUSES(tagged({2, 3}, "a"), "has 1 letters for 2 dims");
  CHECK_REFUSES(tagged({2, 3}, "ac"), "names no dimension at position 1");
  CHECK_REFUSES(tagged({2, 3}, "_a"), "names no dimension at position 0");
  CHECK_REFUSES(tagged({2, 3}, "aA"), "repeats a dimension at position 1");
  CHECK_REFUSES(tagged({2, 3}, "aB"), "has no block for its capital at position 1");
  CHECK_REFUSES(tagged({2, 3}, "ab4b"), "small letter of a capital at position 3");
  for (const char* tag : {"aB4", "aB0b", "aB99999999999999999999b"}) {
    CHECK_REFUSES(tagged({2, 3}, tag), "needs a block size and a letter at position 2");
  }
  CHECK_REFUSES(tagged({2}, "A1a1a1a1a1a1a1a1a1a1a1a1a1a"), "more than 12 blocks");
  CHECK_REFUSES(strided({2, 3}, {1}), "2 dims but 1 strides");
  CHECK_REFUSES(strided({2, 3}, {3, -1}), "strides[1] is -1");
  CHECK_REFUSES(strided({2, 3}, {2, 1}), "strides[0] is 2 but must be at least 3");
  CHECK_REFUSES(strided({2, 3}, {INT64_MAX, 1}), "overflows");
}

// Where the nth element in row-major order lies, from the queries alone.
u64 place_of(const linkrank_layout_info& info, i64 nth) {
  Dims index(info.dim_count);
  for (u32 dim = info.dim_count; dim-- > 0; nth /= info.dims[dim])
    index[dim] = nth % info.dims[dim];
  i64 place = 0;
  i64 stride = 1;
  for (u32 block = info.block_count; block-- > 0; stride *= info.block_sizes[block]) {
    place += index[info.block_dims[block]] % info.block_sizes[block] * stride;
    index[info.block_dims[block]] /= info.block_sizes[block];
  }
  return std::inner_product(index.begin(), index.end(), info.strides, place);
}

LayoutHandle draw_layout(std::mt19937_64& random, const Dims& dims, linkrank_type type) {
  std::string tag = std::string("abcdefghijkl").substr(0, dims.size());
  std::ranges::shuffle(tag, random);
  if (random() % 3 == 0) {
    Dims strides(dims.size());
    i64 span = 1;
    for (const char letter : tag) {
      strides[letter - 'a'] = span + static_cast<i64>(random() % 2);
      span = strides[letter - 'a'] * dims[letter - 'a'];
    }
    return strided(dims, strides, type);
  }
  for (u64 blocks = random() % 4; blocks > 0; --blocks) {
    const u64 at = random() % dims.size();
    tag[at] = static_cast<char>(std::toupper(tag[at]));
    tag += std::to_string(1 + random() % 4) + static_cast<char>(std::tolower(tag[at]));
  }
  return tagged(dims, tag, type);
}

template <class T>
void check_copies(const linkrank_context* context) {
  std::mt19937_64 random(sizeof(T));
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    Dims dims(round % 20 == 0 ? LINKRANK_MAX_DIMS : 1 + random() % 4);
    i64 elements = 1;
    for (i64& dim : dims) {
      dim = static_cast<i64>(dims.size() > 4 ? 1 + random() % 2 : random() % 10);
      elements *= dim;
    }
    const LayoutHandle from_layout = draw_layout(random, dims, type_of<T>());
    const LayoutHandle to_layout = draw_layout(random, dims, type_of<T>());
    const linkrank_layout_info from_info = info_of(from_layout);
    const linkrank_layout_info to_info = info_of(to_layout);
    std::vector<T> from(from_info.bytes / sizeof(T));
    for (T& value : from) value = static_cast<T>(1 + random() % 250);
    std::vector<T> expected(to_info.bytes / sizeof(T));
    for (i64 nth = 0; nth < elements; ++nth) {
      expected.at(place_of(to_info, nth)) = from.at(place_of(from_info, nth));
    }
    const std::vector<T> to(expected.size(), 255);
    call(linkrank_layout_copy, context, from_layout, view(from), to_layout, view(to));
    CHECK(to == expected);
  }
}

TEST_ON_DEVICES("a copy between layouts places every element, and zeros padding and gaps") {
  const ContextHandle context = make_context(device, 2);
  const std::vector<float> blocked(8, -1);
  call(linkrank_layout_copy, context, tagged({2, 3}, "ab"),
       view(std::vector<float>{1, 2, 3, 4, 5, 6}), tagged({2, 3}, "Ba2b"), view(blocked));
  CHECK(blocked == std::vector<float>{1, 2, 4, 5, 3, 0, 6, 0});
  check_copies<u8>(context);
  check_copies<i32>(context);
  check_copies<double>(context);
}

TEST_ON_GPU("a copy between layouts works in device memory") {
  const DeviceArray to(std::vector<float>(8, -1));
  call(linkrank_layout_copy, make_context(LINKRANK_GPU), tagged({2, 3}, "ba"),
       DeviceArray(std::vector<float>{1, 4, 2, 5, 3, 6}), strided({2, 3}, {4, 1}), to);
  CHECK(to.download<float>() == std::vector<float>{1, 2, 3, 0, 4, 5, 6, 0});
}

template <class T>
void check_rankings(const std::vector<linkrank_ranking*>& rankings, i64 vertices) {
  const i64 count = std::ssize(rankings);
  for (const char* tag : {"ab", "ba", "aB8b", "BA2a2b"}) {
    CAPTURE(tag);
    const LayoutHandle layout = tagged({vertices, count}, tag, type_of<T>());
    const linkrank_layout_info info = info_of(layout);
    std::vector<T> expected(info.bytes / sizeof(T));
    for (i64 i = 0; i < count; ++i) {
      const std::vector<T> ranks(vertices);
      call(linkrank_ranking_copy, rankings[i], view(ranks));
      for (i64 vertex = 0; vertex < vertices; ++vertex) {
        expected.at(place_of(info, vertex * count + i)) = ranks[vertex];
      }
    }
    const std::vector<T> batch(expected.size(), 9);
    call(linkrank_layout_copy_rankings, rankings.data(), count, layout, view(batch));
    CHECK(batch == expected);
  }
}

TEST_ON_DEVICES("a batch of rankings is copied into any layout, as doubles or fixed-point values") {
  const ContextHandle context = make_context(device);
  GraphHandle graph =
      create(linkrank_graph_create, context, LINKRANK_PLAIN_LINKS, view(Dims{0, 1, 2, 3, 4, 4}),
             view(Dims{1, 2, 0, 0, 3, 1}), kNoArray, nullptr, nullptr);
  RequestHandle request = create(linkrank_request_create, context, nullptr);
  for (const i64 seed : {0, 3, 4}) {
    call(linkrank_request_add_seeds, request, view(Dims{seed}), kNoArray);
  }
  std::vector<linkrank_ranking*> rankings(3);
  call(linkrank_rank_batch, graph, request, nullptr, rankings.data(), 3);
  check_rankings<double>(rankings, 5);
  check_rankings<u64>(rankings, 5);

  const auto refuses = [&](const char* words, u64 count, const linkrank_layout* layout) {
    check_fails(LINKRANK_INVALID_ARGUMENT, words, linkrank_layout_copy_rankings, rankings.data(),
                count, layout, view(std::vector<double>(15)));
  };
  const LayoutHandle layout = tagged({5, 3}, "ab", LINKRANK_FLOAT64);
  refuses("count is 0", 0, layout);
  refuses("layout has 3 as dims[1] but needs 2", 2, layout);
  refuses("layout is float32", 3, tagged({5, 3}, "ab"));
  linkrank_ranking_destroy(std::exchange(rankings[2], nullptr));
  refuses("rankings[2] is NULL", 3, layout);
  std::ranges::for_each(rankings, linkrank_ranking_destroy);
}

TEST_CASE("a copy needs layouts and arrays that agree") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const std::vector<float> from(6);
  const std::vector<float> six(6);
  const auto refuses = [&](const char* words, const linkrank_layout* layout, linkrank_array to) {
    check_fails(LINKRANK_INVALID_ARGUMENT, words, linkrank_layout_copy, context,
                tagged({2, 3}, "ab"), view(from), layout, to);
  };
  refuses("to_layout is int32", tagged({2, 3}, "ab", LINKRANK_INT32), view(six));
  refuses("to_layout has 1 dims but needs 2", tagged({6}, "a"), view(six));
  refuses("to_layout has 3 as dims[0] but needs 2", tagged({3, 2}, "ab"), view(six));
  refuses("to has 6 elements but needs 8", tagged({2, 3}, "aB4b"), view(six));
  refuses("to is int32", tagged({2, 3}, "ba"), view(std::vector<i32>(6)));
  refuses("to overlaps from", tagged({2, 3}, "ba"), view(from));
}

}  // namespace
}  // namespace linkrank::test
