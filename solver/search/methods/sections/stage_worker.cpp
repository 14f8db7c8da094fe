// The first count of a stage. Each section holds |G'| / |stabiliser| labelled copies of the source,
// where G' is the smaller deck's group. All have equally many completions in which the section
// qualifies, and the shares of starts.hpp add up to that number.
//
// With a crowded coset, only the completions in which the lead is a fullest coset are kept. Count
// each pair of a completion and one of its f fullest cosets as 1/f. Translations of the layer fix
// the section and are transitive on the cosets, so every coset has the same sum as the lead.
#include "search/methods/sections/stage_worker.hpp"

#include <algorithm>

#include "search/methods/sections/completion/crowded_coset.hpp"
#include "search/methods/sections/completion/starts.hpp"

namespace isodeck::search {
namespace {

// Whether no section has more cards than the standard one, once these are added outside it.
bool keeps_section_largest(const Sections& sections, std::span<const uint16_t> sizes,
                           std::span<const int> added) {
  const std::vector<uint16_t> all = sections.sizes_in(added, {sizes.begin(), sizes.end()});
  uint16_t most = 0;
#pragma omp simd reduction(max : most)
  for (size_t i = 0; i < all.size(); ++i) most = std::max(most, all[i]);
  return most <= sizes[0];
}

}  // namespace

StageWorker::StageWorker(const Subproblem& subproblem, const StageHeading& heading,
                         const SectionVariant& variant, const Control& control)
    : subproblem_(subproblem),
      heading_(heading),
      variant_(variant),
      control_(control),
      forms_(*subproblem.action, control),
      closer_(subproblem.dense, subproblem.avoid, control) {}

StageSums StageWorker::work(const StageTask& task, Piece piece, ClassStore& store) {
  if (heading_.kind == StageKind::kExtension) return extend(task.source, store);
  const SectionShape& shape = heading_.bound.shapes[task.shape];
  if (subproblem_.affine)
    return piece.index == 0 ? close_up(task.source, shape[1], store) : StageSums();
  return task.partner ? join(task, shape, piece, store)
                      : complete(task.source, shape, piece, store);
}

// The partner's labelled copies are its images under every matrix and translation, each as many
// times as it has symmetries. A matrix and its inverse leave equally many third layers, so either
// class may be the fixed one, and two different classes of one size stand for both their orders.
StageSums StageWorker::join(const StageTask& task, const SectionShape& shape, Piece piece,
                            ClassStore& store) {
  const Subproblem& layer = *subproblem_.smaller;
  const auto [placed, fixed] =
      std::ranges::minmax({&task.source, &*task.partner}, {}, &HandClass::stabiliser);
  if (!layers_) layers_.emplace(layer, control_);
  StageSums sums;
  layers_->join(*fixed, *placed, shape[1], piece,
                [&](std::span<const int> hand, int64_t matrices, int64_t ties) {
                  sums.marked += mpq_class(matrices) / ties;
                  ++sums.completions;
                  store.add(hand, forms_);
                });
  if (shape[1] != shape[2]) sums.marked *= 2;
  if (shape[0] == shape[2] && fixed->cards != placed->cards) sums.marked *= 2;
  sums.marked *= subproblem_.sections->count() * (layer.action->order() / fixed->stabiliser) *
                 layer.dense.size();
  sums.marked /= placed->stabiliser;
  return sums;
}

// The affine cards of pg:D,3 come after those of the standard hyperplane, in the order of 3^D. Each
// hyperplane has the same number of labelled affine caps outside it.
StageSums StageWorker::close_up(const HandClass& source, int wanted, ClassStore& store) {
  const int in_hyperplane = subproblem_.smaller->dense.size();
  std::vector<int> hand = source.indices();
  for (int& card : hand) card += in_hyperplane;
  StageSums sums;
  const std::function<void(std::vector<Word>, int, int)> grow = [&](std::vector<Word> open,
                                                                    int from, int left) {
    control_.throw_if_stopped();
    if (left == 0) {
      store.add(hand, forms_);
      ++sums.completions;
      return;
    }
    for (int card = in_hyperplane; card < subproblem_.dense.size(); ++card)
      remove_card(open.data(), card);
    for (int card = from; count_cards(open.data(), static_cast<int>(open.size())) >= left; ++card) {
      if (!has_card(open.data(), card)) continue;
      remove_card(open.data(), card);
      std::vector<Word> next = open;
      closer_.close(hand, card, next.data());
      hand.push_back(card);
      grow(std::move(next), card + 1, left - 1);
      hand.pop_back();
    }
  };
  grow(closer_.open_cards(hand), 0, wanted);
  sums.marked = sums.completions * subproblem_.sections->count() *
                (subproblem_.affine->action->order() / source.stabiliser);
  return sums;
}

StageSums StageWorker::complete(const HandClass& source, const SectionShape& shape, Piece piece,
                                ClassStore& store) {
  const Sections& sections = *subproblem_.sections;
  const bool is_largest = heading_.bound.is_largest;
  std::vector<int> section;
  for (const int card : source.cards) section.push_back(subproblem_.embedded[card]);
  const std::vector<uint16_t> sizes = sections.sizes_in(section);
  const int most_inner =
      is_largest && !variant_.is_plain ? most_in_inner_section(subproblem_, shape[0], shape[1]) : 0;
  if (most_inner > 0 &&
      *std::max_element(sizes.begin() + sections.parallels(), sizes.end()) > most_inner)
    return {};

  // The first part of the shape, and its translations if it is a single layer.
  Lead lead{.count = shape[1]};
  const size_t layers = is_largest ? sections.layers().size() : 1;
  for (size_t layer = 0; layer < layers; ++layer)
    std::ranges::copy(sections.layers()[layer], std::back_inserter(lead.cards));
  const int prime = layers == 1 ? sections.parallels() : 0;
  const std::optional<Lead> crowded = subproblem_.law == Law::kXorToZero
                                          ? crowded_coset(section, lead, variant_.least_coset_share)
                                          : std::nullopt;
  if (!crowded && last_source_ != source.cards) {
    symmetries_ = symmetries_of(source, section);
    last_source_ = source.cards;
  }

  if (!completion_)
    completion_ = make_completion({subproblem_, closer_, is_largest, control_}, variant_.is_plain);
  StageSums sums;
  std::vector<int> hand;
  complete_up_to_symmetry(
      *completion_, {section, sizes, shape, crowded ? *crowded : lead},
      crowded ? std::vector<Permutation>() : symmetries_, prime,
      [&](std::span<const int> added, int64_t orbit, int64_t met) {
        const int fullest = crowded ? fullest_cosets(*crowded, added) : 1;
        if (fullest == 0 || (is_largest && !keeps_section_largest(sections, sizes, added))) return;
        sums.marked += mpq_class(orbit) / (met * fullest);
        ++sums.completions;
        hand = section;
        hand.insert(hand.end(), added.begin(), added.end());
        store.add(hand, forms_);
      },
      piece);
  if (crowded) sums.marked *= lead.cards.size() / crowded->cards.size();
  // Negating the first digit exchanges the two layers of a cap.
  if (!is_largest && shape[1] != shape[2]) sums.marked *= 2;
  sums.marked *= sections.count() * (subproblem_.smaller->action->order() / source.stabiliser);
  return sums;
}

std::vector<Permutation> StageWorker::symmetries_of(const HandClass& source,
                                                    std::span<const int> section) const {
  const Sections& sections = *subproblem_.sections;
  // Where the starts span several layers, the elements that fix the section card by card count too.
  if (!sections.has_lifts() || (heading_.bound.is_largest && sections.parallels() > 2))
    return sections.keepers_of(section, {&control_});
  std::vector<Permutation> symmetries;
  if (source.stabiliser == 1) return symmetries;
  const Subproblem& smaller = *subproblem_.smaller;
  for (const Map& map :
       smaller.action->stabiliser(smaller.dense.hand(source.cards), {&control_}).generators)
    symmetries.push_back(sections.lift(map));
  return symmetries;
}

// Every hand of n cards is, in n ways, one of n - 1 with a card added.
StageSums StageWorker::extend(const HandClass& source, ClassStore& store) {
  std::vector<int> hand = source.indices();
  const std::vector<Word> open = closer_.open_cards(hand);
  StageSums sums;
  hand.emplace_back();
  for (const int card : CardsOf(open.data(), static_cast<int>(open.size()))) {
    hand.back() = card;
    store.add(hand, forms_);
    ++sums.completions;
  }
  if (sums.completions > 0)
    sums.marked = sums.completions * (subproblem_.action->order() / source.stabiliser);
  return sums;
}

StageWork StagePlan::work(const SectionVariant& variant) const {
  const auto make_runner = [this, &variant](const Control& control) -> StageWork::Runner {
    const auto worker = std::make_shared<StageWorker>(subproblem, heading, variant, control);
    return [this, worker](uint64_t task, Piece piece, ClassStore& store) {
      const auto [shape, source, partner] = tasks[task];
      return worker->work(
          {sources[shape][source], shape,
           partners[shape].empty() ? std::nullopt : std::optional(partners[shape][partner])},
          piece, store);
    };
  };
  return {*subproblem.action, heading, make_runner, is_last,
          heading.kind == StageKind::kSections &&
              subproblem.dense.size() >= variant.fewest_cards_for_pieces};
}

// The other p hyperplanes through a hyperplane of the section share out the added cards, so one of
// them gets at least a p-th. It must not outgrow the section.
int most_in_inner_section(const Subproblem& subproblem, int size, int added) {
  const int parallels = subproblem.sections->parallels();
  return parallels == 0 ? 0 : std::max(1, size - (added + parallels - 1) / parallels);
}

}  // namespace isodeck::search
