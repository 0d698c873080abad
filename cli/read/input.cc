#include "cli/read/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "cli/read/error.h"

namespace linkrank::cli {

std::string_view Input::peek(std::size_t count) {
  constexpr std::size_t kLeastRead = 16 << 10;
  while (ahead_.size() - start_ < count && !ended_) {
    if (start_ > 0) std::copy(ahead_.begin() + start_, ahead_.end(), ahead_.begin());
    const std::size_t kept = ahead_.size() - std::exchange(start_, 0);
    ahead_.resize(std::max(count, kLeastRead));
    const std::size_t added = source_(ahead_.data() + kept, ahead_.size() - kept);
    ahead_.resize(kept + added);
    ended_ = added == 0;
  }
  return text_of(ahead_).substr(start_, count);
}

std::size_t Input::read(char* place, std::size_t room) {
  std::size_t done = text_of(ahead_).copy(place, room, start_);
  skip(done);
  if (start_ == ahead_.size()) {
    ahead_ = {};
    start_ = 0;
  }
  while (done < room && !ended_) {
    const std::size_t added = source_(place + done, room - done);
    done += added;
    ended_ = added == 0;
  }
  return done;
}

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }

Input open_file(const std::string& path, Listener& listener) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail(name_of(path), ": ", std::strerror(errno));
  const std::shared_ptr<void> closing(nullptr, [descriptor](void*) { close(descriptor); });
  struct stat status{};
  const bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const auto size = static_cast<double>(regular ? status.st_size : 0);

  Input input(name_of(path), [descriptor, closing, size, &listener, done = 0.0](
                                 char* place, std::size_t room) mutable {
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, place, room));
    if (count < 0) fail(std::strerror(errno));
    done += static_cast<double>(count);
    if (size > 0) listener.advance(done / size);
    return static_cast<std::size_t>(count);
  });
  if (regular && lseek(descriptor, 0, SEEK_CUR) == 0) input.descriptor = descriptor;
  return input;
}

}  // namespace linkrank::cli
