#include <algorithm>

#include "capi/handles.h"
#include "impl/exec/transfer.h"
#include "impl/rank/queries.h"
#include "impl/toolkit/elementwise.h"

using namespace linkrank;
using namespace linkrank::capi;

struct linkrank_layout {
  Layout layout;
};

namespace {

static_assert(kMaxDims == LINKRANK_MAX_DIMS);

std::vector<i64> short_list(const linkrank_array& array, const char* name) {
  const Array list = checked(nullptr, array, name);
  require_integers(list);
  require(list.length <= kMaxDims, name, " has ", list.length, " elements; the limit is ",
          kMaxDims);
  std::vector<i64> values(list.length);
  for (u64 i = 0; i < list.length; ++i) {
    values[i] = visit_integer(list.type, [&]<class T>(T) {
      const T value = *static_cast<const T*>(list.slice(i, 1).data);
      require(std::in_range<i64>(value), name, "[", i, "] is ", value,
              ", which does not fit int64");
      return static_cast<i64>(value);
    });
  }
  return values;
}

Array checked_span(const Context& context, const linkrank_array& array, const Layout& layout,
                   const char* name) {
  const Array span = checked(&context, array, name);
  require_type(span, layout.type);
  require_length(span, layout.span, "as many as its layout spans");
  return span;
}

void require_same_dims(const std::vector<u64>& dims, const char* name, const Layout& layout,
                       const char* layout_name) {
  require(dims.size() == layout.dims.size(), layout_name, " has ", layout.dims.size(),
          " dims but needs ", dims.size(), ", for ", name);
  for (u64 dim = 0; dim < dims.size(); ++dim) {
    require(dims[dim] == layout.dims[dim], layout_name, " has ", layout.dims[dim], " as dims[", dim,
            "] but needs ", dims[dim], ", for ", name);
  }
}

}  // namespace

linkrank_status linkrank_layout_from_tag(linkrank_type type, linkrank_array dims, const char* tag,
                                         linkrank_layout** layout, linkrank_error* error) {
  return create(layout, "layout", error, [&] {
    return std::make_unique<linkrank_layout>(Layout::from_tag(
        enum_from(type, Type::kF64, "type"), short_list(dims, "dims"), &required(tag, "tag")));
  });
}

linkrank_status linkrank_layout_from_strides(linkrank_type type, linkrank_array dims,
                                             linkrank_array strides, linkrank_layout** layout,
                                             linkrank_error* error) {
  return create(layout, "layout", error, [&] {
    return std::make_unique<linkrank_layout>(
        Layout::from_strides(enum_from(type, Type::kF64, "type"), short_list(dims, "dims"),
                             short_list(strides, "strides")));
  });
}

linkrank_status linkrank_layout_get_info(const linkrank_layout* layout, linkrank_layout_info* info,
                                         linkrank_error* error) {
  return guard(error, [&] {
    const Layout& own = required(layout, "layout").layout;
    linkrank_layout_info result{
        .type = static_cast<linkrank_type>(own.type),
        .format = own.dims.empty() ? LINKRANK_FORMAT_UNDEFINED : LINKRANK_FORMAT_BLOCKED,
        .dim_count = static_cast<u32>(own.dims.size()),
        .block_count = static_cast<u32>(own.blocks.size()),
        .bytes = own.span * size_of(own.type),
    };
    std::ranges::copy(own.dims, result.dims);
    std::ranges::copy(own.padded_dims, result.padded_dims);
    std::ranges::copy(own.strides, result.strides);
    std::ranges::transform(own.blocks, result.block_sizes, &Layout::Block::size);
    std::ranges::transform(own.blocks, result.block_dims, &Layout::Block::dim);
    write_result(info, result, "info");
  });
}

linkrank_status linkrank_layout_equal(const linkrank_layout* a, const linkrank_layout* b,
                                      uint32_t* equal, linkrank_error* error) {
  return guard(error, [&] {
    required(equal, "equal") = required(a, "a").layout == required(b, "b").layout ? 1 : 0;
  });
}

linkrank_status linkrank_layout_copy(const linkrank_context* context,
                                     const linkrank_layout* from_layout, linkrank_array from,
                                     const linkrank_layout* to_layout, linkrank_array to,
                                     linkrank_error* error) {
  return guard(error, [&] {
    const Context& own = *required(context, "context").context;
    const Layout& source = required(from_layout, "from_layout").layout;
    const Layout& target = required(to_layout, "to_layout").layout;
    require(source.type == target.type, "from_layout is ", name_of(source.type),
            " but to_layout is ", name_of(target.type));
    require_same_dims(source.dims, "from_layout", target, "to_layout");
    const Array input = checked_span(own, from, source, "from");
    if (!checked(&own, to, "to").given()) return;
    const Array output = checked_span(own, to, target, "to");
    require_apart({output}, {input});
    dispatch(own, nullptr,
             [&](auto& exec) { copy_between_layouts(exec, source, input, target, output); });
  });
}

linkrank_status linkrank_layout_copy_rankings(linkrank_ranking* const* rankings, uint64_t count,
                                              const linkrank_layout* layout, linkrank_array ranks,
                                              linkrank_error* error) {
  return guard(error, [&] {
    require(count > 0, "count is 0 but must be at least 1");
    const linkrank_ranking& first = required(required(rankings, "rankings"), "rankings[0]");
    const u64 vertices = first.ranks.values.size();
    const Layout& target = required(layout, "layout").layout;
    require(target.type == Type::kF64 || target.type == Type::kU64, "layout is ",
            name_of(target.type), " but must be float64 or uint64");
    require_same_dims({vertices, count}, "the rankings", target, "layout");
    Placement home;
    for (u64 i = 0; i < count; ++i) {
      const std::string name = text("rankings[", i, "]");
      const linkrank_ranking& ranking = required(rankings[i], name.c_str());
      require_same_context(first, "rankings[0]", ranking, name.c_str());
      require(ranking.ranks.values.size() == vertices, name, " has ", ranking.ranks.values.size(),
              " vertices but rankings[0] has ", vertices);
      if (ranking.home.device == Device::kCpu) home = ranking.home;
    }
    if (!checked(first.context.get(), ranks, "ranks").given()) return;
    const Array output = checked_span(*first.context, ranks, target, "ranks");
    const Layout stacked =
        Layout::from_tag(target.type, {static_cast<i64>(vertices), static_cast<i64>(count)}, "ba");
    const auto work = [&](auto& exec) {
      const Buffer<double> all = exec.template allocate<double>(stacked.span);
      for (u64 i = 0; i < count; ++i) {
        copy(exec, rankings[i]->ranks.values, all.slice(i * vertices, vertices));
      }
      const Buffer<u64> words =
          target.type == Type::kU64 ? to_fixed_point(exec, all) : all.as<u64>();
      copy_between_layouts(exec, stacked, array_of(words), target, output);
    };
    dispatch(*first.context, nullptr, work, home);
  });
}

void linkrank_layout_destroy(linkrank_layout* layout) { delete layout; }
