// Making matrices, and copying them out.
#include "capi/toolkit/csr.h"

#include "capi/handles.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

// The type that a matrix's arrays share.
Type index_type(std::initializer_list<Array> arrays) {
  const Array* first = nullptr;
  for (const Array& array : arrays) {
    if (!array.given()) continue;
    require(array.type == Type::kI32 || array.type == Type::kI64, array.name, " is ",
            name_of(array.type), " but must be int32 or int64");
    if (first == nullptr) first = &array;
    require(array.type == first->type, first->name, " is ", name_of(first->type), " but ",
            array.name, " is ", name_of(array.type));
  }
  return first != nullptr ? first->type : Type::kI64;
}

// Dispatches work(exec, zero) with a zero of the Index that holds `type`.
template <class Work>
Placement dispatch_as(const Context& context, Type type, const Work& work,
                      const Placement& home = {}) {
  return dispatch(
      context, nullptr,
      [&](auto& exec) { type == Type::kI32 ? work(exec, u32{}) : work(exec, u64{}); }, home);
}

// The handle of make(exec, matrix).
template <class Make>
std::unique_ptr<linkrank_csr> derive(const linkrank_csr* csr, const Make& make) {
  auto result = std::make_unique<linkrank_csr>(required(csr, "csr").context);
  result->home =
      csr->run([&](auto& exec, const auto& matrix) { result->matrix = make(exec, matrix); });
  return result;
}

}  // namespace

linkrank_status linkrank_csr_create(const linkrank_context* context, uint64_t row_count,
                                    uint64_t column_count, linkrank_array indptr,
                                    linkrank_array indices, linkrank_array ids, linkrank_csr** csr,
                                    linkrank_error* error) {
  return create(csr, "csr", error, [&] {
    const Context& own = *required(context, "context").context;
    const Array offsets = checked(&own, indptr, "indptr");
    const Array columns = checked(&own, indices, "indices");
    const Array labels = checked(&own, ids, "ids");
    auto result = std::make_unique<linkrank_csr>(context->context);
    result->home = dispatch_as(
        own, index_type({offsets, columns, labels}), [&]<class Index>(auto& exec, Index) {
          result->matrix =
              import_csr<Index>(exec, {row_count, column_count}, offsets, columns, labels);
        });
    return result;
  });
}

linkrank_status linkrank_csr_from_coo(const linkrank_context* context, uint64_t row_count,
                                      uint64_t column_count, linkrank_array rows,
                                      linkrank_array columns, linkrank_array ids,
                                      linkrank_csr** csr, linkrank_error* error) {
  return create(csr, "csr", error, [&] {
    const Context& own = *required(context, "context").context;
    const Array row = checked(&own, rows, "rows");
    const Array column = checked(&own, columns, "columns");
    const Array labels = checked(&own, ids, "ids");
    auto result = std::make_unique<linkrank_csr>(context->context);
    result->home =
        dispatch_as(own, index_type({row, column, labels}), [&]<class Index>(auto& exec, Index) {
          result->matrix = import_coo<Index>(exec, {row_count, column_count}, row, column, labels);
        });
    return result;
  });
}

linkrank_status linkrank_csr_from_graph(const linkrank_graph* graph,
                                        const linkrank_request* request, linkrank_type type,
                                        linkrank_array weights, linkrank_csr** csr,
                                        linkrank_error* error) {
  return create(csr, "csr", error, [&] {
    const Context& context = *required(graph, "graph").context;
    const Graph& own = graph->graph;
    if (request != nullptr) require_same_context(*graph, "graph", *request, "request");
    require(type == LINKRANK_INT32 || type == LINKRANK_INT64, "type is ", type,
            " but must be LINKRANK_INT32 or LINKRANK_INT64");
    const Array output = checked(&context, weights, "weights");
    require_output(output, Type::kF64, own.pair_count(), "one for each pair");
    const auto stakes = request != nullptr ? request->request.stakes : std::nullopt;
    auto result = std::make_unique<linkrank_csr>(graph->context);
    const auto work = [&]<class Index>(auto& exec, Index) {
      const Links& links = own.links(exec);
      const PairedLinks paired = pair_up(exec, links, own.pair_count());
      const Pairs& pairs = paired.pairs;
      const Weights shares = weigh(exec, links, own.shape(), paired, stakes);
      result->matrix = import_csr<Index>(exec, {own.shape().vertices, own.shape().vertices},
                                         array_of(pairs.offsets), array_of(pairs.sources), {});
      export_values(exec, spell_out(exec, pairs, shares), output);
    };
    result->home = dispatch_as(context, static_cast<Type>(type), work, own.home());
    return result;
  });
}

linkrank_status linkrank_csr_get_info(const linkrank_csr* csr, linkrank_csr_info* info,
                                      linkrank_error* error) {
  return guard(error, [&] {
    const auto describe = []<class Index>(const Csr<Index>& matrix) {
      return linkrank_csr_info{.type = sizeof(Index) == 4 ? LINKRANK_INT32 : LINKRANK_INT64,
                               .rows = matrix.shape.rows,
                               .columns = matrix.shape.columns,
                               .entries = matrix.entries(),
                               .sorted = matrix.sorted};
    };
    write_result(info, std::visit(describe, required(csr, "csr").matrix), "info");
  });
}

linkrank_status linkrank_csr_copy(const linkrank_csr* csr, linkrank_array indptr,
                                  linkrank_array indices, linkrank_array ids,
                                  linkrank_error* error) {
  return guard(error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const Array offsets = checked(context, indptr, "indptr");
    const Array columns = checked(context, indices, "indices");
    const Array labels = checked(context, ids, "ids");
    require_apart({offsets, columns, labels});
    csr->run([&](auto& exec, const auto& matrix) {
      export_values(exec, as_signed(matrix.indptr), offsets);
      export_entries(exec, matrix, 0, matrix.entries(), columns, labels);
    });
  });
}

linkrank_status linkrank_csr_to_coo(const linkrank_csr* csr, linkrank_coo_order order,
                                    linkrank_array rows, linkrank_array columns, linkrank_array ids,
                                    linkrank_coo_info* info, linkrank_error* error) {
  return guard(error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const bool by_id = enum_from(order, LINKRANK_ID_ORDER, "order") == LINKRANK_ID_ORDER;
    const Array row = checked(context, rows, "rows");
    const Array column = checked(context, columns, "columns");
    const Array labels = checked(context, ids, "ids");
    require_apart({row, column, labels});
    CooOrder found{};
    csr->run([&](auto& exec, const auto& matrix) {
      found = export_coo(exec, matrix, by_id, row, column, labels);
    });
    if (info == nullptr) return;
    write_result(info, {.rows_sorted = found.rows_sorted, .columns_sorted = found.columns_sorted},
                 "info");
  });
}

linkrank_status linkrank_csr_transpose(const linkrank_csr* csr, linkrank_csr** result,
                                       linkrank_error* error) {
  return create(result, "result", error, [&] {
    return derive(csr, [](auto& exec, const auto& matrix) { return transpose(exec, matrix); });
  });
}

linkrank_status linkrank_csr_sort(const linkrank_csr* csr, linkrank_csr** result,
                                  linkrank_error* error) {
  return create(result, "result", error, [&] {
    return derive(csr, [](auto& exec, const auto& matrix) { return sort_rows(exec, matrix); });
  });
}

linkrank_status linkrank_csr_sort_in_place(const linkrank_context* context, uint64_t row_count,
                                           uint64_t column_count, linkrank_array indptr,
                                           linkrank_array indices, linkrank_array ids,
                                           linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    const Array offsets = checked(&own, indptr, "indptr");
    const Array columns = checked(&own, indices, "indices");
    const Array labels = checked(&own, ids, "ids");
    require_apart({columns, labels}, {offsets});

    // The caller's arrays are the only copy, and the work may fail or be run again. So they are
    // written last, from results that already lie beside them.
    Table sorted;
    dispatch_as(own, index_type({offsets, columns, labels}), [&]<class Index>(auto& exec, Index) {
      const Csr<Index> given =
          import_csr<Index>(exec, {row_count, column_count}, offsets, columns, labels);
      if (given.sorted) return;
      const Csr<Index> matrix = sort_rows(exec, given);
      const auto beside = [&](const Array& output, const Buffer<Index>& values) {
        const bool stays = output.on_device || !output.given();
        return TableColumn(as_signed(stays ? values : to_host(exec, values)));
      };
      sorted = {beside(columns, matrix.indices), beside(labels, matrix.ids)};
    });
    if (sorted.empty()) return;
    Cpu cpu(own);
    export_values(cpu, sorted[0].values, columns);
    export_values(cpu, sorted[1].values, labels);
  });
}

linkrank_status linkrank_csr_slice_range(const linkrank_csr* csr, uint64_t begin, uint64_t end,
                                         linkrank_csr** result, linkrank_error* error) {
  return create(result, "result", error, [&] {
    return derive(
        csr, [&](auto& exec, const auto& matrix) { return slice_range(exec, matrix, begin, end); });
  });
}

linkrank_status linkrank_csr_slice_rows(const linkrank_csr* csr, linkrank_array rows,
                                        linkrank_csr** result, linkrank_error* error) {
  return create(result, "result", error, [&] {
    const Array row = checked(required(csr, "csr").context.get(), rows, "rows");
    return derive(csr,
                  [&](auto& exec, const auto& matrix) { return slice_rows(exec, matrix, row); });
  });
}

linkrank_status linkrank_csr_slice(const linkrank_csr* csr, linkrank_array rows,
                                   linkrank_array columns, linkrank_csr** result,
                                   linkrank_error* error) {
  return create(result, "result", error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const Array row = checked(context, rows, "rows");
    const Array column = checked(context, columns, "columns");
    return derive(csr, [&](auto& exec, const auto& matrix) {
      return slice_matrix(exec, matrix, row, column);
    });
  });
}

linkrank_status linkrank_csr_reorder(const linkrank_csr* csr, linkrank_array new_rows,
                                     linkrank_array new_columns, linkrank_csr** result,
                                     linkrank_error* error) {
  return create(result, "result", error, [&] {
    const Context* context = required(csr, "csr").context.get();
    const Array row = checked(context, new_rows, "new_rows");
    const Array column = checked(context, new_columns, "new_columns");
    return derive(
        csr, [&](auto& exec, const auto& matrix) { return reorder(exec, matrix, row, column); });
  });
}

void linkrank_csr_destroy(linkrank_csr* csr) { delete csr; }
