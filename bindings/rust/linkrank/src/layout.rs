use std::ffi::CString;

use linkrank_sys as sys;

use crate::array::{reading, writing};
use crate::{Context, ElementType, Error, ErrorKind, Input, Output, Ranking, Result};

/// The fields of a [`Layout`]. Offsets and strides count elements.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutInfo {
    /// The type of the elements.
    pub element_type: ElementType,
    /// False for the default layout, whose format is undefined.
    pub blocked: bool,
    /// The size of an array.
    pub bytes: u64,
    /// Where the first element is.
    pub base_offset: i64,
    /// The dimensions.
    pub dims: Vec<i64>,
    /// Each rounded up to its blocks' product.
    pub padded_dims: Vec<i64>,
    /// Where each starts within its padded one.
    pub padded_offsets: Vec<i64>,
    /// From one block of a dimension to the next.
    pub strides: Vec<i64>,
    /// The inner blocks, outermost first.
    pub block_sizes: Vec<i64>,
    /// The dimension that each of them divides.
    pub block_dims: Vec<i64>,
}

handle! {
    /// How an array of several dimensions lies in memory. It is immutable, and belongs to no context.
    ///
    /// ```
    /// # use linkrank::{ElementType, Layout};
    /// let layout = Layout::from_tag(ElementType::F32, &[17, 20, 3, 3], "ABcd16a16b")?;
    /// assert_eq!(layout.info()?.padded_dims, [32, 32, 3, 3]);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Layout(linkrank_layout), linkrank_layout_destroy
}

impl Layout {
    /// In a tag such as `ab`, `ba` or `aB16b`, letters give the dimensions outermost first, capitals
    /// are blocked, and the suffix lists the inner blocks.
    pub fn from_tag(element_type: ElementType, dims: &[i64], tag: &str) -> Result<Self> {
        let tag = CString::new(tag).map_err(|_| {
            Error::new(ErrorKind::InvalidArgument, format!("the tag {tag:?} holds a zero byte"))
        })?;
        create!(Self, linkrank_layout_from_tag(element_type as i32, reading(dims), tag.as_ptr()))
    }

    /// Without strides, the last dimension is packed innermost. No dims and [`ElementType::None`]
    /// make the default layout.
    pub fn from_strides(
        element_type: ElementType,
        dims: &[i64],
        strides: Option<&[i64]>,
    ) -> Result<Self> {
        let strides = strides.map_or(Input::NONE, Input::from).0;
        create!(Self, linkrank_layout_from_strides(element_type as i32, reading(dims), strides))
    }

    /// The layout's fields.
    pub fn info(&self) -> Result<LayoutInfo> {
        let raw = fetch!(linkrank_layout_info, linkrank_layout_get_info(self.0))?;
        let (dims, blocks) = (..raw.dim_count as usize, ..raw.block_count as usize);
        Ok(LayoutInfo {
            element_type: raw.type_.try_into()?,
            blocked: raw.format == sys::LINKRANK_FORMAT_BLOCKED,
            bytes: raw.bytes,
            base_offset: raw.base_offset,
            dims: raw.dims[dims].to_vec(),
            padded_dims: raw.padded_dims[dims].to_vec(),
            padded_offsets: raw.padded_offsets[dims].to_vec(),
            strides: raw.strides[dims].to_vec(),
            block_sizes: raw.block_sizes[blocks].to_vec(),
            block_dims: raw.block_dims[blocks].to_vec(),
        })
    }

    /// Copies an array of this layout to one of another, with the same type and dims. Each spans its
    /// layout's bytes, and whatever in `to` holds no element is set to zero.
    pub fn copy<'a>(
        &self,
        context: &Context,
        from: impl Into<Input<'a>>,
        to_layout: &Self,
        to: impl Into<Output<'a>>,
    ) -> Result<()> {
        call!(linkrank_layout_copy(context.0, self.0, reading(from), to_layout.0, writing(to)))
    }

    /// Writes rankings into an array of this layout, whose dims are `[vertices, rankings]`.
    pub fn copy_rankings<'a>(
        &self,
        rankings: impl IntoIterator<Item = &'a Ranking>,
        ranks: impl Into<Output<'a>>,
    ) -> Result<()> {
        let raw: Vec<_> = rankings.into_iter().map(|ranking| ranking.0).collect();
        call!(linkrank_layout_copy_rankings(raw.as_ptr(), raw.len() as u64, self.0, writing(ranks)))
    }
}

/// Compares layouts, not tags, and ignores the strides of unpadded dimensions of size 1.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        let mut equal = 0;
        call!(linkrank_layout_equal(self.0, other.0, &mut equal)).is_ok() && equal != 0
    }
}

impl Eq for Layout {}
