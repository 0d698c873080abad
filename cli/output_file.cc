#include "cli/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <optional>
#include <random>
#include <utility>

#include "cli/read/error.h"
#include "cli/read/text.h"
#include "cli/signals.h"

namespace linkrank::cli {
namespace {

namespace fs = std::filesystem;

// "-" stands for the descriptor.
bool same_file(const std::string& path, const std::string& other, int descriptor) {
  struct stat a{}, b{};
  return stat(path.c_str(), &a) == 0 &&
         (other == "-" ? fstat(descriptor, &b) : stat(other.c_str(), &b)) == 0 &&
         a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// The number of an open descriptor, if this is its entry in /proc, as /dev/fd/3 is.
std::optional<std::uint64_t> descriptor_at(const fs::path& path) {
  std::error_code absent;
  if (!fs::equivalent(fs::absolute(path).parent_path(), "/proc/self/fd", absent)) return {};
  return parse_unsigned(path.filename().native());
}

// A symbolic link stays, and what it points to is replaced or made.
fs::path followed(fs::path path) {
  while (fs::is_symlink(path) && !descriptor_at(path)) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::absolute(path);
}

// Makes a new file with the owner and permissions of `model`, if that exists. Failing to copy them
// is no error: some file systems have none.
FILE* create_like(const std::string& path, const std::string& model) {
  struct stat old{};
  const bool exists = stat(model.c_str(), &old) == 0;
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
  if (descriptor < 0) return nullptr;
  if (exists) {
    [[maybe_unused]] const int ignored = fchown(descriptor, old.st_uid, old.st_gid);
    fchmod(descriptor, old.st_mode & 0777);
  }
  return fdopen(descriptor, "w");
}

}  // namespace

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path), target_(path) {
  if (path == "-" || same_file(path, "-", STDOUT_FILENO)) {
    stream_ = stdout;
    return;
  }
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  require(exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT);
  if (exists && S_ISDIR(status.st_mode)) fail("cannot write ", name_, ": it is a directory");
  target_ = followed(path);
  // Whoever opened a descriptor chose where writing starts.
  if (const auto descriptor = descriptor_at(target_)) {
    stream_ = fdopen(dup(static_cast<int>(*descriptor)), "w");
    require(stream_);
    return;
  }
  replaces_ = !exists || S_ISREG(status.st_mode);
  const fs::path folder = fs::path(target_).parent_path();
  if (replaces_ && access(folder.c_str(), W_OK | X_OK) != 0) {
    fail("cannot write ", name_, ": ", std::strerror(errno), " (the folder ", folder.native(), ')');
  }
}

OutputFile::~OutputFile() {
  if (stream_ && stream_ != stdout) std::fclose(stream_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

bool OutputFile::would_replace(const std::string& path) const {
  return replaces_ && same_file(target_, path, STDIN_FILENO);
}

bool OutputFile::has_target_of(const OutputFile& other) const {
  return replaces_ && fs::weakly_canonical(target_) == fs::weakly_canonical(other.target_);
}

bool OutputFile::would_replace_content() const {
  std::error_code absent;
  return replaces_ && fs::file_size(target_, absent) > 0 && !absent;
}

bool OutputFile::is_terminal() { return isatty(fileno(stream())); }

FILE* OutputFile::stream() {
  if (stream_) return stream_;
  if (replaces_) {
    // Not mkstemp: a signal must know the name before the file exists.
    temporary_ = fs::path(target_).replace_filename(
        concat(".linkrank-", getpid(), '-', std::random_device()()));
    remove_on_signal(temporary_);
    stream_ = create_like(temporary_, target_);
  } else {
    stream_ = std::fopen(target_.c_str(), "w");
  }
  require(stream_);
  return stream_;
}

void OutputFile::write(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), stream()) == text.size());
}

void OutputFile::finish() {
  require(std::fflush(stream()) == 0);
  if (!replaces_) return;
  require(fsync(fileno(stream_)) == 0);
  require(std::fclose(std::exchange(stream_, nullptr)) == 0);
  require(std::rename(temporary_.c_str(), target_.c_str()) == 0);
  temporary_.clear();
  remove_on_signal("");
}

void OutputFile::require(bool succeeded) const {
  if (!succeeded) fail("cannot write ", name_, ": ", std::strerror(errno));
}

void print(std::string_view text) {
  OutputFile output("-");
  output.write(text);
  output.finish();
}

}  // namespace linkrank::cli
