// Runs the command line as a user does: from a shell, in a folder of its own.
#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "capi/linkrank.h"

namespace linkrank::test {

struct Outcome {
  int status;  // or minus the signal that ended it
  std::string out, err;
  long peak_kibibytes = 0;
};

// Finds the program at cli/linkrank, or where LINKRANK_CLI says.
class Shell {
 public:
  explicit Shell(linkrank_device device = LINKRANK_CPU);
  Shell(const Shell&) = delete;
  ~Shell();

  std::string path(const std::string& name) const { return folder_ + "/work/" + name; }
  void write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  std::set<std::string> files() const;

  Outcome run(const std::string& script) const;

  // What a script that must succeed prints.
  std::string output_of(const std::string& script) const;

  // Starts a script with its standard output and error on `terminal`, or else in files.
  pid_t start(const std::string& script, int terminal = -1) const;
  Outcome wait_for(pid_t process) const;

 private:
  std::string folder_, set_up_;
};

// What `linkrank rank --json` prints.
nlohmann::json ranked(const Shell& shell, const std::string& arguments);
std::string root_of(const Shell& shell, const std::string& arguments);

void check_refused(const Shell& shell, const std::string& script, int status, const char* words);

// A script that runs on a pseudo-terminal.
class TerminalRun {
 public:
  TerminalRun(const Shell& shell, const std::string& script);
  TerminalRun(const TerminalRun&) = delete;
  ~TerminalRun();

  // Returns false if the script ends first.
  bool wait_until_shown(const std::string& text);

  // Sends the signal, unless it is 0, and waits for the end. `out` is all that was shown.
  Outcome finish(int signal = 0);

 private:
  bool read_more();

  const Shell& shell_;
  int screen_ = -1;
  pid_t process_ = 0;
  std::string shown_;
};

}  // namespace linkrank::test
