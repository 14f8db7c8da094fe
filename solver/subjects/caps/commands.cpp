#include "jobs/caps_jobs.hpp"

#include "jobs/registry.hpp"

namespace isodeck {

std::vector<Job> caps_jobs() { return {caps_max_job(), caps_search_job(), caps_verify_job()}; }

}  // namespace isodeck
