// Operations that write each element of a caller's array once. The arrays' types and lengths have
// been checked.
#pragma once

#include "impl/toolkit/layout.h"

namespace linkrank {

// Either output may be left out.
template <class T, class Exec>
void divide_all(Exec& exec, const Divisor<T>& divisor, const Array& numerators,
                const Array& quotients, const Array& remainders);

// The layouts have the same type and dims. Places of `to` that hold no element become zero.
template <class Exec>
void copy_between_layouts(Exec& exec, const Layout& from_layout, const Array& from,
                          const Layout& to_layout, const Array& to);

}  // namespace linkrank
