#include "batch/experiments/certificates.hpp"

#include <zlib.h>

#include <csignal>
#include <fstream>

#include "batch/slurm/scripts.hpp"
#include "core/text.hpp"
#include "io/files/output.hpp"
#include "io/programs/subprocess.hpp"

namespace isodeck {
namespace {

// The isodeck-check that was built with this isodeck, or else the one on the PATH.
std::string checker_program() {
  std::filesystem::path program = program_for_scripts();
  std::error_code absent;
  if (program.empty()) program = std::filesystem::read_symlink("/proc/self/exe", absent);
  program.replace_filename("isodeck-check");
  return std::filesystem::exists(program, absent) ? program.string() : "isodeck-check";
}

void compress_if_small(const std::string& path) {
  constexpr int kMostStoredBytes = 1'000'000;
  const std::string copy = path + ".gz";
  std::ifstream in(path, std::ios::binary);
  gzFile out = gzopen(copy.c_str(), "wb9");
  if (out == nullptr) throw_write_error(copy);
  std::string block(1 << 16, '\0');
  bool is_written = true;
  while (is_written && gzoffset(out) < kMostStoredBytes &&
         in.read(block.data(), std::ssize(block)).gcount() > 0)
    is_written = gzwrite(out, block.data(), static_cast<unsigned>(in.gcount())) > 0;
  if (gzclose(out) != Z_OK || !is_written) throw_write_error(copy);
  if (std::filesystem::file_size(copy) >= kMostStoredBytes) std::filesystem::remove(copy);
}

}  // namespace

std::string check_certificate(const std::string& path, int threads) {
  const std::string file = std::filesystem::absolute(path);
  const ProgramOutput check =
      run_subprocess({checker_program(), "--quiet", "--threads", std::to_string(threads), file});
  if (check.status == ProgramOutput::kNotOnPath)
    throw InputError("isodeck-check is neither beside isodeck nor on the PATH");
  const int signal = check.status - 128;
  if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGUSR1)
    throw Stopped();
  if (signal > 0) {
    throw InputError(
        "isodeck-check was ended by signal {}, so {} is not checked: was there enough memory?",
        signal, path);
  }
  if (check.status != 0) throw CheckFailed("isodeck-check refuses {}", trim(check.err));
  const ProgramOutput sum = run_subprocess({"sha256sum", "--zero", file});
  if (sum.status != 0) throw InputError("sha256sum fails on {}: {}", path, trim(sum.err));
  compress_if_small(path);
  return fmt::format("{}`{}` from a certificate of {} bytes, with the SHA-256 {}",
                     kCertificateCheck, check.out.substr(0, check.out.find('\n')),
                     std::filesystem::file_size(path), sum.out.substr(0, sum.out.find(' ')));
}

std::string certificate_name(const std::string& job, size_t index, size_t runs) {
  return runs == 1 ? job + ".certificate.gz" : fmt::format("{}.{}.certificate.gz", job, index + 1);
}

}  // namespace isodeck
