#include "cli/read/links.h"

#include "cli/read/link_columns.h"

namespace linkrank::cli {
namespace {

Links read_unpacked(Input& input, Format format, const TableOptions& options,
                    const Reader& reader) {
  if (format == Format::kText) {
    const auto is_header = [&](const Fields& fields) { return is_link_header(fields, options); };
    return read_link_table(*open_text_table(input, options, is_header, reader), options, reader);
  }
  const bool numbered = format == Format::kMatrixMarket || format == Format::kCyberExport;
  if (options.describes_lines() || (numbered && options.picks_columns())) {
    fail(numbered ? "--columns, --from and their kin, " : "",
         "--delimiter, --no-header and --skip are for delimited text, and this is ",
         format == Format::kMatrixMarket ? "a Matrix Market file" : "binary");
  }
  if (format == Format::kMatrixMarket) return read_matrix_market(input, options.undirected, reader);
  if (!numbered) return read_link_table(*open_arrow_table(input, format, reader), options, reader);
  if (options.undirected == true || reader.text.fold_case == true) {
    fail("a go-cyber export is read as it is, without --undirected or --fold-case");
  }
  return read_cyber_export(input, reader);
}

const char* kind_of(const Links& links) {
  return links.accounts ? "accounts" : links.weights ? "weights" : "neither weights nor accounts";
}

}  // namespace

Links read_links(Input input, const TableOptions& options, const Reader& reader) {
  return naming_file(std::string(input.name), [&] {
    const Format format = unpack(input, reader.text);
    return read_unpacked(input, format, options, reader);
  });
}

void append(Links& links, Links& more) {
  auto *ends = std::get_if<NamedEnds>(&links.ends), *later = std::get_if<NamedEnds>(&more.ends);
  if (!ends || !later) {
    fail(
        "a Matrix Market file or a go-cyber export numbers its own vertices, so it cannot be "
        "joined with other files");
  }
  if (later->sources.size() == 0) return;
  if (ends->sources.size() == 0) return std::swap(links, more);
  if (kind_of(links) != std::string_view(kind_of(more))) {
    fail("its links have ", kind_of(more), ", and those before it ", kind_of(links),
         "; --weight _ --account _ reads all without");
  }
  ends->sources.append(later->sources);
  ends->targets.append(later->targets);
  match_types(ends->sources, ends->targets);
  if (links.accounts && more.accounts) links.accounts->append(*more.accounts);
  if (links.weights && more.weights) links.weights->append(*more.weights);
}

}  // namespace linkrank::cli
