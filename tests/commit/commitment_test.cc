#include <algorithm>

#include "tests/commit/only_instructions.h"
#include "tests/support/ranking.h"
#include "tests/support/vectors.h"

namespace linkrank::test {
namespace {

using Texts = std::vector<std::string>;

const std::pair<std::string, linkrank_commitment_scheme> kIdTypes[] = {
    {"address", LINKRANK_OPENZEPPELIN_ADDRESS},
    {"bytes32", LINKRANK_OPENZEPPELIN_BYTES32},
    {"uint256", LINKRANK_OPENZEPPELIN_UINT256},
    {"string", LINKRANK_OPENZEPPELIN_STRING}};

// The entries that tests/vectors/README.md describes.
Texts sample_ids(const std::string& type, u64 count) {
  Texts ids;
  for (u64 i = 0; i < count; ++i) {
    std::string id = std::to_string(i);
    const std::string digits = digest_of(std::as_bytes(std::span(id)));
    for (u64 at = 0; at < i % 298; ++at) id += digits[at % 64];
    if (type == "uint256") id = std::to_string(3 * i + 1);
    if (type == "address" || type == "bytes32")
      id = "0x" + digits.substr(0, type == "address" ? 40 : 64);
    ids.push_back(id);
  }
  return ids;
}

std::vector<u64> sample_values(u64 count) {
  std::vector<u64> values(count);
  for (u64 i = 0; i < count; ++i) values[i] = i * i * 1000003 + 7;
  return values;
}

IdMapHandle map_of(const linkrank_context* context, linkrank_ids ids) {
  return create(linkrank_renumber, context, LINKRANK_FIRST_APPEARANCE, ids, linkrank_ids{},
                kNoArray, kNoArray, nullptr);
}

// The last few come in a batch of their own, so that a long map has several segments.
IdMapHandle map_of(const linkrank_context* context, const Texts& ids) {
  std::string bytes;
  std::vector<u64> offsets{0};
  for (const std::string& id : ids) offsets.push_back((bytes += id).size());
  const IdMapHandle most = map_of(
      context, linkrank_ids{view(offsets.data(), offsets.size() - ids.size() / 5), view(bytes)});
  return create(linkrank_renumber_extend, most, LINKRANK_FIRST_APPEARANCE,
                linkrank_ids{view(offsets), view(bytes)}, linkrank_ids{}, kNoArray, kNoArray,
                nullptr);
}

linkrank_commitment_options in_scheme(linkrank_commitment_scheme scheme) {
  linkrank_commitment_options options = commitment_options();
  options.scheme = scheme;
  return options;
}

CommitmentHandle commit(const linkrank_id_map* map, linkrank_commitment_scheme scheme) {
  const auto options = in_scheme(scheme);
  return create(linkrank_commitment_create, map, view(sample_values(info_of(map).count)), &options,
                nullptr);
}

std::string root_in(const linkrank_commitment* commitment) { return hex(info_of(commitment).root); }

void check_refused(const linkrank_context* context, const Texts& ids,
                   linkrank_commitment_scheme scheme, const std::string& words, i64 vertex) {
  const auto options = in_scheme(scheme);
  linkrank_error error{};
  const linkrank_status status =
      linkrank_commitment_create(map_of(context, ids), view(sample_values(ids.size())), &options,
                                 nullptr, CommitmentHandle().out(), &error);
  check_failure(status, error, kInvalid, words);
  CHECK(linkrank_error_vertex(&error) == vertex);
}

struct IdClaim {
  linkrank_commitment_info info;
  std::string id;
  linkrank_commitment_proof proof = sized<linkrank_commitment_proof>();

  IdClaim(const linkrank_commitment* commitment, std::string asked)
      : info(info_of(commitment)), id(std::move(asked)) {
    call(linkrank_commitment_prove, commitment, view(id), &proof);
  }

  bool holds() const {
    const auto options = in_scheme(info.scheme);
    u32 valid = 2;
    call(linkrank_commitment_verify, info.root, info.leaves, proof.index, view(id), proof.value,
         view(&proof.hashes[0][0], u64{proof.count} * LINKRANK_HASH_BYTES), &options, &valid);
    return valid == 1;
  }
};

void check_recorded(const linkrank_context* context) {
  for (const CommitmentVector& row : commitment_vectors()) {
    INFO(row.count, " ids of type ", row.ids);
    const Texts ids = sample_ids(row.ids, row.count);
    const std::vector<u64> values = sample_values(row.count);
    const auto* const type =
        std::ranges::find(kIdTypes, row.ids, [](const auto& each) { return each.first; });
    for (const linkrank_commitment_scheme scheme : {i32{LINKRANK_RFC6962}, type->second}) {
      const CommitmentHandle commitment = commit(map_of(context, ids), scheme);
      CHECK(root_in(commitment) == (scheme == LINKRANK_RFC6962 ? row.rfc6962 : row.openzeppelin));
      for (u64 vertex = 0; vertex < row.count; vertex += 1 + row.count / 120) {
        const IdClaim claim(commitment, ids[vertex]);
        CHECK(
            (claim.proof.index == vertex && claim.proof.value == values[vertex] && claim.holds()));
      }
    }
  }
}

TEST_ON_DEVICES("the recorded commitments, and their proofs") {
  check_recorded(make_context(device, 3));
}

TEST_CASE("the recorded commitments without the SHA extensions") {
  const OnlyInstructions none(0);
  check_recorded(make_context(LINKRANK_CPU));
}

TEST_ON_DEVICES("a commitment that takes many threads is that of one") {
  const Texts ids = sample_ids("uint256", 20'001);
  for (const linkrank_commitment_scheme scheme :
       {LINKRANK_RFC6962, LINKRANK_OPENZEPPELIN_UINT256}) {
    CHECK(root_in(commit(map_of(make_context(device, 4), ids), scheme)) ==
          root_in(commit(map_of(make_context(LINKRANK_CPU, 1), ids), scheme)));
  }
}

TEST_ON_DEVICES("an integer id counts as its decimal text") {
  const ContextHandle context = make_context(device);
  const auto check = [&]<class T>(T) {
    using Limits = std::numeric_limits<T>;
    const std::vector<T> integers{9, Limits::min(), 10, Limits::max(), static_cast<T>(-10), 100};
    Texts texts;
    for (const T integer : integers) texts.push_back(std::to_string(integer));
    for (const linkrank_commitment_scheme scheme :
         {LINKRANK_RFC6962, LINKRANK_OPENZEPPELIN_STRING}) {
      const CommitmentHandle commitment =
          commit(map_of(context, linkrank_ids{view(integers)}), scheme);
      CHECK(root_in(commitment) == root_in(commit(map_of(context, texts), scheme)));
      CHECK(IdClaim(commitment, texts[4]).proof.index == 4);
      check_fails(kInvalid, "\"09\" is not in", linkrank_commitment_prove, commitment,
                  view("09", 2), nullptr);
    }
  };
  check(i32{}), check(u32{}), check(i64{}), check(u64{});
}

TEST_ON_DEVICES("a ranking's commitment holds its fixed-point values, and tells ids apart") {
  const ContextHandle context = make_context(device);
  const RankingHandle ranking = rank(
      make_graph(context, {LINKRANK_PLAIN_LINKS, 3, {{1, 0}, {2, 1}}}), make_request(context, {}));
  const auto committed = [&](const Texts& ids) {
    return create(linkrank_commitment_from_ranking, map_of(context, ids), ranking, nullptr,
                  nullptr);
  };
  const CommitmentHandle honest = committed({"alice", "bob", "carol"});
  CHECK(IdClaim(honest, "bob").proof.value == static_cast<u64>(ranks_of(ranking)[1] * 1e15));
  CHECK(root_in(honest) != root_in(committed({"alice", "bob", "mallory"})));
  check_fails(kInvalid, "1 ids, but the ranking has 3", linkrank_commitment_from_ranking,
              map_of(context, Texts{"a"}), ranking, nullptr, nullptr, CommitmentHandle().out());
  check_fails(kInvalid, "different contexts", linkrank_commitment_from_ranking,
              map_of(make_context(LINKRANK_CPU), Texts{"a", "b", "c"}), ranking, nullptr, nullptr,
              CommitmentHandle().out());
}

TEST_CASE("no proof passes for another id or value, whatever place it claims") {
  const Texts ids = sample_ids("uint256", 7);
  const IdMapHandle map = map_of(make_context(LINKRANK_CPU), ids);
  for (const linkrank_commitment_scheme scheme :
       {LINKRANK_RFC6962, LINKRANK_OPENZEPPELIN_UINT256, LINKRANK_OPENZEPPELIN_STRING}) {
    const CommitmentHandle commitment = commit(map, scheme);
    for (const std::string& id : ids) {
      const IdClaim honest(commitment, id);
      REQUIRE(honest.holds());
      std::vector<IdClaim> lies(4, honest);
      ++lies[0].proof.value;
      lies[1].proof.hashes[0][31] ^= 1;
      --lies[2].proof.count;
      ++lies[3].proof.count;
      for (const std::string& other : ids) {
        if (other != id) lies.emplace_back(honest).id = other;
      }
      for (IdClaim& lie : lies) {
        for (const u64 leaves :
             std::initializer_list<u64>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, kMaxU64}) {
          lie.info.leaves = leaves;
          for (lie.proof.index = 0; lie.proof.index < 10; ++lie.proof.index) CHECK(!lie.holds());
        }
      }
    }
  }
}

TEST_ON_DEVICES("ids must fit their Solidity type, and encode apart") {
  const ContextHandle context = make_context(device);
  const std::string lower = "0x" + std::string(40, 'a'), upper = "0x" + std::string(40, 'A');
  const std::string stem = lower.substr(0, 41);
  for (const std::string& id : Texts{"", stem, lower + "a", stem + "g", stem + "@", stem + "\x11",
                                     "0X" + lower.substr(2), "00" + lower.substr(2)})
    check_refused(context, {lower, id}, LINKRANK_OPENZEPPELIN_ADDRESS, "of vertex 1 is no address",
                  1);
  check_refused(context, {lower}, LINKRANK_OPENZEPPELIN_BYTES32,
                lower + "\" of vertex 0 is no bytes32", 0);
  const std::string largest =
      "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  for (const std::string& id : Texts{"", "-1", "+1", " 1", "1a", "0x1", "1.0",
                                     largest.substr(0, 77) + "6", std::string(500, '9')})
    check_refused(context, {largest, "0", id}, LINKRANK_OPENZEPPELIN_UINT256,
                  "of vertex 2 is no uint256", 2);

  check_refused(context, {lower, upper}, LINKRANK_OPENZEPPELIN_ADDRESS, "encode alike", 1);
  check_refused(context, {"1", "7", "2", "007"}, LINKRANK_OPENZEPPELIN_UINT256,
                "\"7\" of vertex 1 and \"007\" of vertex 3 encode alike", 3);
  CHECK(
      IdClaim(commit(map_of(context, Texts{lower}), LINKRANK_OPENZEPPELIN_ADDRESS), upper).holds());
  CHECK(root_in(commit(map_of(context, Texts{largest}), LINKRANK_OPENZEPPELIN_UINT256)) ==
        root_in(commit(map_of(context, Texts{"0x" + std::string(64, 'f')}),
                       LINKRANK_OPENZEPPELIN_BYTES32)));
}

TEST_ON_DEVICES("only RFC 6962 commits to nothing") {
  const ContextHandle context = make_context(device);
  for (const IdMapHandle& map : {map_of(context, Texts{}), map_of(context, linkrank_ids{})}) {
    const CommitmentHandle empty = commit(map, LINKRANK_RFC6962);
    CHECK(root_in(empty) == digest_of(std::vector<u8>{}));
    check_fails(kInvalid, "is not in", linkrank_commitment_prove, empty, kNoArray, nullptr);
  }
  for (const auto& [name, scheme] : kIdTypes)
    check_refused(context, {}, scheme, "cannot be empty", -1);
}

TEST_CASE("bad values, schemes and proofs of a commitment are refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const IdMapHandle map = map_of(context, Texts{"a", "b"});
  const auto refused = [&](const std::string& words, linkrank_array values) {
    check_fails(kInvalid, words, linkrank_commitment_create, map, values, nullptr, nullptr,
                CommitmentHandle().out());
  };
  refused("one for each of the map's ids", list_of<u64>({1}));
  refused("values[1]", list_of<i64>({1, -1}));
  refused("must hold 32- or 64-bit integers", list_of<double>({0.5, 0.5}));
  check_refused(context, {"a"}, 5, "scheme is 5", -1);

  const u8 zeros[33]{};
  const auto address = in_scheme(LINKRANK_OPENZEPPELIN_ADDRESS);
  u32 valid = 0;
  check_fails(kInvalid, "33 bytes", linkrank_commitment_verify, zeros, 1, 0, view("a", 1), 0,
              view(zeros), nullptr, &valid);
  check_fails(kInvalid, "\"a\" is no address", linkrank_commitment_verify, zeros, 1, 0,
              view("a", 1), 0, kNoArray, &address, &valid);
}

}  // namespace
}  // namespace linkrank::test
