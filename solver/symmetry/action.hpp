// A group on the cards of a deck. Code asks the action, never which group it is, and never assumes
// that it is transitive. A hand's cards may come in any order, and must be distinct. Everything
// here is thread-safe.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "core/effort.hpp"
#include "deck/patterns/pattern.hpp"
#include "symmetry/map.hpp"

namespace isodeck {

struct Stabiliser {
  mpz_class order = 1;
  std::vector<Map> generators;
};

// Aut(H): the permutations of the hand's cards that its stabiliser induces.
struct Automorphisms {
  mpz_class order = 1;
  std::vector<Permutation> generators;  // of positions in the hand
};

// The lexicographically least sorted list of cards in a hand's class.
struct LeastImage {
  Hand hand;
  Map map;  // carries the given hand onto it
};

// The least image of a list of cards whose order is kept, known by a map onto it and by its fixer:
// the group of maps that fix each card of that image.
class NormalForm {
 public:
  virtual ~NormalForm() = default;
  virtual mpz_class fixer_order() const = 0;
  // Stops, and returns false, as soon as `visit` does.
  virtual bool for_each_fixer(const std::function<bool(const Map&)>& visit) const = 0;

  Map map;
};

// How many things of each kind a hand has; the key describes the kind.
using Census = std::map<std::string, mpz_class>;
using Invariant = std::function<Census(const Hand&)>;

class Action {
 public:
  Action(Deck deck, std::string name) : deck_(deck), name_(std::move(name)) {}
  virtual ~Action() = default;

  Deck deck() const { return deck_; }
  // As --group has it.
  const std::string& name() const { return name_; }
  // For a summary: "wreath group".
  virtual std::string description() const { return name_ + " group"; }
  virtual mpz_class order() const = 0;
  // Whether it is known to carry matches to matches.
  virtual bool preserves(const Pattern& pattern) const = 0;

  virtual Stabiliser stabiliser(const Hand& hand, Effort effort = {}) const = 0;
  // Reuses the storage of `result`, for a caller with millions of hands.
  virtual void find_least_image(const Hand& hand, Effort effort, LeastImage& result) const = 0;
  // Of the list cards[order[0]], cards[order[1]] and so on.
  virtual std::unique_ptr<NormalForm> normal_form(const Hand& cards,
                                                  const Permutation& order) const = 0;

  // A map that sends isomorphic hands to one and the same hand. It may be quicker than the least
  // image, and may depend on nauty's version: compare its results, and never store them.
  virtual Map canonical_labelling(const Hand& hand, Effort effort = {}) const {
    return least_image(hand, effort).map;
  }
  // Counts that isomorphic hands share and that a person could check, the simplest first. Each
  // takes about `most_steps` at most on a hand of so many cards.
  virtual std::vector<Invariant> invariants(size_t /*cards*/, double /*most_steps*/) const {
    return {};
  }
  // Throws InputError if the maps are too large to find and to write out.
  virtual void require_small_maps() const {}

  LeastImage least_image(const Hand& hand, Effort effort = {}) const;
  Automorphisms automorphisms(const Hand& hand, const Stabiliser& stabiliser) const;
  // A map that carries `from` onto `onto`, already checked; nothing if they are not isomorphic.
  std::optional<Map> isomorphism(const Hand& from, const Hand& onto, Effort effort = {}) const;
  // Of the whole group, on a deck that is small enough to list.
  std::vector<Permutation> generators() const;
  // Throws InputError unless it preserves the pattern.
  void require_preserved(const Pattern& pattern) const;

 protected:
  // For that error: which patterns it does preserve.
  virtual std::string preserved_patterns() const = 0;

 private:
  Deck deck_;
  std::string name_;
};

using ActionPtr = std::shared_ptr<const Action>;

}  // namespace isodeck
