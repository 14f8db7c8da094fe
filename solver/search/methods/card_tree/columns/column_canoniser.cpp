#include "search/methods/card_tree/columns/column_canoniser.hpp"

#include <algorithm>

namespace isodeck::search {

ColumnCanoniser::ColumnCanoniser(Deck deck, const TreePlan& plan, const Control& control)
    : deck_(deck),
      isa_(control.isa),
      cards_(plan.deck),
      hand_(deck),
      orders_(plan.depth + 1),
      children_(plan.depth + 1, plan.deck.size()),
      fixed_(plan.depth + 1, plan.words),
      highest_(plan.deck.size() + kSpareHighestCards) {
  orders_[0].set(plan.action.order());
}

void ColumnCanoniser::find_runs(int n) {
  const ColumnHand::Columns columns = hand_.columns(n, symmetries_[0]);
  runs_.clear();
  for (int a = 0; a < deck_.attributes; ++a) {
    const auto known = std::ranges::find(runs_, columns[a], &Run::column);
    Run& run = known != runs_.end() ? *known : runs_.emplace_back();
    run.attributes[run.length++] = a;
    if (run.length > 1) continue;
    run.column = columns[a];
    run.distances.fill(0x0101010101010101);
    for (int i = 0; i < n; ++i) {
      run.used = std::max(run.used, hand_.digit(i, a) + 1);
      run.distances[hand_.digit(i, a)] -= uint64_t{1} << 8 * i;
    }
    run.choices = std::min(run.used + 1, deck_.values_of(a));
  }
}

// Adds to of_run_ each way to go on from `part`, which ends in `streak` digits that equal `last`.
// A way stands for each of its rearrangements, with any unused values in place of the least.
void ColumnCanoniser::choose_digits(const Run& run, int place, int last, int streak,
                                    const Part& part) {
  const int a = run.attributes[place];
  for (int digit = last; digit < run.choices; ++digit, streak = 0) {
    const uint32_t alike = digit == run.used ? deck_.values_of(a) - run.used : 1;
    Part longer = part + Part{static_cast<uint64_t>(digit) << 4 * a, run.distances[digit],
                              static_cast<uint32_t>(digit * cards_.place(a)), alike * (place + 1)};
    if (streak > 0) longer.orbit /= streak + 1;
    if (place + 1 == run.length) {
      of_run_.push_back(longer);
    } else {
      choose_digits(run, place + 1, digit, streak + 1, longer);
    }
  }
}

// A half has under 2^15 parts: a run has at most C(12, 5) of them, and goes to the smaller half.
void ColumnCanoniser::make_halves() {
  for (std::vector<Part>& half : halves_) half.assign(1, {});
  for (const Run& run : runs_) {
    of_run_.clear();
    choose_digits(run, 0, 0, 0, {});
    std::vector<Part>& half = halves_[halves_[0].size() < halves_[1].size() ? 0 : 1];
    const size_t before = half.size();
    half.resize(before * of_run_.size());
    for (size_t choice = of_run_.size(); choice-- > 0;) {
      for (size_t i = 0; i < before; ++i) half[choice * before + i] = half[i] + of_run_[choice];
    }
  }
}

// A card's key says how often each run has each digit but 0, in a mixed radix, so it tells the
// leaders apart. It is a sum over the attributes, and so is the key of the card's image under a
// symmetry. An attribute of K values takes under min(K, 8) bits, so 65,536 cards take under 40.
void ColumnCanoniser::make_keys(int n) {
  uint64_t radix = 1;
  for (Run& run : runs_) {
    for (int digit = 1; digit < run.choices; ++digit)
      run.keys[digit] = std::exchange(radix, radix * (run.length + 1));
  }
  keys_.resize(symmetries_.size());
  for (size_t s = 0; s < symmetries_.size(); ++s) {
    const ColumnHand::Columns columns = hand_.columns(n, symmetries_[s]);
    for (int a = 0; a < deck_.attributes; ++a) {
      const Run& image = *std::ranges::find(runs_, columns[a], &Run::column);
      keys_[s][a][image.used] = image.keys[image.used];
      for (int i = 0; i < n; ++i) {
        keys_[s][a][hand_.digit(symmetries_[s][i], a)] =
            image.keys[hand_.digit(i, image.attributes[0])];
      }
    }
  }
}

// How many leaders the symmetries take this one to, if it has the least key of them; otherwise 0.
int ColumnCanoniser::orbits_merged(uint64_t digits) const {
  const auto key_in = [&](const Keys& keys) {
    uint64_t key = 0;
    for (int a = 0; a < deck_.attributes; ++a) key += keys[a][digits >> 4 * a & 15];
    return key;
  };
  const uint64_t own = key_in(keys_[0]);
  uint32_t fixers = 1;
  for (const Keys& keys : std::span(keys_).subspan(1)) {
    const uint64_t key = key_in(keys);
    if (key < own) return 0;
    fixers += key == own ? 1 : 0;
  }
  return static_cast<int>(static_cast<uint32_t>(keys_.size()) / fixers);
}

void ColumnCanoniser::judge(int n, const int* /*hand*/, ChildMasks masks) {
  hand_.find_symmetries(n, symmetries_);
  find_runs(n);
  make_halves();
  const size_t count = find_highest_cards(isa_, hand_, n, halves_[0], halves_[1], highest_.data());
  const bool is_symmetric = symmetries_.size() > 1 && count > 0;
  if (is_symmetric) make_keys(n);

  Word* const fixed = fixed_[n];
  Word* const kept = fixed_[orders_.size() - 1];  // a leaf has no children, so this mask is free
  std::fill_n(fixed, masks.words, 0);
  std::fill_n(kept, masks.words, 0);
  const uint64_t order = orders_[n].small();
  for (const HighestCard found : std::span(highest_).first(count)) {
    Part child = halves_[0][found.first()] + halves_[1][found.second()];
    if (!has_card(masks.wins(), child.card)) continue;
    if (is_symmetric) child.orbit *= orbits_merged(child.digits);
    if (child.orbit == 0) continue;
    children_[n][child.card] = child;
    add_card(kept, child.card);
    masks.ties()[child.card / 64] |= static_cast<Word>(found.is_tied()) << child.card % 64;
    fixed[child.card / 64] |= static_cast<Word>(child.orbit != order) << child.card % 64;
  }
  std::copy_n(kept, masks.words, masks.wins());
}

// The maps that fix the new card are counted from both sides: in the parent's stabiliser, and in
// the child's.
bool ColumnCanoniser::accept(int n, const int* hand, bool tied, bool goes_on) {
  const Part& child = children_[n][hand[n]];
  if (tied || goes_on) hand_.set_card(n, child.digits, child.distances);
  const int orbit = tied ? hand_.canonical_orbit(n + 1) : 1;
  if (orbit == 0) return false;
  if (orders_[n].small() != 0) {
    orders_[n + 1].set(orders_[n].small() / child.orbit);
  } else {
    orders_[n + 1].set(mpz_class(orders_[n].value() / child.orbit));
  }
  orders_[n + 1].multiply(orbit);
  return true;
}

}  // namespace isodeck::search
