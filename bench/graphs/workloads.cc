#include "bench/graphs/workloads.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>

namespace linkrank::workloads {
namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr u32 kAccountBits = 16;

// SplitMix64's step.
u64 mix(u64 x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

// The independent random words that belong to one link or account.
class Words {
 public:
  Words(u64 seed, u64 index) : base_(mix(index) + seed * 1000) {}

  u64 operator[](u64 stream) const { return mix(base_ + stream); }
  u64 uniform(u64 stream, u32 bits) const { return (*this)[stream] >> (64 - bits); }

  // Log-uniform: a few values get most of the draws.
  u64 skewed(u64 stream, u32 bits) const {
    return uniform(stream, bits) >> ((*this)[stream] & 0xFFFF) % bits;
  }

 private:
  u64 base_;
};

// A bijection, so that busy vertices are not neighbours in memory.
u32 scramble(u64 vertex, u32 bits) {
  const u64 mask = (u64{1} << bits) - 1;
  vertex = (vertex * 0x9E3779B1 + 12345) & mask;
  return static_cast<u32>((vertex ^ vertex >> bits / 2) * 0x85EBCA6B & mask);
}

struct Ends {
  u64 source, target;
};

Ends rmat_link(const Words& words, u32 bits) {
  Ends ends{};
  for (u32 level = 0; level < bits; ++level) {
    const u64 odds = words[10 + level] % 100;  // the quadrants get 57, 19, 19 and 5
    const u64 quadrant = u64{odds >= 57} + u64{odds >= 76} + u64{odds >= 95};
    ends = {ends.source * 2 + quadrant / 2, ends.target * 2 + quadrant % 2};
  }
  return ends;
}

// Each 4,096 pages are cut into sites of one size, from 16 pages to all of them.
Ends web_link(const Recipe& recipe, const Words& words, u64 link) {
  const u64 page = words.uniform(0, recipe.bits);
  if (link % 8 == 0) return {page, scramble(words.skewed(1, recipe.bits), recipe.bits)};
  const u64 site_pages = u64{16} << Words(recipe.seed, page / 4096)[6] % 9;
  return {page, page - page % site_pages + words.skewed(1, 12) % site_pages};
}

// On a torus. Without its loops, every vertex would keep the rank it starts with.
Ends grid_link(const Words& words, u32 bits, u64 link) {
  const u64 vertices = u64{1} << bits, width = u64{1} << bits / 2, crossing = link / 4;
  const u64 steps[] = {1, width, vertices - 1, vertices - width};
  return {crossing, words[0] % 10 == 0 ? crossing : (crossing + steps[link % 4]) % vertices};
}

Ends ends_of(const Recipe& recipe, const Words& words, u64 link) {
  const u32 bits = recipe.bits;
  const auto scrambled = [bits](Ends ends) {
    return Ends{scramble(ends.source, bits), scramble(ends.target, bits)};
  };
  switch (recipe.shape) {
    case Shape::kChain:
      return scrambled({link % 4 == 0 ? words.skewed(0, bits) : words.uniform(0, bits),
                        link % 3 == 0 ? words.skewed(1, bits) : words.uniform(1, bits)});
    case Shape::kHub:
      return scrambled({link / 2, link % 2 == 0 ? 0 : words.uniform(1, bits)});
    case Shape::kRmat:
      return scrambled(rmat_link(words, bits));
    case Shape::kUniform:
      return scrambled({words.uniform(0, bits), words.uniform(1, bits)});
    case Shape::kWeb:
      return web_link(recipe, words, link);
    case Shape::kGrid:
      return grid_link(words, bits, link);
  }
  return {};
}

}  // namespace

Recipe recipe_named(std::string_view name) {
  static const std::map<std::string_view, Recipe> recipes{
      {"chain-12", {Shape::kChain, 12, 6'000, 1}},
      {"chain-18", {Shape::kChain, 18, 300'000, 2}},
      {"chain-22", {Shape::kChain, 22, 4'000'000, 3}},
      {"chain-25", {Shape::kChain, 25, 40'000'000, 4}},
      {"hub-16", {Shape::kHub, 16, 2 << 16, 5}},
      {"hub-23", {Shape::kHub, 23, 2 << 23, 6}},
      {"rmat-14", {Shape::kRmat, 14, 16 << 14, 7}},
      {"rmat-20", {Shape::kRmat, 20, 16 << 20, 8}},
      {"rmat-22", {Shape::kRmat, 22, 16 << 22, 9}},
      {"rmat-24", {Shape::kRmat, 24, 16 << 24, 10}},
      {"rmat-27", {Shape::kRmat, 27, 2'200'000'000, 11}},
      {"web-16", {Shape::kWeb, 16, 8 << 16, 14}},
      {"web-23", {Shape::kWeb, 23, 16 << 23, 11}},
      {"uniform-16", {Shape::kUniform, 16, 8 << 16, 15}},
      {"uniform-23", {Shape::kUniform, 23, 16 << 23, 12}},
      {"grid-16", {Shape::kGrid, 16, 4 << 16, 16}},
      {"grid-24", {Shape::kGrid, 24, 4 << 24, 13}},
  };
  if (!recipes.contains(name))
    throw std::invalid_argument("no workload is named " + std::string(name));
  return recipes.at(name);
}

void draw(const Recipe& recipe, u32* sources, u32* targets, u32* accounts, u64* stakes) {
  const u64 parts = std::max(std::thread::hardware_concurrency(), 1U);
  std::vector<std::jthread> threads;
  threads.reserve(parts);
  for (u64 part = 0; part < parts; ++part) {
    threads.emplace_back([=] {
      for (u64 link = recipe.drawn * part / parts; link < recipe.drawn * (part + 1) / parts;
           ++link) {
        const Words words(recipe.seed, link);
        const Ends ends = ends_of(recipe, words, link);
        sources[link] = static_cast<u32>(ends.source);
        targets[link] = static_cast<u32>(ends.target);
        const bool busiest = recipe.shape == Shape::kChain && words[5] % 4 != 0;
        accounts[link] = busiest ? 0 : static_cast<u32>(words.skewed(2, kAccountBits));
      }
    });
  }
  for (u64 account = 0; account < kAccounts; ++account) {
    const Words words(recipe.seed, account);
    stakes[account] =
        account % 8 == 7 ? 0 : ((words.skewed(3, 16) + 1) << 24) + words.uniform(4, 24);
  }
}

Workload make(std::string_view name) {
  const Recipe recipe = recipe_named(name);
  Workload workload{recipe.vertices(), std::vector<u32>(recipe.drawn),
                    std::vector<u32>(recipe.drawn), std::vector<u32>(recipe.drawn),
                    std::vector<u64>(kAccounts)};
  draw(recipe, workload.sources.data(), workload.targets.data(), workload.accounts.data(),
       workload.stakes.data());
  return workload;
}

}  // namespace linkrank::workloads
