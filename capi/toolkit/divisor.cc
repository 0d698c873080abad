#include "capi/boundary.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"
#include "impl/toolkit/elementwise.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

template <class T, class Wide>
void divide_as(const Context& context, Wide divisor, const Array& numerators,
               const Array& quotients, const Array& remainders) {
  require(std::in_range<T>(divisor), "divisor is ", divisor, ", which does not fit ",
          name_of(kTypeOf<T>));
  const Divisor<T> prepared(static_cast<T>(divisor));
  dispatch(context, nullptr,
           [&](auto& exec) { divide_all(exec, prepared, numerators, quotients, remainders); });
}

template <class Narrow, class Wide>
void divide(const linkrank_context* context, Wide divisor, const linkrank_array& numerators,
            const linkrank_array& quotients, const linkrank_array& remainders) {
  const Context& own = *required(context, "context").context;
  const Array input = checked(&own, numerators, "numerators");
  const Array outputs[] = {checked(&own, quotients, "quotients"),
                           checked(&own, remainders, "remainders")};
  const Type type = input.given() ? input.type : kTypeOf<Wide>;
  require(type == kTypeOf<Narrow> || type == kTypeOf<Wide>, "numerators is ", name_of(type),
          " but must be ", name_of(kTypeOf<Narrow>), " or ", name_of(kTypeOf<Wide>));
  for (const Array& output : outputs) {
    require_type(output, type);
    require_output(output, type, input.length, "one for each numerator");
  }
  require_apart({outputs[0], outputs[1]}, {input});
  const auto run = type == kTypeOf<Wide> ? divide_as<Wide, Wide> : divide_as<Narrow, Wide>;
  run(own, divisor, input, outputs[0], outputs[1]);
}

}  // namespace

linkrank_status linkrank_divisor_signed(const linkrank_context* context, int64_t divisor,
                                        linkrank_array numerators, linkrank_array quotients,
                                        linkrank_array remainders, linkrank_error* error) {
  return guard(error, [&] { divide<i32>(context, divisor, numerators, quotients, remainders); });
}

linkrank_status linkrank_divisor_unsigned(const linkrank_context* context, uint64_t divisor,
                                          linkrank_array numerators, linkrank_array quotients,
                                          linkrank_array remainders, linkrank_error* error) {
  return guard(error, [&] { divide<u32>(context, divisor, numerators, quotients, remainders); });
}
