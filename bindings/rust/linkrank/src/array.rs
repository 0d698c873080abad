use std::marker::PhantomData;
use std::ptr;

use linkrank_sys as sys;

use crate::Result;

c_enum! {
    /// The type of an array's elements.
    ElementType {
        /// No type: that of the default [`Layout`](crate::Layout).
        None = LINKRANK_NONE,
        /// `u8`
        U8 = LINKRANK_UINT8,
        /// `i32`
        I32 = LINKRANK_INT32,
        /// `u32`
        U32 = LINKRANK_UINT32,
        /// `i64`
        I64 = LINKRANK_INT64,
        /// `u64`
        U64 = LINKRANK_UINT64,
        /// `f32`, in layouts only
        F32 = LINKRANK_FLOAT32,
        /// `f64`
        F64 = LINKRANK_FLOAT64,
    }
}

mod private {
    pub trait Sealed {}
}

/// What an array can hold. An index, count or stake may have any of the 32- and 64-bit integer
/// types, in an input or an output; a value that does not fit is an error.
pub trait Element: Copy + Default + private::Sealed {
    /// The library's name for the type.
    const TYPE: ElementType;
}

macro_rules! elements {
    ($($rust:ty: $name:ident),*) => {$(
        impl private::Sealed for $rust {}
        impl Element for $rust {
            const TYPE: ElementType = ElementType::$name;
        }
    )*};
}
elements!(u8: U8, i32: I32, u32: U32, i64: I64, u64: U64, f32: F32, f64: F64);
#[cfg(target_pointer_width = "64")]
elements!(isize: I64, usize: U64);

const NO_ARRAY: sys::linkrank_array = sys::linkrank_array {
    data: ptr::null_mut(),
    length: 0,
    stride: 0,
    type_: sys::LINKRANK_NONE,
    memory: sys::LINKRANK_HOST_MEMORY,
};

fn on_host<T: Element>(data: *const T, length: usize, stride: usize) -> sys::linkrank_array {
    sys::linkrank_array {
        data: data.cast_mut().cast(),
        length: length as u64,
        stride: stride as i64,
        type_: T::TYPE as i32,
        memory: sys::LINKRANK_HOST_MEMORY,
    }
}

fn on_device<T: Element>(data: *const T, length: usize, stride: usize) -> sys::linkrank_array {
    sys::linkrank_array { memory: sys::LINKRANK_DEVICE_MEMORY, ..on_host(data, length, stride) }
}

/// A borrowed array for the library to read. Slices, arrays and vectors convert to it by reference.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a>(pub(crate) sys::linkrank_array, PhantomData<&'a ()>);

// SAFETY: it is a shared borrow of plain numbers.
unsafe impl Send for Input<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Input<'_> {}

impl<'a> Input<'a> {
    /// No array, for an optional input that is absent.
    pub const NONE: Self = Self(NO_ARRAY, PhantomData);

    /// One field of a slice of structs, without a copy.
    ///
    /// ```
    /// # use linkrank::{Input, Links};
    /// let rows = [(0_u64, 1_u64), (1, 2)];
    /// let links = Links::plain(Input::column(&rows, |row| &row.0), Input::column(&rows, |row| &row.1));
    /// ```
    ///
    /// # Panics
    ///
    /// If the field is not inside its row, at the same place in each.
    pub fn column<Row, T: Element>(rows: &'a [Row], field: impl Fn(&Row) -> &T) -> Self {
        let offset_in =
            |row| ptr::from_ref(field(row)).addr().wrapping_sub(ptr::from_ref(row).addr());
        let Some(offset) = rows.first().map(offset_in) else {
            return Self(on_host(ptr::null::<T>(), 0, 0), PhantomData);
        };
        // Each row is asked, since an enum's variants differ. For a plain field this costs nothing.
        let inside = offset.saturating_add(size_of::<T>()) <= size_of::<Row>();
        assert!(
            inside && rows.iter().all(|row| offset_in(row) == offset),
            "a column's field must be at the same place inside each row"
        );
        let first = rows.as_ptr().wrapping_byte_add(offset).cast::<T>();
        Self(on_host(first, rows.len(), size_of::<Row>()), PhantomData)
    }

    /// Memory on the context's GPU. The stride is in bytes, and 0 means packed.
    ///
    /// # Safety
    ///
    /// The elements must be allocated, completely written, and stay unchanged for `'a`.
    pub unsafe fn device<T: Element>(data: *const T, length: usize, stride: usize) -> Self {
        Self(on_device(data, length, stride), PhantomData)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.length as usize
    }
}

/// A borrowed array for the library to fill. It must have exactly the length described. Slices,
/// arrays and vectors convert to it by mutable reference.
#[derive(Debug)]
pub struct Output<'a>(pub(crate) sys::linkrank_array, PhantomData<&'a mut ()>);

// SAFETY: it is an exclusive borrow of plain numbers.
unsafe impl Send for Output<'_> {}
// SAFETY: nothing can be done through a shared reference.
unsafe impl Sync for Output<'_> {}

impl Output<'_> {
    /// No array, for an output that is left out.
    pub const NONE: Self = Self(NO_ARRAY, PhantomData);

    /// Memory on the context's GPU. The stride is in bytes, and 0 means packed.
    ///
    /// # Safety
    ///
    /// The elements must be allocated, and nothing else may use them while the result lives.
    pub unsafe fn device<T: Element>(data: *mut T, length: usize, stride: usize) -> Self {
        Self(on_device(data, length, stride), PhantomData)
    }
}

macro_rules! views_of {
    ($list:ty $(, $length:ident)?) => {
        impl<'a, T: Element $(, const $length: usize)?> From<&'a $list> for Input<'a> {
            fn from(values: &'a $list) -> Self {
                Self(on_host(values.as_ptr(), values.len(), 0), PhantomData)
            }
        }

        impl<'a, T: Element $(, const $length: usize)?> From<&'a mut $list> for Output<'a> {
            fn from(values: &'a mut $list) -> Self {
                Self(on_host(values.as_mut_ptr(), values.len(), 0), PhantomData)
            }
        }
    };
}
views_of!([T]);
views_of!(Vec<T>);
views_of!([T; N], N);

pub(crate) fn reading<'a>(values: impl Into<Input<'a>>) -> sys::linkrank_array {
    values.into().0
}

pub(crate) fn writing<'a>(values: impl Into<Output<'a>>) -> sys::linkrank_array {
    values.into().0
}

/// A new vector that `fill` has written.
pub(crate) fn filled<T: Element>(
    length: usize,
    fill: impl FnOnce(sys::linkrank_array) -> Result<()>,
) -> Result<Vec<T>> {
    let mut values = vec![T::default(); length];
    fill(writing(&mut values))?;
    Ok(values)
}

/// The same, for a call that answers with one byte for each question.
pub(crate) fn flags(
    length: usize,
    fill: impl FnOnce(sys::linkrank_array) -> Result<()>,
) -> Result<Vec<bool>> {
    Ok(filled::<u8>(length, fill)?.into_iter().map(|byte| byte != 0).collect())
}
