#pragma once

#include <vector>

#include "impl/core/array.h"

namespace linkrank {

// One column of a result that the library finds room for.
struct TableColumn {
  template <class T>
  explicit TableColumn(const Buffer<T>& buffer, Type shown = kTypeOf<T>)
      : storage(buffer.template as<u8>()), values(array_of(buffer)), type(shown) {}

  Buffer<u8> storage;
  Array values;
  Type type;  // as the caller knows it; the values may be stored wider
};

using Table = std::vector<TableColumn>;

}  // namespace linkrank
