// Spreads the ordered sum of a very long row over the whole GPU.
//
// A block summarises each Piece. One block then joins the steps, and reads a piece's terms again
// only if the exponent changes inside it.
#pragma once

#include "impl/exec/algorithms.h"
#include "impl/ordered_sum/team.cuh"

namespace linkrank::ordered {

inline constexpr u32 kPieceTerms = kTileTerms * kBlockWarps;

// The pieces of rows 0 to count - 1, for each of `width` vectors.
struct LongRows {
  u32 count = 0;
  u32 width = 1;
  Buffer<u64> first_piece;
  Buffer<Piece> pieces;

  __device__ Piece& piece(u64 index, u32 vector) const { return pieces[index * width + vector]; }

  template <class Rows>
  __device__ Terms load(const Rows& rows, u32 row, u64 index, u32 vector) const {
    return rows.load(row, (index - first_piece[row]) * kBlockWarps + BlockTeam::warp(), vector);
  }
};

template <class Rows>
LongRows cut_into_pieces(Gpu& gpu, const Rows& rows, u32 count, u32 width) {
  if (count == 0) return {};
  const Buffer<u64> first_piece = offsets_of(
      gpu, count, [=] __device__(u64 row) { return divide_up(rows.length(row), kPieceTerms); });
  return {count, width, first_piece, filled(gpu, read_last(gpu, first_piece) * width, Piece{})};
}

// A block for each piece and vector.
template <class Rows>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    summarise_pieces(const Rows rows, const LongRows long_rows, bool only_stale) {
  const u32 index = blockIdx.x / long_rows.width;
  const u32 vector = blockIdx.x % long_rows.width;
  Piece& piece = long_rows.piece(index, vector);
  if (rows.finished() || (only_stale && piece.stale == 0)) return;

  const u32 exponent = piece.exponent;
  const auto row =
      static_cast<u32>(upper_bound(long_rows.first_piece, 1, long_rows.count, index) - 1);
  const Terms terms = long_rows.load(rows, row, index, vector);
  const bool last = BlockTeam::rank() == BlockTeam::kSize - 1;
  for (u32 which = 0; which < 2; ++which) {
    const Step own = Step::of(terms, exponent + which);
    const Step whole = BlockTeam::before(own).then(own);
    if (last) piece.steps[which] = whole.saturated();
  }
  const double own = terms.added_to(0);
  const double whole = BlockTeam::roughly_before(own) + own;
  if (last) piece.rough_sum = whole;
}

// A block for each row and vector.
template <class Rows>
__global__ void __launch_bounds__(Gpu::kBlockThreads)
    guess_exponents(const Rows rows, const LongRows long_rows) {
  if (rows.finished()) return;
  const u32 row = blockIdx.x / long_rows.width;
  const u32 vector = blockIdx.x % long_rows.width;
  const u64 first = long_rows.first_piece[row];
  const u64 row_end = long_rows.first_piece[row + 1];
  const u64 share = divide_up(row_end - first, BlockTeam::kSize);
  const u64 begin = first + share * BlockTeam::rank();
  const u64 end = lesser(begin + share, row_end);

  double own = 0;
  for (u64 index = begin; index < end; ++index) own += long_rows.piece(index, vector).rough_sum;
  double before = BlockTeam::roughly_before(own);
  for (u64 index = begin; index < end; ++index) {
    Piece& piece = long_rows.piece(index, vector);
    piece.guess_exponent(before);
    before += piece.rough_sum;
  }
}

// Queues all that must come before join_pieces. `rows.finished()` turns it into nothing.
template <class Rows>
void prepare_pieces(Gpu& gpu, const Rows& rows, const LongRows& long_rows) {
  if (long_rows.count == 0) return;
  cudaStream_t stream = gpu.stream();
  const auto pieces = static_cast<u32>(long_rows.pieces.size());
  summarise_pieces<<<pieces, Gpu::kBlockThreads, 0, stream>>>(rows, long_rows, false);
  guess_exponents<<<long_rows.count * long_rows.width, Gpu::kBlockThreads, 0, stream>>>(rows,
                                                                                        long_rows);
  summarise_pieces<<<pieces, Gpu::kBlockThreads, 0, stream>>>(rows, long_rows, true);
  gpu.launched();
}

// A row's sum, by one block.
template <class Rows>
__device__ double join_pieces(const Rows& rows, const LongRows& long_rows, u32 row, u32 vector) {
  const u64 end = long_rows.first_piece[row + 1];
  double sum = 0;
  for (u64 next = long_rows.first_piece[row]; next < end && exponent_of(sum) < kInfiniteExponent;) {
    const u64 own = next + BlockTeam::rank();
    const Step step = own < end ? long_rows.piece(own, vector).step_for(exponent_of(sum)) : Step{};
    const double before = BlockTeam::before(step).after(sum);
    // The last thread is chosen if no other stops; its piece then opens the next round.
    const Choice choice =
        BlockTeam::first(exponent_of(step.after(before)) != exponent_of(sum), before);
    sum = choice.sum;
    next += choice.thread;
    if (choice.thread < BlockTeam::kSize - 1) {
      sum = add_terms<BlockTeam>(sum, long_rows.load(rows, row, next++, vector));
    }
  }
  return sum;
}

}  // namespace linkrank::ordered
