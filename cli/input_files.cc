#include "cli/input_files.h"

#include <unistd.h>

#include <algorithm>

#include "cli/device.h"

namespace linkrank::cli {
namespace {

// What a thread may hold of the blocks that it works on.
constexpr std::uint64_t kBytesPerThread = 16 << 20;

// A matrix's vertices take no room in its file, so a few bytes can ask for all the memory there is.
void refuse_too_many_vertices(const InputFiles& files) {
  const auto* ends = std::get_if<NumberedEnds>(&files.links.ends);
  if (!ends) return;
  std::uint64_t bytes = 0;
  call(linkrank_estimate_memory, LINKRANK_PLAIN_LINKS, ends->vertices, 0, 0, &bytes);
  if (bytes > memory_limit()) {
    fail(files.name, ": its ", ends->vertices, " vertices need up to ", bytes,
         " bytes, and the memory limit is ", memory_limit());
  }
}

void check_against_flags(const InputFiles& files, const RankOptions& options, Console& console) {
  if (options.stakes && !files.links.accounts) {
    fail(files.name, ": --stakes needs links with accounts; name their column account in the ",
         "header, or give --account NAME or --columns from,to,account");
  }
  if (options.repeats != LINKRANK_REPEATS_DEFAULT && files.links.accounts) {
    fail(files.name,
         ": --repeats does not apply to links with accounts, where a repeat counts once");
  }
  if (const auto& dangling = files.amounts.dangling; dangling && dangling->users) {
    fail(dangling->name, ": --dangling is one for all users; leave out the column user");
  }
  if (const auto& seeds = files.amounts.seeds;
      seeds && seeds->users && options.model == LINKRANK_KATZ) {
    fail(seeds->name, ": katz takes one set of seeds; leave out the column user");
  }
  if (files.links.accounts && !options.stakes) console.note("no --stakes, so every link weighs 1");
}

}  // namespace

unsigned own_threads(const DeviceOptions& options) {
  const std::uint64_t wanted = options.threads > 0 ? options.threads : machine().threads;
  return std::max<std::uint64_t>(std::min(wanted, memory_limit() / kBytesPerThread), 1);
}

Reader make_reader(const DeviceOptions& options, const TextOptions& text, Console& console) {
  // A block takes up to some forty times its size while it is parsed.
  return {console, text, own_threads(options),
          std::clamp<std::size_t>(memory_limit() / 128, 1 << 10, 256 << 10)};
}

InputFiles read_files(const RankOptions& options, Console& console, const Team* team) {
  const Reader reader = make_reader(options, options.text, console);
  const bool typed_in = isatty(STDIN_FILENO) && std::ranges::count(options.inputs(), "-") > 0;
  const auto open = [&](const std::string& path) {
    console.stage(typed_in ? "" : "reading");
    Input input = open_file(path, console);
    naming_file(input.name, [&] { input.peek(1); });
    console.stage(typed_in ? "" : "parsing");
    return input;
  };

  const bool follows = team && !team->leads();
  console.mute(follows);
  InputFiles files{.name = name_of(options.links[0])};
  if (options.stakes) files.amounts.stakes = read_stakes(open(*options.stakes), reader);
  if (options.seeds) files.amounts.seeds = read_seeds(open(*options.seeds), reader);
  if (options.dangling) files.amounts.dangling = read_seeds(open(*options.dangling), reader);
  if (options.start) files.amounts.start = read_starting_ranks(open(*options.start), reader);
  console.mute(false);
  bool first = true;
  for (std::size_t file = 0; file < options.links.size(); ++file) {
    if (team && !team->reads(file, options.links.size())) continue;
    Links more = read_links(open(options.links[file]), options.table, reader);
    if (std::exchange(first, false)) {
      files.links = std::move(more);
    } else {
      naming_file(name_of(options.links[file]), [&] { append(files.links, more); });
    }
  }
  console.mute(follows);
  if (team) team->match(files.links);
  if (options.links.size() > 1)
    files.name += " and " + counted(options.links.size() - 1, "other file");
  refuse_too_many_vertices(files);
  check_against_flags(files, options, console);
  return files;
}

}  // namespace linkrank::cli
