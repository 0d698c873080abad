use linkrank_sys as sys;

use crate::array::{filled, flags, reading, writing};
use crate::table::Table;
use crate::{Context, ElementType, Graph, Input, Output, Request, Result};

c_enum! {
    /// Where [`Csr::copy_coo`] puts each entry.
    CooOrder {
        /// As stored.
        Storage = LINKRANK_STORAGE_ORDER,
        /// At the position of its id. The ids must be a permutation.
        Id = LINKRANK_ID_ORDER,
    }
}

/// What a [`Csr`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CsrInfo {
    /// `I32` or `I64`.
    pub index_type: ElementType,
    /// The numbers of rows and of columns.
    pub shape: (u64, u64),
    /// The number of entries.
    pub entries: u64,
    /// Whether no row's columns ever fall.
    pub sorted: bool,
}

/// How entries came out of [`Csr::copy_coo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CooInfo {
    /// Whether the rows never fall.
    pub rows_sorted: bool,
    /// Whether, besides, the columns never fall within a row.
    pub columns_sorted: bool,
}

/// Some of a matrix's entries, as lists of equal length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entries {
    /// Each entry's row.
    pub rows: Vec<i64>,
    /// Each entry's column.
    pub columns: Vec<i64>,
    /// Each entry's id.
    pub ids: Vec<i64>,
}

handle! {
    /// An immutable matrix in compressed sparse rows, all `i32` or all `i64`.
    ///
    /// Each entry has an id, by default its position, which goes with it into derived matrices.
    /// Duplicates and unsorted rows are legal. Where `rows` and `columns` name cells, they have the
    /// same length, or one has length 1.
    ///
    /// ```
    /// # use linkrank::{Context, Csr, Input};
    /// # let context = Context::new(&Default::default())?;
    /// let matrix = Csr::new(&context, (2, 3), &[0, 2, 3], &[0, 2, 1], Input::NONE)?;
    /// assert_eq!(matrix.transpose()?.find(&[2, 2], &[0, 1])?, [1, -1]);
    /// # Ok::<(), linkrank::Error>(())
    /// ```
    Csr(linkrank_csr), linkrank_csr_destroy
}

fn cell_count(rows: sys::linkrank_array, columns: sys::linkrank_array) -> usize {
    (if rows.length == 1 { columns.length } else { rows.length }) as usize
}

impl Csr {
    /// Checks and copies a matrix. `ids` may be [`Input::NONE`].
    pub fn new<'a>(
        context: &Context,
        shape: (u64, u64),
        indptr: impl Into<Input<'a>>,
        indices: impl Into<Input<'a>>,
        ids: impl Into<Input<'a>>,
    ) -> Result<Self> {
        let (indptr, indices, ids) = (reading(indptr), reading(indices), reading(ids));
        create!(Self, linkrank_csr_create(context.0, shape.0, shape.1, indptr, indices, ids))
    }

    /// A matrix in which the entries of a row keep the order given. `ids` may be [`Input::NONE`].
    pub fn from_coo<'a>(
        context: &Context,
        shape: (u64, u64),
        rows: impl Into<Input<'a>>,
        columns: impl Into<Input<'a>>,
        ids: impl Into<Input<'a>>,
    ) -> Result<Self> {
        let (rows, columns, ids) = (reading(rows), reading(columns), reading(ids));
        create!(Self, linkrank_csr_from_coo(context.0, shape.0, shape.1, rows, columns, ids))
    }

    /// A row for each of a graph's targets, with its distinct sources. `weights` receives each
    /// pair's share of its source's out-weight, under the stakes of any `request`.
    pub fn from_graph<'a>(
        graph: &Graph,
        request: Option<&Request>,
        index_type: ElementType,
        weights: impl Into<Output<'a>>,
    ) -> Result<Self> {
        let request = request.map_or(std::ptr::null_mut(), |request| request.raw.0);
        create!(
            Self,
            linkrank_csr_from_graph(graph.0, request, index_type as i32, writing(weights))
        )
    }

    /// What the matrix holds.
    pub fn info(&self) -> Result<CsrInfo> {
        let raw = fetch!(linkrank_csr_info, linkrank_csr_get_info(self.0))?;
        Ok(CsrInfo {
            index_type: raw.type_.try_into()?,
            shape: (raw.rows, raw.columns),
            entries: raw.entries,
            sorted: raw.sorted != 0,
        })
    }

    /// Writes the matrix's arrays.
    pub fn copy_arrays<'a>(
        &self,
        indptr: impl Into<Output<'a>>,
        indices: impl Into<Output<'a>>,
        ids: impl Into<Output<'a>>,
    ) -> Result<()> {
        call!(linkrank_csr_copy(self.0, writing(indptr), writing(indices), writing(ids)))
    }

    /// Writes the matrix's entries as coordinates.
    pub fn copy_coo<'a>(
        &self,
        order: CooOrder,
        rows: impl Into<Output<'a>>,
        columns: impl Into<Output<'a>>,
        ids: impl Into<Output<'a>>,
    ) -> Result<CooInfo> {
        let (order, rows, columns, ids) =
            (order as i32, writing(rows), writing(columns), writing(ids));
        let raw =
            fetch!(linkrank_coo_info, linkrank_csr_to_coo(self.0, order, rows, columns, ids))?;
        Ok(CooInfo { rows_sorted: raw.rows_sorted != 0, columns_sorted: raw.columns_sorted != 0 })
    }

    /// The number of entries in each of `rows`.
    pub fn row_counts<'a>(&self, rows: impl Into<Input<'a>>) -> Result<Vec<usize>> {
        let rows = rows.into();
        filled(rows.len(), |counts| call!(linkrank_csr_row_counts(self.0, rows.0, counts)))
    }

    /// One row's columns and ids, in storage order.
    pub fn row(&self, row: u64) -> Result<(Vec<i64>, Vec<i64>)> {
        let count = self.row_counts(&[row])?[0];
        let (mut columns, mut ids) = (vec![0; count], vec![0; count]);
        call!(linkrank_csr_row(self.0, row, writing(&mut columns), writing(&mut ids)))?;
        Ok((columns, ids))
    }

    /// Whether each cell has an entry.
    pub fn contains<'a>(
        &self,
        rows: impl Into<Input<'a>>,
        columns: impl Into<Input<'a>>,
    ) -> Result<Vec<bool>> {
        let (rows, columns) = (reading(rows), reading(columns));
        flags(cell_count(rows, columns), |found| {
            call!(linkrank_csr_contains(self.0, rows, columns, found))
        })
    }

    /// The id of each cell's first entry in storage order, or -1.
    pub fn find<'a>(
        &self,
        rows: impl Into<Input<'a>>,
        columns: impl Into<Input<'a>>,
    ) -> Result<Vec<i64>> {
        let (rows, columns) = (reading(rows), reading(columns));
        filled(cell_count(rows, columns), |ids| {
            call!(linkrank_csr_find(self.0, rows, columns, ids))
        })
    }

    /// Every entry of the cells, in the order asked and then in storage order.
    pub fn find_all<'a>(
        &self,
        rows: impl Into<Input<'a>>,
        columns: impl Into<Input<'a>>,
    ) -> Result<Entries> {
        let table = create!(Table, linkrank_csr_find_all(self.0, reading(rows), reading(columns)))?;
        Ok(Entries { rows: table.column(0)?, columns: table.column(1)?, ids: table.column(2)? })
    }

    /// Whether any cell has two entries.
    pub fn has_duplicate(&self) -> Result<bool> {
        let mut found = 0;
        call!(linkrank_csr_has_duplicate(self.0, &mut found))?;
        Ok(found != 0)
    }

    /// The matrix with rows and columns exchanged.
    pub fn transpose(&self) -> Result<Self> {
        create!(Self, linkrank_csr_transpose(self.0))
    }

    /// The matrix with each row's columns ascending.
    pub fn sorted(&self) -> Result<Self> {
        create!(Self, linkrank_csr_sort(self.0))
    }

    /// Sorts each row of the caller's `indices`, and `ids` (which may be [`Output::NONE`]) with it.
    pub fn sort_in_place<'a>(
        context: &Context,
        shape: (u64, u64),
        indptr: impl Into<Input<'a>>,
        indices: impl Into<Output<'a>>,
        ids: impl Into<Output<'a>>,
    ) -> Result<()> {
        let (indptr, indices, ids) = (reading(indptr), writing(indices), writing(ids));
        call!(linkrank_csr_sort_in_place(context.0, shape.0, shape.1, indptr, indices, ids))
    }

    /// A range of the rows.
    pub fn slice_range(&self, rows: std::ops::Range<u64>) -> Result<Self> {
        create!(Self, linkrank_csr_slice_range(self.0, rows.start, rows.end))
    }

    /// The matrix whose row i is row `rows[i]`; rows may repeat.
    pub fn slice_rows<'a>(&self, rows: impl Into<Input<'a>>) -> Result<Self> {
        create!(Self, linkrank_csr_slice_rows(self.0, reading(rows)))
    }

    /// The same, keeping only the distinct `columns`, numbered by their place in that list.
    pub fn slice<'a>(
        &self,
        rows: impl Into<Input<'a>>,
        columns: impl Into<Input<'a>>,
    ) -> Result<Self> {
        create!(Self, linkrank_csr_slice(self.0, reading(rows), reading(columns)))
    }

    /// The matrix in which row r has become `new_rows[r]`, and column c `new_columns[c]`.
    pub fn reorder<'a>(
        &self,
        new_rows: impl Into<Input<'a>>,
        new_columns: impl Into<Input<'a>>,
    ) -> Result<Self> {
        create!(Self, linkrank_csr_reorder(self.0, reading(new_rows), reading(new_columns)))
    }
}
