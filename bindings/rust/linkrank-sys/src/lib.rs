//! Raw declarations of `linkrank.h`, which is their documentation. A field or parameter that C
//! calls `type` is `type_` here. The `linkrank` crate is the safe interface.

#![no_std]
#![allow(non_camel_case_types)]

use core::marker::{PhantomData, PhantomPinned};

#[rustfmt::skip]
mod abi;
pub use abi::*;

/// What a handle points to: it cannot be made, moved or sent from Rust.
#[repr(C)]
struct Opaque([u8; 0], PhantomData<(*mut u8, PhantomPinned)>);
