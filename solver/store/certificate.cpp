#include "store/certificate.hpp"

#include <fstream>

#include "core/text.hpp"
#include "deck/patterns/listed_motif.hpp"
#include "io/files/output.hpp"
#include "search/planner.hpp"
#include "store/certificate_parts.hpp"
#include "symmetry/hand_forms.hpp"

namespace isodeck {
namespace {

using search::append_line;

[[noreturn]] void refuse_certificate(std::string_view what) {
  throw InputError(
      "--certificate is not allowed with {}, which has no certificate yet: without it, the run "
      "still makes its self-checks",
      what);
}

bool is_checked_pattern(std::string_view name) {
  return name == "set" || name == "stun" || name == "quad" || name.starts_with("closer:");
}

// The first clauses of the claim, and the blocks that the checker cannot build from a name.
struct StatedConditions {
  explicit StatedConditions(const search::Problem& problem)
      : clauses("claim: deck " + problem.deck().name()) {
    std::string meets;
    for (const MotifPtr& motif : problem.avoid.motifs()) {
      const std::string text = motif->text();
      if (text.starts_with("file:") && motif->table() != nullptr) {
        meets += fmt::format("; meet {}<={}", add_list(*motif->table()), motif->size() - 1);
      } else if (is_checked_pattern(text) || text.starts_with("collinear")) {
        clauses += "; avoid " + text;
      } else {
        refuse_certificate(fmt::format("the pattern {}, unless file:PATH lists it", motif->name()));
      }
    }
    for (const Meet& meet : problem.meet) {
      std::string name = meet.family->text;
      const std::string kind = name.substr(0, name.find(':'));
      if (kind == "file") {
        name = add_list(meet.family->blocks);
      } else if (!is_checked_pattern(name) && kind != "ball" && kind != "subset" &&
                 kind != "values" && kind != "line" && kind != "hyperplane" && kind != "gridline") {
        refuse_certificate(
            fmt::format("the blocks {}, unless file:PATH lists them", meet.family->name));
      }
      if (meet.has_floor()) meets += fmt::format("; meet {}>={}", name, meet.least);
      if (meet.has_ceiling()) meets += fmt::format("; meet {}<={}", name, meet.most);
    }
    clauses += meets;
  }

  std::string add_list(const auto& sets) {
    ++lists;
    for (size_t i = 0; i < sets.size(); ++i)
      append_line(blocks, fmt::format("block {}", lists), sets[i]);
    return fmt::format("list:{}", lists);
  }

  std::string clauses;
  std::string blocks;
  int lists = 0;
};

std::string group_in_claim(const Action& action) {
  return action.kind() == GroupKind::kOther || action.is_generated() ? "listed" : action.name();
}

std::string sizes_clause(const search::Problem& problem) {
  return problem.max_n ? fmt::format("; sizes {} to {}", problem.min_n, *problem.max_n) : "";
}

std::string verdict_clauses(const search::Problem& problem, const search::Result& result) {
  const search::Goal& goal = problem.goal;
  std::map<int, uint64_t> classes;
  for (const search::Count& count : result.counts) classes[count.n] += count.classes;
  if (goal.is_set() ? result.best.empty() : classes.empty()) return "; no hand";
  if (goal.is_set()) {
    const int best = static_cast<int>(result.best[0].size());
    return fmt::format("; {} cards {}{}", goal.sense > 0 ? "most" : "fewest", best,
                       goal.wants_ties ? fmt::format("; classes {}", classes[best]) : "");
  }
  std::string clause = "; classes";
  for (int n = problem.min_n, last = problem.max_n.value_or(classes.rbegin()->first); n <= last;
       ++n)
    search::append_number(clause, static_cast<int64_t>(classes[n]));
  return clause;
}

// The first hand of each class is listed, and each other one gets a map from it.
std::string listed_answers(const Action& action, const std::vector<int>& base,
                           const std::set<std::vector<int>>& answers) {
  const DenseDeck deck(action.deck());
  const Control unstopped;
  HandForms forms(action, unstopped);
  struct Listed {
    int place;
    const std::vector<int>* cards;
    std::optional<Hand> labelled_base;
  };
  std::map<std::vector<int>, Listed> by_form;
  std::string hands;
  std::string images;
  for (const std::vector<int>& cards : answers) {
    const std::span<const int> form = forms.form(cards);
    const auto [entry, is_new] = by_form.try_emplace(
        {form.begin(), form.end()}, Listed{static_cast<int>(by_form.size()), &cards});
    if (is_new) {
      append_line(hands, "hand", cards);
      continue;
    }
    Listed& listed = entry->second;
    if (!listed.labelled_base)
      listed.labelled_base =
          action.canonical_labelling(deck.hand(*listed.cards)).apply(deck.hand(base));
    const Map back = inverse(action.canonical_labelling(deck.hand(cards)));
    append_line(images, fmt::format("same {}", listed.place),
                deck.indices(back.apply(*listed.labelled_base)));
  }
  return hands + images;
}

// A record, and which of the parts has it.
using PlacedRecord = std::pair<PartRecord, size_t>;

void copy_records(const std::vector<PlacedRecord>& records, const std::vector<std::string>& parts,
                  Output& out) {
  std::ifstream file;
  size_t open = parts.size();
  std::string text;
  for (const auto& [record, part] : records) {
    if (std::exchange(open, part) != part) file = std::ifstream(parts[part], std::ios::binary);
    text = record.word == "piece" ? "piece\n" : "";
    const size_t heading = text.size();
    text.resize(heading + record.bytes);
    file.seekg(static_cast<std::streamoff>(record.start));
    if (!file.read(text.data() + heading, static_cast<std::streamsize>(record.bytes)))
      throw InputError("{} cannot be read", parts[part]);
    out.write(text);
  }
}

// The origin and the powers of the prime.
std::vector<int> affine_base(int cards) {
  std::vector<int> base{0};
  for (int place = 1; place < cards; place *= cards % 2 == 0 ? 2 : 3) base.push_back(place);
  return base;
}

}  // namespace

void require_certifiable(const search::Problem& problem) {
  constexpr int kMostCheckedCards = 4096;
  constexpr int kMostCheckedDigits = 64;
  constexpr int kMostSubsetsTried = 1 << 28;
  const Deck deck = problem.deck();
  if (!problem.goal.pattern.empty()) refuse_certificate("a goal of matches");
  if (problem.maximal) refuse_certificate("--maximal");
  if (!problem.where.empty() || !problem.by.empty()) refuse_certificate("--where or --by");
  if (problem.restriction) refuse_certificate("--containing, --within or --symmetry");
  std::vector<std::string> names = problem.avoid.texts();
  for (const Meet& meet : problem.meet) names.push_back(meet.family->text);
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(names, [&](auto& name) { return name.starts_with(start); });
  };
  const bool needs_field = deck.is_geometry() || problem.action->kind() == GroupKind::kAffine ||
                           has("line") || has("hyperplane") || has("collinear");
  if (deck.size() > kMostCheckedCards || deck.attributes > kMostCheckedDigits ||
      (needs_field && deck.values > kMostCheckedDigits)) {
    refuse_certificate(
        fmt::format("the deck {}, since the checker takes {} cards, {} attributes and fields of {}",
                    deck.name(), kMostCheckedCards, kMostCheckedDigits, kMostCheckedDigits));
  }
  const int size = static_cast<int>(deck.size().get_si());
  if (((has("set") || has("quad")) && (!deck.is_full() || size > search::kMostCoveredCards)) ||
      (has("stun") && binomial(size, 3) > kMostSubsetsTried))
    refuse_certificate("this pattern on the deck " + deck.name());
  static_cast<void>(StatedConditions(problem));
}

std::string certificate_identity(const search::Problem& problem, search::Shard shard) {
  const StatedConditions stated(problem);
  FilePrefix digest;
  digest.append(fmt::format("{}{} {} {} {} {}", stated.clauses, sizes_clause(problem),
                            problem.action->order().get_str(), problem.goal.sense,
                            problem.goal.wants_ties, stated.blocks));
  return fmt::format("problem {:08x}, shard {}/{}", digest.crc, shard.index, shard.count);
}

std::string write_certificate(const std::string& path, const search::Problem& problem,
                              const search::Result& result, const std::vector<std::string>& parts) {
  const search::Goal& goal = problem.goal;
  const Action& action = *problem.action;
  const int cards = DenseDeck(problem.deck()).size();
  const bool has_example = goal.is_set() && !result.best.empty();
  std::vector<PlacedRecord> proof;
  std::set<std::vector<int>> answers;
  for (size_t part = 0; part < parts.size(); ++part) {
    const search::Shard shard{static_cast<int64_t>(part), std::ssize(parts)};
    for (PartRecord& record :
         read_certificate_parts(parts[part], certificate_identity(problem, shard))) {
      if (record.word == "piece" || record.word == "stage") proof.emplace_back(record, part);
      // A search for the largest hands meets smaller ones first.
      if (record.word != "answer" || (has_example && record.numbers.size() < result.best[0].size()))
        continue;
      if (std::ranges::adjacent_find(record.numbers, std::greater_equal()) !=
              record.numbers.end() ||
          (!record.numbers.empty() && record.numbers.back() >= cards))
        throw InputError("{} is damaged: it has a hand that the deck does not", parts[part]);
      answers.insert(std::move(record.numbers));
    }
  }
  std::ranges::stable_sort(proof, {},
                           [](const PlacedRecord& one) -> auto& { return one.first.numbers; });

  const bool by_covers = search::has_stages(result.rule);
  const std::string group = by_covers ? "affine" : group_in_claim(action);
  const StatedConditions stated(problem);
  std::string claim = fmt::format("{}; group {}{}{}", stated.clauses, group, sizes_clause(problem),
                                  verdict_clauses(problem, result));
  std::string text = claim + "\nformat 1\n" + stated.blocks;
  if (group == "listed") {
    for (const Permutation& map : action.generators()) append_line(text, "generator", map);
  }
  const std::vector<int> base = by_covers ? affine_base(cards) : search::certificate_base(action);
  append_line(text, "base", base);
  if (has_example) append_line(text, "example", result.best[0]);
  text += by_covers ? "covers\n" : "tree\n" + listed_answers(action, base, answers);
  // If no size is left to search, the empty hand is finished as it stands.
  if (!by_covers && proof.empty()) text += "piece\nend\n";

  AtomicFile file(path, AtomicFile::Writers::kOne);
  file.write(text);
  copy_records(proof, parts, file);
  file.write("qed\n");
  file.commit();
  return claim;
}

}  // namespace isodeck
