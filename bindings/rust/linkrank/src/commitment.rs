use linkrank_sys as sys;

use crate::array::reading;
use crate::progress::watched;
use crate::{Hash, IdMap, Input, Progress, Ranking, Result};

c_enum! {
    /// How a [`Commitment`] is hashed.
    #[derive(Default)]
    CommitmentScheme {
        /// RFC 6962 with SHA-256.
        #[default]
        Rfc6962 = LINKRANK_RFC6962,
        /// OpenZeppelin's StandardMerkleTree, for ids that are `0x` and 40 hexadecimal digits.
        OpenZeppelinAddress = LINKRANK_OPENZEPPELIN_ADDRESS,
        /// The same for `0x` and 64 of them.
        OpenZeppelinBytes32 = LINKRANK_OPENZEPPELIN_BYTES32,
        /// The same for decimal digits.
        OpenZeppelinUint256 = LINKRANK_OPENZEPPELIN_UINT256,
        /// The same for any bytes.
        OpenZeppelinString = LINKRANK_OPENZEPPELIN_STRING,
    }
}

/// How to make a [`Commitment`], or verify one of its proofs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommitmentOptions {
    /// How it is hashed.
    pub scheme: CommitmentScheme,
}

impl CommitmentOptions {
    /// The defaults, with this scheme.
    pub fn new(scheme: CommitmentScheme) -> Self {
        Self { scheme }
    }

    fn raw(&self) -> sys::linkrank_commitment_options {
        let defaults = defaults!(linkrank_commitment_options, linkrank_commitment_options_init);
        sys::linkrank_commitment_options { scheme: self.scheme as i32, ..defaults }
    }
}

/// What a [`Commitment`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommitmentInfo {
    /// How it is hashed.
    pub scheme: CommitmentScheme,
    /// The number of ids.
    pub leaves: u64,
    /// The root.
    pub root: Hash,
}

/// Shows an id's value in a commitment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommitmentProof {
    /// The id's value.
    pub value: u64,
    /// The id's number in the map.
    pub index: u64,
    /// The hashes, from the leaf to the root.
    pub hashes: Vec<Hash>,
}

impl CommitmentProof {
    /// A proof received from elsewhere, to be verified.
    pub fn new(value: u64, index: u64, hashes: Vec<Hash>) -> Self {
        Self { value, index, hashes }
    }

    /// Whether this shows that the commitment with this root gives `id` the value `self.value`.
    /// Only RFC 6962 reads `leaves` and `self.index`.
    pub fn verify(
        &self,
        root: &Hash,
        leaves: u64,
        id: impl AsRef<[u8]>,
        options: &CommitmentOptions,
    ) -> Result<bool> {
        let (id, hashes) = (reading(id.as_ref()), reading(self.hashes.as_flattened()));
        let (root, options, mut valid) = (root.as_ptr(), &options.raw(), 0);
        call!(linkrank_commitment_verify(
            root, leaves, self.index, id, self.value, hashes, options, &mut valid
        ))?;
        Ok(valid != 0)
    }
}

handle! {
    /// An immutable Merkle tree over (id, value), in a standard scheme that others' code can verify.
    /// An integer id counts as its decimal text.
    ///
    /// ```
    /// # use linkrank::*;
    /// # let context = Context::new(&Default::default())?;
    /// # let (ids, order) = (Strings::from_iter(["alice", "bob"]), IdOrder::Ascending);
    /// # let map = IdMap::new(&context, order, &ids, Ids::NONE, Output::NONE, Output::NONE, None)?;
    /// let options = &CommitmentOptions::new(CommitmentScheme::OpenZeppelinString);
    /// let commitment = Commitment::new(&map, &[5, 6], options, None)?;
    /// let (root, proof) = (commitment.info()?.root, commitment.prove("bob")?);
    /// assert!(proof.value == 6 && proof.verify(&root, 2, "bob", options)?);
    /// assert!(!proof.verify(&root, 2, "alice", options)?);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Commitment(linkrank_commitment), linkrank_commitment_destroy
}

impl Commitment {
    /// Commits to the map's ids, and an integer for each.
    pub fn new<'a>(
        map: &IdMap,
        values: impl Into<Input<'a>>,
        options: &CommitmentOptions,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let (values, progress) = (reading(values), watched(progress));
        create!(Self, linkrank_commitment_create(map.0, values, &options.raw(), progress))
    }

    /// Commits to the map's ids, and a ranking's fixed-point value for each.
    pub fn from_ranking(
        map: &IdMap,
        ranking: &Ranking,
        options: &CommitmentOptions,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let (options, progress) = (&options.raw(), watched(progress));
        create!(Self, linkrank_commitment_from_ranking(map.0, ranking.0, options, progress))
    }

    /// What the commitment holds, and its root.
    pub fn info(&self) -> Result<CommitmentInfo> {
        let raw = fetch!(linkrank_commitment_info, linkrank_commitment_get_info(self.0))?;
        Ok(CommitmentInfo { scheme: raw.scheme.try_into()?, leaves: raw.leaves, root: raw.root })
    }

    /// The proof of an id, in any spelling that encodes alike.
    pub fn prove(&self, id: impl AsRef<[u8]>) -> Result<CommitmentProof> {
        let id = reading(id.as_ref());
        let raw = fetch!(linkrank_commitment_proof, linkrank_commitment_prove(self.0, id))?;
        Ok(CommitmentProof::new(raw.value, raw.index, raw.hashes[..raw.count as usize].to_vec()))
    }
}
