// Spreads the ordered sum of a very long row over the CPU's threads.
#pragma once

#include "impl/exec/cpu/cpu.h"
#include "impl/ordered_sum/step.h"

namespace linkrank::ordered {

// The sum of term(0) to term(count - 1). `pieces` cut them evenly. They start as zeros, and carry
// their guesses from one call to the next.
template <class Term>
double sum_by_pieces(Cpu& cpu, const Buffer<Piece>& pieces, u64 count, const Term& term) {
  const u64 length = divide_up(count, pieces.size());
  const auto for_terms = [&](u64 piece, const auto& use) {
    for (u64 at = piece * length, end = lesser(at + length, count); at < end; ++at) use(term(at));
  };
  const auto summarise = [&](u64 index) {
    using Parities = double __attribute__((vector_size(2 * sizeof(double))));
    Piece& piece = pieces[index];
    const u32 exponent = piece.exponent;
    Parities low{Step::lowest(exponent, 0), Step::lowest(exponent, 1)};
    Parities high{Step::lowest(exponent + 1, 0), Step::lowest(exponent + 1, 1)};
    double rough = 0;
    for_terms(index, [&](double value) {
      low += value;
      high += value;
      rough += value;
    });
    piece.steps[0] = Step::reaching(exponent, low[0], low[1]);
    piece.steps[1] = Step::reaching(exponent + 1, high[0], high[1]);
    piece.rough_sum = rough;
  };

  cpu.for_tasks(pieces.size(), summarise);
  double before = 0;
  for (Piece& piece : pieces) {
    piece.guess_exponent(before);
    before += piece.rough_sum;
  }
  cpu.for_tasks(pieces.size(), [&](u64 index) {
    if (pieces[index].stale != 0) summarise(index);
  });

  double sum = 0;
  for (u64 index = 0; index < pieces.size(); ++index) {
    const double after = pieces[index].step_for(exponent_of(sum)).after(sum);
    if (exponent_of(after) == exponent_of(sum)) {
      sum = after;
    } else {
      for_terms(index, [&](double value) { sum += value; });
    }
  }
  return sum;
}

}  // namespace linkrank::ordered
