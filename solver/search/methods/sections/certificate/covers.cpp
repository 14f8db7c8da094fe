#include "search/methods/sections/certificate/covers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algebra/orbits.hpp"
#include "search/methods/sections/certificate/prime_space.hpp"
#include "search/methods/sections/classifier.hpp"
#include "search/methods/sections/completion/crowded_coset.hpp"
#include "search/methods/sections/layers/layer_moment.hpp"

namespace isodeck::search {
namespace {

using CoverCards = PrimeSpace::Cards;

// The listed hands of one stage, and the maps onto them.
class CoverList {
 public:
  CoverList(const Subproblem& subproblem, int of_limit, const Control& control)
      : limit(of_limit), subproblem_(subproblem), control_(control) {}

  // The place of the hand's class. That is the end of the list if the class is new.
  int place_of(const CoverCards& hand) {
    if (!forms_) forms_.emplace(*subproblem_.action, control_);
    for (; formed_ < std::ssize(hands); ++formed_)
      places_.emplace(form_of(hands[formed_]), formed_);
    const auto [entry, is_new] = places_.emplace(form_of(hand), formed_);
    if (is_new) hands.push_back(hand), ++formed_;
    return entry->second;
  }

  // The images of the cards under a map from the hand onto the listed one, or else the other way.
  CoverCards carry(CoverCards cards, const CoverCards& hand, int place, bool is_onto_listed) {
    auto listed = labellings_.find(place);
    if (listed == labellings_.end())
      listed = labellings_.emplace(place, labelling(hands[place])).first;
    const Map own = labelling(hand);
    const Map& forth = is_onto_listed ? own : listed->second;
    const Map back = inverse(is_onto_listed ? listed->second : own);
    const DenseDeck& deck = subproblem_.dense;
    for (int& card : cards) card = deck.index(back.apply(forth.apply(deck.card(card))));
    return cards;
  }

  const int limit;  // it covers the hands with at most so many cards in any hyperplane
  std::vector<CoverCards> hands;

 private:
  CoverCards form_of(const CoverCards& hand) {
    const std::span<const int> form = forms_->form(hand);
    return {form.begin(), form.end()};
  }
  Map labelling(const CoverCards& hand) const {
    return subproblem_.action->canonical_labelling(subproblem_.dense.hand(hand), {&control_});
  }

  const Subproblem& subproblem_;
  const Control& control_;
  std::optional<HandForms> forms_;
  std::map<CoverCards, int> places_;
  int formed_ = 0;
  std::map<int, Map> labellings_;
};

// A stage's hints, by the size and the place of the hand that they are for. Each kind has its place
// in the format.
struct CoverHints {
  std::string shape, symmetries, images;
};
using StageHints = std::map<std::pair<int, int>, CoverHints>;

using LayerShape = std::array<int, 3>;  // descending

// Writes the covers of one deck, each after those that it rests on.
class CoverWriter {
 public:
  CoverWriter(SectionClassifier& classifier, const Subproblem& subproblem, Tracer& tracer)
      : classifier_(classifier),
        subproblem_(subproblem),
        tracer_(tracer),
        control_(classifier.control()),
        space_(subproblem.dense.deck().values, subproblem.dense.deck().attributes) {
    if (subproblem.smaller)
      smaller_ = std::make_unique<CoverWriter>(classifier, *subproblem.smaller, tracer);
  }

  CoverList& cover(int n, int limit) {
    limit = std::min(limit, n);
    if (!smaller_ && n > 0) cover(n - 1, n);
    if (n >= first_empty_) return lists_.at(first_empty_);
    if (const auto own = lists_.find(n); own != lists_.end() && own->second.limit >= limit)
      return own->second;
    const auto before = lists_.find(n - 1);
    CoverList& list = n == 0 || (before != lists_.end() && before->second.limit == n - 1)
                          ? extend(n)
                      : space_.prime == 3 ? join_layers(n)
                                          : complete_sections(n, limit);
    if (list.hands.empty() && list.limit == n) first_empty_ = n;
    return list;
  }

 private:
  CoverList& start_list(int n, int limit) {
    lists_.erase(n);
    return lists_.try_emplace(n, subproblem_, limit, control_).first->second;
  }

  void write(std::string_view rule, const CoverCards& numbers, const CoverList& list,
             const StageHints& hints) {
    std::string text;
    append_line(text, rule, numbers);
    for (const CoverCards& hand : list.hands) append_line(text, "hand", hand);
    for (const auto& [source, own] : hints) {
      if (own.shape.empty() && own.symmetries.empty() && own.images.empty()) continue;
      append_line(text, "for", std::array{source.first, source.second});
      text += own.shape + own.symmetries + own.images;
    }
    tracer_.add_stage(text);
  }

  // Writes them as hints, and returns them as permutations.
  std::vector<Permutation> add_symmetries(const CoverCards& hand, CoverHints& hints) const {
    const DenseDeck& deck = subproblem_.dense;
    std::vector<Permutation> maps;
    for (const Map& map : subproblem_.action->stabiliser(deck.hand(hand), {&control_}).generators) {
      const CoverCards frame = deck.indices(map.apply(deck.hand(space_.corners())));
      append_line(hints.symmetries, "symmetry", frame);
      maps.push_back(space_.map_of(frame));
    }
    return maps;
  }

  static void add_image(int place, const CoverCards& frame, CoverHints& hints) {
    hints.images += "same";
    append_number(hints.images, place);
    append_line(hints.images, "", frame);
  }

  // The first hand that is met of a class is listed as it is, so most need no map. Symmetries are
  // worth their time only if several cards are left.
  CoverList& extend(int n) {
    constexpr size_t kMostScored = 48;
    constexpr size_t kMostMapped = 2;
    CoverList& list = start_list(n, n);
    if (n == 0) list.hands.emplace_back();
    StageHints hints;
    for (int source = 0; n > 0 && source < std::ssize(lists_.at(n - 1).hands); ++source) {
      control_.throw_if_stopped();
      const CoverCards& smaller = lists_.at(n - 1).hands[source];
      CoverHints& own = hints[{n - 1, source}];
      CoverCards cards = space_.open_cards(smaller);
      const bool has_many = cards.size() > kMostScored;
      if (has_many) keep_leaders(add_symmetries(smaller, own), cards);
      CoverCards hand = smaller;
      hand.emplace_back();
      std::erase_if(cards,
                    [&](int card) { return hand.back() = card, !space_.is_last_best(hand); });
      if (!has_many && cards.size() > kMostMapped)
        keep_leaders(add_symmetries(smaller, own), cards);
      for (const int card : cards) {
        hand = smaller;
        hand.insert(std::ranges::upper_bound(hand, card), card);
        const int place = list.place_of(hand);
        if (hand != list.hands[place])
          add_image(place, list.carry(space_.corners(), hand, place, false), own);
      }
    }
    write("extend", {space_.dimension, n}, list, hints);
    return list;
  }

  // The cards are ascending, and whole orbits.
  void keep_leaders(const std::vector<Permutation>& maps, CoverCards& cards) const {
    std::vector<int> labels(space_.size, -1);
    std::vector<int> orbit;
    std::erase_if(cards, [&](int card) {
      if (labels[card] >= 0) return true;
      label_orbit(card, maps, labels, orbit);
      return false;
    });
  }

  CoverList& list_classes(int n, int limit) {
    CoverList& list = start_list(n, limit);
    for (const HandClass& found :
         classifier_.classes(subproblem_, n, limit == n ? 0 : std::max(1, limit)).read()) {
      control_.throw_if_stopped();
      const CoverCards hand = found.indices();
      if (limit == n || space_.largest_section(hand) <= limit) list.hands.push_back(hand);
    }
    return list;
  }

  // Lays the hand so that the first layer of the cut is a listed hand of the smaller deck.
  void add_completion(const CoverCards& hand, int place, PrimeSpace::Cut cut, StageHints& hints) {
    const CoverCards section = space_.section(cut, hand);
    const int size = static_cast<int>(section.size());
    CoverList& sections = smaller_->lists_.at(size);
    const auto listed = std::ssize(sections.hands);
    const int source = sections.place_of(section);
    if (source == listed) {
      throw CheckFailed("a hand of {} cards of {} has a section that the smaller deck lacks",
                        hand.size(), subproblem_.dense.deck().name());
    }
    const CoverCards corners = space_.corners();
    CoverCards frame = corners;
    for (int& card : frame) card = space_.place_in_layer(cut, card);
    frame = sections.carry(frame, section, source, true);
    for (size_t i = 0; i < frame.size(); ++i)
      frame[i] += space_.layer_of(cut, corners[i]) * smaller_->space_.size;
    add_image(place, frame, hints[{size, source}]);
  }

  // The checker's work on a shape grows about sixfold with each card fewer in the two large layers.
  LayerMoment quickest_moment(int n, int most) const {
    LayerMoment moment{space_.dimension, n};
    moment.choose_factor(
        0, most, [](const SectionShape& shape) { return std::pow(6.0, -shape[0] - shape[2]); });
    return moment;
  }

  // An affine map after which the first 3^k cards hold many of the hand's, for each k. The
  // checker's columns then close the most cards early.
  static CoverCards crowding_map(const CoverCards& hand, std::span<const PrimeSpace> spaces) {
    if (spaces.empty()) return {0};
    const PrimeSpace& space = spaces.back();
    PrimeSpace::Cut best{1, 0};
    for (int form = 1, most = 0; form < space.size; ++form) {
      const std::array<int, 3> sizes = space.layer_sizes(form, hand);
      for (int shift = 0; shift < 3; ++shift) {
        if (sizes[shift] > most)
          std::tie(most, best) = std::pair(sizes[shift], PrimeSpace::Cut{form, shift});
      }
    }
    const CoverCards inner =
        crowding_map(space.section(best, hand), spaces.first(spaces.size() - 1));
    CoverCards map(space.size);
    for (int card = 0; card < space.size; ++card)
      map[card] =
          space.layer_of(best, card) * (space.size / 3) + inner[space.place_in_layer(best, card)];
    return map;
  }

  CoverList& join_layers(int n) {
    const Subproblem& below = *subproblem_.smaller;
    int most = classifier_.most_cards(below);
    while (classifier_.classes(below, most).empty()) --most;
    const LayerMoment moment = quickest_moment(n, most);
    std::vector<LayerShape> shapes;
    for (const SectionShape& shape : moment.shapes(0, most))
      shapes.push_back({shape[0], shape[2], shape[1]});
    std::set<int> firsts;
    std::set<int> seconds;
    for (const auto [a, b, c] : shapes) firsts.insert(a), seconds.insert(b);
    for (int size = seconds.empty() ? most + 1 : *seconds.begin(); size <= most + 1; ++size)
      smaller_->cover(size, size);

    StageHints hints;
    std::vector<PrimeSpace> spaces;
    for (int dimension = 1; dimension < space_.dimension; ++dimension)
      spaces.emplace_back(3, dimension);
    for (const int size : seconds) {
      for (int place = 0; const CoverCards& hand : smaller_->cover(size, size).hands) {
        control_.throw_if_stopped();
        const CoverCards map = crowding_map(hand, spaces);
        CoverCards frame = smaller_->space_.corners();
        for (int& card : frame) card = map[card];
        append_line(hints[{size, place++}].shape, "frame", frame);
      }
    }
    for (const int size : firsts) {
      for (int place = 0; const CoverCards& hand : smaller_->cover(size, size).hands)
        smaller_->add_symmetries(hand, hints[{size, place++}]);
    }
    CoverList& list = list_classes(n, n);
    for (int place = 0; place < std::ssize(list.hands); ++place) {
      for (int form = 1; form < space_.size; ++form) {
        const std::array<int, 3> sizes = space_.layer_sizes(form, list.hands[place]);
        for (int shift = 0; shift < 3; ++shift) {
          const LayerShape shape{sizes[shift], sizes[(shift + 1) % 3], sizes[(shift + 2) % 3]};
          if (std::ranges::count(shapes, shape) > 0)
            add_completion(list.hands[place], place, {form, shift}, hints);
        }
      }
    }
    write("layers", {space_.dimension, n, moment.factor, LayerMoment::kSteps}, list, hints);
    return list;
  }

  // The forms that vanish on a subspace that is rich in the section's differences. In an ascending
  // subspace, the cards at the powers of two are a basis.
  static CoverCards crowded_forms(const CoverCards& section, int added, int layer) {
    Lead whole{CoverCards(layer), added};
    std::iota(whole.cards.begin(), whole.cards.end(), 0);
    const std::optional<Lead> lead =
        crowded_coset(section, whole, SectionVariant().least_coset_share);
    if (!lead) return {};
    CoverCards forms = whole.cards;
    for (size_t i = 1; i < lead->cards.size(); i *= 2) {
      std::erase_if(forms, [&](int form) {
        return std::popcount(static_cast<unsigned>(form & lead->cards[i])) % 2 == 1;
      });
    }
    CoverCards basis;
    for (size_t i = 1; i < forms.size(); i *= 2) basis.push_back(forms[i]);
    return basis;
  }

  CoverList& complete_sections(int n, int limit) {
    const int64_t cards = n;
    const int64_t squares = space_.size * cards - cards * cards;
    const int64_t fourths = space_.size * (3 * cards - 2) * cards - cards * cards * cards * cards;
    StageHints hints;
    for (int a = (n + 1) / 2, b = n - a; a <= n; ++a, --b) {
      if (squares * (a - b) * (a - b) < fourths) continue;
      // A limit that leaves out no section is none.
      if (!smaller_->smaller_) smaller_->cover(a, a);
      if (a >= smaller_->first_empty_) limit = n;
      if (a >= smaller_->first_empty_ || a > limit) break;
      for (int place = 0;
           const CoverCards& hand : smaller_->cover(a, std::max(0, a - (b + 1) / 2)).hands) {
        control_.throw_if_stopped();
        const CoverCards forms = crowded_forms(hand, b, space_.size / 2);
        if (!forms.empty()) append_line(hints[{a, place}].shape, "subspace", forms);
        ++place;
      }
    }
    CoverList& list = list_classes(n, limit);
    for (int place = 0; place < std::ssize(list.hands); ++place) {
      const CoverCards& hand = list.hands[place];
      const int largest = space_.largest_section(hand);
      for (int form = 1; form < space_.size; ++form) {
        const std::array<int, 3> sizes = space_.layer_sizes(form, hand);
        for (int shift = 0; shift < 2; ++shift) {
          if (sizes[shift] == largest) add_completion(hand, place, {form, shift}, hints);
        }
      }
    }
    for (auto& [source, own] : hints) {
      if (!own.images.empty())
        smaller_->add_symmetries(smaller_->lists_.at(source.first).hands[source.second], own);
    }
    write("sections", {space_.dimension, n, limit}, list, hints);
    return list;
  }

  SectionClassifier& classifier_;
  const Subproblem& subproblem_;
  Tracer& tracer_;
  const Control& control_;
  const PrimeSpace space_;
  std::unique_ptr<CoverWriter> smaller_;  // null on the deck of the card tree
  std::map<int, CoverList> lists_;        // by size
  int first_empty_ = INT32_MAX;           // no hand has this size, or a larger one
};

}  // namespace

// Small hands have sections with so many symmetries that the checker would meet too many images.
bool has_covers(const Problem& problem) {
  if (problem.avoid.motifs().size() != 1 || problem.avoid.law() == Law::kNone ||
      !problem.meet.empty() || problem.deck().size() > kMostCoveredCards)
    return false;
  const std::unique_ptr<Subproblem> top = top_subproblem(problem.action, problem.avoid);
  const Deck deck = top->dense.deck();
  if (top->law == Law::kNone || deck.attributes < 3) return false;
  if (problem.goal.is_most_cards() && !problem.max_n) return true;
  return problem.goal.sense >= 0 && problem.min_n > (deck.values == 2 ? 2 : 4) * deck.attributes;
}

void write_covers(SectionClassifier& classifier, int first, int last, Tracer& tracer) {
  if (first > last) return;
  CoverWriter writer(classifier, classifier.top(), tracer);
  int n = std::min(first, classifier.most_cards(classifier.top()) + 1);
  while (!writer.cover(n, n).hands.empty() && n < last) ++n;
}

}  // namespace isodeck::search
