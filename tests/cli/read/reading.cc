#include "tests/cli/read/reading.h"

#include <doctest/doctest.h>

#include "cli/read/amounts.h"
#include "cli/read/links.h"
#include "cli/read/text.h"

namespace linkrank::test {
namespace {

using namespace cli;

struct Recorder final : Listener {
  void note(const std::string& message) override { notes += message + '\n'; }
  void warn(const std::string& message) override { notes += "warning: " + message + '\n'; }
  void advance(double) override {}
  std::string notes;
};

std::string spelled(std::string_view id) { return concat('\'', id, '\''); }
std::string spelled(double value) { return exact_text(value) + 'd'; }
std::string spelled(std::integral auto value) { return std::to_string(value); }

std::string cell(const auto& column, std::size_t row) {
  return std::visit([&](const auto& values) { return spelled(values[row]); }, column.values());
}

std::string spelled(const Links& links) {
  std::string text;
  std::vector<std::string> pairs;
  if (const auto* named = std::get_if<NamedEnds>(&links.ends)) {
    pairs.resize(named->sources.size());
    for (std::size_t row = 0; row < pairs.size(); ++row) {
      pairs[row] = cell(named->sources, row) + '|' + cell(named->targets, row);
    }
  } else {
    const auto& ends = std::get<NumberedEnds>(links.ends);
    text = concat(ends.vertices, ':');
    for (std::size_t id = 0; ends.ids && id < ends.vertices; ++id) text += spelled((*ends.ids)[id]);
    for (std::size_t row = 0; row < ends.sources.size(); ++row) {
      CHECK(std::max(ends.sources[row], ends.targets[row]) < ends.vertices);
      pairs.push_back(concat(ends.sources[row], '|', ends.targets[row]));
    }
  }
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    text += '<' + pairs[row];
    if (links.accounts) text += "|@" + cell(*links.accounts, row);
    if (links.weights) text += '|' + cell(*links.weights, row);
    text += '>';
  }
  return text;
}

template <class Amount>
std::string spelled(const Amounts<Amount>& table) {
  std::string text;
  for (std::size_t row = 0; row < table.ids.size(); ++row) {
    if (table.users) text += spelled((*table.users)[row]);
    text += concat('<', spelled(table.ids[row]), '|', spelled(table.amounts[row]), '>');
  }
  return text;
}

// Anything but a Failure escapes, and fails the test.
Reading reading(std::string_view bytes, const ReadSettings& settings, const auto& read) {
  Recorder recorder;
  const Reader reader{recorder, settings.text, settings.threads, settings.block_bytes};
  const auto source = [&](char* place, std::size_t room) {
    const std::size_t count = bytes.copy(place, std::min(room, settings.block_bytes));
    bytes.remove_prefix(count);
    return count;
  };
  set_memory_limit(settings.memory_limit);
  Reading result;
  try {
    result = {spelled(read(Input("f", source), reader)), recorder.notes};
  } catch (const Failure& failure) {
    result.error = failure.what();
  }
  CHECK(memory_held() == 0);
  return result;
}

}  // namespace

Reading links_in(const std::string& bytes, const ReadSettings& settings) {
  return reading(bytes, settings, [&](Input input, const Reader& reader) {
    return read_links(std::move(input), settings.table, reader);
  });
}

Reading stakes_in(const std::string& bytes) { return reading(bytes, {}, read_stakes); }
Reading seeds_in(const std::string& bytes) { return reading(bytes, {}, read_seeds); }
Reading ranks_in(const std::string& bytes) { return reading(bytes, {}, read_starting_ranks); }

}  // namespace linkrank::test
