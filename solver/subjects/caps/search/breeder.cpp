#include "subjects/caps/search/breeder.hpp"

#include <algorithm>
#include <cmath>

namespace isodeck::caps {

int usual_patience(const Space& space) {
  if (space.is_cap_problem()) return static_cast<int>(std::clamp(space.size() / 7, 100U, 4000U));
  // The general packing is slow in a large deck, and other families should get their turn.
  return static_cast<int>(std::clamp(1'000'000 / space.size(), 24U, 100U));
}

Breeder::Breeder(Habitat habitat, Random& random)
    : habitat_(std::move(habitat)),
      random_(random),
      orbits_(habitat_.space, habitat_.control),
      packing_((habitat_.space.is_cap_problem() ? make_counting_packing : make_witness_packing)(
          habitat_.space, orbits_, random, habitat_.control)) {}

void Breeder::run_era(int patience) {
  GroupSupply supply(habitat_.space, habitat_.prescribed, random_);
  settings_ = draw_settings();
  settings_.pool_size *= std::max(1, patience / usual_patience(habitat_.space));
  pool_.clear();
  factors_.clear();
  histories_ = {};
  const bool has_task = !habitat_.start.empty() || !habitat_.prescribed.empty();
  if (has_task && (eras_++ == 0 || chance(2))) attempt({.hint = habitat_.start});
  size_t top = 0;
  for (int tried = 0, idle = 0; idle < patience; ++tried, ++idle) {
    habitat_.control.throw_if_stopped();
    attempt(propose(supply, tried < std::min(patience / 4, 150)));
    if (pool_.empty() || pool_[0].cards.size() <= top) continue;
    top = pool_[0].cards.size();
    idle = 0;
  }
  if (pool_.empty()) attempt({});
}

Breeder::Settings Breeder::draw_settings() {
  const Space& space = habitat_.space;
  // Hands that avoid other patterns can be as small as the square root of the deck.
  const double scale = std::sqrt(space.size()) / (space.is_cap_problem() ? 2 : 8);
  const auto least_orbit = std::max(1U, static_cast<uint32_t>(scale) >> random_.below(5));
  return {.pool_size = size_t{10} << random_.below(3),
          .most_of_one_size = 1 + static_cast<int>(random_.below(3)),
          .least_orbit = least_orbit,
          .least_orbit_of_subgroup = std::min(least_orbit, 4U << random_.below(3)),
          .choosiness = 4 << random_.below(3),
          .temperature = 0.3 * (1 << random_.below(3)),
          .uses_products = space.is_cap_problem() && space.deck().attributes > 1 &&
                           habitat_.prescribed.empty() && habitat_.on_attempt && chance(3)};
}

Breeder::Proposal Breeder::propose(GroupSupply& supply, bool is_early) {
  if (is_early || pool_.empty() || chance(5)) {
    if (settings_.uses_products && chance(2)) return multiply(supply);
    return {.group = supply.fresh(), .least_orbit = settings_.least_orbit};
  }
  const size_t first = random_.below(pool_.size());
  return mutate(supply, pool_[std::min<size_t>(first, random_.below(pool_.size()))]);
}

Breeder::Proposal Breeder::mutate(GroupSupply& supply, const Specimen& parent) {
  Proposal child{.group = parent.group, .least_orbit = settings_.least_orbit};
  bool inherits_hand = chance(2);
  const uint64_t kind = random_.below(13);
  if (kind < 3) {  // the same hand, with more freedom to move
    child.group = supply.subgroup(parent.group);
    inherits_hand = !chance(4);
    if (inherits_hand) child.least_orbit = settings_.least_orbit_of_subgroup;
  } else if (kind < 6) {
    supply.grow(child.group);
  } else if (kind < 12) {
    child.group = supply.subgroup(parent.group);
    supply.grow(child.group);
    if (chance(3)) supply.grow(child.group);
  } else if (parent.group.empty()) {  // the start, which no subgroup can take up
    return {.hint = parent.cards};
  }
  if (inherits_hand) child.hint = parent.cards;
  return child;
}

// The product of two caps is a cap, and the product of their groups keeps it.
Breeder::Proposal Breeder::multiply(GroupSupply& supply) {
  const Space& space = habitat_.space;
  const int attributes = space.deck().attributes;
  const int fewer = 1 + static_cast<int>(random_.below(attributes / 2));
  const Specimen& first = factor(attributes - fewer);
  const Specimen& second = factor(fewer);
  Proposal product{.group = product_group(space.deck(), first.group, second.group),
                   .least_orbit = settings_.least_orbit_of_subgroup};
  if (!chance(4)) product.group = supply.subgroup(product.group);
  if (chance(4)) return product;
  const uint32_t place = space.dense().place(attributes - fewer - 1);
  for (const uint32_t high : first.cards) {
    for (const uint32_t low : second.cards) product.hint.push_back(high * place + low);
  }
  return product;
}

// One of the best caps of a short era in a smaller deck.
const Breeder::Specimen& Breeder::factor(int attributes) {
  std::vector<Specimen>& best = factors_[attributes];
  if (best.empty()) {
    const Space smaller({3, attributes}, parse_pattern({3, attributes}, {"set"}));
    Breeder breeder({smaller, habitat_.control}, random_);
    breeder.run_era(std::min(usual_patience(smaller), 200));
    best = breeder.pool();
    best.resize(std::min<size_t>(best.size(), 4));
  }
  return best[random_.below(best.size())];
}

void Breeder::attempt(const Proposal& proposal) {
  constexpr size_t kMostGenerators = 12;
  if (proposal.group.size() > kMostGenerators) return;
  const uint32_t cards = habitat_.space.size();
  const bool is_optional = proposal.least_orbit > 0;
  Generators group = habitat_.prescribed;
  group.insert(group.end(), proposal.group.begin(), proposal.group.end());
  if (!orbits_.build(group, is_optional ? std::max(cards / 8, 32U) : cards)) return;
  const size_t needed = is_optional && !pool_.empty() ? pool_[0].cards.size() : 1;
  if (orbits_.largest() < proposal.least_orbit || orbits_.all_cards().size() < needed) return;
  try {
    climb(proposal.hint);
  } catch (const Stopped&) {
    announce();
    throw;
  }
  admit({proposal.group, packing_->best_cards(), orbits_.signature(), orbits_.largest()});
}

// Successive halving: after each round, only the best quarter go on, for three times as long.
void Breeder::climb(const Cards& hint) {
  const double mean_orbit = static_cast<double>(orbits_.all_cards().size()) / orbits_.count();
  const double temperature = settings_.temperature * (0.5 + random_.uniform()) * mean_orbit;
  packing_->start(hint);
  uint32_t steps = 30;
  for (std::vector<uint32_t>& history : histories_[hint.empty() ? 0 : 1]) {
    for (uint32_t step = 0; step < steps; ++step) packing_->step(temperature, settings_.choosiness);
    if (!is_promising(history) || steps > 6 * orbits_.count()) break;
    steps *= 3;
  }
  announce();
}

bool Breeder::is_promising(std::vector<uint32_t>& history) {
  constexpr size_t kRemembered = 64;
  const uint32_t size = packing_->best_size();
  const size_t as_good =
      std::count_if(history.begin(), history.end(), [&](uint32_t old) { return old >= size; });
  if (history.size() < kRemembered) {
    history.push_back(size);
  } else {
    history[random_.below(kRemembered)] = size;
  }
  return 4 * as_good < history.size();
}

void Breeder::announce() {
  if (!habitat_.on_attempt) return;
  const bool is_record = packing_->best_size() > record_;
  record_ = std::max(record_, packing_->best_size());
  habitat_.on_attempt(is_record ? packing_->best_cards() : Cards());
}

// The pool stays varied: one group of each signature, and few of each size, larger groups first.
void Breeder::admit(Specimen specimen) {
  const size_t size = specimen.cards.size();
  const auto twin = std::find_if(pool_.begin(), pool_.end(), [&](const Specimen& other) {
    return other.signature == specimen.signature;
  });
  if (twin != pool_.end()) {
    if (twin->cards.size() > size) return;
    pool_.erase(twin);
  }
  const auto first_within = [&](size_t most) {
    return std::find_if(pool_.begin(), pool_.end(),
                        [&](const Specimen& other) { return other.cards.size() <= most; });
  };
  if (first_within(size - 1) - first_within(size) >= settings_.most_of_one_size) {
    const auto weakest = std::min_element(
        first_within(size), first_within(size - 1),
        [](const Specimen& a, const Specimen& b) { return a.largest_orbit < b.largest_orbit; });
    if (weakest->largest_orbit > specimen.largest_orbit && !chance(8)) return;
    pool_.erase(weakest);
  }
  pool_.insert(first_within(size), std::move(specimen));
  if (pool_.size() > settings_.pool_size) pool_.pop_back();
}

}  // namespace isodeck::caps
