use linkrank_sys as sys;

use crate::array::reading;
use crate::{Context, Input, Result};

c_enum! {
    /// A formula for ranks.
    Model {
        /// The textbook's. The change is the sum of absolute differences.
        PageRank = LINKRANK_PAGERANK,
        /// go-cyber's. The change is the largest absolute difference.
        Cyber = LINKRANK_CYBER,
        /// Katz centrality, at length 1.
        Katz = LINKRANK_KATZ,
        /// Eigenvector centrality over in-links, at length 1.
        Eigenvector = LINKRANK_EIGENVECTOR,
        /// The authorities of HITS, with sum 1.
        Authorities = LINKRANK_AUTHORITIES,
        /// The hubs of HITS, with sum 1. A starting vector is of authorities.
        Hubs = LINKRANK_HUBS,
    }
}

c_enum! {
    /// How an account's stake weighs its links.
    StakeBasis {
        /// Each link weighs the stake. A go-cyber node must use this.
        PerLink = LINKRANK_STAKE_PER_LINK,
        /// Each link weighs the stake over the account's number of links, rounded down.
        PerAccount = LINKRANK_STAKE_PER_ACCOUNT,
    }
}

/// A model and its parameters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RequestOptions {
    model: Model, // private, since the other fields' defaults depend on it
    /// At least 0 and below 1; by default 0.85.
    pub damping: f64,
    /// The change at which iteration stops; by default 1e-9, or 0.001 for [`Model::Cyber`].
    pub tolerance: f64,
    /// By default 1000; 0 gives the starting vector.
    pub max_iterations: u64,
    /// For [`Model::Katz`]: below 1 over the graph's largest eigenvalue; by default 0.1.
    pub alpha: f64,
}

fn defaults_of(model: Model) -> sys::linkrank_request_options {
    defaults!(linkrank_request_options, linkrank_request_options_init, model as i32)
}

impl RequestOptions {
    /// The model's defaults.
    pub fn new(model: Model) -> Self {
        let sys::linkrank_request_options { damping, tolerance, max_iterations, alpha, .. } =
            defaults_of(model);
        Self { model, damping, tolerance, max_iterations, alpha }
    }

    /// The formula.
    pub fn model(&self) -> Model {
        self.model
    }
}

handle! {
    /// The library's part of a request.
    RawRequest(linkrank_request), linkrank_request_destroy
}

/// What to rank with: a model, its parameters, and copies of any stakes, seeds and starting vector.
/// It serves any graph of its context, and cannot change while a ranking uses it:
///
/// ```compile_fail,E0502
/// # fn race(graph: &linkrank::Graph, request: &mut linkrank::Request) {
/// let shared = &*request;
/// std::thread::scope(|scope| {
///     scope.spawn(|| graph.rank(shared, None));
///     request.set_start(&[1.0]).unwrap();
/// });
/// # }
/// ```
#[derive(Debug)]
pub struct Request {
    pub(crate) raw: RawRequest,
    pub(crate) seed_sets: usize,
}

impl Request {
    /// A request without stakes, seeds or a starting vector.
    pub fn new(context: &Context, options: &RequestOptions) -> Result<Self> {
        let options = sys::linkrank_request_options {
            damping: options.damping,
            tolerance: options.tolerance,
            max_iterations: options.max_iterations,
            alpha: options.alpha,
            ..defaults_of(options.model)
        };
        let raw = create!(RawRequest, linkrank_request_create(context.0, &options))?;
        Ok(Self { raw, seed_sets: 0 })
    }

    /// Sets one stake for each of the graph's accounts, or more. Without stakes a link weighs 1.
    pub fn set_stakes<'a>(
        &mut self,
        stakes: impl Into<Input<'a>>,
        basis: StakeBasis,
    ) -> Result<()> {
        call!(linkrank_request_set_stakes(self.raw.0, reading(stakes), basis as i32))
    }

    /// Adds a set of distinct vertices for [`Model::PageRank`] to teleport to, or for the walks of
    /// [`Model::Katz`] to start from. `weights` are `f64`; if they are [`Input::NONE`], each seed weighs 1.
    pub fn add_seeds<'a>(
        &mut self,
        vertices: impl Into<Input<'a>>,
        weights: impl Into<Input<'a>>,
    ) -> Result<()> {
        call!(linkrank_request_add_seeds(self.raw.0, reading(vertices), reading(weights)))?;
        self.seed_sets += 1;
        Ok(())
    }

    /// Sets where [`Model::PageRank`] sends the rank of vertices without out-links, in the form of a
    /// seed set. [`Input::NONE`] unsets that.
    pub fn set_dangling<'a>(
        &mut self,
        vertices: impl Into<Input<'a>>,
        weights: impl Into<Input<'a>>,
    ) -> Result<()> {
        call!(linkrank_request_set_dangling(self.raw.0, reading(vertices), reading(weights)))
    }

    /// Sets the `f64` ranks that any model but [`Model::Cyber`] starts from, bit for bit and padded
    /// with zeros. [`Input::NONE`] unsets them.
    pub fn set_start<'a>(&mut self, ranks: impl Into<Input<'a>>) -> Result<()> {
        call!(linkrank_request_set_start(self.raw.0, reading(ranks)))
    }
}
