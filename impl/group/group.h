// Processes that make calls together. Every step opens with a roll call of fixed size, and nothing
// can fail between that and the step's data. So a process that fails anywhere has only to answer
// the next roll call with its error, and none is left waiting.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "impl/exec/transfer.h"

namespace linkrank {

// As linkrank_message.
struct Message {
  void* data = nullptr;
  u64 length = 0;
};

template <class T>
Message message_of(const Buffer<T>& values) {
  return {values.data(), values.size() * sizeof(T)};
}

// Where each process's part of something starts, and then the end.
using Cuts = std::vector<u64>;

template <class T>
struct Parcel {
  Buffer<T> values;
  Cuts cuts;

  Buffer<T> operator()(u32 process) const {
    return values.slice(cuts[process], cuts[process + 1] - cuts[process]);
  }
};

class Group {
 public:
  // Moves one message to and from each process, and says whether it could.
  using Transport = std::function<bool(const Message* sends, const Message* receives)>;
  using Words = std::array<u64, 8>;

  Group(u32 own, u32 size, Transport transport);

  u32 own() const { return own_; }
  u32 size() const { return size_; }

  // Comes first, and is the same in every version.
  void require_version(u64 version);

  // Runs a call that all make. If it throws anywhere, all throw that Error.
  void run(const char* call, FunctionRef<void()> body);

  // Answers the others' next roll call with an error. Throws it, unless all are giving up.
  void give_up(const char* message);

  // The rest is for the body of a call.

  // Makes all run the body again from its start.
  [[noreturn]] void restart();

  // A roll call, after which heard() has everyone's words.
  void tell(const Words& words);
  const Words& heard(u32 process) const { return heard_[process].words; }

  u64 sum(u64 own);
  u64 largest(u64 own);
  Cuts cuts_of(u64 count);
  void require_same(const Words& words, const char* what);

  // Must follow a roll call at once. The functions must not throw.
  void move(FunctionRef<Message(u32)> to, FunctionRef<Message(u32)> from);

  // Sends part(process) to each, and returns what they sent.
  template <class T, class Part>
  Parcel<T> trade(Cpu& cpu, const Part& part) {
    Parcel<T> got{{}, Cuts(size_ + 1)};
    call_roll(Verdict::kGoOn, [&](u32 process) { return Words{part(process).size()}; });
    for (u32 process = 0; process < size_; ++process) {
      require(heard(process)[0] <= kMostElements, "process ", process, " sends too much");
      got.cuts[process + 1] = got.cuts[process] + heard(process)[0];
    }
    got.values = cpu.allocate<T>(got.cuts.back());
    copy(cpu, part(own_), got(own_));
    tell({});
    move([&](u32 process) { return message_of(part(process)); },
         [&](u32 process) { return message_of(got(process)); });
    return got;
  }

  template <class T>
  Buffer<T> gather(Cpu& cpu, const Buffer<T>& own) {
    return trade<T>(cpu, [&](u32) { return own; }).values;
  }

  // See nccl.h. Once it has failed, a group does not try it again.
  struct {
    std::shared_ptr<void> communicator;
    bool failed = false;
  } nccl;

 private:
  static constexpr u64 kMostElements = u64{1} << 44;

  enum class Verdict : u64 { kGoOn, kRestart, kFailed, kGivenUp };

  struct Header {
    Verdict verdict;
    u64 call;
    Words words;
  };

  // It is no Error, so that nothing on its way up takes it for a failure of this process.
  struct Report {
    Status status;
    u32 process;
    i64 vertex;
    char message[464];
  };

  struct Restart {};

  void call_roll(Verdict verdict, FunctionRef<Words(u32)> words_for);
  void announce(Verdict verdict, Status status, const char* message, i64 vertex = kNoVertex);
  void settle(FunctionRef<void()> attempt);

  u32 own_, size_;
  Transport transport_;
  std::mutex mutex_;
  bool broken_ = false;
  u64 call_ = 0;
  Report report_{Status::kInternal};
  std::vector<Header> told_, heard_;
  std::vector<Message> sends_, receives_;
};

}  // namespace linkrank
