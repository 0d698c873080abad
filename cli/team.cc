#include "cli/team.h"

#include <dlfcn.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "bindings/mpi/linkrank_mpi.h"
#include "cli/device.h"
#include "cli/input_files.h"
#include "cli/read/memory.h"

namespace linkrank::cli {
namespace {

constexpr int kValueBits = 44;

// It is loaded only now, so that the command line needs no MPI otherwise. Open MPI's plug-ins need
// its symbols to be global.
template <class Function>
Function* from_mpi_library(const char* name) {
  void* const library = dlopen("liblinkrank_mpi.so.1", RTLD_NOW | RTLD_GLOBAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr)
    fail("--mpi needs liblinkrank_mpi, which tools/dev install builds: ", dlerror());
  return reinterpret_cast<Function*>(function);
}

// A launcher may have given each process its own cores and GPU already, or all of them to each.
ContextHandle make_own_context(RankOptions& options, std::uint32_t place,
                               std::uint32_t neighbours) {
  set_memory_limit(options.memory_limit > 0 ? options.memory_limit
                                            : machine().host_memory_limit / neighbours);
  if (options.threads == 0) {
    options.threads =
        std::clamp(std::thread::hardware_concurrency() / neighbours, 1U, own_threads(options));
  }
  if (options.device != LINKRANK_CPU && place > 0) {
    options.gpu = place % std::max<std::uint32_t>(usable_gpus(place + 1).size(), 1);
  }
  return make_context(options);
}

struct Kind {
  std::uint64_t has_links, accounts, weights, id_type, account_type, weight_type;

  static constexpr int kBits = 2;

  std::uint64_t packed() const {
    std::uint64_t word = 0;
    for (const std::uint64_t field :
         {weight_type, account_type, id_type, weights, accounts, has_links}) {
      word = word << kBits | field;
    }
    return word;
  }

  static Kind of(std::uint64_t word) {
    const auto field = [&](int place) { return word >> place * kBits & ((1U << kBits) - 1); };
    return {field(0), field(1), field(2), field(3), field(4), field(5)};
  }
};

}  // namespace

void Team::run(RankOptions options,
               const std::function<void(const Team&, const RankOptions&)>& work) {
  linkrank_group group{};
  std::uint32_t place = 0, neighbours = 1;
  if (const int code = from_mpi_library<decltype(linkrank_mpi_start)>("linkrank_mpi_start")(
          &group, &place, &neighbours)) {
    fail("MPI did not start: its error code is ", code);
  }
  std::optional<std::string> failure;
  {
    Team team;
    team.process_ = group.process;
    team.processes_ = group.processes;
    try {
      // A process without its device still joins, to tell the others why.
      ContextHandle own;
      std::optional<std::string> refusal;
      try {
        own = make_own_context(options, place, neighbours);
      } catch (const std::exception& error) {
        refusal = cause_of(error);
        own = make_context({.device = LINKRANK_CPU, .threads = 1});
      }
      team.context_ = create(linkrank_context_join, own, &group);
      if (refusal) fail(*refusal);
      work(team, options);
      team.gather(0);
    } catch (const std::exception& error) {
      failure = cause_of(error);
    }
    // The others hear of it in their next call, and give up too.
    while (failure && team.context_ &&
           linkrank_context_give_up(team.context_, failure->c_str(), nullptr) ==
               LINKRANK_CANCELLED) {
    }
  }
  // Once a process has ended in failure, the launcher kills the rest.
  if (failure && group.process == 0) report_error(1, *failure);
  from_mpi_library<decltype(linkrank_mpi_finish)>("linkrank_mpi_finish")();
  if (failure) throw Reported{};
}

// Numbering ids together is all the exchange that it takes.
std::vector<std::uint64_t> Team::gather(std::uint64_t value) const {
  const std::uint64_t own = std::uint64_t{process_} << kValueBits | value;
  const IdMapHandle map =
      create(linkrank_renumber, context_, LINKRANK_ASCENDING, linkrank_ids{view(&own, 1)},
             linkrank_ids{}, kNoArray, kNoArray, nullptr);
  std::vector<std::uint64_t> all(processes_);
  std::iota(all.begin(), all.end(), 0);
  all = copy_column<std::uint64_t>(create(linkrank_id_map_ids, map, view(all)), 0);
  for (std::uint64_t& each : all) each %= std::uint64_t{1} << kValueBits;
  return all;
}

void Team::match(Links& links) const {
  auto* const ends = std::get_if<NamedEnds>(&links.ends);
  if (!ends)
    fail("--mpi takes no Matrix Market file or go-cyber export, which numbers its own vertices");
  const Kind own{ends->sources.size() > 0,
                 links.accounts.has_value(),
                 links.weights.has_value(),
                 ends->sources.values().index(),
                 links.accounts ? links.accounts->values().index() : 0,
                 links.weights ? links.weights->values().index() : 0};
  const std::vector<std::uint64_t> words = gather(own.packed());
  Kind all = Kind::of(words[0]);
  for (const std::uint64_t word : words) {
    const Kind each = Kind::of(word);
    if (!each.has_links) continue;
    if (!all.has_links) all = each;
    if (each.accounts != all.accounts || each.weights != all.weights) {
      fail(
          "the files differ in having weights or accounts; --weight _ --account _ reads all "
          "without");
    }
    all.id_type = std::max(all.id_type, each.id_type);
    all.account_type = std::max(all.account_type, each.account_type);
    all.weight_type = std::max(all.weight_type, each.weight_type);
  }
  if (!own.has_links) {
    links = {NamedEnds{}};
    if (all.accounts) links.accounts.emplace();
    if (all.weights) links.weights.emplace();
  }
  std::get<NamedEnds>(links.ends).sources.widen_to(all.id_type);
  std::get<NamedEnds>(links.ends).targets.widen_to(all.id_type);
  if (links.accounts) links.accounts->widen_to(all.account_type);
  if (links.weights && all.weight_type != 0) links.weights->as_doubles();
}

}  // namespace linkrank::cli
