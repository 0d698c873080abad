//! PageRank that gives the same bits on every GPU and CPU.
//!
//! A [`Context`] owns a device. A [`Graph`] and a [`Request`] give a [`Ranking`], which answers
//! queries and gives a Merkle [`Tree`].
//!
//! ```
//! use linkrank::{Context, Graph, Links, Model, Request, RequestOptions};
//!
//! let context = Context::new(&Default::default())?;
//! let graph = Graph::new(&context, Links::plain(&[0, 1, 2], &[2, 2, 0]), None)?;
//! let request = Request::new(&context, &RequestOptions::new(Model::PageRank))?;
//! let ranking = graph.rank(&request, None)?;
//! assert_eq!(ranking.top(0, 3)?.vertices, [2, 0, 1]);
//! # Ok::<(), linkrank::Error>(())
//! ```
//!
//! Every handle is `Send` and `Sync`, and keeps what it needs of its context alive, so handles have
//! no lifetimes and drop in any order. Only a `Request` can change, and that takes `&mut`. Handles
//! passed to one call must come from one context. A long call takes an optional [`Progress`],
//! through which another thread can watch or cancel it.

#![warn(missing_docs, missing_debug_implementations)]

#[macro_use]
mod ffi;

mod analysis;
mod array;
mod commitment;
mod context;
mod csr;
mod divisor;
mod error;
mod graph;
mod group;
mod layout;
mod progress;
mod ranking;
mod receipt;
mod renumber;
mod request;
mod snapshot;
pub mod stages;
mod table;
mod tree;

pub use analysis::{Explanation, Top};
pub use array::{Element, ElementType, Input, Output};
pub use commitment::{
    Commitment, CommitmentInfo, CommitmentOptions, CommitmentProof, CommitmentScheme,
};
pub use context::{version, Context, ContextInfo, ContextOptions, Device};
pub use csr::{CooInfo, CooOrder, Csr, CsrInfo, Entries};
pub use divisor::{divide_signed, divide_unsigned};
pub use error::{Error, ErrorKind, Result};
pub use graph::{estimate_memory, Graph, GraphInfo, LinkKind, Links, Repeats};
pub use layout::{Layout, LayoutInfo};
pub use progress::{Phase, Progress, ProgressInfo};
pub use ranking::{Page, Ranking, RankingInfo};
pub use receipt::ReceiptOptions;
pub use renumber::{IdMap, IdMapInfo, IdOrder, Ids, Strings};
pub use request::{Model, Request, RequestOptions, StakeBasis};
pub use tree::{Hash, HashScheme, Proof, Tree, TreeInfo, TreeOptions};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
