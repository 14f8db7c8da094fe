// The two plain searches that complete a hand of the first layer to one of the whole deck.
#pragma once

#include <functional>
#include <span>

#include "bits.hpp"
#include "space.hpp"

namespace checker {

using HandVisitor = std::function<void(const Numbers&)>;

// Visits the caps whose first layer is given, whose second is a linear image of another given cap,
// and whose third has so many cards. The matrix is chosen a column at a time.
template <int W>
class CapCompletions {
 public:
  // Only the `leaders` of their orbits are tried as the first column.
  CapCompletions(const Space& space, const Numbers& first, const Numbers& leaders,
                 const HandVisitor& visit)
      : space_(space), layer_(std::ssize(leaders)), first_(first), visit_(visit) {
    for (int y = 0; y < layer_; ++y) {
      if (leaders[y] == y) leaders_.add(y);
      for (const int x : first) {
        closing_[0][y].add(space.negative(space.add(x, y)));
        closing_[1][y].add(space.add(x, y));
      }
    }
  }

  // `second` is ascending.
  void run(const Numbers& second, int third_size) {
    second_ = second;
    third_size_ = third_size;
    const bool has_origin = !second.empty() && second[0] == 0;
    const Bits<W> all = Bits<W>::below(layer_);
    place(1, has_origin ? 1 : 0, all - Bits<W>::below(1), has_origin ? all - closing_[0][0] : all);
  }

 private:
  // The cards below `span` have their images, and so have the first `placed` of the second cap.
  // `outside` is the rest of the second layer, and `open` is what they leave of the third.
  void place(int span, size_t placed, const Bits<W>& outside, const Bits<W>& open) {
    if (open.count() < third_size_) return;
    if (span == layer_) {
      Numbers hand = first_;
      for (const int card : second_) hand.push_back(layer_ + image_[card]);
      return fill(hand, open, third_size_);
    }
    size_t end = placed;
    while (end < second_.size() && second_[end] < 3 * span) ++end;
    good_columns(span, placed, end, span == 1 ? outside & leaders_ : outside, open)
        .for_each([&](int column) {
          Bits<W> still_outside = outside;
          for (int card = span; card < 3 * span; ++card)
            still_outside.remove(image_[card] = space_.add(image_[card - span], column));
          Bits<W> still_open = open;
          for (size_t i = placed; i < end; ++i)
            still_open = still_open - closing_[0][image_[second_[i]]];
          place(3 * span, end, still_outside, still_open);
        });
  }

  // Those of the columns that close no more of the open cards than can be spared. `lost_[j]` has
  // the columns that close more than j of the cards seen so far.
  Bits<W> good_columns(int span, size_t placed, size_t end, Bits<W> columns, const Bits<W>& open) {
    const int slack = open.count() - third_size_;
    std::fill_n(lost_.begin(), slack + 1, Bits<W>());
    open.for_each_while([&](int z) {
      Bits<W> closers;
      for (size_t i = placed; i < end; ++i) {
        const int twice = second_[i] >= 2 * span ? 1 : 0;
        const int rest = image_[second_[i] - (span << twice)];
        closers = closers | closing_[twice][space_.add(rest, z)];
      }
      for (int j = slack; j > 0; --j) lost_[j] = lost_[j] | (lost_[j - 1] & closers);
      lost_[0] = lost_[0] | closers;
      columns = columns - lost_[slack];
      return columns.count() > 0;
    });
    return columns;
  }

  void fill(Numbers& hand, const Bits<W>& open, int wanted) {
    if (wanted == 0) return visit_(hand);
    Bits<W> left = open;
    open.for_each_while([&](int z) {
      if (left.count() < wanted) return false;
      left.remove(z);
      Bits<W> next = left;
      for (size_t i = first_.size() + second_.size(); i < hand.size(); ++i)
        next.remove(space_.negative(space_.add(z, hand[i] - 2 * layer_)));
      hand.push_back(2 * layer_ + z);
      fill(hand, next, wanted - 1);
      hand.pop_back();
      return true;
    });
  }

  const Space& space_;
  const int layer_;
  const Numbers& first_;
  const HandVisitor& visit_;
  Numbers second_;
  int third_size_ = 0;
  Bits<W> leaders_;
  // By y, the v for which -(y + v) is in the first cap; and those for which -(y + 2 v) is.
  std::array<std::array<Bits<W>, 64 * W>, 2> closing_;
  std::array<Bits<W>, 64 * W + 1> lost_;
  std::array<int, 64 * W> image_{};
};

// Visits, up to shears, the quad-free hands that add so many cards to a section in the first layer,
// and in which no hyperplane has more cards than that section.
template <int W>
class QuadCompletions {
 public:
  // `odd` has, for each linear form of a layer, the cards on which it is 1.
  QuadCompletions(const Numbers& section, int wanted, const std::vector<Bits<W>>& odd,
                  const HandVisitor& visit)
      : layer_(std::ssize(odd)), section_(section), wanted_(wanted), odd_(odd), visit_(visit) {}

  // A shear makes the subspace the fullest of its cosets. A further shear moves any two of its
  // cards to 0 and their difference.
  void run(const Bits<W>& subspace) {
    const int size = static_cast<int>(section_.size());
    for (int form = 1; form < layer_; ++form) {
      const int half = std::ranges::count_if(section_, [&](int x) { return odd_[form].has(x); });
      const int room = std::min(half, size - half);
      if (2 * room < wanted_) return;
      if (room < wanted_) rooms_.emplace_back(room, form);
    }
    if (wanted_ == 0) return visit_(section_);
    std::ranges::sort(rooms_);
    partners_.assign(layer_, Bits<W>::below(layer_));
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j <= i; ++j) {
        for (int y = 0; y < layer_; ++y) partners_[y].remove(y ^ section_[i] ^ section_[j]);
      }
    }
    Bits<W>::below(layer_).for_each([&](int y) {
      if (std::ranges::any_of(cosets_, [&](const Bits<W>& coset) { return coset.has(y); })) return;
      subspace.for_each([&, &coset = cosets_.emplace_back()](int u) { coset.add(y ^ u); });
    });
    expect(std::ssize(cosets_) < std::max(wanted_, 2), "the subspace has too many cosets");
    share_out({}, wanted_);
    if (wanted_ == 1) return grow(0, {}, {});
    added_ = {0};
    (subspace & partners_[0]).for_each([&](int difference) {
      for (const Plan& plan : plans_) grow(difference, partners_[0], plan);
      subspace.for_each([&](int y) { partners_[y].remove(y ^ difference); });
    });
  }

 private:
  // For each card to add, its coset, and how many cards that coset still needs.
  using Plan = std::vector<std::pair<int, int>>;

  // Makes a plan for each way to share the cards among the cosets. It fills the fullest first. A
  // form that is constant on each coset can rule out a way.
  void share_out(Numbers shares, int left) {
    if (shares.size() < cosets_.size()) {
      for (shares.push_back(0); shares.back() <= std::min(left, shares[0]); ++shares.back())
        share_out(shares, left - shares.back());
      return;
    }
    if (left > 0) return;
    for (const auto& [room, form] : rooms_) {
      if ((odd_[form] & cosets_[0]).count() > 0) continue;
      int ones = 0;
      for (size_t i = 0; i < shares.size(); ++i)
        ones += (odd_[form] & cosets_[i]).count() > 0 ? shares[i] : 0;
      if (ones > room || wanted_ - ones > room) return;
    }
    for (Plan& plan = plans_.emplace_back(); std::ssize(plan) < wanted_;) {
      const auto fullest = std::ranges::max_element(shares);
      for (; *fullest > 0; --*fullest) plan.emplace_back(fullest - shares.begin(), *fullest);
    }
  }

  // Adds the card, and then tries each way to go on by the plan. The `earlier` cards were open
  // before.
  void grow(int card, const Bits<W>& earlier, const Plan& plan) {
    Bits<W> open = earlier & partners_[card];
    added_.push_back(card);
    const auto held = std::ssize(added_);
    const auto has_enough = [&] {
      for (auto next = held; next < wanted_; next += plan[next].second) {
        if ((open & cosets_[plan[next].first]).count() < plan[next].second) return false;
      }
      return true;
    };
    if (held == wanted_) {
      Numbers hand = section_;
      for (const int y : added_) hand.push_back(layer_ + y);
      if (keep_section_largest(open, rooms_.size())) visit_(hand);
    } else if (has_enough()) {
      for (int i = 0; i + 1 < held; ++i) {
        for (int j = 0; j < i; ++j) open.remove(card ^ added_[i] ^ added_[j]);
      }
      const bool goes_on =
          has_enough() && keep_section_largest(open, kFormsOnTheWay) && has_enough();
      const Bits<W> choices = open & cosets_[plan[held].first];
      int spare = goes_on ? choices.count() - plan[held].second : -1;
      choices.for_each_while([&](int y) {
        if (spare-- < 0) return false;
        open.remove(y);
        return grow(y, open, plan), true;
      });
    }
    added_.pop_back();
  }

  // A form halves the section and the added cards, and any two halves make a hyperplane. So neither
  // half of the added cards outgrows the section's smaller half, which is the form's room. This
  // looks at so many forms of least room.
  bool keep_section_largest(Bits<W>& open, size_t forms) const {
    const auto held = std::ssize(added_);
    for (const auto& [room, form] : std::span(rooms_).first(std::min(forms, rooms_.size()))) {
      if (room > held) break;
      const Bits<W>& side = odd_[form];
      int ones = 0;
      for (const int y : added_) ones += side.has(y);
      if (ones > room || held - ones > room) return false;
      if (ones == room) open = open - side;
      if (held - ones == room) open = open & side;
    }
    return true;
  }

  static constexpr size_t kFormsOnTheWay = 16;
  const int layer_;
  const Numbers& section_;
  const int wanted_;
  const std::vector<Bits<W>>& odd_;
  const HandVisitor& visit_;
  std::vector<std::pair<int, int>> rooms_;  // each a room and its form, from the least room up
  std::vector<Bits<W>> partners_;           // by card, those that may be added with it
  std::vector<Bits<W>> cosets_;
  std::vector<Plan> plans_;
  Numbers added_;
};

}  // namespace checker
