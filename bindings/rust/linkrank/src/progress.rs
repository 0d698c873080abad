use linkrank_sys as sys;

use crate::Result;

c_enum! {
    /// A step of a long call.
    Phase {
        /// No call has started.
        Idle = LINKRANK_PHASE_IDLE,
        /// Numbering ids.
        Renumber = LINKRANK_PHASE_RENUMBER,
        /// Building a graph.
        Build = LINKRANK_PHASE_BUILD,
        /// Weighing links.
        Weigh = LINKRANK_PHASE_WEIGH,
        /// Iterating.
        Iterate = LINKRANK_PHASE_ITERATE,
        /// Hashing a tree.
        Hash = LINKRANK_PHASE_HASH,
        /// Computing entropy and karma.
        Entropy = LINKRANK_PHASE_ENTROPY,
        /// Writing a snapshot.
        Save = LINKRANK_PHASE_SAVE,
        /// Reading a snapshot.
        Load = LINKRANK_PHASE_LOAD,
    }
}

/// How far a long call has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProgressInfo {
    /// The last phase entered, unless it is one that a later library has added.
    pub phase: Option<Phase>,
    /// Iterations finished so far.
    pub iterations: u64,
    /// The last iteration's change; the ranking ends when it reaches the tolerance.
    pub change: f64,
}

handle! {
    /// Passed to a long call, it lets other threads watch and cancel that call.
    ///
    /// ```
    /// # use linkrank::{Context, ErrorKind, Graph, Links, Progress};
    /// # let context = Context::new(&Default::default())?;
    /// let progress = Progress::new()?;
    /// progress.cancel();
    /// let built = Graph::new(&context, Links::plain(&[0], &[1]), Some(&progress));
    /// assert_eq!(built.unwrap_err().kind(), ErrorKind::Cancelled);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Progress(linkrank_progress), linkrank_progress_destroy
}

impl Progress {
    /// One that is idle and not cancelled.
    pub fn new() -> Result<Self> {
        create!(Self, linkrank_progress_create())
    }

    /// How far the call has come.
    pub fn info(&self) -> Result<ProgressInfo> {
        let raw = fetch!(linkrank_progress_info, linkrank_progress_get_info(self.0))?;
        let phase = raw.phase.try_into().ok();
        Ok(ProgressInfo { phase, iterations: raw.iterations, change: raw.change })
    }

    /// Makes running and later calls that were given this fail as cancelled. It cannot be undone.
    pub fn cancel(&self) {
        // SAFETY: the handle is alive, and any thread may cancel it.
        unsafe { sys::linkrank_progress_cancel(self.0) }
    }
}

pub(crate) fn watched(progress: Option<&Progress>) -> *mut sys::linkrank_progress {
    progress.map_or(std::ptr::null_mut(), |progress| progress.0)
}
