package linkrank

// #include <linkrank.h>
import "C"

// column copies one column of a table.
func column[T Element](table *C.linkrank_table, index C.uint32_t) ([]T, error) {
	var kind C.linkrank_type
	var length C.uint64_t
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_table_column(table, index, &kind, &length, c.err)
	}); err != nil {
		return nil, err
	}
	return filled[T](uint64(length), func(values Array) error {
		return run(func(c *call) C.linkrank_status {
			return C.linkrank_table_copy(table, index, c.out(values), c.err)
		})
	})
}
