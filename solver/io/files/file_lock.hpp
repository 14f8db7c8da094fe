// An open file that no other process can open in this way at the same time, if the file system has
// locks. The system lets go of it when the process ends, however that happens.
#pragma once

#include <string>

namespace isodeck {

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

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace isodeck
