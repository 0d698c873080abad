package linkrank

// #include <linkrank.h>
import "C"

// DivideSigned writes / and % of each numerator, without a divide instruction. The arrays have one
// signed type, which the divisor fits.
func (x *Context) DivideSigned(divisor int64, numerators, quotients, remainders Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_divisor_signed(x.use(c), C.int64_t(divisor), in(numerators),
			c.out(quotients), c.out(remainders), c.err)
	})
}

// DivideUnsigned is DivideSigned for an unsigned type.
func (x *Context) DivideUnsigned(divisor uint64, numerators, quotients, remainders Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_divisor_unsigned(x.use(c), C.uint64_t(divisor), in(numerators),
			c.out(quotients), c.out(remainders), c.err)
	})
}
