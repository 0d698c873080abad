use linkrank_sys as sys;

use crate::array::{filled, reading, writing};
use crate::progress::watched;
use crate::table::Table;
use crate::{Context, Element, ElementType, Error, ErrorKind, Input, Output, Progress, Result};

c_enum! {
    /// How new ids are numbered. Ranks depend on the numbering, and only numbering all ids at once,
    /// ascending, does not depend on the order in which links arrive.
    IdOrder {
        /// Integers by value, strings by bytes.
        Ascending = LINKRANK_ASCENDING,
        /// Link by link, the source before the target.
        FirstAppearance = LINKRANK_FIRST_APPEARANCE,
    }
}

/// Byte strings packed one after another. Collect it from anything that is `AsRef<[u8]>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strings {
    offsets: Vec<usize>,
    bytes: Vec<u8>,
}

impl Strings {
    /// The strings, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.offsets.windows(2).map(|ends| &self.bytes[ends[0]..ends[1]])
    }
}

impl<S: AsRef<[u8]>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let (mut offsets, mut bytes) = (vec![0], Vec::new());
        for string in strings {
            bytes.extend_from_slice(string.as_ref());
            offsets.push(bytes.len());
        }
        Self { offsets, bytes }
    }
}

/// A borrowed column of ids. Integer arrays and [`Strings`] convert to it by reference.
#[derive(Clone, Copy, Debug)]
pub struct Ids<'a> {
    values: Input<'a>,
    bytes: Input<'a>,
}

impl<'a> Ids<'a> {
    /// No column, as the targets when a single column is numbered.
    pub const NONE: Self = Self { values: Input::NONE, bytes: Input::NONE };

    /// Byte strings as Arrow keeps them: ascending offsets into `bytes`, one more than there are ids.
    pub fn packed(offsets: impl Into<Input<'a>>, bytes: impl Into<Input<'a>>) -> Self {
        Self { values: offsets.into(), bytes: bytes.into() }
    }

    fn len(&self) -> usize {
        self.values.len().saturating_sub((self.bytes.0.type_ != sys::LINKRANK_NONE).into())
    }

    fn raw(&self) -> sys::linkrank_ids {
        sys::linkrank_ids { values: self.values.0, bytes: self.bytes.0 }
    }
}

impl<'a, T: Into<Input<'a>>> From<T> for Ids<'a> {
    fn from(integers: T) -> Self {
        Self { values: integers.into(), ..Self::NONE }
    }
}

impl<'a> From<&'a Strings> for Ids<'a> {
    fn from(strings: &'a Strings) -> Self {
        Self::packed(&strings.offsets, &strings.bytes)
    }
}

/// What an [`IdMap`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdMapInfo {
    /// The type of the ids; `U8` for byte strings.
    pub id_type: ElementType,
    /// The number of ids.
    pub count: u64,
}

handle! {
    /// An immutable map from ids to the numbers from 0 up, and back.
    ///
    /// ```
    /// # use linkrank::{Context, IdMap, IdOrder, Strings};
    /// # let context = Context::new(&Default::default())?;
    /// let (from, to) = (Strings::from_iter(["y", "z"]), Strings::from_iter(["x", "x"]));
    /// let (mut sources, mut targets) = ([0_u32; 2], [0_u32; 2]);
    /// let order = IdOrder::Ascending;
    /// let map = IdMap::new(&context, order, &from, &to, &mut sources, &mut targets, None)?;
    /// assert_eq!((sources, targets), ([1, 2], [0, 0]));
    /// assert_eq!(map.strings(&[2])?, Strings::from_iter(["z"]));
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    IdMap(linkrank_id_map), linkrank_id_map_destroy
}

impl IdMap {
    /// Numbers the ids of links, and writes each id's number.
    pub fn new<'a>(
        context: &Context,
        order: IdOrder,
        sources: impl Into<Ids<'a>>,
        targets: impl Into<Ids<'a>>,
        source_numbers: impl Into<Output<'a>>,
        target_numbers: impl Into<Output<'a>>,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let (sources, targets) = (sources.into().raw(), targets.into().raw());
        let (from, to) = (writing(source_numbers), writing(target_numbers));
        let (order, progress) = (order as i32, watched(progress));
        create!(Self, linkrank_renumber(context.0, order, sources, targets, from, to, progress))
    }

    /// The same, on top of this map: its ids keep their numbers, and new ones follow.
    pub fn extend<'a>(
        &self,
        order: IdOrder,
        sources: impl Into<Ids<'a>>,
        targets: impl Into<Ids<'a>>,
        source_numbers: impl Into<Output<'a>>,
        target_numbers: impl Into<Output<'a>>,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let (sources, targets) = (sources.into().raw(), targets.into().raw());
        let (from, to) = (writing(source_numbers), writing(target_numbers));
        let (order, progress) = (order as i32, watched(progress));
        create!(Self, linkrank_renumber_extend(self.0, order, sources, targets, from, to, progress))
    }

    /// What the map holds.
    pub fn info(&self) -> Result<IdMapInfo> {
        let raw = fetch!(linkrank_id_map_info, linkrank_id_map_get_info(self.0))?;
        Ok(IdMapInfo { id_type: raw.type_.try_into()?, count: raw.count })
    }

    /// Each id's number, if it has one.
    pub fn numbers<'a>(&self, ids: impl Into<Ids<'a>>) -> Result<Vec<Option<u64>>> {
        let ids = ids.into();
        let numbers = filled::<i64>(ids.len(), |numbers| {
            call!(linkrank_id_map_numbers(self.0, ids.raw(), numbers))
        })?;
        Ok(numbers.into_iter().map(|number| number.try_into().ok()).collect())
    }

    /// The integer ids of `numbers` or, given [`Input::NONE`], of all numbers in order.
    pub fn integers<'a, T: Element>(&self, numbers: impl Into<Input<'a>>) -> Result<Vec<T>> {
        self.ids(reading(numbers), false)?.column(0)
    }

    /// The same, for a map of strings.
    pub fn strings<'a>(&self, numbers: impl Into<Input<'a>>) -> Result<Strings> {
        let table = self.ids(reading(numbers), true)?;
        Ok(Strings { offsets: table.column(0)?, bytes: table.column(1)? })
    }

    fn ids(&self, numbers: sys::linkrank_array, strings: bool) -> Result<Table> {
        if (self.info()?.id_type == ElementType::U8) != strings {
            let message = "string ids are read with `strings`, and integer ids with `integers`";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        create!(Table, linkrank_id_map_ids(self.0, numbers))
    }
}
