#include "symmetry/general/auto_group.hpp"

#include <algorithm>

#include "algebra/graph.hpp"
#include "algebra/permutation_group.hpp"
#include "deck/blocks/families.hpp"
#include "symmetry/general/generated_action.hpp"
#include "symmetry/groups.hpp"

namespace isodeck {
namespace {

bool keeps(const Action& action, const Structure& structure) try {
  for (const Pattern& pattern : structure.patterns) {
    const auto is_listed = [](const MotifPtr& motif) { return motif->table() != nullptr; };
    if (!action.is_known_to_preserve(pattern) && !std::ranges::all_of(pattern.motifs(), is_listed))
      return false;
    action.require_preserved(pattern);
  }
  for (const BlockFamilyPtr& family : structure.families) action.require_preserved(*family);
  for (const Statistic* statistic : structure.statistics) action.require_preserved(*statistic);
  return true;
} catch (const InputError&) {
  return false;
}

// By the fundamental theorem of geometry, whatever keeps the lines or the hyperplanes of a space of
// two or more dimensions is a collineation. Over two values the quads take the place of the lines.
bool allows_only_collineations(const Structure& structure) {
  const Deck deck = structure.deck;
  const auto has_law = [&](Law law) {
    return std::ranges::count(structure.patterns, law, &Pattern::law) > 0;
  };
  if (has_law(Law::kXorToZero) && deck.is_plain()) return true;
  if (!Geometry::exists_on(deck) || Geometry(deck).dimension() < 2 ||
      Geometry(deck).points_on_line() < 3)
    return false;
  return has_law(Law::kCollinear) || (deck.values == 3 && has_law(Law::kAlikeOrDifferent)) ||
         std::ranges::any_of(structure.families, &BlockFamily::is_geometric);
}

bool is_whole_group(const ActionPtr& named, const Structure& structure) {
  return named &&
         (named->kind() == GroupKind::kAffine || named->kind() == GroupKind::kCollineations) &&
         allows_only_collineations(structure);
}

// Distances are kept with the cards that have one value, and spans with the hyperplanes.
BlockFamilyPtr basis_of(Deck deck, const Statistic& statistic, const Control* control) {
  if (statistic.basis == Statistic::Basis::kSpans && Geometry::exists_on(deck))
    return named_blocks(deck, "hyperplane", control);
  return named_blocks(deck, deck.kind() == DeckKind::kWeight ? "subset:1" : "values:1", control);
}

// The cards, and a vertex for each block with a colour for each family. Families have no repeated
// block, so only the identity of the graph fixes every card.
ColouredGraph incidence_graph(const Structure& structure, int most_matches,
                              const Control* control) {
  const DenseDeck dense(structure.deck);
  std::vector<BlockFamilyPtr> families = structure.families;
  for (const Pattern& pattern : structure.patterns)
    families.push_back(pattern_blocks(structure.deck, pattern, control, most_matches));
  for (const Statistic* statistic : structure.statistics)
    families.push_back(basis_of(structure.deck, *statistic, control));
  ColouredGraph graph{.colours = std::vector<int64_t>(dense.size())};
  std::vector<bool> is_in_block(dense.size());
  int64_t colour = 0;
  const auto add_block = [&](std::span<const int> block) {
    const int vertex = graph.add_vertex(colour);
    for (const int card : block) {
      graph.add_edge(card, vertex);
      is_in_block[card] = true;
    }
  };
  for (const BlockFamilyPtr& family : families) {
    ++colour;
    for (size_t block = 0; block < family->blocks.size(); ++block) add_block(family->blocks[block]);
  }
  for (const Hand& hand : structure.has_blocks() ? std::vector<Hand>() : structure.hands) {
    ++colour;
    add_block(dense.indices(hand));
  }
  // The cards of no block can be permuted at will, and nauty would take long to say so.
  if (graph.colours.size() > is_in_block.size())
    require_chain_in_reach(factorial(std::ranges::count(is_in_block, false)));
  return graph;
}

ActionPtr group_of_graph(const Structure& structure, const ActionPtr& named, int most_matches,
                         Effort effort) {
  require_listable(structure.deck);
  GraphSymmetry symmetry = graph_symmetry(incidence_graph(structure, most_matches, effort.control),
                                          Labelling::kNone, effort);
  if (named && structure.has_blocks() && named->order() == symmetry.order) return named;
  std::vector<Map> maps;
  for (Permutation& images : symmetry.generators) {
    images.resize(DenseDeck(structure.deck).size());
    maps.emplace_back(structure.deck, std::move(images));
  }
  return generated_action(structure.deck, "automatic", maps, symmetry.order, effort);
}

// Those maps that the motifs declare and that keep all the rest too.
ActionPtr declared_group(const Structure& structure, const Control& control) {
  std::vector<Map> maps;
  for (const Pattern& pattern : structure.patterns) {
    for (const MotifPtr& motif : pattern.motifs()) {
      for (Permutation& images : motif->own_symmetries()) {
        const Map map(structure.deck, std::move(images));
        if (keeps(*generated_action(structure.deck, "", {map}, mpz_class(1)), structure))
          maps.push_back(map);
      }
    }
  }
  return generated_action(structure.deck, maps.empty() ? "trivial" : "automatic", maps, {},
                          {&control});
}

}  // namespace

ActionPtr named_group_keeping(const Structure& structure) {
  ActionPtr largest;
  for (const NamedGroup& group : named_groups()) {
    if (!group.exists_on(structure.deck)) continue;
    const ActionPtr action = group.action(structure.deck);
    if ((!largest || action->order() > largest->order()) && keeps(*action, structure))
      largest = action;
  }
  return largest;
}

ActionPtr automatic_group(const Structure& structure, Effort effort) {
  if (!structure.has_blocks() && structure.hands.empty()) {
    throw InputError(
        "--group auto is not allowed for a problem with nothing to keep: give --avoid or --meet, "
        "or name another group");
  }
  const ActionPtr named = named_group_keeping(structure);
  return is_whole_group(named, structure) ? named
                                          : group_of_graph(structure, named, kMostBlocks, effort);
}

ActionPtr quickly_found_group(const Structure& structure, const Control& control) {
  constexpr int kMostMatches = 100'000;
  constexpr uint64_t kMostSteps = 200'000'000;
  ActionPtr named = named_group_keeping(structure);
  if (is_whole_group(named, structure) || (named && !structure.has_blocks()) ||
      structure.deck.size() > StabiliserTree::kMostPoints)
    return named;
  try {
    return group_of_graph(structure, named, kMostMatches, {&control, kMostSteps});
  } catch (const InputError&) {
    if (named && named->kind() == GroupKind::kAffine) return named;
  }
  const ActionPtr declared = declared_group(structure, control);
  return named && named->order() >= declared->order() ? named : declared;
}

}  // namespace isodeck
