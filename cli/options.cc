#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "cli/read/filters.h"
#include "cli/read/link_columns.h"
#include "cli/read/text.h"
#include "cli/report.h"
#include "cli/words.h"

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

template <class Target>
CLI::Option* add_word(CLI::App& app, const std::string& flag, Target& target, Words words,
                      const std::string& help) {
  const auto parse = [words](const std::string& word) { return place_among(words, word); };
  return add_value(app, flag, target, parse, help)->type_name(joined(words, "|"));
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

double parse_not_negative(const std::string& text) {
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

std::string parse_name(const std::string& text) {
  if (text.empty()) fail("the name is empty");
  return text;
}

std::string parse_end(const std::string& text) {
  if (text == "_") fail("a link needs this column");
  return parse_name(text);
}

std::string parse_delimiter(const std::string& text) {
  const std::map<std::string, std::string> names = {
      {"comma", ","}, {"tab", "\t"}, {"\\t", "\t"}, {"semicolon", ";"}, {"space", " "}};
  if (names.contains(text)) return names.at(text);
  if (!is_one_character(text) || text.find_first_of("\"\r\n") != std::string::npos) {
    fail(in_quotes(text),
         " is not comma, tab, semicolon, space, or one character other than a quote");
  }
  return text;
}

std::string parse_encoding(const std::string& text) {
  check_encoding(text);
  return text;
}

std::uint64_t parse_memory(const std::string& text) {
  const auto bytes = parse_size(text);
  if (!bytes)
    fail(in_quotes(text), " is not a whole number of bytes, K, M, G or T, below 2^64 bytes");
  return *bytes;
}

// Two flags that each settle a doubt.
void add_either(CLI::App& app, std::optional<bool>& target, const std::string& yes,
                const std::string& yes_help, const std::string& no, const std::string& no_help) {
  CLI::Option* first = app.add_flag_callback(yes, [&target] { target = true; }, yes_help);
  app.add_flag_callback(no, [&target] { target = false; }, no_help)->excludes(first);
}

CLI::Option* add_files(CLI::App& app, RankOptions& options) {
  const auto store = [&options](const std::vector<std::string>& paths) {
    try {
      for (const std::string& path : paths) options.links.push_back(parse_path(path));
    } catch (const Failure& failure) {
      throw CLI::ValidationError("FILE", failure.what());
    }
  };
  return app
      .add_option_function<std::vector<std::string>>(
          "FILE", store,
          "Links: CSV or other delimited text, Parquet, Arrow, Matrix Market or a go-cyber export, "
          "plain or compressed with gzip or zstd. Several make one graph; - is standard input")
      ->type_name("");
}

void add_column_flags(CLI::App& app, TableOptions& table) {
  app.option_defaults()->group("Columns");
  CLI::Option* columns =
      add_value(app, "--columns", table.columns, parse_columns,
                "The columns by position, as in from,to,_,weight (or account); _ passes over one")
          ->type_name("LIST");
  for (CLI::Option* named : {
           add_value(app, "--from", table.from, parse_end, "The column of sources"),
           add_value(app, "--to", table.to, parse_end, "The column of targets"),
           add_value(app, "--weight", table.weight, parse_name,
                     "The column of weights; _ for none"),
           add_value(app, "--account", table.account, parse_name,
                     "The column of accounts; _ for none"),
       }) {
    named->type_name("NAME")->excludes(columns);
  }
}

void add_text_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Text");
  add_value(app, "--skip", options.table.skip, count_up_to(UINT64_MAX),
            "Pass over the first N lines")
      ->type_name("N");
  app.add_flag("--no-header", options.table.no_header,
               "The first record is a link, whatever it looks like");
  add_value(app, "--delimiter", options.table.delimiter, parse_delimiter,
            "comma, tab, semicolon, space, or any one character (default: what the file shows)")
      ->type_name("CHAR");
  app.add_flag("--ragged", options.table.ragged, "Rows may differ in their number of fields");
  add_value(app, "--encoding", options.text.encoding, parse_encoding,
            "As iconv names it, such as windows-1252 or utf-16 (default: UTF-8)")
      ->type_name("NAME");
  add_choice<char>(app, "--decimal", options.text.decimal, {{"point", '.'}, {"comma", ','}},
                   "The decimal mark; the other may then separate thousands");
  add_either(app, options.text.quotes, "--quotes", "Quotes enclose fields, even over several lines",
             "--no-quotes", "Quotes are ordinary characters");
}

void add_link_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Links");
  add_either(app, options.table.undirected, "--undirected", "Read each row both ways", "--directed",
             "Read each row one way, whatever the file says");
  add_either(app, options.text.fold_case, "--fold-case", "Read A to Z in ids as a to z",
             "--keep-case", "Ids that differ only in case are different");
  add_value(
      app, "--missing", options.table.missing, [](const std::string& word) { return word; },
      "A word such as NA that stands for an empty field; '' for none")
      ->type_name("WORD");
  app.add_flag("--skip-missing", options.table.skip_missing,
               "Pass over rows that lack an id or a weight, and count them");
  add_choice<linkrank_repeats>(
      app, "--repeats", options.repeats,
      {{"add", LINKRANK_REPEATS_ADD}, {"replace", LINKRANK_REPEATS_REPLACE}},
      "Whether a repeated link adds its weight, or the last one stands (default: add)");
}

void add_reading_flags(CLI::App& app, RankOptions& options) {
  add_column_flags(app, options.table);
  add_text_flags(app, options);
  add_link_flags(app, options);
}

// In our order, not the user's, so that equal work gives an equal receipt.
Flags given_among(const std::vector<CLI::Option*>& options) {
  Flags flags;
  for (const CLI::Option* option : options) {
    if (option->count() == 0 || option->get_positional()) continue;
    flags.emplace_back(option->get_lnames()[0], std::nullopt);
    if (option->get_expected_max() > 0) flags.back().second = option->results()[0];
  }
  return flags;
}

void add_amount_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Stakes, seeds and a start");
  add_value(app, "--stakes", options.stakes, parse_path,
            "Rows of account,stake. An account's stake is shared among its links")
      ->type_name("FILE");
  add_value(app, "--seeds", options.seeds, parse_path,
            "Rows of id,weight to teleport to; with a column user, each user's top (pagerank); or "
            "to start walks from (katz)")
      ->type_name("FILE");
  add_value(app, "--dangling", options.dangling, parse_path,
            "Rows of id,weight that get the rank of vertices without out-links (pagerank only)")
      ->type_name("FILE");
  add_value(app, "--start", options.start, parse_path,
            "Ranks to start from, as --output writes them (not for cyber)")
      ->type_name("FILE");
}

void add_model_flags(CLI::App& app, RankOptions& options) {
  app.option_defaults()->group("Model");
  add_word(app, "--model", options.model, kModels,
           joined(kModels, ", ") + "; the last two are HITS (default: pagerank)")
      ->type_name("MODEL");
  app.add_flag("--stakes-per-link", options.stakes_per_link,
               "Each of an account's links weighs its whole stake")
      ->needs("--stakes");
  add_value(app, "--damping", options.damping, parse_damping,
            "At least 0 and below 1 (default: 0.85)")
      ->type_name("D");
  add_value(app, "--alpha", options.alpha, parse_not_negative,
            "For katz: below 1 over the largest eigenvalue (default: 0.1)")
      ->type_name("A");
  add_value(app, "--tolerance", options.tolerance, parse_not_negative,
            "Stop at this change (default: 1e-9, or 0.001 for cyber)")
      ->type_name("T");
  add_value(app, "--max-iterations", options.max_iterations, count_up_to(UINT64_MAX),
            "Stop here at the latest, with a warning (default: 1000)")
      ->type_name("N");
}

void add_device_flags(CLI::App& app, DeviceOptions& options) {
  app.option_defaults()->group("Device (none of these changes a result)");
  add_word(app, "--device", options.device, kDevices,
           "auto uses the GPU if it works and the job fits (default: auto)")
      ->envname("LINKRANK_DEVICE");
  add_value(app, "--threads", options.threads, count_up_to(1024), "Default: 0, one for each core")
      ->type_name("N");
  add_value(app, "--memory-limit", options.memory_limit, parse_memory,
            "Refuse a file or a graph that needs more, as in 8G (default: the control group's "
            "limit, or all there is)")
      ->type_name("SIZE");
}

void add_report_flags(CLI::App& app, RankOptions& options, const std::string& listed) {
  app.option_defaults()->group("Output");
  add_value(app, "--top", options.top, count_up_to(UINT64_MAX),
            "How many of the " + listed + " to show (default: 10)")
      ->type_name("K");
  app.add_flag("--json", options.json, "Print the result as one JSON object");
  CLI::Option* quiet = app.add_flag_callback(
      "--quiet", [&] { options.verbosity = Verbosity::kQuiet; },
      "Only warnings and errors on standard error");
  app.add_flag_callback(
         "--verbose", [&] { options.verbosity = Verbosity::kVerbose; },
         "Also say how long each stage took")
      ->excludes(quiet);
}

void add_output_flags(CLI::App& app, RankOptions& options) {
  add_report_flags(app, options, "highest ranks");
  CLI::Option* output = add_value(app, "--output", options.output, parse_path,
                                  "Write every vertex as id,rank. The extension picks the format: "
                                  ".csv, .tsv, .parquet, .arrow, .gz or .zst; - is standard output")
                            ->type_name("FILE");
  app.add_flag_callback(
         "--no-formula-escape", [&] { options.escape_formulas = false; },
         "Do not put ' before ids that a spreadsheet would run as formulas")
      ->needs(output);
  add_word(
      app, "--commit", options.commit, kSchemes,
      "Also give a root over ids and ranks that others' code can verify: " + joined(kSchemes, ", "))
      ->type_name("SCHEME");
  add_value(app, "--receipt", options.receipt, parse_path,
            "Write the input's digests, the parameters and the roots, for linkrank verify")
      ->type_name("FILE");
}

void add_explain_flags(CLI::App& app, ExplainOptions& options) {
  add_files(app, options.ranking)->required();
  add_value(app, "--id", options.id, parse_name, "Whose rank to explain")
      ->type_name("ID")
      ->required();
  add_reading_flags(app, options.ranking);
  add_amount_flags(app, options.ranking);
  add_model_flags(app, options.ranking);
  add_device_flags(app, options.ranking);
  add_report_flags(app, options.ranking, "in-links that bring most");
}

void add_prove_flags(CLI::App& app, ProveOptions& options) {
  add_value(app, "RANKS", options.ranks, parse_path, "A file that --output wrote")
      ->type_name("")
      ->required();
  add_value(app, "--id", options.id, parse_name, "Whose rank to prove")
      ->type_name("ID")
      ->required();
  add_word(app, "--commit", options.commit, kSchemes, joined(kSchemes, ", "))
      ->type_name("SCHEME")
      ->required();
  add_device_flags(app, options);
}

void add_verify_flags(CLI::App& app, VerifyOptions& options) {
  add_value(app, "JSON", options.document, parse_path, "A receipt, or a proof")
      ->type_name("")
      ->required();
  add_files(app, options.files)->description("The receipt's links, to rank again");
  add_value(app, "--ranks", options.ranks, parse_path,
            "A file that --output wrote, to check against the receipt")
      ->type_name("FILE");
  add_value(app, "--root", options.root, parse_hash, "The commitment that you trust")
      ->type_name("HEX");
  add_amount_flags(app, options.files);
  add_device_flags(app, options.files);
}

void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::ranges::count(paths, "-") > 1) {
    throw UsageError("only one file can be read from standard input");
  }
}

void check_combination(const VerifyOptions& options) {
  std::vector<std::string> paths = options.files.inputs();
  if (options.files.links.empty() && !paths.empty()) {
    throw UsageError("--stakes, --seeds, --dangling and --start need the links too");
  }
  paths.insert(paths.end(), {options.document, options.ranks.value_or("")});
  require_one_standard_input(paths);
}

void check_combination(const RankOptions& options) {
  if (options.json && options.output == "-") {
    throw UsageError("--json and --output - both need standard output; give --output a file");
  }
  if (options.receipt == "-" && (options.json || options.output == "-")) {
    throw UsageError("--receipt - needs standard output to itself; give --receipt a file");
  }
  if (options.mpi && (options.commit || options.receipt || !has_damping(options.model))) {
    throw UsageError("--mpi supports neither --commit, --receipt nor the centralities");
  }
  const linkrank_model model = options.model;
  const auto only_if = [&](bool allowed, bool given, const char* flag, const char* models) {
    if (given && !allowed)
      throw UsageError(concat(flag, " needs --model ", models, ", not ", kModels[model]));
  };
  only_if(model == LINKRANK_PAGERANK || model == LINKRANK_KATZ, options.seeds.has_value(),
          "--seeds", "pagerank or katz");
  only_if(model == LINKRANK_PAGERANK, options.dangling.has_value(), "--dangling", "pagerank");
  only_if(model != LINKRANK_CYBER, options.start.has_value(), "--start",
          "pagerank or a centrality");
  only_if(has_damping(model), options.damping.has_value(), "--damping", "pagerank or cyber");
  only_if(model == LINKRANK_KATZ, options.alpha.has_value(), "--alpha", "katz");
  const TableOptions& table = options.table;
  const bool weight = table.weight.value_or("_") != "_",
             account = table.account.value_or("_") != "_";
  if (weight && account) throw UsageError("a link has an --account or a --weight, not both");
  if (table.no_header && (table.from || table.to || weight || account)) {
    throw UsageError("with --no-header, columns have no names; give --columns");
  }
  require_one_standard_input(options.inputs());
}

}  // namespace

std::vector<std::string> RankOptions::inputs() const {
  std::vector<std::string> paths = links;
  for (const auto& path : {stakes, seeds, dangling, start}) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

void apply_reading_flags(const Flags& flags, RankOptions& options) {
  CLI::App app;
  app.set_help_flag();
  add_reading_flags(app, options);
  std::vector<std::string> backwards;
  for (const auto& [name, value] : flags) {
    const CLI::Option* option = app.get_option_no_throw("--" + name);
    if (!option) fail(in_quotes(name), " is no flag for reading links");
    if (value.has_value() != (option->get_expected_max() > 0)) {
      fail(in_quotes(name), value ? " must be true" : " must be text");
    }
    backwards.push_back("--" + name);
    if (value) backwards.push_back(*value);
  }
  std::ranges::reverse(backwards);
  app.parse(backwards);
  options.reading = flags;
}

Command parse_command_line(int argc, const char* const* argv) {
  CLI::App app("PageRank that gives the same bits on every GPU and CPU.", "linkrank");
  app.set_version_flag("--version", "linkrank " + library_version());
  app.require_subcommand(0, 1);
  app.option_defaults()->disable_flag_override();

  RankOptions rank;
  CLI::App& rank_app = *app.add_subcommand("rank", "Rank the vertices of a file of links");
  add_files(rank_app, rank)->required();
  add_reading_flags(rank_app, rank);
  const std::vector<CLI::Option*> reading_flags = rank_app.get_options();
  add_amount_flags(rank_app, rank);
  add_model_flags(rank_app, rank);
  add_device_flags(rank_app, rank);
  rank_app.add_flag("--mpi", rank.mpi,
                    "Under mpirun or srun: the processes share the files and the graph");
  add_output_flags(rank_app, rank);

  ExplainOptions explain;
  CLI::App& explain_app = *app.add_subcommand("explain", "Show where one id's rank comes from");
  add_explain_flags(explain_app, explain);

  ProveOptions prove;
  CLI::App& prove_app = *app.add_subcommand("prove", "Prove one id's rank under a commitment");
  add_prove_flags(prove_app, prove);

  VerifyOptions verify;
  CLI::App& verify_app = *app.add_subcommand(
      "verify", "Check a receipt against links or ranks, or a proof against a root");
  add_verify_flags(verify_app, verify);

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
  if (prove_app.parsed()) return prove;
  if (explain_app.parsed()) {
    check_combination(explain.ranking);
    if (explain.ranking.model > LINKRANK_KATZ)
      throw UsageError("explain needs --model pagerank, cyber or katz");
    return explain;
  }
  if (verify_app.parsed()) {
    check_combination(verify);
    return verify;
  }
  if (!rank_app.parsed())
    throw UsageError("a command is needed: rank or info, explain, prove or verify");
  check_combination(rank);
  rank.reading = given_among(reading_flags);
  return rank;
}

}  // namespace linkrank::cli
