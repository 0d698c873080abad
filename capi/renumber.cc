#include "impl/renumber/renumber.h"

#include "capi/id_map.h"
#include "capi/table.h"
#include "impl/exec/dispatch.h"
#include "impl/exec/transfer.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

const char* kind_of(Type type) { return type == kStringIds ? "strings" : name_of(type); }

IdArrays checked_ids(const Context& context, const linkrank_ids& ids, const char* values_name,
                     const char* bytes_name) {
  const IdArrays arrays{checked(&context, ids.values, values_name),
                        checked(&context, ids.bytes, bytes_name)};
  require_integers(arrays.values);
  require_type(arrays.bytes, Type::kU8);
  return arrays;
}

void require_same_kind(const IdMap& map, const IdArrays& ids, const char* name) {
  require(!ids.given() || map.type == Type::kNone ||
              (ids.type() == kStringIds) == (map.type == kStringIds),
          name, " are ", kind_of(ids.type()), " but the map holds ", kind_of(map.type));
}

// A map lies in host memory, so a short batch is best served there.
Placement home_for(const IdMap& map, u64 batch) {
  return {map.worth_uploading_for(batch) ? Device::kGpu : Device::kCpu};
}

Renumbering checked_job(const Context& context, linkrank_id_order order,
                        const linkrank_ids& sources, const linkrank_ids& targets,
                        const linkrank_array& source_numbers, const linkrank_array& target_numbers,
                        bool wants_map) {
  const Renumbering job{enum_from(order, IdOrder::kFirstAppearance, "order"),
                        checked_ids(context, sources, "sources.values", "sources.bytes"),
                        checked_ids(context, targets, "targets.values", "targets.bytes"),
                        checked(&context, source_numbers, "source_numbers"),
                        checked(&context, target_numbers, "target_numbers"),
                        wants_map};
  if (job.targets.given()) {
    require(job.targets.count() == job.sources.count(), "there are ", job.sources.count(),
            " sources but ", job.targets.count(), " targets");
    require(!job.sources.given() || job.targets.type() == job.sources.type(), "sources are ",
            kind_of(job.sources.type()), " but targets are ", kind_of(job.targets.type()));
  }
  require_output(job.source_numbers, Type::kU64, job.sources.count(), "one for each source");
  require_output(job.target_numbers, Type::kU64, job.targets.count(), "one for each target");
  require_apart({job.source_numbers, job.target_numbers},
                {job.sources.values, job.sources.bytes, job.targets.values, job.targets.bytes});
  return job;
}

std::unique_ptr<linkrank_id_map> run(const std::shared_ptr<const Context>& context, IdMap map,
                                     const Renumbering& job, linkrank_progress* progress) {
  require_same_kind(map, job.sources, "sources");
  require_same_kind(map, job.targets, "targets");
  if (map.type == Type::kNone) map.type = (job.sources.given() ? job.sources : job.targets).type();
  auto result = std::make_unique<linkrank_id_map>(context, map);
  dispatch(
      *context, state_of(progress), [&](auto& exec) { result->map = renumber(exec, map, job); },
      home_for(map, job.sources.count() + job.targets.count()));
  return result;
}

}  // namespace

linkrank_status linkrank_renumber(const linkrank_context* context, linkrank_id_order order,
                                  linkrank_ids sources, linkrank_ids targets,
                                  linkrank_array source_numbers, linkrank_array target_numbers,
                                  linkrank_progress* progress, linkrank_id_map** map,
                                  linkrank_error* error) {
  linkrank_id_map* made = nullptr;
  const linkrank_status status = create_together(context, &made, "map", error, [&] {
    const auto& own = required(context, "context").context;
    const Renumbering job =
        checked_job(*own, order, sources, targets, source_numbers, target_numbers, map != nullptr);
    if (!context->group) return run(own, IdMap{}, job, progress);
    Cpu cpu(*own, state_of(progress));
    const SpreadIds part = renumber_together(cpu, *context->group, job);
    return std::make_unique<linkrank_id_map>(own, IdMap{part.own.type}, context->group, part);
  });
  if (map != nullptr) *map = std::exchange(made, nullptr);
  delete made;
  return status;
}

linkrank_status linkrank_renumber_extend(const linkrank_id_map* map, linkrank_id_order order,
                                         linkrank_ids sources, linkrank_ids targets,
                                         linkrank_array source_numbers,
                                         linkrank_array target_numbers, linkrank_progress* progress,
                                         linkrank_id_map** extended, linkrank_error* error) {
  return guard(error, [&] {
    if (extended != nullptr) *extended = nullptr;
    const auto& own = required(map, "map").context;
    const Renumbering job = checked_job(*own, order, sources, targets, source_numbers,
                                        target_numbers, extended != nullptr);
    auto result = run(own, map->map, job, progress);
    if (extended != nullptr) *extended = result.release();
  });
}

linkrank_status linkrank_id_map_get_info(const linkrank_id_map* map, linkrank_id_map_info* info,
                                         linkrank_error* error) {
  return guard(error, [&] {
    const IdMap& own = required_part(map, "map").map;
    const u64 count = map->part ? map->part->starts.back() : own.count();
    write_result(info, {.type = static_cast<linkrank_type>(own.type), .count = count}, "info");
  });
}

linkrank_status linkrank_id_map_numbers(const linkrank_id_map* map, linkrank_ids ids,
                                        linkrank_array numbers, linkrank_error* error) {
  return guard_together(map, error, [&] {
    const Context& context = *required_part(map, "map").context;
    const IdArrays asked = checked_ids(context, ids, "ids.values", "ids.bytes");
    const Array output = checked(&context, numbers, "numbers");
    require_same_kind(map->map, asked, "ids");
    require_output(output, Type::kI64, asked.count(), "one for each id");
    require_apart({output}, {asked.values, asked.bytes});
    if (const std::optional<SpreadIds>& part = map->part) {
      Cpu cpu(context);
      return write_numbers(cpu, *map->group, *part, asked, output);
    }
    dispatch(
        context, nullptr, [&](auto& exec) { write_numbers(exec, map->map, asked, output); },
        home_for(map->map, asked.count()));
  });
}

linkrank_status linkrank_id_map_ids(const linkrank_id_map* map, linkrank_array numbers,
                                    linkrank_table** ids, linkrank_error* error) {
  return create_together(map, ids, "ids", error, [&] {
    const Context& context = *required_part(map, "map").context;
    const Array asked = checked(&context, numbers, "numbers");
    auto table = std::make_unique<linkrank_table>(map->context);
    if (const std::optional<SpreadIds>& part = map->part) {
      Cpu cpu(context);
      table->columns = ids_of_numbers(cpu, *map->group, *part, asked);
      return table;
    }
    dispatch(
        context, nullptr,
        [&](auto& exec) { table->columns = ids_of_numbers(exec, map->map, asked); },
        home_for(map->map, asked.length));
    return table;
  });
}

void linkrank_id_map_destroy(linkrank_id_map* map) { delete map; }
