use std::ptr::null;

use linkrank_sys as sys;

use crate::array::reading;
use crate::progress::watched;
use crate::table::Table;
use crate::{Commitment, Graph, Hash, IdMap, Input, Progress, Ranking, Request, Result};

/// What else a receipt covers.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReceiptOptions<'a> {
    /// An id for each vertex.
    pub ids: Option<&'a IdMap>,
    /// An id for each account.
    pub account_ids: Option<&'a IdMap>,
    /// A commitment to the ranking.
    pub commitment: Option<&'a Commitment>,
}

impl Graph {
    /// A hash of the kind of link, the counts and the links, whatever their history.
    pub fn digest(&self, progress: Option<&Progress>) -> Result<Hash> {
        let mut digest = Hash::default();
        call!(linkrank_graph_digest(self.0, watched(progress), digest.as_mut_ptr()))?;
        Ok(digest)
    }

    /// A proven limit on the summed distance from anyone's PageRank ranks to the true ones, for the
    /// cost of one iteration. The ranks are `f64`, or fixed-point `u64`.
    pub fn distance_bound<'a>(
        &self,
        request: &Request,
        ranks: impl Into<Input<'a>>,
        progress: Option<&Progress>,
    ) -> Result<f64> {
        let (ranks, progress, mut bound) = (reading(ranks), watched(progress), 0.0);
        call!(linkrank_distance_bound(self.0, request.raw.0, ranks, progress, &mut bound))?;
        Ok(bound)
    }
}

impl IdMap {
    /// A hash of each number's id, as text.
    pub fn digest(&self, progress: Option<&Progress>) -> Result<Hash> {
        let mut digest = Hash::default();
        call!(linkrank_id_map_digest(self.0, watched(progress), digest.as_mut_ptr()))?;
        Ok(digest)
    }
}

impl Request {
    /// A hash of the model, its parameters, and any stakes, seeds and starting vector.
    pub fn digest(&self, progress: Option<&Progress>) -> Result<Hash> {
        let mut digest = Hash::default();
        call!(linkrank_request_digest(self.raw.0, watched(progress), digest.as_mut_ptr()))?;
        Ok(digest)
    }
}

impl Ranking {
    /// States in JSON that the graph and the request gave this ranking, for `linkrank verify`.
    /// Equal work gives equal bytes.
    pub fn receipt(
        &self,
        graph: &Graph,
        request: &Request,
        options: &ReceiptOptions,
        progress: Option<&Progress>,
    ) -> Result<String> {
        let raw = sys::linkrank_receipt_options {
            ids: options.ids.map_or(null(), |map| map.0),
            account_ids: options.account_ids.map_or(null(), |map| map.0),
            commitment: options.commitment.map_or(null(), |commitment| commitment.0),
            ..defaults!(linkrank_receipt_options, linkrank_receipt_options_init)
        };
        let progress = watched(progress);
        let table =
            create!(Table, linkrank_receipt(graph.0, request.raw.0, self.0, &raw, progress))?;
        Ok(table.column::<u8>(0)?.into_iter().map(char::from).collect())
    }
}
