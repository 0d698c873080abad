package linkrank

// #include <linkrank.h>
import "C"

import "unsafe"

// A CSR is an immutable matrix in compressed sparse rows, all int32 or all int64. Each entry has an
// id, by default its position, which goes with it into derived matrices. Duplicates and unsorted
// rows are legal. Where rows and columns name cells, they have one length, or one has length 1.
type CSR struct{ csr *handle }

// CSRArrays are a matrix's arrays. IDs may be the zero Array.
type CSRArrays struct {
	Indptr, Indices, IDs Array
}

// COOArrays are a matrix's entries as coordinates. IDs may be the zero Array.
type COOArrays struct {
	Rows, Columns, IDs Array
}

// CSRInfo describes a [CSR].
type CSRInfo struct {
	Type                   Type
	Rows, Columns, Entries uint64
	Sorted                 bool // no row's columns ever fall
}

// A COOOrder says where [CSR.CopyCOO] puts each entry.
type COOOrder int32

// The orders of entries.
const (
	ByStorage COOOrder = C.LINKRANK_STORAGE_ORDER
	ByID      COOOrder = C.LINKRANK_ID_ORDER // at the position of its id; ids must be a permutation
)

// COOInfo says how entries came out.
type COOInfo struct {
	RowsSorted    bool // the rows never fall
	ColumnsSorted bool // besides, the columns never fall within a row
}

func newCSR(create func(*call, **C.linkrank_csr) C.linkrank_status) (*CSR, error) {
	var made *C.linkrank_csr
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &CSR{newHandle(unsafe.Pointer(made), func() { C.linkrank_csr_destroy(made) })}, nil
}

func (m *CSR) use(c *call) *C.linkrank_csr { return (*C.linkrank_csr)(c.hold(valueOf(m).csr, "CSR")) }

// Close releases the matrix. It always returns nil.
func (m *CSR) Close() error { return valueOf(m).csr.close() }

// NewCSR checks and copies a matrix.
func (x *Context) NewCSR(rows, columns uint64, arrays CSRArrays) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_create(x.use(c), C.uint64_t(rows), C.uint64_t(columns), in(arrays.Indptr),
			in(arrays.Indices), in(arrays.IDs), made, c.err)
	})
}

// NewCSRFromCOO makes a matrix in which the entries of a row keep the order given.
func (x *Context) NewCSRFromCOO(rows, columns uint64, entries COOArrays) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_from_coo(x.use(c), C.uint64_t(rows), C.uint64_t(columns),
			in(entries.Rows), in(entries.Columns), in(entries.IDs), made, c.err)
	})
}

// CSR returns the in-links: a row for each target with its distinct sources, as Int32 or Int64. weights
// receives each pair's share of its source's out-weight, under the stakes of request if not nil.
func (g *Graph) CSR(request *Request, indexType Type, weights Array) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		var stakes *C.linkrank_request
		if request != nil {
			stakes = request.use(c)
		}
		return C.linkrank_csr_from_graph(g.use(c), stakes, C.linkrank_type(indexType), c.out(weights), made, c.err)
	})
}

// Info describes the matrix.
func (m *CSR) Info() (CSRInfo, error) {
	raw := C.linkrank_csr_info{size: C.sizeof_linkrank_csr_info}
	err := run(func(c *call) C.linkrank_status { return C.linkrank_csr_get_info(m.use(c), &raw, c.err) })
	return CSRInfo{
		Type:    Type(raw._type),
		Rows:    uint64(raw.rows),
		Columns: uint64(raw.columns),
		Entries: uint64(raw.entries),
		Sorted:  raw.sorted != 0,
	}, err
}

// CopyArrays writes the matrix's arrays.
func (m *CSR) CopyArrays(to CSRArrays) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_csr_copy(m.use(c), c.out(to.Indptr), c.out(to.Indices), c.out(to.IDs), c.err)
	})
}

// CopyCOO writes the matrix's entries.
func (m *CSR) CopyCOO(order COOOrder, to COOArrays) (COOInfo, error) {
	raw := C.linkrank_coo_info{size: C.sizeof_linkrank_coo_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_csr_to_coo(m.use(c), C.linkrank_coo_order(order), c.out(to.Rows),
			c.out(to.Columns), c.out(to.IDs), &raw, c.err)
	})
	return COOInfo{RowsSorted: raw.rows_sorted != 0, ColumnsSorted: raw.columns_sorted != 0}, err
}

// RowCounts returns the number of entries in each of rows.
func (m *CSR) RowCounts(rows Array) ([]int64, error) {
	return filled[int64](uint64(rows.Len()), func(counts Array) error {
		return run(func(c *call) C.linkrank_status {
			return C.linkrank_csr_row_counts(m.use(c), in(rows), c.out(counts), c.err)
		})
	})
}

// Row returns one row's columns and ids, in storage order.
func (m *CSR) Row(row uint64) (columns, ids []int64, err error) {
	counts, err := m.RowCounts(Slice([]uint64{row}))
	if err != nil {
		return nil, nil, err
	}
	columns, ids = make([]int64, counts[0]), make([]int64, counts[0])
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_csr_row(m.use(c), C.uint64_t(row), c.out(Slice(columns)), c.out(Slice(ids)), c.err)
	}); err != nil {
		return nil, nil, err
	}
	return columns, ids, nil
}

func cellCount(rows, columns Array) int {
	if rows.Len() == 1 {
		return columns.Len()
	}
	return rows.Len()
}

// Contains reports whether each cell has an entry.
func (m *CSR) Contains(rows, columns Array) ([]bool, error) {
	return flags(cellCount(rows, columns), func(c *call, found C.linkrank_array) C.linkrank_status {
		return C.linkrank_csr_contains(m.use(c), in(rows), in(columns), found, c.err)
	})
}

// Find returns the id of each cell's first entry in storage order, or -1.
func (m *CSR) Find(rows, columns Array) ([]int64, error) {
	return filled[int64](uint64(cellCount(rows, columns)), func(ids Array) error {
		return run(func(c *call) C.linkrank_status {
			return C.linkrank_csr_find(m.use(c), in(rows), in(columns), c.out(ids), c.err)
		})
	})
}

// Entries are some of a matrix's entries, as columns of equal length.
type Entries struct {
	Rows, Columns, IDs []int64
}

// FindAll returns every entry of the cells, in the order asked and then in storage order.
func (m *CSR) FindAll(rows, columns Array) (Entries, error) {
	var table *C.linkrank_table
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_csr_find_all(m.use(c), in(rows), in(columns), &table, c.err)
	})
	if err != nil {
		return Entries{}, err
	}
	defer C.linkrank_table_destroy(table)
	var found Entries
	for i, values := range []*[]int64{&found.Rows, &found.Columns, &found.IDs} {
		if *values, err = column[int64](table, C.uint32_t(i)); err != nil {
			return Entries{}, err
		}
	}
	return found, nil
}

// HasDuplicate reports whether any cell has two entries.
func (m *CSR) HasDuplicate() (bool, error) {
	var found C.uint32_t
	err := run(func(c *call) C.linkrank_status { return C.linkrank_csr_has_duplicate(m.use(c), &found, c.err) })
	return found != 0, err
}

// Transpose returns the matrix with rows and columns exchanged.
func (m *CSR) Transpose() (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_transpose(m.use(c), made, c.err)
	})
}

// Sorted returns the matrix with each row's columns ascending.
func (m *CSR) Sorted() (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_sort(m.use(c), made, c.err)
	})
}

// SortInPlace sorts each row of the caller's Indices in place, and any IDs along with it.
func (x *Context) SortInPlace(rows, columns uint64, arrays CSRArrays) error {
	return run(func(c *call) C.linkrank_status {
		c.spent = true
		return C.linkrank_csr_sort_in_place(x.use(c), C.uint64_t(rows), C.uint64_t(columns),
			in(arrays.Indptr), c.out(arrays.Indices), c.out(arrays.IDs), c.err)
	})
}

// SliceRange returns the rows from begin up to, but not including, end.
func (m *CSR) SliceRange(begin, end uint64) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_slice_range(m.use(c), C.uint64_t(begin), C.uint64_t(end), made, c.err)
	})
}

// SliceRows returns the matrix whose row i is row rows[i]; rows may repeat.
func (m *CSR) SliceRows(rows Array) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_slice_rows(m.use(c), in(rows), made, c.err)
	})
}

// Slice is SliceRows that keeps only the distinct columns, numbered by their place in that list.
func (m *CSR) Slice(rows, columns Array) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_slice(m.use(c), in(rows), in(columns), made, c.err)
	})
}

// Reorder returns the matrix in which row r has become newRows[r], and column c newColumns[c].
func (m *CSR) Reorder(newRows, newColumns Array) (*CSR, error) {
	return newCSR(func(c *call, made **C.linkrank_csr) C.linkrank_status {
		return C.linkrank_csr_reorder(m.use(c), in(newRows), in(newColumns), made, c.err)
	})
}
