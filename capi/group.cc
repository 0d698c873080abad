#include "capi/boundary.h"

using namespace linkrank;
using namespace linkrank::capi;

namespace {

constexpr u32 kMostProcesses = 1 << 20;

static_assert(sizeof(Message) == sizeof(linkrank_message) &&
              offsetof(Message, length) == offsetof(linkrank_message, length));

std::shared_ptr<Group> group_from(const linkrank_group* given) {
  const linkrank_group table = with_pointers_from(&required(given, "group"), "group");
  const std::shared_ptr<void> user(table.user, [release = table.release](void* own) {
    if (release != nullptr) release(own);
  });
  require(table.processes <= kMostProcesses, "group->processes is ", table.processes,
          "; the limit is ", kMostProcesses);
  require(table.process < table.processes, "group->process is ", table.process, ", outside the ",
          table.processes, " processes");
  require(table.reserved == 0, "group->reserved is not 0");
  require(table.exchange != nullptr, "group->exchange is NULL");
  return std::make_shared<Group>(
      table.process, table.processes, [table, user](const Message* sends, const Message* receives) {
        return table.exchange(table.user, reinterpret_cast<const linkrank_message*>(sends),
                              reinterpret_cast<const linkrank_message*>(receives)) == 0;
      });
}

}  // namespace

linkrank_status linkrank_context_join(const linkrank_context* context, const linkrank_group* group,
                                      linkrank_context** joined, linkrank_error* error) {
  if (joined != nullptr) *joined = nullptr;
  return guard(error, [&] {
    auto result = std::make_unique<linkrank_context>(nullptr, group_from(group));
    result->group->require_version(LINKRANK_VERSION);
    result->group->run("join", [&] {
      required(joined, "joined");
      result->context = required(context, "context").context;
    });
    *joined = result.release();
  });
}

linkrank_status linkrank_context_give_up(const linkrank_context* joined, const char* message,
                                         linkrank_error* error) {
  return guard(error, [&] {
    require(required(joined, "joined").group != nullptr, "the context has joined no group");
    joined->group->give_up(message != nullptr ? message : "it gave up");
  });
}
