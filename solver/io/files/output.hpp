// Where results go. Every failure is a WriteError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace isodeck {

class Output {
 public:
  virtual ~Output() = default;
  virtual void write(std::string_view bytes) = 0;
  // Makes all that was written the result.
  virtual void commit() {}
};

class StandardOutput final : public Output {
 public:
  void write(std::string_view bytes) override;
};

class StringOutput final : public Output {
 public:
  void write(std::string_view bytes) override { text.append(bytes); }
  std::string text;
};

// Writes under a temporary name, and syncs and renames on commit, so that the path holds either
// the old content or all of the new. A device or a pipe is written directly.
class AtomicFile final : public Output {
 public:
  // With one writer the temporary name is fixed, so that killed runs leave no pile of them.
  enum class Writers { kAny, kOne };

  explicit AtomicFile(const std::string& path, Writers writers = Writers::kAny);
  ~AtomicFile() override;
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes) override;
  void commit() override;

 private:
  std::string path_;
  std::string temporary_;
  int descriptor_ = -1;
};

// While it lives, the path is kept for one result: no reader may open it, nor write_file replace
// it. So however a command comes by the name of a file, it cannot lose that file to its own result.
class OutputClaim {
 public:
  explicit OutputClaim(const std::string& path);
  ~OutputClaim();
  OutputClaim(const OutputClaim&) = delete;
  OutputClaim& operator=(const OutputClaim&) = delete;

 private:
  std::string path_;
};

// Throws InputError if the path is claimed. `role` is what else it would be, such as "an input".
void require_unclaimed(const std::string& path, std::string_view role);

void write_file(const std::string& path, std::string_view content);
// Fails as writing the file would, and leaves nothing behind.
void require_writable(const std::string& path);

// The file that a write to the path reaches, through any links. It need not exist.
std::string resolved_path(const std::string& path);
// Whether writing to one path would replace the other. Neither need exist.
bool is_same_file(const std::string& a, const std::string& b);

// The steps of a durable write, for files with a life cycle of their own.
[[noreturn]] void throw_write_error(const std::string& path);
void write_all(int descriptor, std::string_view bytes, const std::string& path);
void rename_durably(const std::string& from, const std::string& to);

}  // namespace isodeck
