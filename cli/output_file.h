// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace linkrank::cli {

// Writes beside the file and renames over it. Standard output ("-"), other open descriptors, pipes
// and devices cannot be replaced, and are written directly.
class OutputFile {
 public:
  // Fails now if the file could not be written, but makes nothing until the first write.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  bool would_replace(const std::string& path) const;
  bool has_target_of(const OutputFile& other) const;
  bool would_replace_content() const;
  bool is_standard_output() const { return stream_ == stdout; }
  bool is_terminal();

  void write(std::string_view text);
  void finish();

 private:
  FILE* stream();
  void require(bool succeeded) const;

  std::string name_, target_, temporary_;
  bool replaces_ = false;
  FILE* stream_ = nullptr;
};

void print(std::string_view text);

}  // namespace linkrank::cli
