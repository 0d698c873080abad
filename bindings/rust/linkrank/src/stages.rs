//! The stages of a [`Model::Cyber`](crate::Model::Cyber) ranking, one at a time.
//!
//! They work on lists as go-cyber keeps them: one count for each vertex, and the vertices' entries
//! one after another. Adjacent in-links from one source make a pair, and the order given is kept.

use linkrank_sys as sys;

use crate::array::{reading, writing};
use crate::{Context, Input, Output, Result};

/// Writes where each vertex's entries start, and returns their total.
pub fn starts<'a>(
    context: &Context,
    counts: impl Into<Input<'a>>,
    starts: impl Into<Output<'a>>,
) -> Result<u64> {
    let mut total = 0;
    call!(linkrank_stage_starts(context.0, reading(counts), writing(starts), &mut total))?;
    Ok(total)
}

/// Writes each vertex's total stake over its out-links. Stakes are per link.
pub fn out_stakes<'a>(
    context: &Context,
    out_counts: impl Into<Input<'a>>,
    out_accounts: impl Into<Input<'a>>,
    stakes: impl Into<Input<'a>>,
    out_stakes: impl Into<Output<'a>>,
) -> Result<()> {
    let (counts, accounts, stakes) = (reading(out_counts), reading(out_accounts), reading(stakes));
    call!(linkrank_stage_out_stakes(context.0, counts, accounts, stakes, writing(out_stakes)))
}

/// Writes each vertex's number of pairs.
pub fn pair_counts<'a>(
    context: &Context,
    in_counts: impl Into<Input<'a>>,
    in_sources: impl Into<Input<'a>>,
    pair_counts: impl Into<Output<'a>>,
) -> Result<()> {
    let (counts, sources) = (reading(in_counts), reading(in_sources));
    call!(linkrank_stage_pair_counts(context.0, counts, sources, writing(pair_counts)))
}

/// Each vertex's in-links.
#[derive(Clone, Copy, Debug)]
pub struct InLinks<'a> {
    /// How many each vertex has.
    pub counts: Input<'a>,
    /// Each link's source.
    pub sources: Input<'a>,
    /// Each link's account.
    pub accounts: Input<'a>,
}

/// Writes each pair's source and `f64` weight: its stake over the source's out-stake.
pub fn pairs<'a>(
    context: &Context,
    links: InLinks<'a>,
    stakes: impl Into<Input<'a>>,
    out_stakes: impl Into<Input<'a>>,
    pair_sources: impl Into<Output<'a>>,
    pair_weights: impl Into<Output<'a>>,
) -> Result<()> {
    call!(linkrank_stage_pairs(
        context.0,
        links.counts.0,
        links.sources.0,
        links.accounts.0,
        reading(stakes),
        reading(out_stakes),
        writing(pair_sources),
        writing(pair_weights),
    ))
}

/// Writes the `f64` ranks after one more iteration.
pub fn iterate<'a>(
    context: &Context,
    pair_counts: impl Into<Input<'a>>,
    pair_sources: impl Into<Input<'a>>,
    pair_weights: impl Into<Input<'a>>,
    damping: f64,
    ranks: impl Into<Input<'a>>,
    next_ranks: impl Into<Output<'a>>,
) -> Result<()> {
    call!(linkrank_stage_iterate(
        context.0,
        reading(pair_counts),
        reading(pair_sources),
        reading(pair_weights),
        damping,
        reading(ranks),
        writing(next_ranks),
    ))
}

/// The largest absolute difference of two `f64` vectors.
pub fn largest_difference<'a>(
    context: &Context,
    a: impl Into<Input<'a>>,
    b: impl Into<Input<'a>>,
) -> Result<f64> {
    let mut difference = 0.0;
    call!(linkrank_stage_largest_difference(context.0, reading(a), reading(b), &mut difference))?;
    Ok(difference)
}
