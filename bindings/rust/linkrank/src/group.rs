use std::ffi::{c_void, CString};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::{io, ptr, slice};

use linkrank_sys as sys;

use crate::{Context, Result};

struct Member<F> {
    processes: usize,
    exchange: F,
}

unsafe extern "C" fn exchange<F: FnMut(&[&[u8]], &mut [&mut [u8]]) -> io::Result<()>>(
    user: *mut c_void,
    sends: *const sys::linkrank_message,
    receives: *const sys::linkrank_message,
) -> i32 {
    // SAFETY: the library makes one exchange at a time, and lends a message for each process.
    unsafe {
        let member = &mut *user.cast::<Member<F>>();
        let parts = |first| {
            slice::from_raw_parts(first, member.processes).iter().map(
                |each: &sys::linkrank_message| {
                    let data =
                        if each.length == 0 { ptr::dangling_mut() } else { each.data.cast::<u8>() };
                    (data, each.length as usize)
                },
            )
        };
        let sends: Vec<_> =
            parts(sends).map(|(data, length)| slice::from_raw_parts(data, length)).collect();
        let zeroed = |(data, length)| {
            ptr::write_bytes(data, 0, length);
            slice::from_raw_parts_mut(data, length)
        };
        let mut receives: Vec<_> = parts(receives).map(zeroed).collect();
        let outcome = catch_unwind(AssertUnwindSafe(|| (member.exchange)(&sends, &mut receives)));
        i32::from(!matches!(outcome, Ok(Ok(()))))
    }
}

unsafe extern "C" fn release<F>(user: *mut c_void) {
    // SAFETY: `join` made this box, and the library releases it once.
    drop(unsafe { Box::from_raw(user.cast::<Member<F>>()) });
}

impl Context {
    /// A context whose id maps and graphs are spread over a group of processes, with the same
    /// results. All of them call this, and then number ids, build graphs, rank and query in the same
    /// order. One that could make no context passes `None`, and all fail.
    ///
    /// `exchange(sends, receives)` sends `sends[p]` to each process `p`, and fills `receives[p]`
    /// from it. Both sides have the same length. An error or a panic ends the group.
    pub fn join<F>(
        context: Option<&Self>,
        process: u32,
        processes: u32,
        exchange: F,
    ) -> Result<Self>
    where
        F: FnMut(&[&[u8]], &mut [&mut [u8]]) -> io::Result<()> + Send + 'static,
    {
        let group = sys::linkrank_group {
            process,
            processes,
            exchange: Some(self::exchange::<F>),
            release: Some(release::<F>),
            user: Box::into_raw(Box::new(Member { processes: processes as usize, exchange }))
                .cast(),
            ..sized!(linkrank_group)
        };
        create!(Self, linkrank_context_join(context.map_or(ptr::null_mut(), |own| own.0), &group))
    }

    /// For a process that cannot make the group's next call. That call fails everywhere as
    /// cancelled, with this message, and so does this one, unless all processes make it.
    pub fn give_up(&self, message: &str) -> Result<()> {
        let text = CString::new(message.replace('\0', " ")).unwrap_or_default();
        call!(linkrank_context_give_up(self.0, text.as_ptr()))
    }
}
