#include "jobs/hand_questions.hpp"
#include "jobs/registry.hpp"

namespace isodeck {

std::vector<Job> hand_jobs() {
  std::vector<Job> jobs;
  for (const auto part : {hand_class_jobs, hand_map_jobs, hand_card_jobs}) {
    for (Job& job : part()) jobs.push_back(std::move(job));
  }
  jobs.push_back(hand_third_job());
  return jobs;
}

}  // namespace isodeck
