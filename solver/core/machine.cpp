#include "core/machine.hpp"

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace isodeck {
namespace {

// The folders of this process's cgroup and its ancestors, since a limit on any of them binds.
std::vector<std::string> cgroup_folders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const auto fields = split(line, ':');
    if (fields.size() != 3) continue;
    const auto controllers = split(fields[1], ',');
    const bool unified = fields[1].empty();
    if (!unified && std::count(controllers.begin(), controllers.end(), controller) == 0) continue;
    const std::string root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::string path(fields[2]); path.starts_with('/'); path.resize(path.rfind('/'))) {
      folders.push_back(root + path);
    }
    folders.push_back(root);
  }
  return folders;
}

double quota_cpus() {
  double cpus = kMaxThreads;
  for (const std::string& folder : cgroup_folders("cpu")) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cpus = std::min(cpus, std::ceil(quota / period));
  }
  return cpus;
}

double clock_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

uint64_t limit_of(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

}  // namespace

std::optional<cpu_set_t> usable_cpus() {
  cpu_set_t own;
  if (sched_getaffinity(0, sizeof own, &own) != 0) return std::nullopt;
  if (omp_get_proc_bind() == omp_proc_bind_false) return own;
  cpu_set_t all{};
  bool is_pinned = false;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> cpus(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cpus.data());
    cpu_set_t of_place{};
    for (const int cpu : cpus) CPU_SET(cpu, &of_place);
    is_pinned = is_pinned || CPU_EQUAL(&of_place, &own);
    CPU_OR(&all, &all, &of_place);
  }
  return is_pinned ? all : own;
}

int default_threads() {
  if (const char* slurm = std::getenv("SLURM_CPUS_PER_TASK")) {
    const auto cpus = to_integer(slurm);
    if (cpus && *cpus >= 1) return static_cast<int>(std::min<int64_t>(*cpus, kMaxThreads));
  }
  const std::optional<cpu_set_t> mask = usable_cpus();
  const long cpus = mask ? CPU_COUNT(&*mask) : sysconf(_SC_NPROCESSORS_ONLN);
  // Reading the quota would take a tenth of a small call from Python.
  static const double quota = quota_cpus();
  return std::max(1, static_cast<int>(std::min(static_cast<double>(cpus), quota)));
}

uint64_t usable_memory_bytes() {
  uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const std::string& folder : cgroup_folders("memory")) {
    for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
      uint64_t limit = 0;
      if (std::ifstream(folder + name) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return std::min({bytes, limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)});
}

uint64_t address_space_left() {
  if (std::min(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)) == UINT64_MAX) return UINT64_MAX;
  std::array<uint64_t, 6> pages{};  // the first is all that is mapped, and the last is the data
  std::ifstream file("/proc/self/statm");
  for (uint64_t& count : pages) file >> count;
  const auto left = [](int resource, uint64_t used) {
    return limit_of(resource) -
           std::min<uint64_t>(limit_of(resource), used * sysconf(_SC_PAGESIZE));
  };
  return std::min(left(RLIMIT_AS, pages.front()), left(RLIMIT_DATA, pages.back()));
}

double process_cpu_seconds() { return clock_seconds(CLOCK_PROCESS_CPUTIME_ID); }
double thread_cpu_seconds() { return clock_seconds(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace isodeck
