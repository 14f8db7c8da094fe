// The planner decides how a problem is solved. It rewrites the problem into its other forms, asks
// each method what each form would cost, and takes the cheapest. Its choice depends on the problem
// and on the user's wishes alone, never on the machine, so all the shards of a run agree.
#pragma once

#include "search/run/driver.hpp"

namespace isodeck::search {

// One for each rule, the oldest first. A program may add to it before it solves anything.
std::vector<MethodPtr>& methods();

struct Candidate {
  const Method* method = nullptr;
  Problem problem;   // in the form that the method gets
  std::string rule;  // with the ending of that form
  std::string name;  // as it reads after "by"
  double seconds = 0;
};

struct Plan {
  // The cheapest first. If a rule was named, it is the only one.
  std::vector<Candidate> candidates;

  const Candidate& chosen() const { return candidates.front(); }
};

// Once a candidate takes only a moment, no more are asked, unless `asks_all`. That does not change
// the choice. Throws InputError if the problem is bad, or nothing that the user allows applies.
Plan make_plan(const Problem& stated, const Choice& choice, const Control& control,
               bool asks_all = false);

// Release 2 took it for every run by sections that named no other.
inline constexpr const char* kFirstRuleOfSections = "tuned-sections-1";

// The oldest rule that applies, which is that of any stored file that names none.
std::string first_rule(const Problem& problem, Choice choice);
// Whether the rule is of a method that works in stages.
bool has_stages(const std::string& rule);

}  // namespace isodeck::search
