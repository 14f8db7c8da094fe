#include "jobs/registry.hpp"

namespace isodeck {

const std::vector<Job>& all_jobs() {
  static const std::vector<Job> jobs = [] {
    std::vector<Job> all;
    for (const auto subject : {count_jobs, enumerate_jobs, crosscheck_jobs, hand_jobs, caps_jobs,
                               squares_jobs, game_jobs, quarto_jobs, oeis_jobs, info_jobs}) {
      for (Job& job : subject()) all.push_back(std::move(job));
    }
    return all;
  }();
  return jobs;
}

const Job* find_job(std::string_view name) {
  for (const Job& job : all_jobs()) {
    if (job.name == name) return &job;
  }
  return nullptr;
}

}  // namespace isodeck
