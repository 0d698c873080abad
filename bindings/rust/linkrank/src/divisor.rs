use linkrank_sys as sys;

use crate::array::{reading, writing};
use crate::{Context, Input, Output, Result};

/// Writes `/` and `%` of each numerator, without a divide instruction. The arrays have one signed
/// type, which the divisor fits. `MIN / -1` wraps.
pub fn divide_signed<'a>(
    context: &Context,
    divisor: i64,
    numerators: impl Into<Input<'a>>,
    quotients: impl Into<Output<'a>>,
    remainders: impl Into<Output<'a>>,
) -> Result<()> {
    let (quotients, remainders) = (writing(quotients), writing(remainders));
    call!(linkrank_divisor_signed(context.0, divisor, reading(numerators), quotients, remainders))
}

/// [`divide_signed`] for an unsigned type.
pub fn divide_unsigned<'a>(
    context: &Context,
    divisor: u64,
    numerators: impl Into<Input<'a>>,
    quotients: impl Into<Output<'a>>,
    remainders: impl Into<Output<'a>>,
) -> Result<()> {
    let (quotients, remainders) = (writing(quotients), writing(remainders));
    call!(linkrank_divisor_unsigned(context.0, divisor, reading(numerators), quotients, remainders))
}
