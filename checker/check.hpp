// Reads a claim, and holds a certificate's proof against it. docs/internals/proofs.md has the
// format, and the proof of each rule.
#pragma once

#include "classes.hpp"
#include "covers.hpp"
#include "tree.hpp"

namespace checker {

// The whole line must be understood, so what is printed is what was checked.
struct Claim {
  explicit Claim(Text text) {
    expect(text.skip("claim: deck "),
           "this is no certificate: it does not begin with a claim. Pipe a .gz file through zcat");
    deck = text.name();
    while (text.skip("; avoid ")) patterns.push_back(text.name());
    while (text.skip("; meet ")) {
      const std::string family = text.name();
      const bool is_floor = text.skip(">=");
      expect(is_floor || text.skip("<="), "a family needs >= or <=");
      meets.emplace_back(family, is_floor ? Range{text.number(0)} : Range{0, text.number(0)});
    }
    expect(text.skip("; group "), "the claim names no group");
    group = text.name();
    if (text.skip("; sizes ")) {
      sizes.least = text.number(0, 1 << 12);
      expect(text.skip(" to "), "the sizes need an end");
      sizes.most = text.number(sizes.least);
    }
    sense = text.skip("; most cards ") ? 1 : text.skip("; fewest cards ") ? -1 : 0;
    if (sense != 0) best = text.number(0, 1 << 12);
    if (text.skip("; classes")) {
      while (text.skip(" ")) classes.push_back(text.number(0));
      expect(!classes.empty(), "the classes need a number");
    }
    expect((sense != 0 || !classes.empty() || text.skip("; no hand")) && text.rest.empty() &&
               std::ssize(classes) - 1 <= (sense != 0 ? 0 : sizes.most - sizes.least),
           "the end of the claim is not understood");
  }

  std::string deck, group;
  std::vector<std::string> patterns;
  std::vector<std::pair<std::string, Range>> meets;
  Range sizes;
  int sense = 0;  // 1 for the most cards, and -1 for the fewest
  int best = 0;
  Numbers classes;  // of the best size, or of each size from the least on; the rest have none
};

class Check {
 public:
  Check(std::istream& in, const Settings& settings)
      : settings_(settings),
        reader_(in),
        statement_(reader_.text),
        claim_(Text{statement_}),
        deck_(claim_.deck, settings.most_cards),
        families_(deck_) {}

  // Returns the claim if it is proved, and otherwise throws a Refusal.
  std::string run() {
    reader_.advance();
    expect(reader_.text == "format 1", "this checker reads only format 1");
    reader_.advance();
    read_problem();
    Numbers example;
    if (claim_.sense != 0) {
      reader_.insist(reader_.take("example", example));
      require(std::ssize(as_hand(example, deck_.size())) == claim_.best &&
                  claim_.sizes.has(claim_.best),
              "the example does not have the size that is claimed");
    }
    // The proof must account for every answer of these sizes.
    Range sizes{claim_.sizes.least, std::min(claim_.sizes.most, deck_.size())};
    const int worst = claim_.best + (claim_.classes.empty() ? claim_.sense : 0);
    if (claim_.sense != 0) (claim_.sense > 0 ? sizes.least : sizes.most) = worst;
    Numbers none;
    const bool is_tree = reader_.take("tree", none);
    reader_.insist(is_tree || reader_.take("covers", none));
    is_tree ? read_tree(sizes) : read_covers(sizes);
    reader_.advance();
    reader_.insist(reader_.has_ended);

    current_line = 1;
    require(claim_.sense == 0 || is_answer_(example), "the example does not meet the conditions");
    count_classes(claim_.sense != 0 ? claim_.best : sizes.least, sizes);
    const bool has_generators = claim_.group == "listed" && !claim_.classes.empty();
    return statement_ + (lists_.empty() ? "" : "\nwhere the file's `block` lines give each list") +
           (has_generators ? "\nwhere the file's `generator` lines give the group" : "");
  }

 private:
  void read_problem() {
    Numbers numbers;
    while (reader_.take("block", numbers)) {
      expect(numbers.size() > 1, "a block needs its list's number, and a card");
      lists_["list:" + std::to_string(numbers[0])].push_back(
          as_hand({numbers.begin() + 1, numbers.end()}, deck_.size()));
    }
    while (claim_.group == "listed" && reader_.take("generator", numbers)) {
      require(std::ssize(numbers) == deck_.size() && is_permutation(numbers),
              "the generator is no permutation of the cards");
      generators_.push_back(numbers);
    }
    current_line = 1;
    if (claim_.group != "listed") generators_ = named_generators(deck_, claim_.group);
    reader_.insist(reader_.take("base", base_));
  }

  const Group& group() {
    if (!group_) group_.emplace(generators_, base_, deck_.size());
    return *group_;
  }

  void read_tree(Range sizes) {
    current_line = 1;
    for (const std::string& pattern : claim_.patterns) families_.avoid(pattern);
    for (const auto& [family, range] : claim_.meets) {
      if (!lists_.contains(family)) families_.meet(family, range);
      for (const Numbers& block : lists_[family]) families_.add(block, range);
      if (lists_[family].empty()) lists_.erase(family);
    }
    const Blocks& blocks = families_.blocks;
    in_parallel(generators_.size(), settings_, [&](size_t i) {
      for (const auto& [block, range] : blocks) {
        const auto image = blocks.find(sorted(after(generators_[i], block)));
        require(image != blocks.end() && image->second == range,
                "the group does not keep the blocks");
      }
    });
    is_answer_ = [this](const Numbers& hand) {
      Numbers is_held(deck_.size());
      for (const int card : hand) is_held[card] = 1;
      return std::ranges::all_of(families_.blocks, [&](const auto& block) {
        return block.second.has(std::ranges::count(after(is_held, block.first), 1));
      });
    };
    const Group& maps = group();
    Numbers numbers;
    while (reader_.take("hand", numbers)) hands_.push_back(as_hand(numbers, deck_.size()));
    std::set<Numbers> images(hands_.begin(), hands_.end());
    while (reader_.take("same", numbers)) {
      require(!numbers.empty() && numbers[0] >= 0 && numbers[0] < std::ssize(hands_),
              "the line names a hand that is not listed");
      Numbers hand = hands_[numbers[0]];
      numbers.erase(numbers.begin());
      maps.apply(numbers, hand);
      images.insert(sorted(hand));
    }
    const int size = deck_.size();
    if (size <= 256) return check_tree<4>(reader_, {size, sizes, maps, images}, blocks, settings_);
    if (size > 1024) return check_tree<64>(reader_, {size, sizes, maps, images}, blocks, settings_);
    check_tree<16>(reader_, {size, sizes, maps, images}, blocks, settings_);
  }

  void read_covers(Range sizes) {
    const Deck space = prime_deck(deck_);
    const int prime = space.radices[0];
    const std::string pattern = claim_.patterns.size() == 1 ? claim_.patterns[0] : "";
    const bool is_caps = deck_.radices[0] == 3 && (pattern == "set" || pattern == "collinear");
    require(claim_.group == "affine" && claim_.meets.empty() &&
                (is_caps || (prime == 2 && pattern == "quad")),
            "covers prove only claims of caps and quad-free hands, under the affine group");
    const Covers& covers = covers_.emplace(prime, settings_);
    const int dimension = within(space.length(), 1, covers.space.most_dimension());
    is_answer_ = [&covers, dimension](const Numbers& hand) {
      return covers.space.is_free(hand, dimension);
    };
    covers_->read(reader_);
    current_line = reader_.line;
    for (int size = sizes.least; size <= sizes.most; ++size) {
      for (const Numbers& hand : covers.cover(dimension, size)) hands_.push_back(hand);
    }
  }

  void count_classes(int first_size, Range sizes) {
    Numbers left = claim_.classes;
    for (const Numbers& hand : hands_) {
      const int size = static_cast<int>(hand.size());
      require(sizes.has(size) && size >= first_size && size - first_size < std::ssize(left),
              "a listed hand has a size for which the claim has no class");
      require(is_answer_(hand), "a listed hand does not meet the conditions");
      --left[size - first_size];
    }
    require(std::ranges::count(left, 0) == std::ssize(left),
            "the listed hands are not as many as the claim's classes");
    if (hands_.size() < 2) return;
    // The named groups keep these blocks too, which help to tell hands apart.
    const Deck space = claim_.group == "affine" ? prime_deck(deck_) : deck_;
    Families more(space);
    if (claim_.group == "wreath" || claim_.group == "attributes") {
      if (deck_.kind == Deck::kStrings)
        more.meet(deck_.length() > 1 ? "values:2" : "values:1", {1});
    } else if (claim_.group != "listed") {
      more.meet("hyperplane", {1});
    }
    families_.blocks.merge(more.blocks);
    check_classes(
        hands_, families_.blocks, deck_.size(), [&]() -> auto& { return group(); }, settings_);
  }

  const Settings& settings_;
  Reader reader_;
  const std::string statement_;
  const Claim claim_;
  const Deck deck_;
  Families families_;
  std::map<std::string, std::vector<Numbers>> lists_;
  std::vector<Numbers> generators_;
  Numbers base_;
  std::optional<Group> group_;
  std::optional<Covers> covers_;
  std::function<bool(const Numbers&)> is_answer_;
  std::vector<Numbers> hands_;  // every answer is an image of one of them
};

}  // namespace checker
