/* go-cyber's ranking entry point, as versions up to 7.0.1 call it. It corrupts memory under a later
 * one. */
#ifndef CBDRANK_H
#define CBDRANK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Stakes are per link. Each vertex's in-links and out-links follow those of the vertex before it.
 * On invalid input it prints the cause and aborts. */
__attribute__((visibility("default"))) void calculate_rank(
    uint64_t* stakes, uint64_t accounts, uint64_t vertices, uint64_t links, uint32_t* in_counts,
    uint32_t* out_counts, uint64_t* in_sources, uint64_t* out_targets, uint64_t* in_accounts,
    uint64_t* out_accounts, double damping, double tolerance, double* rank, double* entropy,
    double* luminosity, double* karma);

#ifdef __cplusplus
}
#endif

#endif /* CBDRANK_H */
