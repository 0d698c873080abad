#include "impl/exec/transfer.h"

namespace linkrank {

std::string describe_element(Cpu& cpu, const Array& array, u64 index) {
  const auto describe = [&]<class T>(T value) {
    cpu.convert(array.slice(index, 1), array_of(Buffer<T>::borrowed(&value, 1, false)));
    return text(array.name, "[", index, "] is ", value);
  };
  return array.type == Type::kF64 ? describe(0.0) : visit_integer(array.type, describe);
}

void require_output(const Array& output, Type type, u64 length, const char* because) {
  if (!output.given()) return;
  if (is_integer(type)) {
    require_integers(output);
  } else {
    require_type(output, type);
  }
  require_length(output, length, because);
}

}  // namespace linkrank
