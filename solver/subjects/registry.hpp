// The one list of the jobs.
#pragma once

#include "jobs/job.hpp"

namespace isodeck {

const std::vector<Job>& all_jobs();
// Null if there is none of that name.
const Job* find_job(std::string_view name);

// Each subject's part of the list.
std::vector<Job> count_jobs();
std::vector<Job> enumerate_jobs();
std::vector<Job> crosscheck_jobs();
std::vector<Job> hand_jobs();
std::vector<Job> caps_jobs();
std::vector<Job> squares_jobs();
std::vector<Job> game_jobs();
std::vector<Job> quarto_jobs();
std::vector<Job> oeis_jobs();
std::vector<Job> info_jobs();

}  // namespace isodeck
