use std::ops::Range;

use linkrank_sys as sys;

use crate::array::{flags, reading, writing};
use crate::ffi::optional_text;
use crate::progress::watched;
use crate::{Context, Device, Error, ErrorKind, Input, Output, Progress, Result};

c_enum! {
    /// What a link carries.
    LinkKind {
        /// Nothing; each link weighs 1.
        Plain = LINKRANK_PLAIN_LINKS,
        /// The account that made it; a repeated link counts once.
        Accounts = LINKRANK_ACCOUNT_LINKS,
        /// An integer weight, 0 or more.
        IntegerWeights = LINKRANK_INTEGER_WEIGHTS,
        /// A finite `f64` weight, 0 or more.
        DoubleWeights = LINKRANK_DOUBLE_WEIGHTS,
    }
}

c_enum! {
    /// What a repeated (source, target) means, unless links have accounts.
    Repeats {
        /// Add; when extending, as the graph was made.
        Default = LINKRANK_REPEATS_DEFAULT,
        /// Their weights add.
        Add = LINKRANK_REPEATS_ADD,
        /// The last one given stands: the one case where order matters.
        Replace = LINKRANK_REPEATS_REPLACE,
    }
}

/// Borrowed links in any order, and how to make a [`Graph`] of them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Links<'a> {
    kind: LinkKind,
    columns: [Input<'a>; 3],
    options: sys::linkrank_graph_options,
}

impl<'a> Links<'a> {
    /// Links that each weigh 1.
    pub fn plain(sources: impl Into<Input<'a>>, targets: impl Into<Input<'a>>) -> Self {
        Self::new(LinkKind::Plain, [sources.into(), targets.into(), Input::NONE])
    }

    /// Links made by accounts, which a request's stakes weigh.
    pub fn with_accounts(
        sources: impl Into<Input<'a>>,
        targets: impl Into<Input<'a>>,
        accounts: impl Into<Input<'a>>,
    ) -> Self {
        Self::new(LinkKind::Accounts, [sources.into(), targets.into(), accounts.into()])
    }

    /// Links with integer or `f64` weights.
    pub fn with_weights(
        sources: impl Into<Input<'a>>,
        targets: impl Into<Input<'a>>,
        weights: impl Into<Input<'a>>,
    ) -> Self {
        let weights = weights.into();
        let kind = match weights.0.type_ {
            sys::LINKRANK_FLOAT32 | sys::LINKRANK_FLOAT64 => LinkKind::DoubleWeights,
            _ => LinkKind::IntegerWeights,
        };
        Self::new(kind, [sources.into(), targets.into(), weights])
    }

    fn new(kind: LinkKind, columns: [Input<'a>; 3]) -> Self {
        let options = defaults!(linkrank_graph_options, linkrank_graph_options_init);
        Self { kind, columns, options }
    }

    /// Sets the number of vertices, instead of taking as many as the links need.
    pub fn vertex_count(mut self, vertices: u64) -> Self {
        self.options.vertices = vertices;
        self
    }

    /// Sets the number of accounts, instead of taking as many as the links need.
    pub fn account_count(mut self, accounts: u64) -> Self {
        self.options.accounts = accounts;
        self
    }

    /// Makes each link count both ways, and a self-link once, also in later changes to the graph.
    pub fn undirected(mut self) -> Self {
        self.options.undirected = 1;
        self
    }

    /// Sets what a repeated (source, target) means.
    pub fn repeats(mut self, repeats: Repeats) -> Self {
        self.options.repeats = repeats as i32;
        self
    }
}

/// What a [`Graph`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphInfo {
    /// What its links carry.
    pub kind: LinkKind,
    /// What a repeated (source, target) means.
    pub repeats: Repeats,
    /// Where it was built.
    pub device: Device,
    /// The number of vertices.
    pub vertices: u64,
    /// The number of accounts.
    pub accounts: u64,
    /// The number of links, without those that count once or were replaced.
    pub links: u64,
    /// The number of distinct (source, target).
    pub pairs: u64,
    /// Why [`Device::Auto`] used the CPU, if it did.
    pub reason: Option<String>,
    /// Whether links count both ways. If so, `links` and `pairs` count both directions.
    pub undirected: bool,
    /// This process's vertices in a group; otherwise all.
    pub own: Range<u64>,
    /// What it receives from the other processes in an iteration.
    pub received_bytes: u64,
}

handle! {
    /// Immutable links between the vertices from 0 up, kept on their device.
    ///
    /// ```
    /// # use linkrank::{Context, Graph, Input, Links};
    /// # let context = Context::new(&Default::default())?;
    /// let old = Graph::new(&context, Links::plain(&[0], &[1]), None)?;
    /// let new = old.extend(Links::plain(&[1], &[2]), None)?;
    /// assert_eq!(old.contains(&[0, 1], &[1, 2], Input::NONE)?, [true, false]);
    /// assert_eq!(new.contains(&[0, 1], &[1, 2], Input::NONE)?, [true, true]);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Graph(linkrank_graph), linkrank_graph_destroy
}

impl Graph {
    /// Builds a graph.
    pub fn new(context: &Context, links: Links<'_>, progress: Option<&Progress>) -> Result<Self> {
        let [from, to, values] = links.columns.map(reading);
        let (kind, options, progress) = (links.kind as i32, &links.options, watched(progress));
        create!(Self, linkrank_graph_create(context.0, kind, from, to, values, options, progress))
    }

    /// A graph with more links, vertices or accounts. Counts cannot shrink, and neither the kind of
    /// links nor the policy for repeats can change.
    pub fn extend(&self, links: Links<'_>, progress: Option<&Progress>) -> Result<Self> {
        let [from, to, values] = self.columns_of(links)?;
        let (options, progress) = (&links.options, watched(progress));
        create!(Self, linkrank_graph_extend(self.0, from, to, values, options, progress))
    }

    /// A graph without any link from each source to its target or, unless `accounts` is
    /// [`Input::NONE`], without that account's; and how many links went. An absent link is no
    /// error, and vertices keep their numbers.
    pub fn remove<'a>(
        &self,
        sources: impl Into<Input<'a>>,
        targets: impl Into<Input<'a>>,
        accounts: impl Into<Input<'a>>,
        progress: Option<&Progress>,
    ) -> Result<(Self, u64)> {
        let (from, to, by) = (reading(sources), reading(targets), reading(accounts));
        let (progress, mut gone) = (watched(progress), 0);
        let graph =
            create!(Self, linkrank_graph_remove(self.0, from, to, by, progress, &mut gone))?;
        Ok((graph, gone))
    }

    /// A graph in which `vertices` have just these out-links, and how many links went. Each source
    /// must be one of `vertices`.
    pub fn replace_out_links<'a>(
        &self,
        vertices: impl Into<Input<'a>>,
        links: Links<'_>,
        progress: Option<&Progress>,
    ) -> Result<(Self, u64)> {
        let (whose, [from, to, values]) = (reading(vertices), self.columns_of(links)?);
        let (options, progress, mut gone) = (&links.options, watched(progress), 0);
        let graph = create!(
            Self,
            linkrank_graph_replace_out_links(
                self.0, whose, from, to, values, options, progress, &mut gone
            )
        )?;
        Ok((graph, gone))
    }

    /// A graph without any link from or to `vertices`, or made by `accounts`; and how many links
    /// went. Either may be [`Input::NONE`].
    pub fn remove_all<'a>(
        &self,
        vertices: impl Into<Input<'a>>,
        accounts: impl Into<Input<'a>>,
        progress: Option<&Progress>,
    ) -> Result<(Self, u64)> {
        let (at, by, progress, mut gone) =
            (reading(vertices), reading(accounts), watched(progress), 0);
        let graph = create!(Self, linkrank_graph_remove_all(self.0, at, by, progress, &mut gone))?;
        Ok((graph, gone))
    }

    fn columns_of(&self, links: Links<'_>) -> Result<[sys::linkrank_array; 3]> {
        let kind = self.info()?.kind;
        if links.kind != kind {
            let message = format!("the graph's links are {kind:?}, but these are {:?}", links.kind);
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(links.columns.map(reading))
    }

    /// What the graph holds.
    pub fn info(&self) -> Result<GraphInfo> {
        let raw = fetch!(linkrank_graph_info, linkrank_graph_get_info(self.0))?;
        Ok(GraphInfo {
            kind: raw.kind.try_into()?,
            repeats: raw.repeats.try_into()?,
            device: raw.device.try_into()?,
            vertices: raw.vertices,
            accounts: raw.accounts,
            links: raw.links,
            pairs: raw.pairs,
            reason: optional_text(&raw.reason),
            undirected: raw.undirected != 0,
            own: raw.first_vertex..raw.first_vertex + raw.own_vertices,
            received_bytes: raw.received_bytes,
        })
    }

    /// Writes all [`GraphInfo::links`] links, ordered by target, source and account or weight.
    pub fn copy_links<'a>(
        &self,
        sources: impl Into<Output<'a>>,
        targets: impl Into<Output<'a>>,
        values: impl Into<Output<'a>>,
    ) -> Result<()> {
        call!(linkrank_graph_links(self.0, writing(sources), writing(targets), writing(values)))
    }

    /// Whether each link exists. If `accounts` is [`Input::NONE`], a link of any account will do.
    pub fn contains<'a>(
        &self,
        sources: impl Into<Input<'a>>,
        targets: impl Into<Input<'a>>,
        accounts: impl Into<Input<'a>>,
    ) -> Result<Vec<bool>> {
        let (sources, targets, accounts) = (sources.into(), reading(targets), reading(accounts));
        flags(sources.len(), |found| {
            call!(linkrank_graph_contains(self.0, sources.0, targets, accounts, found))
        })
    }
}

/// An upper bound on the bytes that building such a graph and ranking it once takes.
pub fn estimate_memory(kind: LinkKind, vertices: u64, accounts: u64, links: u64) -> Result<u64> {
    let mut bytes = 0;
    call!(linkrank_estimate_memory(kind as i32, vertices, accounts, links, &mut bytes))?;
    Ok(bytes)
}
