#include "impl/group/group.h"

#include <algorithm>
#include <new>
#include <string_view>

namespace linkrank {

Group::Group(u32 own, u32 size, Transport transport)
    : own_(own),
      size_(size),
      transport_(std::move(transport)),
      told_(size),
      heard_(size),
      sends_(size),
      receives_(size) {}

void Group::move(FunctionRef<Message(u32)> to, FunctionRef<Message(u32)> from) {
  for (u32 process = 0; process < size_; ++process) {
    sends_[process] = process == own_ ? Message{} : to(process);
    receives_[process] = process == own_ ? Message{} : from(process);
  }
  broken_ = broken_ || !transport_(sends_.data(), receives_.data());
  if (broken_) throw Report{Status::kIoError, own_, kNoVertex, "the group's exchange has failed"};
}

void Group::call_roll(Verdict verdict, FunctionRef<Words(u32)> words_for) {
  for (u32 process = 0; process < size_; ++process) {
    told_[process] = {verdict, call_, words_for(process)};
  }
  heard_[own_] = told_[own_];
  move([&](u32 process) { return Message{&told_[process], sizeof(Header)}; },
       [&](u32 process) { return Message{&heard_[process], sizeof(Header)}; });

  const auto first = [&](const auto& test) {
    return static_cast<u32>(std::ranges::find_if(heard_, test) - heard_.begin());
  };
  if (first([](const Header& each) { return each.verdict != Verdict::kGivenUp; }) == size_) return;
  const u32 failed = first([](const Header& each) { return each.verdict >= Verdict::kFailed; });
  if (failed < size_) {
    const Message whole{&report_, sizeof report_};
    move([&](u32) { return own_ == failed ? whole : Message{}; },
         [&](u32 process) { return process == failed ? whole : Message{}; });
    report_.message[sizeof report_.message - 1] = '\0';
    throw Report(report_);
  }
  const u32 astray = first([&](const Header& each) { return each.call != heard_[0].call; });
  if (astray < size_) {
    throw Report{Status::kInvalidArgument, astray, kNoVertex,
                 "it makes another call than process 0"};
  }
  if (first([](const Header& each) { return each.verdict == Verdict::kRestart; }) < size_) {
    throw Restart{};
  }
}

void Group::announce(Verdict verdict, Status status, const char* message, i64 vertex) {
  report_ = {status, own_, vertex};
  std::string_view(message).copy(report_.message, sizeof report_.message - 1);
  call_roll(verdict, [](u32) { return Words{}; });
}

void Group::settle(FunctionRef<void()> attempt) {
  const std::lock_guard lock(mutex_);
  while (true) {
    try {
      return attempt();
    } catch (const Restart&) {
      continue;
    } catch (const Report& report) {
      throw Error(report.status, text("process ", report.process, ": ", report.message),
                  report.vertex);
    }
  }
}

void Group::run(const char* call, FunctionRef<void()> body) {
  settle([&] {
    call_ = 0;
    for (const char letter : std::string_view(call)) call_ = call_ * 131 + static_cast<u8>(letter);
    try {
      body();
      tell({});
    } catch (const Error& error) {
      announce(Verdict::kFailed, error.status(), error.what(), error.vertex());
    } catch (const std::bad_alloc&) {
      announce(Verdict::kFailed, Status::kOutOfMemory, "out of host memory");
    } catch (const std::exception& error) {
      announce(Verdict::kFailed, Status::kInternal, error.what());
    }
  });
}

void Group::give_up(const char* message) {
  settle([&] { announce(Verdict::kGivenUp, Status::kCancelled, message); });
}

void Group::require_version(u64 version) {
  settle([&] {
    for (Header& each : heard_) each.call = version;
    move([&](u32) { return Message{&version, sizeof version}; },
         [&](u32 process) { return Message{&heard_[process].call, sizeof version}; });
    for (u32 process = 1; process < size_; ++process) {
      require(heard_[process].call == heard_[0].call, "process ", process, " has version ",
              heard_[process].call, " of the library, but process 0 has ", heard_[0].call);
    }
  });
}

void Group::restart() {
  call_roll(Verdict::kRestart, [](u32) { return Words{}; });
  throw Restart{};
}

void Group::tell(const Words& words) {
  call_roll(Verdict::kGoOn, [&](u32) { return words; });
}

u64 Group::sum(u64 own) { return cuts_of(own).back(); }

u64 Group::largest(u64 own) {
  tell({own});
  for (const Header& each : heard_) own = greater(own, each.words[0]);
  return own;
}

Cuts Group::cuts_of(u64 count) {
  Cuts cuts(size_ + 1);
  tell({count});
  for (u32 process = 0; process < size_; ++process) {
    cuts[process + 1] = cuts[process] + heard(process)[0];
  }
  return cuts;
}

void Group::require_same(const Words& words, const char* what) {
  tell(words);
  require(words == heard(0), "it differs from process 0 in ", what);
}

}  // namespace linkrank
