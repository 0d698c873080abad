#pragma once

#include <variant>

#include "capi/boundary.h"
#include "impl/exec/dispatch.h"
#include "impl/toolkit/csr.h"

struct linkrank_csr {
  std::shared_ptr<const linkrank::Context> context;
  std::variant<linkrank::Csr<linkrank::u32>, linkrank::Csr<linkrank::u64>> matrix;
  linkrank::Placement home;

  // Dispatches work(exec, matrix), with the matrix on that back end.
  template <class Work>
  linkrank::Placement run(const Work& work) const {
    const auto on_back_end = [&](auto& exec) {
      std::visit([&](const auto& csr) { work(exec, local(exec, csr)); }, matrix);
    };
    return dispatch(*context, nullptr, on_back_end, home);
  }
};
