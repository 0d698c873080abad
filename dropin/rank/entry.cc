#include "dropin/rank/cbdrank.h"

#include "dropin/calculate.h"

void calculate_rank(uint64_t* stakes, uint64_t accounts, uint64_t vertices, uint64_t links,
                    uint32_t* in_counts, uint32_t* out_counts, uint64_t* in_sources,
                    uint64_t* /*out_targets*/, uint64_t* in_accounts, uint64_t* out_accounts,
                    double damping, double tolerance, double* rank) {
  linkrank::cbdrank::calculate({stakes, accounts, vertices, links, in_counts, out_counts,
                                in_sources, in_accounts, out_accounts, damping, tolerance, rank},
                               nullptr);
}
