#include "io/files/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <mutex>
#include <random>
#include <set>

#include "core/error.hpp"

namespace isodeck {
namespace {

std::mutex claims_mutex;
std::multiset<std::string> claims;

}  // namespace

void throw_write_error(const std::string& path) {
  throw WriteError("cannot write {}: {}", path, std::generic_category().message(errno));
}

void write_all(int descriptor, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_write_error(path);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void rename_durably(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw_write_error(to);
  // Some file systems cannot sync a folder; the rename is atomic all the same.
  const int folder = ::open(std::filesystem::absolute(to).parent_path().c_str(), O_RDONLY);
  if (folder >= 0) {
    ::fsync(folder);
    ::close(folder);
  }
}

void StandardOutput::write(std::string_view bytes) {
  write_all(STDOUT_FILENO, bytes, "to standard output");
}

AtomicFile::AtomicFile(const std::string& path, Writers writers) : path_(path) {
  struct stat existing{};
  const bool exists = ::stat(path.c_str(), &existing) == 0;
  if (exists && (!S_ISREG(existing.st_mode) || path == "/dev/stdout")) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else {
    path_ = resolved_path(path);  // keeps a symbolic link in place
    // A process id alone is not unique among the nodes of a cluster.
    temporary_ =
        fmt::format("{}.{:08x}.tmp", path_, writers == Writers::kOne ? 0 : std::random_device()());
    if (writers == Writers::kOne) ::unlink(temporary_.c_str());
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (exists && descriptor_ >= 0) ::fchmod(descriptor_, existing.st_mode);
  }
  if (descriptor_ < 0) throw_write_error(path);
}

AtomicFile::~AtomicFile() {
  ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) { write_all(descriptor_, bytes, path_); }

void AtomicFile::commit() {
  if (temporary_.empty()) return;
  if (::fsync(descriptor_) != 0) throw_write_error(path_);
  rename_durably(temporary_, path_);
  temporary_.clear();
}

void require_writable(const std::string& path) {
  // Opening and closing a named pipe would end its reader.
  std::error_code unknown;
  if (!std::filesystem::is_fifo(path, unknown)) const AtomicFile trial(path);
}

std::string resolved_path(const std::string& path) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;  // as in Linux
  std::error_code unknown;
  fs::path real = fs::absolute(path, unknown);
  // The library leaves a link alone if what it names is not there yet.
  for (int links = 0; links < kMostLinks && fs::is_symlink(real, unknown); ++links) {
    real = real.parent_path() / fs::read_symlink(real, unknown);
  }
  const fs::path canonical = fs::weakly_canonical(real, unknown);
  return unknown ? real : canonical;
}

bool is_same_file(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && resolved_path(a) == resolved_path(b);
}

OutputClaim::OutputClaim(const std::string& path) {
  std::error_code unknown;
  // A device or a pipe is not replaced, so it loses nothing.
  if (!std::filesystem::is_other(path, unknown)) path_ = resolved_path(path);
  const std::lock_guard lock(claims_mutex);
  claims.insert(path_);
}

OutputClaim::~OutputClaim() {
  const std::lock_guard lock(claims_mutex);
  claims.erase(claims.find(path_));
}

void require_unclaimed(const std::string& path, std::string_view role) {
  const std::lock_guard lock(claims_mutex);
  if (claims.empty() || !claims.contains(resolved_path(path == "-" ? "/dev/stdin" : path))) return;
  throw InputError("{} is {}, and the result would replace it: give the result another name",
                   path == "-" ? "the file on standard input" : path, role);
}

void write_file(const std::string& path, std::string_view content) {
  require_unclaimed(path, "another of this command's outputs");
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace isodeck
