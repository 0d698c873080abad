//! Saving handles, and loading them again.

use std::ffi::{c_void, CString};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::path::Path;
use std::{fs, ptr, slice, thread};

use linkrank_sys as sys;

use crate::progress::watched;
use crate::{Context, Error, ErrorKind, Graph, IdMap, Progress, Ranking, Result, Tree};

const STREAM_FAILED: &str = "the stream failed";

/// A reader or writer, and how its last use ended. A panic waits here until the library returns.
struct Channel<T> {
    io: T,
    outcome: thread::Result<io::Result<usize>>,
}

impl<T> Channel<T> {
    fn lend<R>(
        io: T,
        stream: sys::linkrank_stream,
        work: impl FnOnce(&sys::linkrank_stream) -> Result<R>,
    ) -> Result<R> {
        let mut channel = Self { io, outcome: Ok(Ok(0)) };
        let result = work(&sys::linkrank_stream { user: (&raw mut channel).cast(), ..stream });
        match channel.outcome {
            Err(panic) => resume_unwind(panic),
            Ok(Err(cause)) => Err(Error::from_io(STREAM_FAILED, &cause)),
            Ok(Ok(_)) => result,
        }
    }

    /// # Safety
    /// `user` is the pointer that `lend` gave the library, for this `T`.
    unsafe fn attempt(user: *mut c_void, mut step: impl FnMut(&mut T) -> io::Result<usize>) -> i64 {
        // SAFETY: `lend` does not touch the channel during the call.
        let channel = unsafe { &mut *user.cast::<Self>() };
        loop {
            channel.outcome = catch_unwind(AssertUnwindSafe(|| step(&mut channel.io)));
            match &channel.outcome {
                Ok(Ok(count)) => return *count as i64,
                Ok(Err(cause)) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => return -1,
            }
        }
    }
}

fn reading<R: Read, T>(
    reader: R,
    work: impl FnOnce(&sys::linkrank_stream) -> Result<T>,
) -> Result<T> {
    unsafe extern "C" fn read<R: Read>(user: *mut c_void, data: *mut c_void, length: u64) -> i64 {
        // A reader may give little at a time, and all that it is shown must be zeroed first.
        let length = length.min(1 << 16) as usize;
        // SAFETY: the library lends these bytes, and passes `user` on.
        unsafe {
            ptr::write_bytes(data.cast::<u8>(), 0, length);
            Channel::<R>::attempt(user, |io| {
                io.read(slice::from_raw_parts_mut(data.cast(), length))
            })
        }
    }
    Channel::lend(
        reader,
        sys::linkrank_stream { read: Some(read::<R>), ..sized!(linkrank_stream) },
        work,
    )
}

fn writing<W: Write>(
    mut writer: W,
    work: impl FnOnce(&sys::linkrank_stream) -> Result<()>,
) -> Result<()> {
    unsafe extern "C" fn write<W: Write>(
        user: *mut c_void,
        data: *const c_void,
        length: u64,
    ) -> i64 {
        // SAFETY: the library lends these bytes, and passes `user` on.
        unsafe {
            let bytes = slice::from_raw_parts(data.cast(), length as usize);
            Channel::<&mut W>::attempt(user, |io| io.write_all(bytes).map(|()| bytes.len()))
        }
    }
    let stream = sys::linkrank_stream { write: Some(write::<W>), ..sized!(linkrank_stream) };
    Channel::lend(&mut writer, stream, work)?;
    writer.flush().map_err(|cause| Error::from_io(STREAM_FAILED, &cause))
}

fn at_path<T>(path: &Path, work: impl FnOnce(&sys::linkrank_stream) -> Result<T>) -> Result<T> {
    let text = CString::new(path.as_os_str().as_bytes())
        .map_err(|_| Error::new(ErrorKind::InvalidArgument, "the path holds a zero byte"))?;
    work(&sys::linkrank_stream { path: text.as_ptr(), ..sized!(linkrank_stream) })
}

macro_rules! snapshots {
    ($owner:ident, $save:ident, $load:ident) => {
        impl $owner {
            /// Writes a snapshot, and flushes. Equal content gives equal bytes, on any device and
            /// after any history.
            pub fn save(&self, writer: impl Write, progress: Option<&Progress>) -> Result<()> {
                writing(writer, |to| call!($save(self.0, to, watched(progress))))
            }

            /// Replaces the file at a path with a snapshot, whole or not at all.
            pub fn save_file(
                &self,
                path: impl AsRef<Path>,
                progress: Option<&Progress>,
            ) -> Result<()> {
                at_path(path.as_ref(), |to| call!($save(self.0, to, watched(progress))))
            }

            /// Reads a snapshot, and nothing after it. One that is cut short, damaged, inconsistent
            /// or of a later version is an [`ErrorKind::InvalidArgument`].
            pub fn load(
                context: &Context,
                reader: impl Read,
                progress: Option<&Progress>,
            ) -> Result<Self> {
                reading(reader, |from| create!(Self, $load(context.0, from, watched(progress))))
            }

            /// Reads the snapshot at a path. If there is none, [`Error::io_kind`] says so.
            pub fn load_file(
                context: &Context,
                path: impl AsRef<Path>,
                progress: Option<&Progress>,
            ) -> Result<Self> {
                let path = path.as_ref();
                fs::metadata(path).map_err(|cause| Error::from_io(path.display(), &cause))?;
                at_path(path, |from| create!(Self, $load(context.0, from, watched(progress))))
            }
        }
    };
}

snapshots!(Graph, linkrank_graph_save, linkrank_graph_load);
snapshots!(IdMap, linkrank_id_map_save, linkrank_id_map_load);
snapshots!(Ranking, linkrank_ranking_save, linkrank_ranking_load);
snapshots!(Tree, linkrank_tree_save, linkrank_tree_load);
