use linkrank_sys as sys;

use crate::progress::watched;
use crate::table::Table;
use crate::{Graph, Progress, Ranking, Request, Result};

/// One seed set's highest vertices, and how its ranking ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Top {
    /// The vertices, by rank.
    pub vertices: Vec<u32>,
    /// Their ranks.
    pub ranks: Vec<f64>,
    /// The number of iterations.
    pub iterations: u64,
    /// The last iteration's change.
    pub change: f64,
    /// False if the cap on iterations stopped it.
    pub converged: bool,
}

/// The parts that add up to a vertex's rank, to within the ranking's last change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rank.
    pub rank: f64,
    /// The part that no link brings.
    pub teleported: f64,
    /// The part of the vertices without out-links.
    pub from_dangling: f64,
    /// The sources of its in-links, by falling part.
    pub sources: Vec<u32>,
    /// The part that each brings.
    pub parts: Vec<f64>,
}

impl Graph {
    /// [`Graph::rank_batch`], but keeps only the `k` highest vertices of each seed set, so that many
    /// more sets fit in memory.
    pub fn rank_batch_top(
        &self,
        request: &Request,
        k: u64,
        progress: Option<&Progress>,
    ) -> Result<Vec<Top>> {
        let progress = watched(progress);
        let table = create!(Table, linkrank_rank_batch_top(self.0, request.raw.0, k, progress))?;
        let (vertices, ranks) = (table.column::<u32>(0)?, table.column::<f64>(1)?);
        let (iterations, changes) = (table.column::<u64>(2)?, table.column::<f64>(3)?);
        let converged = table.column::<u8>(4)?;
        let (sets, k) = (converged.len(), vertices.len() / converged.len());
        let top = |set: usize| Top {
            vertices: vertices[set * k..][..k].to_vec(),
            ranks: ranks[set * k..][..k].to_vec(),
            iterations: iterations[set],
            change: changes[set],
            converged: converged[set] != 0,
        };
        Ok((0..sets).map(top).collect())
    }
}

impl Ranking {
    /// Why a vertex has its rank, under PageRank, go-cyber's rank or Katz centrality. The graph and
    /// the request are the ranking's own.
    pub fn explain(
        &self,
        graph: &Graph,
        request: &Request,
        vertex: u64,
        progress: Option<&Progress>,
    ) -> Result<Explanation> {
        let (mut raw, progress) = (sized!(linkrank_explanation), watched(progress));
        let table = create!(
            Table,
            linkrank_ranking_explain(self.0, graph.0, request.raw.0, vertex, progress, &mut raw)
        )?;
        Ok(Explanation {
            rank: raw.rank,
            teleported: raw.teleported,
            from_dangling: raw.from_dangling,
            sources: table.column(0)?,
            parts: table.column(1)?,
        })
    }
}
