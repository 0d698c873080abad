use std::{fmt, io};

use linkrank_sys as sys;

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of range, or of the wrong type or length.
    InvalidArgument,
    /// A total, a count or an output value does not fit its type.
    Overflow,
    /// The machine's memory, or the context's limit, is too small.
    OutOfMemory,
    /// A GPU was demanded and none can be used.
    NoGpu,
    /// The GPU failed, and what it held cannot be read.
    DeviceLost,
    /// The call's [`Progress`](crate::Progress) was cancelled.
    Cancelled,
    /// A fault of the library, or of the machine's arithmetic.
    Internal,
    /// The library is of another version than this crate knows.
    Other,
    /// A snapshot's file, reader or writer failed.
    Io,
}

/// A failed call, which has changed no handle. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    vertex: Option<u64>,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The vertex that the failure is about, such as one whose weights overflow.
    pub fn vertex(&self) -> Option<u64> {
        self.vertex
    }

    /// What a reader or writer reported, or why a file to load could not be found.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn from_io(what: impl fmt::Display, cause: &io::Error) -> Self {
        Self { io_kind: Some(cause.kind()), ..Self::new(ErrorKind::Io, format!("{what}: {cause}")) }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), vertex: None, io_kind: None }
    }

    pub(crate) fn from_status(
        status: sys::linkrank_status,
        message: String,
        vertex: Option<u64>,
    ) -> Self {
        let kind = match status {
            sys::LINKRANK_INVALID_ARGUMENT => ErrorKind::InvalidArgument,
            sys::LINKRANK_OVERFLOW => ErrorKind::Overflow,
            sys::LINKRANK_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
            sys::LINKRANK_NO_GPU => ErrorKind::NoGpu,
            sys::LINKRANK_DEVICE_LOST => ErrorKind::DeviceLost,
            sys::LINKRANK_CANCELLED => ErrorKind::Cancelled,
            sys::LINKRANK_INTERNAL_ERROR => ErrorKind::Internal,
            sys::LINKRANK_IO_ERROR => ErrorKind::Io,
            _ => ErrorKind::Other,
        };
        Self { vertex, ..Self::new(kind, message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
