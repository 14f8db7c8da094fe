// A proof by covers. A list *covers* a size if every cap, or every quad-free hand, of that size is
// an affine image of a listed one. Each stage makes a cover from earlier ones. The checker finds
// the tasks of a stage by itself, so a hint that is missing can never leave work undone.
#pragma once

#include "completions.hpp"
#include "threads.hpp"

namespace checker {

class Covers {
 public:
  Covers(int prime, const Settings& settings) : space(prime), settings_(settings) {}

  void read(Reader& reader) {
    for (Numbers numbers; reader.text != "qed";) {
      const bool extends = reader.take("extend", numbers);
      reader.insist(extends || reader.take(space.prime == 3 ? "layers" : "sections", numbers));
      const int64_t line = current_line;
      expect(std::ssize(numbers) == (extends ? 2 : space.prime + 1), "wrong count of numbers");
      dimension_ = within(numbers[0], extends ? 1 : 2, space.most_dimension());
      expect(space.size(dimension_) <= settings_.most_cards, "the deck is too large");
      size_ = within(numbers[1], 0, std::min(256, space.size(dimension_) + 1));
      layer_ = space.size(dimension_ - 1);
      read_hands_and_hints(reader);
      current_line = line;
      int limit = size_;
      if (extends) {
        extend();
      } else if (space.prime == 3) {
        const int64_t above = within(numbers[2], 0, 1'000'000);
        const int64_t below = within(numbers[3], 1, 1000);
        layer_ <= 128 ? join_layers<2>(above, below) : join_layers<4>(above, below);
      } else {
        limit = within(numbers[2], 0, size_);
        layer_ <= 512 ? complete_sections<8>(limit) : complete_sections<16>(limit);
      }
      covers_[{dimension_, size_}] = {limit, std::move(hands_)};
    }
  }

  // It need only cover the hands with at most `limit` cards in any hyperplane. A size with no hand
  // at all shows that no larger size has one.
  const std::vector<Numbers>& cover(int dimension, int size, int limit = kMostNumber) const {
    for (int smaller = 0; smaller <= size; ++smaller) {
      const auto found = covers_.find({dimension, smaller});
      if (found == covers_.end()) continue;
      const auto& [own_limit, hands] = found->second;
      if (smaller == size ? own_limit >= std::min(limit, size)
                          : own_limit == smaller && hands.empty())
        return hands;
    }
    throw Refusal{1, current_line,
                  "no earlier stage covers the hands of " + std::to_string(size) +
                      " cards in dimension " + std::to_string(dimension)};
  }

  const Space space;

 private:
  struct Hints {
    int64_t line = 0;
    std::vector<Numbers> symmetries, images;
    Numbers frame, subspace;
  };

  void read_hands_and_hints(Reader& reader) {
    Numbers numbers;
    for (hands_.clear(); reader.take("hand", numbers);) {
      hands_.push_back(as_hand(numbers, space.size(dimension_)));
      require(std::ssize(numbers) == size_, "the hand does not have the size of its stage");
    }
    for (hints_.clear(); reader.take("for", numbers);) {
      expect(numbers.size() == 2, "hints are for a size and a place in its cover");
      Hints& hints = hints_[{numbers[0], numbers[1]}] = {current_line, {}, {}, {}, {}};
      reader.take("frame", hints.frame);
      reader.take("subspace", hints.subspace);
      while (reader.take("symmetry", numbers)) hints.symmetries.push_back(numbers);
      while (reader.take("same", numbers)) hints.images.push_back(numbers);
    }
  }

  // A step that fails is then blamed on the line of these hints.
  const Hints& hints_for(int size, size_t place) const {
    static const Hints none;
    const auto found = hints_.find({size, static_cast<int>(place)});
    if (found != hints_.end()) current_line = found->second.line;
    settings_.on_progress(current_line);
    return found == hints_.end() ? none : found->second;
  }

  std::vector<Numbers> symmetries_of(const Numbers& hand, const Hints& hints, int dimension) const {
    std::vector<Numbers> maps;
    for (const Numbers& frame : hints.symmetries) {
      maps.push_back(space.map_of(frame, dimension));
      require(sorted(after(maps.back(), hand)) == hand, "a symmetry does not keep its hand");
    }
    return maps;
  }

  // The numbers are a listed hand's place, and a frame.
  Numbers image_of(const Numbers& numbers) const {
    require(!numbers.empty() && numbers[0] >= 0 && numbers[0] < std::ssize(hands_),
            "a hint names a hand that is not listed");
    const Numbers map = space.map_of({numbers.begin() + 1, numbers.end()}, dimension_);
    return sorted(after(map, hands_[numbers[0]]));
  }

  // It passes the hinted images of listed hands, and their images under shears and the maps.
  HandVisitor judge(const Hints& hints, const std::vector<Numbers>& maps) const {
    std::set<Numbers> known;
    std::vector<Numbers> waiting;
    for (const Numbers& numbers : hints.images) waiting.push_back(image_of(numbers));
    while (!waiting.empty()) {
      const auto [hand, is_new] = known.insert(space.sheared(waiting.back(), layer_));
      waiting.pop_back();
      expect(known.size() * size_ < 1 << 26, "a section's completions pass 2^26 cards");
      for (size_t i = 0; is_new && i < maps.size(); ++i) {
        for (int& card : waiting.emplace_back(*hand))
          card += maps[i][card % layer_] - card % layer_;
      }
    }
    return [this, known = std::move(known)](const Numbers& hand) {
      require(known.contains(space.sheared(hand, layer_)),
              "a completion is not an image of a listed hand");
    };
  }

  // Every hand is a smaller one and a card of the greatest score.
  void extend() const {
    if (size_ == 0) return require(!hands_.empty(), "the empty hand is not listed");
    const std::vector<Numbers>& sources = cover(dimension_, size_ - 1);
    const std::set<Numbers> listed(hands_.begin(), hands_.end());
    in_parallel(sources.size(), settings_, [&](size_t place) {
      const Hints& hints = hints_for(size_ - 1, place);
      const Numbers& source = sources[place];
      Numbers ways = space.threats(source, dimension_);
      for (const int card : source) ways[card] = 1;
      const Numbers leaders =
          orbit_leaders(symmetries_of(source, hints, dimension_), space.size(dimension_));
      std::set<Numbers> images;
      for (const Numbers& numbers : hints.images) images.insert(image_of(numbers));
      Numbers hand = source;
      for (hand.push_back(0); hand.back() < std::ssize(ways); ++hand.back()) {
        if (ways[hand.back()] > 0 || leaders[hand.back()] != hand.back()) continue;
        require(!space.is_last_best(hand, dimension_) || listed.contains(sorted(hand)) ||
                    images.contains(sorted(hand)),
                "a hand with one more card is not an image of a listed hand");
      }
    });
  }

  // Over all directions, the pairs and the triples of a cap that share a layer are known in number.
  // So in some direction, `below` times the triples less `above` times the pairs is at most the
  // mean.
  template <int W>
  void join_layers(int64_t above, int64_t below) const {
    const auto directions = [&](int lost) { return (space.size(dimension_ - lost) - 1) / 2; };
    const auto pairs = [&](int64_t m) { return above * (m * (m - 1) / 2); };
    const auto triples = [&](int64_t m) { return below * (m * (m - 1) * (m - 2) / 6); };
    const auto value = [&](int m) { return triples(m) - pairs(m); };
    const int64_t total = triples(size_) * directions(2) - pairs(size_) * directions(1);
    for (int a = (size_ + 2) / 3; a <= size_; ++a) {
      for (int b = std::min(a, size_ - a), c = size_ - a - b; b >= c; --b, ++c) {
        if ((value(a) + value(b) + value(c)) * directions(0) <= total) join_shape<W>(a, b, c);
      }
    }
  }

  template <int W>
  void join_shape(int a, int b, int c) const {
    const std::vector<Numbers>& firsts = cover(dimension_ - 1, a);
    if (firsts.empty()) return;
    std::vector<Numbers> seconds = cover(dimension_ - 1, b);
    in_parallel(seconds.size(), settings_, [&](size_t place) {
      const Numbers& frame = hints_for(b, place).frame;
      if (frame.empty()) return;
      seconds[place] = sorted(after(space.map_of(frame, dimension_ - 1), seconds[place]));
    });
    in_parallel(firsts.size(), settings_, [&](size_t place) {
      const Hints& hints = hints_for(a, place);
      std::vector<Numbers> maps = symmetries_of(firsts[place], hints, dimension_ - 1);
      const HandVisitor visit = judge(hints, maps);
      // A symmetry multiplies the matrix by its linear part.
      for (Numbers& map : maps) {
        for (const int shift = space.negative(map[0]); int& card : map)
          card = space.add(card, shift);
      }
      CapCompletions<W> completions(space, firsts[place], orbit_leaders(maps, layer_), visit);
      for (size_t j = a == b ? place : 0; j < seconds.size(); ++j) completions.run(seconds[j], c);
    });
  }

  // Let w be the difference of a direction's two layers. The sums of w^2 and of w^4 are known, and
  // the greatest w^2 is at least their ratio.
  template <int W>
  void complete_sections(int limit) const {
    const int64_t n = size_;
    const int64_t squares = 2 * n * layer_ - n * n;
    const int64_t fourths = (3 * n * n - 2 * n) * 2 * layer_ - n * n * n * n;
    std::vector<Bits<W>> odd(layer_);
    for (int form = 0; form < layer_; ++form) {
      for (int card = 0; card < layer_; ++card) {
        if (std::popcount<unsigned>(form & card) % 2 == 1) odd[form].add(card);
      }
    }
    for (int a = (size_ + 1) / 2, b = size_ - a; a <= limit; ++a, --b) {
      if (squares * (a - b) * (a - b) < fourths) continue;
      const std::vector<Numbers>& sections = cover(dimension_ - 1, a, a - (b + 1) / 2);
      in_parallel(sections.size(), settings_, [&](size_t place) {
        const Hints& hints = hints_for(a, place);
        const HandVisitor visit =
            judge(hints, symmetries_of(sections[place], hints, dimension_ - 1));
        Bits<W> subspace = Bits<W>::below(layer_);
        for (const int form : hints.subspace)
          subspace = subspace - odd[within(form, 0, layer_ - 1)];
        QuadCompletions<W>(sections[place], b, odd, visit).run(subspace);
      });
    }
  }

  const Settings& settings_;
  // By dimension and size: the limit on hyperplanes, and the hands.
  std::map<std::pair<int, int>, std::pair<int, std::vector<Numbers>>> covers_;
  // These describe the stage that is being checked.
  int dimension_ = 0, size_ = 0, layer_ = 0;
  std::vector<Numbers> hands_;
  std::map<std::pair<int, int>, Hints> hints_;
};

}  // namespace checker
