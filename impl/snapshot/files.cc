#include "impl/snapshot/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <system_error>

namespace linkrank::snapshot {
namespace {

[[noreturn]] void refuse(const char* doing, const std::string& path, int cause) {
  fail(Status::kIoError, "cannot ", doing, " ", path, ": ", std::generic_category().message(cause));
}

template <class Result>
Result checked(Result result, const char* doing, const std::string& path) {
  if (result < 0) refuse(doing, path, errno);
  return result;
}

void require_regular(const struct stat& status, const char* doing, const std::string& path) {
  if (!S_ISREG(status.st_mode)) {
    fail(Status::kIoError, "cannot ", doing, " ", path, ": it is not a regular file");
  }
}

// A symbolic link stays, and the file that it leads to is replaced.
std::string target_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return path;
  require_regular(status, "write", path);
  char resolved[PATH_MAX];
  if (realpath(path.c_str(), resolved) == nullptr) refuse("write", path, errno);
  return resolved;
}

std::string temporary_name() {
  std::random_device source;
  return text(".linkrank-", std::uniform_int_distribution<u64>()(source), ".tmp");
}

// The new file is no more open to others than the old one, even while it is written.
mode_t mode_of(const std::string& path, mode_t if_absent) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? status.st_mode & ACCESSPERMS : if_absent;
}

}  // namespace

Descriptor::~Descriptor() { close(number_); }

// Without O_NONBLOCK, opening a pipe would wait for a writer.
InputFile::InputFile(const std::string& path)
    : path_(path),
      file_(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "read", path)) {
  struct stat status{};
  checked(fstat(file_.number(), &status), "read", path);
  require_regular(status, "read", path);
  size_ = static_cast<u64>(status.st_size);
}

// One thread cannot copy from the page cache, and fault in new pages, as fast as all can hash.
u64 InputFile::read(Cpu& cpu, std::span<u8> bytes) {
  constexpr u64 kBytesPerThread = u64{128} << 10;
  u64 count = bytes.size();
  std::atomic<int> cause{0};
  cpu.for_ranges(bytes.size(), kBytesPerThread, [&](u64 at, u64 end) {
    while (at < end) {
      const ssize_t got = TEMP_FAILURE_RETRY(
          pread(file_.number(), &bytes[at], end - at, static_cast<off_t>(position_ + at)));
      if (got < 0) cause = errno;
      if (got <= 0) break;
      at += static_cast<u64>(got);
    }
    if (at < end) atomic_min(&count, at);
  });
  if (cause != 0) refuse("read", path_, cause);
  position_ += count;
  return count;
}

ReplacingFile::ReplacingFile(const std::string& path)
    : path_(path),
      target_(target_of(path)),
      folder_(target_.substr(0, target_.rfind('/') + 1)),
      temporary_(folder_ + temporary_name()),
      file_(checked(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         mode_of(target_, DEFFILEMODE)),
                    "write", path)) {}

ReplacingFile::~ReplacingFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void ReplacingFile::write(std::span<const u8> bytes) {
  while (!bytes.empty()) {
    const ssize_t put = TEMP_FAILURE_RETRY(::write(file_.number(), bytes.data(), bytes.size()));
    bytes = bytes.subspan(static_cast<u64>(checked(put, "write", path_)));
  }
}

void ReplacingFile::commit() {
  // The umask may have narrowed the old file's mode. Some file systems have no modes.
  if (const mode_t mode = mode_of(target_, 0); mode != 0) fchmod(file_.number(), mode);
  checked(fsync(file_.number()), "write", path_);
  const Descriptor folder(
      checked(open((folder_ + ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "write", path_));
  checked(rename(temporary_.c_str(), target_.c_str()), "write", path_);
  temporary_.clear();
  checked(fsync(folder.number()), "make durable the new", path_);
}

}  // namespace linkrank::snapshot
