//! Raw declarations of `linkrank.h`, which is their documentation. A field or parameter that C
//! calls `type` is `type_` here. The `linkrank` crate is the safe interface.
//!
//! A struct that starts with `size` may gain fields in a later version, as in C. So start it from
//! its init function or from zeros, never from a literal that lists every field.

#![no_std]
#![allow(non_camel_case_types)]

use core::marker::{PhantomData, PhantomPinned};

#[rustfmt::skip]
mod abi;
pub use abi::*;

/// What a handle points to: it cannot be made, moved or sent from Rust.
#[repr(C)]
struct Opaque([u8; 0], PhantomData<(*mut u8, PhantomPinned)>);
