#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "cli/library.h"
#include "cli/read/links.h"
#include "cli/read/text.h"

namespace linkrank::cli {
namespace {

// Values go through our own parsers: CLI11 reads 010 as octal, and rounds a double twice.
template <class Target, class Parse>
CLI::Option* add_value(CLI::App& app, const std::string& flag, Target& target, const Parse& parse,
                       const std::string& help) {
  const auto store = [&app, flag, &target,
                      parse = std::decay_t<Parse>(parse)](const std::string& text) {
    try {
      target = parse(text);
    } catch (const Failure& failure) {
      const std::string variable = app.get_option(flag)->get_envname();
      throw CLI::ValidationError(variable.empty() ? flag : flag + " or " + variable,
                                 failure.what());
    }
  };
  return app.add_option_function<std::string>(flag, store, help);
}

template <class Value, class Target>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, Target& target,
                        const std::vector<std::pair<std::string, Value>>& choices,
                        const std::string& help) {
  std::string names;
  for (const auto& choice : choices) names += (names.empty() ? "" : "|") + choice.first;
  const auto parse = [choices, names](const std::string& text) {
    for (const auto& [name, value] : choices) {
      if (name == text) return value;
    }
    fail(in_quotes(text), " is not one of ", names);
  };
  return add_value(app, flag, target, parse, help)->type_name(names);
}

auto count_up_to(std::uint64_t highest) {
  return [highest](const std::string& text) {
    const auto count = parse_unsigned(text);
    if (!count || *count > highest) {
      fail(in_quotes(text), " is not a whole number from 0 to ", highest);
    }
    return *count;
  };
}

double parse_damping(const std::string& text) {
  const auto value = parse_finite(text);
  if (!value || *value < 0 || *value >= 1) {
    fail(in_quotes(text), " is not a number that is at least 0 and below 1");
  }
  return *value;
}

double parse_tolerance(const std::string& text) {
  const auto value = parse_finite(text);
  if (!value || *value < 0) fail(in_quotes(text), " is not a finite number, 0 or more");
  return *value;
}

std::vector<std::string> parse_columns(const std::string& text) {
  std::vector<std::string> columns;
  std::istringstream list(text);
  for (std::string column; std::getline(list >> std::ws, column, ',');) columns.push_back(column);
  check_link_columns(columns);
  return columns;
}

std::string parse_path(const std::string& text) {
  if (text.empty()) fail("the file name is empty");
  if (text.starts_with("--"))
    fail(in_quotes(text), " looks like a flag; for a file of that name, put ./ before it");
  return text;
}

std::string parse_output(const std::string& text) {
  if (text.ends_with(".gz")) fail("ranks are written as plain text; pipe --output - into gzip");
  return parse_path(text);
}

void add_input_flags(CLI::App& app, RankOptions& options) {
  add_value(app, "FILE", options.links, parse_path,
            "Links: delimited text, Matrix Market or a go-cyber export. It may be gzipped; - is "
            "standard input")
      ->type_name("")
      ->required();
  app.option_defaults()->group("Input");
  add_value(app, "--columns", options.table.columns, parse_columns,
            "The columns by position, as in from,to,_,weight (or account); _ passes over one")
      ->type_name("LIST");
  add_value(app, "--skip", options.table.skip, count_up_to(UINT64_MAX),
            "Pass over the first N lines")
      ->type_name("N");
  add_choice<char>(app, "--delimiter", options.table.delimiter,
                   {{"comma", ','}, {"tab", '\t'}, {"semicolon", ';'}, {"space", ' '}},
                   "What separates fields (default: what the file shows)");
  add_choice<linkrank_repeats>(
      app, "--repeats", options.repeats,
      {{"add", LINKRANK_REPEATS_ADD}, {"replace", LINKRANK_REPEATS_REPLACE}},
      "Whether a repeated link adds its weight, or the last one stands (default: add)");
  CLI::Option* stakes =
      add_value(app, "--stakes", options.stakes, parse_path,
                "Rows of account,stake. An account's stake is shared among its links")
          ->type_name("FILE");
  app.add_flag("--stakes-per-link", options.stakes_per_link,
               "Each of an account's links weighs its whole stake")
      ->needs(stakes);
  add_value(app, "--seeds", options.seeds, parse_path,
            "Rows of id,weight to teleport to (pagerank only)")
      ->type_name("FILE");
}

void add_model_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Model");
  add_choice<linkrank_model>(app, "--model", options.model,
                             {{"pagerank", LINKRANK_PAGERANK}, {"cyber", LINKRANK_CYBER}},
                             "The textbook's formula, or go-cyber's (default: pagerank)");
  add_value(app, "--damping", options.damping, parse_damping,
            "At least 0 and below 1 (default: 0.85)")
      ->type_name("D");
  add_value(app, "--tolerance", options.tolerance, parse_tolerance,
            "Stop at this change (default: 1e-9, or 0.001 for cyber)")
      ->type_name("T");
  add_value(app, "--max-iterations", options.max_iterations, count_up_to(UINT64_MAX),
            "Stop here at the latest, with a warning (default: 1000)")
      ->type_name("N");
}

void add_device_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Device (none of these changes a result)");
  add_choice<linkrank_device>(
      app, "--device", options.device,
      {{"auto", LINKRANK_AUTO}, {"cpu", LINKRANK_CPU}, {"gpu", LINKRANK_GPU}},
      "auto uses the GPU if it works and the job fits (default: auto)")
      ->envname("LINKRANK_DEVICE");
  add_value(app, "--threads", options.threads, count_up_to(1024), "Default: 0, one for each core")
      ->type_name("N");
  app.add_option("--memory-limit", options.memory_limit,
                 "Refuse a file or a graph that needs more, as in 8G (default: all there is)")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("SIZE");
}

void add_output_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Output");
  add_value(app, "--top", options.top, count_up_to(UINT64_MAX),
            "How many of the highest ranks to show (default: 10)")
      ->type_name("K");
  CLI::Option* output = add_value(app, "--output", options.output, parse_output,
                                  "Write every vertex as id,rank; - is standard output")
                            ->type_name("FILE");
  app.add_flag_callback(
         "--no-formula-escape", [&] { options.escape_formulas = false; },
         "Do not put ' before ids that a spreadsheet would run as formulas")
      ->needs(output);
  app.add_flag("--json", options.json, "Print the result as one JSON object");
  CLI::Option* quiet = app.add_flag_callback(
      "--quiet", [&] { options.verbosity = Verbosity::kQuiet; },
      "Only warnings and errors on standard error");
  app.add_flag_callback(
         "--verbose", [&] { options.verbosity = Verbosity::kVerbose; },
         "Also say how long each stage took")
      ->excludes(quiet);
}

void check_combination(const RankOptions& options) {
  if (options.json && options.output == "-") {
    throw UsageError("--json and --output - both need standard output; give --output a file");
  }
  if (options.seeds && options.model != LINKRANK_PAGERANK) {
    throw UsageError("--seeds needs --model pagerank; the cyber model has no seeds");
  }
  if ((options.links == "-") + (options.stakes == "-") + (options.seeds == "-") > 1) {
    throw UsageError("only one file can be read from standard input");
  }
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
  CLI::App app("PageRank that gives the same bits on every GPU and CPU.", "linkrank");
  app.set_version_flag("--version", "linkrank " + library_version());
  app.require_subcommand(0, 1);
  app.option_defaults()->disable_flag_override();

  RankOptions rank;
  CLI::App& rank_app = *app.add_subcommand("rank", "Rank the vertices of a file of links");
  add_input_flags(rank_app, rank);
  add_model_flags(rank_app, rank);
  add_device_flags(rank_app, rank);
  add_output_flags(rank_app, rank);

  InfoOptions info;
  CLI::App& info_app =
      *app.add_subcommand("info", "Show the version, the devices, and why a GPU cannot be used");
  info_app.add_flag("--json", info.json, "Print one JSON object");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return TextToPrint{text.str()};
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) throw UsageError(error.what());
  }
  if (info_app.parsed()) return info;
  if (!rank_app.parsed()) throw UsageError("a command is needed: rank or info");
  check_combination(rank);
  return rank;
}

}  // namespace linkrank::cli
