use std::ops::Range;

use linkrank_sys as sys;

use crate::array::{filled, reading, writing};
use crate::ffi::optional_text;
use crate::progress::watched;
use crate::{Device, Element, Graph, Input, Model, Output, Progress, Request, Result};

/// How a [`Ranking`] came about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankingInfo {
    /// The formula.
    pub model: Model,
    /// Where it ran.
    pub device: Device,
    /// False if the cap on iterations stopped it.
    pub converged: bool,
    /// The number of vertices.
    pub vertices: u64,
    /// The number of iterations.
    pub iterations: u64,
    /// The last iteration's change.
    pub change: f64,
    /// Why [`Device::Auto`] used the CPU, if it did.
    pub reason: Option<String>,
    /// What the last vector was divided by, or 0 if none was.
    pub divisor: f64,
    /// This process's vertices in a group; otherwise all.
    pub own: Range<u64>,
    /// Whether a group's ranks went from GPU to GPU, and not through its exchange.
    pub over_nccl: bool,
}

/// Part of a list by rank: highest fixed-point value first, with ties to the lower vertex.
/// [`Ranking::lookup`] gives those values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The vertices.
    pub vertices: Vec<u32>,
    /// Their ranks.
    pub ranks: Vec<f64>,
    /// The length of the whole list.
    pub total: u64,
}

impl Page {
    /// A limit often comes from a client, so more than this is allocated only for a list that fills it.
    const TRUSTED_LIMIT: u64 = 1 << 12;

    fn read(
        offset: u64,
        limit: u64,
        list: impl Fn(sys::linkrank_array, sys::linkrank_array) -> Result<sys::linkrank_page>,
    ) -> Result<Self> {
        let mut length = limit.min(Self::TRUSTED_LIMIT);
        loop {
            let (mut vertices, mut ranks) = (vec![0; length as usize], vec![0.0; length as usize]);
            let page = list(writing(&mut vertices), writing(&mut ranks))?;
            let wanted = limit.min(page.total.saturating_sub(offset));
            if wanted <= length {
                vertices.truncate(page.count as usize);
                ranks.truncate(page.count as usize);
                return Ok(Self { vertices, ranks, total: page.total });
            }
            length = wanted;
        }
    }
}

handle! {
    /// One immutable rank for each vertex. Ranks come as they are in `f64`, and as fixed-point
    /// values, `(rank * 1e15) as u64`, in `u64`.
    Ranking(linkrank_ranking), linkrank_ranking_destroy
}

impl Graph {
    /// Ranks the graph. The request holds at most one seed set.
    pub fn rank(&self, request: &Request, progress: Option<&Progress>) -> Result<Ranking> {
        create!(Ranking, linkrank_rank(self.0, request.raw.0, watched(progress)))
    }

    /// Ranks the graph for each of the request's seed sets, sharing the passes over its links. Each
    /// ranking has the bits it would have alone.
    pub fn rank_batch(
        &self,
        request: &Request,
        progress: Option<&Progress>,
    ) -> Result<Vec<Ranking>> {
        let mut made = vec![std::ptr::null_mut(); request.seed_sets];
        let (first, count) = (made.as_mut_ptr(), made.len() as u64);
        call!(linkrank_rank_batch(self.0, request.raw.0, watched(progress), first, count))?;
        Ok(made.into_iter().map(Ranking).collect())
    }

    /// Writes go-cyber's measures under the request's stakes and damping, as `f64`: entropy and
    /// luminosity for each vertex, and karma for each stake or else account. Returns the total entropy.
    pub fn entropy<'a>(
        &self,
        request: &Request,
        ranking: &Ranking,
        entropy: impl Into<Output<'a>>,
        luminosity: impl Into<Output<'a>>,
        karma: impl Into<Output<'a>>,
        progress: Option<&Progress>,
    ) -> Result<f64> {
        let mut total = 0.0;
        call!(linkrank_entropy(
            self.0,
            request.raw.0,
            ranking.0,
            writing(entropy),
            writing(luminosity),
            writing(karma),
            &mut total,
            watched(progress),
        ))?;
        Ok(total)
    }
}

impl Ranking {
    /// How the ranking came about.
    pub fn info(&self) -> Result<RankingInfo> {
        let raw = fetch!(linkrank_ranking_info, linkrank_ranking_get_info(self.0))?;
        Ok(RankingInfo {
            model: raw.model.try_into()?,
            device: raw.device.try_into()?,
            converged: raw.converged != 0,
            vertices: raw.vertices,
            iterations: raw.iterations,
            change: raw.change,
            reason: optional_text(&raw.reason),
            divisor: raw.divisor,
            own: raw.first_vertex..raw.first_vertex + raw.own_vertices,
            over_nccl: raw.over_nccl != 0,
        })
    }

    /// Every vertex's rank, as `f64` or `u64`; in a group, those of this process's own.
    pub fn ranks<T: Element>(&self) -> Result<Vec<T>> {
        filled(self.info()?.own.count(), |ranks| call!(linkrank_ranking_copy(self.0, ranks)))
    }

    /// Writes every vertex's rank.
    pub fn copy_ranks<'a>(&self, ranks: impl Into<Output<'a>>) -> Result<()> {
        call!(linkrank_ranking_copy(self.0, writing(ranks)))
    }

    /// The ranks of `vertices`, as `f64` or `u64`. A vertex beyond the ranking's has rank 0.
    pub fn lookup<'a, T: Element>(&self, vertices: impl Into<Input<'a>>) -> Result<Vec<T>> {
        let vertices = reading(vertices);
        filled(vertices.length as usize, |ranks| {
            call!(linkrank_ranking_lookup(self.0, vertices, ranks))
        })
    }

    /// At most `limit` vertices by rank, passing over the first `offset`.
    pub fn top(&self, offset: u64, limit: u64) -> Result<Page> {
        Page::read(offset, limit, |vertices, ranks| {
            fetch!(linkrank_page, linkrank_ranking_top(self.0, offset, vertices, ranks))
        })
    }

    /// The distinct targets of a vertex's links by rank. The graph may be newer than the ranking.
    pub fn out_links(&self, graph: &Graph, vertex: u64, offset: u64, limit: u64) -> Result<Page> {
        self.neighbours(graph, vertex, sys::LINKRANK_OUT_LINKS, offset, limit)
    }

    /// The same for the sources of the links to it.
    pub fn backlinks(&self, graph: &Graph, vertex: u64, offset: u64, limit: u64) -> Result<Page> {
        self.neighbours(graph, vertex, sys::LINKRANK_BACKLINKS, offset, limit)
    }

    fn neighbours(
        &self,
        graph: &Graph,
        vertex: u64,
        way: sys::linkrank_direction,
        offset: u64,
        limit: u64,
    ) -> Result<Page> {
        Page::read(offset, limit, |vertices, ranks| {
            fetch!(
                linkrank_page,
                linkrank_ranking_neighbours(self.0, graph.0, vertex, way, offset, vertices, ranks)
            )
        })
    }
}
