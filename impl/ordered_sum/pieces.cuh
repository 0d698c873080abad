// Spreads the ordered sums of very long rows over the whole GPU, in one pass over their terms.
//
// A block takes a piece. It posts its terms' rough sum, and from the posts before its own forecasts
// its step. Most blocks post that step and leave. One that is unsure, or has its row's last piece
// or one of a few on the way, keeps its terms and waits for the exact sum from the last such block
// before it. Looking back at posts is from Merrill and Garland, "Single-pass parallel prefix scan
// with decoupled look-back".
#pragma once

#include "impl/exec/algorithms.h"
#include "impl/ordered_sum/cuts.h"
#include "impl/ordered_sum/tile.cuh"

namespace linkrank::ordered {

static_assert(kPieceTerms == kTileTerms * kBlockWarps);

// Each word is written once and stands alone, so no fence is needed.
struct Post {
  static constexpr u64 kBlank = kMaxU64;
  static constexpr u64 kWaiting = kBlank - 1;  // in place of the step

  u64 own = kBlank;      // roughly this piece's terms
  u64 through = kBlank;  // roughly those and all before
  u64 even = kBlank, odd = kBlank;
  u64 exact = kBlank;  // the sum after a piece that waited
};

__device__ inline void post(u64& word, u64 value) { *static_cast<volatile u64*>(&word) = value; }

__device__ inline u64 await(const u64& word) {
  u64 value = atomic_load(&word);
  while (value == Post::kBlank) value = atomic_load(&word);
  return value;
}

inline Buffer<Post> blank_posts(Gpu& gpu, u64 count, u32* turns) {
  return tabulate<Post>(gpu, count, [=] __device__(u64 index) {
    if (index == 0) *turns = 0;
    return Post{};
  });
}

// What the blocks of one launch share: one block for each piece and each of `width` vectors.
struct Relay {
  Buffer<Cut> cuts;
  u32 width = 1;
  // Blocks take their turns as they start, so one never waits for a block that has not started.
  Buffer<u32> turns;
  Buffer<Post> posts;  // two sets: a launch blanks the one that the next will use
  u32 set = 0;

  Relay() = default;
  Relay(Gpu& gpu, const Buffer<Cut>& all_cuts, u32 vectors)
      : cuts(all_cuts),
        width(vectors),
        turns(gpu.allocate<u32>(cuts.empty() ? 0 : 1)),
        posts(blank_posts(gpu, 2 * u64{blocks()}, turns.data())) {}

  LINKRANK_HOST_DEVICE u32 blocks() const { return static_cast<u32>(cuts.size()) * width; }
  void after_launch() { set = 1 - set; }

  __device__ Post* posts_of(u32 which_set, const Cut& cut, u32 vector) const {
    return &posts[(u64{which_set} * width + vector) * cuts.size() + cut.first];
  }
};

// Posts the piece's rough sums, and returns roughly the row's sum before this warp's tile.
__device__ inline double roughly_before_tile(Post* posts, u32 index, double through) {
  __shared__ double tiles[kBlockWarps], seen[kBlockWarps];
  if (own_lane() == kLastLane) tiles[own_warp()] = through;
  __syncthreads();
  double own = 0;
  double within = 0;
  for (u32 warp = 0; warp < kBlockWarps; ++warp) {
    if (warp == own_warp()) within = own;
    own += tiles[warp];
  }
  if (threadIdx.x == 0) post(posts[index].own, bits_of(own));

  double before = 0;
  if (index > 0) {
    // The last thread's piece stands for all before it too.
    if (threadIdx.x < index) {
      const Post& other = posts[index - 1 - threadIdx.x];
      before = double_of(await(threadIdx.x == Gpu::kBlockThreads - 1 ? other.through : other.own));
    }
    before = roughly_through(before);
    if (own_lane() == kLastLane) seen[own_warp()] = before;
    __syncthreads();
    before = 0;
    for (const double part : seen) before += part;
  }
  if (threadIdx.x == 0) post(posts[index].through, bits_of(before + own));
  return before + within;
}

// The exact sum before a piece, by one warp.
__device__ inline double exactly_before(const Post* posts, u32 index) {
  Step since{};
  for (i64 first = i64{index} - kWarpThreads; first > -i64{kWarpThreads}; first -= kWarpThreads) {
    const i64 other = first + own_lane();
    Step step{other >= 0 ? await(posts[other].even) : 0, 0};
    const u32 waited = lanes_through_last(__ballot_sync(kWholeWarp, step.even == Post::kWaiting));
    step = other >= 0 && own_lane() >= waited ? Step{step.even, await(posts[other].odd)} : Step{};
    step = steps_through(step, own_lane());
    since = Step{__shfl_sync(kWholeWarp, step.even, kLastLane),
                 __shfl_sync(kWholeWarp, step.odd, kLastLane)}
                .then(since);
    if (waited != 0) return since.after(double_of(await(posts[first + waited - 1].exact)));
  }
  return since.after(0.0);
}

// This block's part. If that ends a row, its first warp calls finish(row, vector, sum), and it
// returns true.
template <class Rows, class Finish>
__device__ bool add_piece(const Rows& rows, const Relay& relay, const Finish& finish) {
  __shared__ u32 turn;
  __shared__ Step steps[kBlockWarps];
  __shared__ double sums[kBlockWarps + 1];  // before each tile, and after the last
  if (threadIdx.x == 0) turn = atomicInc(relay.turns.data(), relay.blocks() - 1);
  __syncthreads();
  const Cut cut = relay.cuts[turn / relay.width];
  const u32 vector = turn % relay.width;
  const u64 length = cut.stretch.length();
  const Terms terms = rows.load(cut.stretch, cut.index * kBlockWarps + own_warp(), vector);
  Post* const posts = relay.posts_of(relay.set, cut, vector);
  if (threadIdx.x == 0) relay.posts_of(1 - relay.set, cut, vector)[cut.index] = {};

  const double through = roughly_through(terms.added_to(0));
  const Tile tile(terms, roughly_before_tile(posts, cut.index, through), through, length);
  if (own_lane() == kLastLane) steps[own_warp()] = tile.step();
  const bool last = cut.index + 1 == cut.pieces;
  if (__syncthreads_and(tile.sure() && !last &&
                        (cut.index + 1) % gpu_tuning::kPiecesPerExactSum != 0) != 0) {
    if (threadIdx.x != 0) return false;
    Step whole{};
    for (const Step& step : steps) whole = whole.then(step);
    post(posts[cut.index].even, whole.even);
    post(posts[cut.index].odd, whole.odd);
    return false;
  }

  if (own_warp() == 0) {
    if (own_lane() == 0) post(posts[cut.index].even, Post::kWaiting);
    const double before = exactly_before(posts, cut.index);
    if (own_lane() == 0) sums[0] = before;
  }
  for (u32 warp = 0; warp < kBlockWarps; ++warp) {
    __syncthreads();
    if (warp != own_warp()) continue;
    const double after = tile.added_to(sums[warp]);
    if (own_lane() == 0) sums[warp + 1] = after;
  }
  __syncthreads();
  if (threadIdx.x == 0) post(posts[cut.index].exact, bits_of(sums[kBlockWarps]));
  if (last && own_warp() == 0) finish(cut.row, vector, sums[kBlockWarps]);
  return last;
}

}  // namespace linkrank::ordered
