//! Calling the library.
//!
//! Every call in this crate is sound for the same reasons. A handle is alive while its owner is
//! borrowed. An `Input` or `Output` borrows its memory for the whole call, and the library keeps no
//! pointer. The library checks lengths, types and indices itself, and never unwinds.

use std::ffi::c_char;

use linkrank_sys as sys;

use crate::{Error, Result};

/// Calls a function that can fail, adding its last argument, the error.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut error = sys::linkrank_error { status: 0, message: [0; 508] };
        // SAFETY: see this module's description.
        let status = unsafe { sys::$function($($argument,)* &mut error) };
        $crate::ffi::check(status, &error)
    }};
}

/// Calls a function whose last output is a new handle, and gives that to its owner.
macro_rules! create {
    ($owner:ident, $function:ident($($argument:expr),* $(,)?)) => {{
        let mut made = std::ptr::null_mut();
        call!($function($($argument,)* &mut made)).map(|()| $owner(made))
    }};
}

/// A zeroed struct whose `size` is set.
macro_rules! sized {
    ($name:ident) => {
        sys::$name {
            size: size_of::<sys::$name>() as u32,
            // SAFETY: these structs hold only numbers and raw pointers.
            ..unsafe { std::mem::zeroed() }
        }
    };
}

/// Options with the library's defaults.
macro_rules! defaults {
    ($name:ident, $init:ident $(, $argument:expr)?) => {{
        let mut options = sized!($name);
        // SAFETY: it writes no more than the size given.
        unsafe { sys::$init(&mut options, size_of::<sys::$name>() $(, $argument)?) };
        options
    }};
}

/// Calls a function whose last output is a struct that starts with its size.
macro_rules! fetch {
    ($name:ident, $function:ident($($argument:expr),* $(,)?)) => {{
        let mut result = sized!($name);
        call!($function($($argument,)* &mut result)).map(|()| result)
    }};
}

/// Declares the owner of a handle.
macro_rules! handle {
    ($(#[$doc:meta])* $owner:ident($raw:ident), $destroy:ident) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $owner(pub(crate) *mut sys::$raw);

        impl Drop for $owner {
            fn drop(&mut self) {
                // SAFETY: the handle has this one owner, and no call is borrowing it.
                unsafe { sys::$destroy(self.0) }
            }
        }

        // SAFETY: linkrank.h lets any thread use or destroy a handle.
        unsafe impl Send for $owner {}
        // SAFETY: it lets threads share one too, unless a request is being changed, which takes &mut.
        unsafe impl Sync for $owner {}
    };
}

/// Declares an enum whose values are the header's.
macro_rules! c_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $value:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        #[non_exhaustive]
        #[repr(i32)]
        pub enum $name {
            $($(#[$doc])* $variant = sys::$value,)*
        }

        impl TryFrom<i32> for $name {
            type Error = $crate::Error;

            fn try_from(raw: i32) -> $crate::Result<Self> {
                match raw {
                    $(sys::$value => Ok(Self::$variant),)*
                    _ => Err($crate::Error::new(
                        $crate::ErrorKind::Other,
                        format!("{raw} is no {} that this crate knows", stringify!($name)),
                    )),
                }
            }
        }
    };
}

pub(crate) fn check(status: sys::linkrank_status, error: &sys::linkrank_error) -> Result<()> {
    if status == sys::LINKRANK_OK {
        return Ok(());
    }
    // SAFETY: it only reads the error.
    let vertex = unsafe { sys::linkrank_error_vertex(error) };
    Err(Error::from_status(status, text(&error.message), vertex.try_into().ok()))
}

pub(crate) fn text(field: &[c_char]) -> String {
    let bytes: Vec<u8> = field.iter().map(|&c| c as u8).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A text field that is empty when it has nothing to say.
pub(crate) fn optional_text(field: &[c_char]) -> Option<String> {
    Some(text(field)).filter(|text| !text.is_empty())
}
