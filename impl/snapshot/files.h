// Snapshots at paths. Failures of the system are Status::kIoError, and name the path.
#pragma once

#include <span>
#include <string>

#include "impl/exec/cpu/cpu.h"

namespace linkrank::snapshot {

// An open file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

class InputFile {
 public:
  explicit InputFile(const std::string& path);

  u64 size() const { return size_; }

  // As Reader::Read.
  u64 read(Cpu& cpu, std::span<u8> bytes);

 private:
  std::string path_;
  Descriptor file_;
  u64 size_ = 0;
  u64 position_ = 0;
};

// Writes a new file beside the path, which takes the path's place only when committed.
class ReplacingFile {
 public:
  explicit ReplacingFile(const std::string& path);
  ~ReplacingFile();
  ReplacingFile(const ReplacingFile&) = delete;
  ReplacingFile& operator=(const ReplacingFile&) = delete;

  void write(std::span<const u8> bytes);

  // Once it returns, the new file survives a loss of power.
  void commit();

 private:
  std::string path_;
  std::string target_;  // where the path leads
  std::string folder_;
  std::string temporary_;
  Descriptor file_;
};

}  // namespace linkrank::snapshot
