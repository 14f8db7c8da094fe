// What every kind of checkpoint shares: one line of JSON in an envelope, in a file that one
// process at a time replaces whole.
#pragma once

#include <cstdint>
#include <string>

namespace isodeck {

// The length and CRC-32 of the start of a file.
struct FilePrefix {
  uint64_t bytes = 0;
  uint32_t crc = 0;

  void append(std::string_view more);
  bool operator==(const FilePrefix&) const = default;
};

// An open file that no other process can open in this way at the same time, if the file system has
// locks. The system lets go of it when the process ends, however that happens.
class LockedFile {
 public:
  // Makes the file if need be. If another process has it, the InputError says that `what` is in
  // use.
  LockedFile(const std::string& path, const std::string& what);
  ~LockedFile();
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  // Drops all but so many bytes, and goes on from there. Throws WriteError.
  void cut_to(uint64_t bytes) const;
  bool is_locked() const { return is_locked_; }

 private:
  std::string path_;
  int descriptor_ = -1;
  bool is_locked_ = false;
};

// One process's use of a checkpoint of any kind.
class CheckpointFile {
 public:
  // Throws InputError if another process is using it.
  explicit CheckpointFile(const std::string& path);
  ~CheckpointFile();

  const std::string& path() const { return path_; }
  void replace(const std::string& line) const;

 private:
  std::string path_;
  LockedFile lock_;
};

}  // namespace isodeck
