// Looks for a match through one given card, for any pattern, on numbered cards.
#pragma once

#include <memory>
#include <span>

#include "core/control.hpp"
#include "subjects/caps/search/space.hpp"

namespace isodeck::caps {

class RuleFinder;

class MatchFinder {
 public:
  MatchFinder(const Space& space, const Control& control);
  ~MatchFinder();

  // The rest of a match of `card` with some of `others`, which must not hold it; empty if there is
  // none. Throws Stopped.
  const Cards& find(uint32_t card, std::span<const uint32_t> others);

 private:
  std::vector<std::unique_ptr<RuleFinder>> finders_;
  Cards found_;
};

}  // namespace isodeck::caps
