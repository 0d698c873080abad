#include "tests/cli/shell.h"

#include <doctest/doctest.h>
#include <pty.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

namespace linkrank::test {

namespace fs = std::filesystem;

Shell::Shell(linkrank_device device) : folder_(fs::temp_directory_path() / "linkrank-XXXXXX") {
  REQUIRE(mkdtemp(folder_.data()));
  fs::create_directory(path(""));
  const char* program = std::getenv("LINKRANK_CLI");
  fs::create_symlink(fs::canonical(program ? program : "cli/linkrank"), folder_ + "/linkrank");
  set_up_ = "cd '" + path("") + "'; PATH='" + folder_ + "':$PATH; export TERM=xterm " +
            "LINKRANK_DEVICE=" + (device == LINKRANK_GPU ? "gpu" : "cpu") + "; exec </dev/null; ";
}

Shell::~Shell() { fs::remove_all(folder_); }

void Shell::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Shell::read(const std::string& name) const {
  return (std::ostringstream() << std::ifstream(path(name), std::ios::binary).rdbuf()).str();
}

std::set<std::string> Shell::files() const {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(path(""))) names.insert(entry.path().filename());
  return names;
}

pid_t Shell::start(const std::string& script, int terminal) const {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (terminal >= 0) {
    posix_spawn_file_actions_adddup2(&actions, terminal, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, terminal, STDERR_FILENO);
  }
  // A test runner in the background ignores SIGINT, and its children would too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  const std::string whole = set_up_ + (terminal < 0 ? "exec >../out 2>../err; " : "") + script;
  const char* arguments[] = {"sh", "-c", whole.c_str(), nullptr};
  pid_t process = 0;
  REQUIRE(posix_spawn(&process, "/bin/sh", &actions, &attributes, const_cast<char**>(arguments),
                      environ) == 0);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return process;
}

Outcome Shell::wait_for(pid_t process) const {
  int status = 0;
  rusage usage{};
  wait4(process, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read("../out"),
          read("../err"), usage.ru_maxrss};
}

Outcome Shell::run(const std::string& script) const { return wait_for(start(script)); }

std::string Shell::output_of(const std::string& script) const {
  const Outcome outcome = run(script);
  REQUIRE_MESSAGE(outcome.status == 0, script, ": ", outcome.err);
  return outcome.out;
}

nlohmann::json ranked(const Shell& shell, const std::string& arguments) {
  return nlohmann::json::parse(shell.output_of("linkrank rank --json " + arguments));
}

std::string root_of(const Shell& shell, const std::string& arguments) {
  return ranked(shell, arguments).at("merkle_root");
}

void check_refused(const Shell& shell, const std::string& script, int status, const char* words) {
  CAPTURE(script);
  const Outcome outcome = shell.run(script);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.c_str() == doctest::Contains(words));
}

TerminalRun::TerminalRun(const Shell& shell, const std::string& script) : shell_(shell) {
  int terminal = -1;
  REQUIRE(openpty(&screen_, &terminal, nullptr, nullptr, nullptr) == 0);
  process_ = shell.start(script, terminal);
  close(terminal);
}

TerminalRun::~TerminalRun() {
  if (process_ != 0) finish(SIGKILL);
  close(screen_);
}

bool TerminalRun::read_more() {
  char bytes[4096];
  const ssize_t count = ::read(screen_, bytes, sizeof bytes);
  if (count > 0) shown_.append(bytes, count);
  return count > 0;
}

bool TerminalRun::wait_until_shown(const std::string& text) {
  while (shown_.find(text) == std::string::npos) {
    if (!read_more()) return false;
  }
  return true;
}

Outcome TerminalRun::finish(int signal) {
  if (signal != 0) kill(process_, signal);
  while (read_more()) {
  }
  return {shell_.wait_for(std::exchange(process_, 0)).status, shown_};
}

}  // namespace linkrank::test
