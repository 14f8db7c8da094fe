#include "io/cards/hand_form.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace isodeck {
namespace {

// In the order of HandForm.
constexpr std::array<std::string_view, 8> kFormNames{"",       "digits", "integers",  "hex",
                                                     "blocks", "graph6", "adjacency", "grid"};

}  // namespace

std::string_view form_name(HandForm form) { return kFormNames[static_cast<int>(form)]; }

HandForm form_named(std::string_view name) {
  return static_cast<HandForm>((std::ranges::find(kFormNames, name) - kFormNames.begin()) %
                               kFormNames.size());
}

std::vector<std::string> readable_forms() { return {kFormNames.begin() + 1, kFormNames.end()}; }
std::vector<std::string> writable_forms() { return {"blocks", "graph6", "grid", "integers"}; }

bool form_suits(HandForm form, Deck deck) {
  const bool is_weight = deck.kind() == DeckKind::kWeight;
  switch (form) {
    case HandForm::kIntegers:
    case HandForm::kHex:
      return deck.has_every_string() || deck.size().fits_slong_p();
    case HandForm::kBlocks:
      return is_weight;
    case HandForm::kGraph6:
    case HandForm::kAdjacency:
      return is_weight && deck.shape->weight == 2;
    case HandForm::kGrid:
      return deck.has_every_string() && deck.attributes == 3 && deck.values <= kMaxWrittenValues;
    default:
      return true;
  }
}

void require_form_suits(HandForm form, Deck deck, std::string_view option) {
  if (form_suits(form, deck)) return;
  const char* const needed =
      form == HandForm::kBlocks ? "--deck weight:V,W, for blocks of W among V points"
      : form == HandForm::kGrid ? "--deck K^3, or a mixed deck of three attributes, with K up to 36"
      : form >= HandForm::kGraph6 ? "--deck weight:V,2, for a graph on V vertices"
                                  : "a deck of fewer than 2^63 cards";
  throw InputError("{} {} is not allowed on the deck {}: it needs {}", option, form_name(form),
                   deck.name(), needed);
}

}  // namespace isodeck
