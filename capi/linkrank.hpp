// linkrank for C++17 and later: handles that release themselves, arrays from spans and containers,
// and exceptions. It adapts every function of linkrank.h, which remains the contract:
//
//   using namespace linkrank;
//   const ContextHandle context = create(linkrank_context_create, nullptr);
//   const GraphHandle graph = create(linkrank_graph_create, context, LINKRANK_PLAIN_LINKS,
//                                    view(sources), view(targets), kNoArray, nullptr, nullptr);
//   const RequestHandle request = create(linkrank_request_create, context, nullptr);
//   const RankingHandle ranking = create(linkrank_rank, graph, request, nullptr);
//   std::vector<double> ranks(info_of(ranking).vertices);
//   call(linkrank_ranking_copy, ranking, view(ranks));
#ifndef LINKRANK_HPP
#define LINKRANK_HPP

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "linkrank.h"

namespace linkrank {
inline namespace v1 {

// ---- Handles -----------------------------------------------------------------------------------

namespace detail {

inline void destroy(linkrank_commitment* handle) { linkrank_commitment_destroy(handle); }
inline void destroy(linkrank_context* handle) { linkrank_context_destroy(handle); }
inline void destroy(linkrank_csr* handle) { linkrank_csr_destroy(handle); }
inline void destroy(linkrank_graph* handle) { linkrank_graph_destroy(handle); }
inline void destroy(linkrank_id_map* handle) { linkrank_id_map_destroy(handle); }
inline void destroy(linkrank_layout* handle) { linkrank_layout_destroy(handle); }
inline void destroy(linkrank_progress* handle) { linkrank_progress_destroy(handle); }
inline void destroy(linkrank_ranking* handle) { linkrank_ranking_destroy(handle); }
inline void destroy(linkrank_request* handle) { linkrank_request_destroy(handle); }
inline void destroy(linkrank_table* handle) { linkrank_table_destroy(handle); }
inline void destroy(linkrank_tree* handle) { linkrank_tree_destroy(handle); }

}  // namespace detail

// Owns a handle, or none. It lends the handle wherever a pointer is wanted.
template <class T>
class Handle {
 public:
  Handle() = default;
  explicit Handle(T* owned) noexcept : owned_(owned) {}
  Handle(Handle&& other) noexcept : owned_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    detail::destroy(std::exchange(owned_, other.release()));
    return *this;
  }
  ~Handle() { detail::destroy(owned_); }

  T* get() const noexcept { return owned_; }
  operator T*() const noexcept { return owned_; }
  [[nodiscard]] T* release() noexcept { return std::exchange(owned_, nullptr); }

  // Destroys what it holds, and gives a place for a C function to write a new handle.
  T** out() noexcept {
    detail::destroy(release());
    return &owned_;
  }

 private:
  T* owned_ = nullptr;
};

using CommitmentHandle = Handle<linkrank_commitment>;
using ContextHandle = Handle<linkrank_context>;
using CsrHandle = Handle<linkrank_csr>;
using GraphHandle = Handle<linkrank_graph>;
using IdMapHandle = Handle<linkrank_id_map>;
using LayoutHandle = Handle<linkrank_layout>;
using ProgressHandle = Handle<linkrank_progress>;
using RankingHandle = Handle<linkrank_ranking>;
using RequestHandle = Handle<linkrank_request>;
using TableHandle = Handle<linkrank_table>;
using TreeHandle = Handle<linkrank_tree>;

// ---- Calls -------------------------------------------------------------------------------------

// A failed call, which has changed no handle.
class Exception : public std::runtime_error {
 public:
  explicit Exception(const linkrank_error& error)
      : std::runtime_error(error.message),
        status_(error.status),
        vertex_(linkrank_error_vertex(&error)) {}

  linkrank_status status() const noexcept { return status_; }

  // The vertex that the failure is about, if there is one.
  std::optional<std::uint64_t> vertex() const noexcept {
    if (vertex_ < 0) return std::nullopt;
    return static_cast<std::uint64_t>(vertex_);
  }

 private:
  linkrank_status status_;
  std::int64_t vertex_;
};

// Calls a function with all its arguments but the error, and throws an Exception if it fails.
template <class... Parameters, class... Arguments>
void call(linkrank_status (*function)(Parameters...), Arguments&&... arguments) {
  linkrank_error error{};
  if (function(std::forward<Arguments>(arguments)..., &error) != LINKRANK_OK) {
    throw Exception(error);
  }
}

// The same for a function whose last output is one new handle: it is left out too, and returned.
template <class... Parameters, class... Arguments>
[[nodiscard]] auto create(linkrank_status (*function)(Parameters...), Arguments&&... arguments) {
  using Output = std::tuple_element_t<sizeof...(Parameters) - 2, std::tuple<Parameters...>>;
  Handle<std::remove_pointer_t<std::remove_pointer_t<Output>>> handle;
  v1::call(function, std::forward<Arguments>(arguments)..., handle.out());
  return handle;
}

// linkrank_rank_batch: a ranking for each of the request's `count` seed sets.
inline std::vector<RankingHandle> rank_batch(const linkrank_graph* graph,
                                             const linkrank_request* request, std::size_t count,
                                             linkrank_progress* progress = nullptr) {
  std::vector<RankingHandle> owners(count);
  std::vector<linkrank_ranking*> rankings(count);
  call(linkrank_rank_batch, graph, request, progress, rankings.data(), count);
  for (std::size_t i = 0; i < count; ++i) owners[i] = RankingHandle(rankings[i]);
  return owners;
}

// ---- Arrays ------------------------------------------------------------------------------------

inline constexpr linkrank_array kNoArray{};

// The library's name for an element type. char and std::byte count as LINKRANK_UINT8.
template <class Element>
constexpr linkrank_type type_of() {
  using T = std::remove_cv_t<Element>;
  if constexpr (std::is_same_v<T, double>) {
    return LINKRANK_FLOAT64;
  } else if constexpr (std::is_same_v<T, float>) {
    return LINKRANK_FLOAT32;
  } else if constexpr (std::is_same_v<T, std::uint8_t> || std::is_same_v<T, char> ||
                       std::is_same_v<T, std::byte>) {
    return LINKRANK_UINT8;
  } else {
    static_assert(std::is_integral_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                  "an array holds bytes, 32- or 64-bit integers, floats or doubles");
    if (sizeof(T) == 4) return std::is_signed_v<T> ? LINKRANK_INT32 : LINKRANK_UINT32;
    return std::is_signed_v<T> ? LINKRANK_INT64 : LINKRANK_UINT64;
  }
}

// A view owns nothing, and forgets `const`: never pass one of constant elements as an output.
template <class T>
linkrank_array view(const T* first, std::size_t length,
                    linkrank_memory memory = LINKRANK_HOST_MEMORY) {
  return {const_cast<T*>(first), length, 0, type_of<T>(), memory};
}

// A view of a span, vector, string or other contiguous range in host memory.
template <class Range>
auto view(const Range& values) -> decltype(v1::view(std::data(values), std::size(values))) {
  return v1::view(std::data(values), std::size(values));
}

// A view of one field of each struct in such a range.
template <class Range, class Row, class T>
linkrank_array view(const Range& rows, T Row::* field) {
  const auto* first = std::data(rows);
  linkrank_array column =
      v1::view<T>(std::size(rows) == 0 ? nullptr : &(first->*field), std::size(rows));
  column.stride = sizeof *first;
  return column;
}

// A copy of one column of a table.
template <class T>
std::vector<T> copy_column(const linkrank_table* table, std::uint32_t column) {
  linkrank_type type = LINKRANK_NONE;
  std::uint64_t length = 0;
  call(linkrank_table_column, table, column, &type, &length);
  std::vector<T> values(length);
  call(linkrank_table_copy, table, column, v1::view(values));
  return values;
}

// ---- Options and results -----------------------------------------------------------------------

// Options with the library's defaults.

inline linkrank_commitment_options commitment_options() {
  linkrank_commitment_options options;
  linkrank_commitment_options_init(&options, sizeof options);
  return options;
}

inline linkrank_context_options context_options() {
  linkrank_context_options options;
  linkrank_context_options_init(&options, sizeof options);
  return options;
}

inline linkrank_graph_options graph_options() {
  linkrank_graph_options options;
  linkrank_graph_options_init(&options, sizeof options);
  return options;
}

inline linkrank_receipt_options receipt_options() {
  linkrank_receipt_options options;
  linkrank_receipt_options_init(&options, sizeof options);
  return options;
}

inline linkrank_request_options request_options(linkrank_model model) {
  linkrank_request_options options;
  linkrank_request_options_init(&options, sizeof options, model);
  return options;
}

inline linkrank_tree_options tree_options() {
  linkrank_tree_options options;
  linkrank_tree_options_init(&options, sizeof options);
  return options;
}

// A result such as linkrank_page or linkrank_proof, ready for a call to fill.
template <class Result>
Result sized() {
  Result result{};
  result.size = sizeof result;
  return result;
}

namespace detail {

template <class T, class Info>
Info fetch(linkrank_status (*get_info)(const T*, Info*, linkrank_error*), const T* handle) {
  Info info = sized<Info>();
  v1::call(get_info, handle, &info);
  return info;
}

}  // namespace detail

inline linkrank_commitment_info info_of(const linkrank_commitment* commitment) {
  return detail::fetch(linkrank_commitment_get_info, commitment);
}
inline linkrank_context_info info_of(const linkrank_context* context) {
  return detail::fetch(linkrank_context_get_info, context);
}
inline linkrank_csr_info info_of(const linkrank_csr* csr) {
  return detail::fetch(linkrank_csr_get_info, csr);
}
inline linkrank_graph_info info_of(const linkrank_graph* graph) {
  return detail::fetch(linkrank_graph_get_info, graph);
}
inline linkrank_id_map_info info_of(const linkrank_id_map* map) {
  return detail::fetch(linkrank_id_map_get_info, map);
}
inline linkrank_layout_info info_of(const linkrank_layout* layout) {
  return detail::fetch(linkrank_layout_get_info, layout);
}
inline linkrank_progress_info info_of(const linkrank_progress* progress) {
  return detail::fetch(linkrank_progress_get_info, progress);
}
inline linkrank_ranking_info info_of(const linkrank_ranking* ranking) {
  return detail::fetch(linkrank_ranking_get_info, ranking);
}
inline linkrank_tree_info info_of(const linkrank_tree* tree) {
  return detail::fetch(linkrank_tree_get_info, tree);
}

}  // namespace v1
}  // namespace linkrank

#endif  // LINKRANK_HPP
