// Spreads the ordered sum of a very long row over the CPU's threads.
#pragma once

#include "impl/exec/cpu/cpu.h"
#include "impl/ordered_sum/step.h"

namespace linkrank::ordered {

// The sum of term(0) to term(count - 1). `pieces` cut them evenly. They start as zeros, and carry
// their guesses from one sum to the next.
template <class Term>
struct PieceSum {
  Piece* pieces;
  u64 piece_count;
  u64 count;
  Term term;

  u64 first_of(u64 piece) const { return lesser(piece * divide_up(count, piece_count), count); }

  // For each piece, on any thread.
  void summarise(u64 index) const {
    using Parities = double __attribute__((vector_size(2 * sizeof(double))));
    Piece& piece = pieces[index];
    const u32 exponent = piece.exponent;
    Parities low{Step::lowest(exponent, 0), Step::lowest(exponent, 1)};
    Parities high{Step::lowest(exponent + 1, 0), Step::lowest(exponent + 1, 1)};
    double rough = 0;
    for (u64 at = first_of(index), end = first_of(index + 1); at < end; ++at) {
      const double value = term(at);
      low += value;
      high += value;
      rough += value;
    }
    piece.steps[0] = Step::reaching(exponent, low[0], low[1]);
    piece.steps[1] = Step::reaching(exponent + 1, high[0], high[1]);
    piece.rough_sum = rough;
  }

  // After that, does it again for the pieces whose guesses were wrong.
  void correct(Cpu& cpu) const {
    double before = 0;
    bool any_stale = false;
    for (u64 index = 0; index < piece_count; ++index) {
      pieces[index].guess_exponent(before);
      before += pieces[index].rough_sum;
      any_stale |= pieces[index].stale != 0;
    }
    cpu.for_tasks(any_stale ? piece_count : 0, [&](u64 index) {
      if (pieces[index].stale != 0) summarise(index);
    });
  }

  // Last, on any thread.
  double total() const {
    double sum = 0;
    for (u64 index = 0; index < piece_count; ++index) {
      const double after = pieces[index].step_for(exponent_of(sum)).after(sum);
      if (exponent_of(after) == exponent_of(sum)) {
        sum = after;
      } else {
        for (u64 at = first_of(index), end = first_of(index + 1); at < end; ++at) sum += term(at);
      }
    }
    return sum;
  }
};

template <class Term>
PieceSum(Piece*, u64, u64, Term) -> PieceSum<Term>;

}  // namespace linkrank::ordered
