use linkrank_sys as sys;

use crate::array::{filled, reading};
use crate::progress::watched;
use crate::{Context, Input, Progress, Ranking, Result};

/// A node of a [`Tree`] or a [`Commitment`](crate::Commitment).
pub type Hash = [u8; sys::LINKRANK_HASH_BYTES];

c_enum! {
    /// How a tree is hashed.
    #[derive(Default)]
    HashScheme {
        /// go-cyber's tree: no prefixes, and subtrees fold from the right.
        #[default]
        CyberSha256 = LINKRANK_CYBER_SHA256,
    }
}

/// How to make a [`Tree`], or verify one of its proofs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeOptions {
    /// How it is hashed.
    pub scheme: HashScheme,
}

impl TreeOptions {
    fn raw(&self) -> sys::linkrank_tree_options {
        let defaults = defaults!(linkrank_tree_options, linkrank_tree_options_init);
        sys::linkrank_tree_options { scheme: self.scheme as i32, ..defaults }
    }
}

/// What a [`Tree`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeInfo {
    /// How it is hashed.
    pub scheme: HashScheme,
    /// The number of leaves.
    pub leaves: u64,
    /// How many roots [`Tree::export`] writes.
    pub subtrees: u64,
    /// The root.
    pub root: Hash,
}

/// Shows that a leaf is in a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The leaf.
    pub value: u64,
    /// The hashes, from the leaf to the root.
    pub hashes: Vec<Hash>,
    /// Bit i is set if hash i goes before the running hash. Verifying does not need it.
    pub left: u64,
}

impl Proof {
    /// A proof received from elsewhere, to be verified. Its `left` is 0.
    pub fn new(value: u64, hashes: Vec<Hash>) -> Self {
        Self { value, hashes, left: 0 }
    }

    /// Whether this shows that leaf `index` of the tree with this root and size is `self.value`.
    pub fn verify(
        &self,
        root: &Hash,
        leaves: u64,
        index: u64,
        options: &TreeOptions,
    ) -> Result<bool> {
        let (root, hashes, mut valid) = (root.as_ptr(), reading(self.hashes.as_flattened()), 0);
        let options = &options.raw();
        call!(linkrank_proof_verify(root, leaves, index, self.value, hashes, options, &mut valid))?;
        Ok(valid != 0)
    }
}

handle! {
    /// An immutable Merkle tree over `u64` leaves. Appending makes a tree that shares the old one.
    ///
    /// ```
    /// # use linkrank::{Context, Tree, TreeOptions};
    /// # let context = Context::new(&Default::default())?;
    /// let options = &TreeOptions::default();
    /// let tree = Tree::new(&context, &[5, 6, 7], options, None)?;
    /// let (root, proof) = (tree.info()?.root, tree.prove(1)?);
    /// assert!(proof.verify(&root, 3, 1, options)?);
    /// assert!(!proof.verify(&root, 3, 0, options)?);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Tree(linkrank_tree), linkrank_tree_destroy
}

impl Tree {
    /// The tree of `leaves`, which may be empty.
    pub fn new<'a>(
        context: &Context,
        leaves: impl Into<Input<'a>>,
        options: &TreeOptions,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let options = &options.raw();
        create!(Self, linkrank_tree_create(context.0, reading(leaves), options, watched(progress)))
    }

    /// The tree of a ranking's fixed-point values.
    pub fn from_ranking(
        ranking: &Ranking,
        options: &TreeOptions,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        create!(Self, linkrank_tree_from_ranking(ranking.0, &options.raw(), watched(progress)))
    }

    /// A tree from the bytes of [`export`](Self::export). It can be extended, but gives no proofs.
    pub fn import(context: &Context, exported: &[u8], options: &TreeOptions) -> Result<Self> {
        create!(Self, linkrank_tree_import(context.0, reading(exported), &options.raw()))
    }

    /// The subtree roots, smallest first: a hash and a little-endian `u64` height for each.
    pub fn export(&self) -> Result<Vec<u8>> {
        let length = self.info()?.subtrees as usize * sys::LINKRANK_SUBTREE_BYTES;
        filled(length, |bytes| call!(linkrank_tree_export(self.0, bytes)))
    }

    /// A tree with more leaves.
    pub fn append<'a>(
        &self,
        leaves: impl Into<Input<'a>>,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        create!(Self, linkrank_tree_append(self.0, reading(leaves), watched(progress)))
    }

    /// The same for zeros, in time and memory proportional to the logarithm of `count`.
    pub fn append_zeros(&self, count: u64) -> Result<Self> {
        create!(Self, linkrank_tree_append_zeros(self.0, count))
    }

    /// What the tree holds, and its root.
    pub fn info(&self) -> Result<TreeInfo> {
        let raw = fetch!(linkrank_tree_info, linkrank_tree_get_info(self.0))?;
        let scheme = raw.scheme.try_into()?;
        Ok(TreeInfo { scheme, leaves: raw.leaves, subtrees: raw.subtrees, root: raw.root })
    }

    /// The proof of a leaf.
    pub fn prove(&self, index: u64) -> Result<Proof> {
        let raw = fetch!(linkrank_proof, linkrank_tree_prove(self.0, index))?;
        let hashes = raw.hashes[..raw.count as usize].to_vec();
        Ok(Proof { value: raw.value, hashes, left: raw.left })
    }
}
