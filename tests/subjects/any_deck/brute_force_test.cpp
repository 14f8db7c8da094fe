// Seeded random problems, run in every way that a user can, against brute force.
#include "core/text.hpp"
#include "subjects/classes/enumerate_request.hpp"
#include "support/borrowed_tree.hpp"
#include "support/catch.hpp"
#include "support/commands.hpp"
#include "support/isas.hpp"
#include "support/random_trials.hpp"
#include "support/script.hpp"

namespace isodeck::testing {
namespace {

bool can_enumerate(const Arguments::Values& values) {
  return is_allowed([&] {
    const EnumerateRequest request = read_enumerate_request({enumerate_problem_options(), values});
    search::make_plan(request.problem, request.choice, Control());
  });
}

void require_answer(const RandomProblem& problem, bool is_list, const std::string& csv) {
  std::vector<Row> rows;
  for (const std::string& line : lines_of(csv.substr(csv.find('\n') + 1))) {
    const std::vector<std::string_view> cells = split(line, ',');
    if (is_list || cells.end()[-2] != "0") rows.emplace_back(cells.begin(), cells.end());
  }
  REQUIRE((is_list ? problem.standard_list(rows) : rows) ==
          (is_list ? problem.list() : problem.counts()));
}

// A small tree is walked before any timer could stop it. So while this lives, a rule's walkers
// mostly hand their work back after one step, and stop the run after so many walks.
class HaltingRule {
 public:
  explicit HaltingRule(const std::string& rule) : listed_(method_of(rule)), real_(listed_) {
    listed_ = std::make_shared<Tree>(real_->traits, real_);
  }
  ~HaltingRule() { listed_ = real_; }
  HaltingRule(const HaltingRule&) = delete;
  HaltingRule& operator=(const HaltingRule&) = delete;

  static void stop_after(int walks, Control& control) {
    walks_left_ = walks;
    control_ = &control;
  }

 private:
  struct Walker final : search::Walker {
    explicit Walker(std::unique_ptr<search::Walker> of_rule) : real(std::move(of_rule)) {}
    std::vector<search::Branch> walk(const search::Branch& branch,
                                     const search::Requests& requests) override {
      const int left = --walks_left_;
      if (left == 0) control_->stop();
      return real->walk(branch, left % 8 == 7 ? requests : pause);
    }
    double sample(const std::vector<int>& path, const search::Requests& requests,
                  std::vector<int>& children) override {
      return real->sample(path, requests, children);
    }
    search::Tally take_tally() override { return real->take_tally(); }

    const search::Requests pause{search::Requests::kPause};
    std::unique_ptr<search::Walker> real;
  };

  struct Tree final : BorrowedTree {
    using BorrowedTree::BorrowedTree;
    search::WalkerMaker walkers(const Action& action, Isa isa) const override {
      return [make = real->walkers(action, isa)](const search::TreePlan& plan,
                                                 search::ClassSink* sink, const Control& control) {
        return std::make_unique<Walker>(make(plan, sink, control));
      };
    }
  };

  static inline std::atomic<int> walks_left_ = 0;
  static inline Control* control_ = nullptr;
  search::MethodPtr& listed_;
  search::MethodPtr real_;
};

// One problem under one rule, in a random way. `met` counts what that came to.
class Trial {
 public:
  Trial(std::string rule, Random& random, std::map<std::string, int>& met)
      : rule_(std::move(rule)), random_(random), met_(met) {}

  void check(const RandomProblem& problem) {
    Arguments::Values values = with(problem.values, {{"rule", {rule_}}});
    const bool is_list = random_.one_in(3);
    if (is_list) values["list"] = {"true"};
    const int shards = std::array{0, 0, 0, 0, 1, 2, 3, 9}[random_.below(8)];
    const bool is_stopped = shards < 9 && random_.one_in(2);
    INFO("list " << is_list << ", " << shards << " shards, stopped " << is_stopped);
    const std::string result = scratch_.path("result");
    const auto finish = is_stopped ? &Trial::stop_and_resume : &Trial::run_through;
    if (shards == 0) {
      (this->*finish)(values, "csv", result);
    } else {
      std::vector<std::string> files;
      if (random_.one_in(2)) values["stages"] = {scratch_.path("stages")};
      for (int index = 0; index < shards; ++index) {
        values["shard"] = {fmt::format("{}/{}", index, shards)};
        (this->*finish)(values, "json", files.emplace_back(scratch_.path(to_cell(index))));
      }
      random_.shuffle(files);
      Control control;
      REQUIRE(run("merge", {{"files", files}}, "csv", result, control));
    }
    require_answer(problem, is_list, read_file(result));
    ++met_[is_list ? "list" : "counts"];
    ++met_[shards > 1 ? "shards" : "whole"];
  }

 private:
  // Says whether it finished.
  bool run(const char* command, const Arguments::Values& values, const char* format,
           const std::string& path, Control& control) try {
    const std::vector<Isa> isas = available_isas();
    control.isa = isas[random_.below(isas.size())];
    control.threads = random_.one_in(4) ? 3 : 1;
    const Outcome outcome = run_command(find_command(all_commands, command), values,
                                        {.style = {format}, .path = path}, control);
    if (values.contains("rule")) {
      ++met_[std::string(isa_name(control.isa))];
      ++met_[control.threads > 1 ? "threads" : "one thread"];
    }
    if (outcome.exit != ExitCode::kDone) REQUIRE_THAT(outcome.table.caveat, mentions("stopped"));
    return outcome.exit == ExitCode::kDone;
  } catch (const Stopped&) {
    return false;
  }

  void run_through(const Arguments::Values& values, const char* format, const std::string& path) {
    Control control;
    REQUIRE(run("enumerate", values, format, path, control));
  }

  // Each turn may go further than the last, since a stop loses the work on the cut or on a section.
  void stop_and_resume(const Arguments::Values& values, const char* format,
                       const std::string& path) {
    const std::string checkpoint = path + ".checkpoint";
    std::optional<HaltingRule> halting;
    const std::string stem = rule_.substr(0, rule_.find('+'));
    if (std::dynamic_pointer_cast<const search::TreeMethod>(method_of(stem))) halting.emplace(stem);
    std::string earlier;
    for (int turn = 1 + static_cast<int>(random_.below(4));; turn += 1 + turn / 2) {
      Control control;
      HaltingRule::stop_after(turn * turn, control);
      if (!halting) control.stop_after(5e-4 * turn);
      if (run("enumerate", with(values, {{"checkpoint", {checkpoint}}}), format, path, control))
        return;
      met_["stopped halfway"] += is_half_done(checkpoint) ? 1 : 0;
      // A kill just before a save leaves the checkpoint behind the list and the stages.
      if (!earlier.empty() && random_.one_in(4)) {
        write_file(checkpoint, earlier);
        ++met_["lost a save"];
      }
      earlier = read_file(checkpoint);
    }
  }

  std::string rule_;
  Random& random_;
  std::map<std::string, int>& met_;
  Scratch scratch_;
};

TEST_CASE("every rule has the classes that brute force finds, however it is run") {
  std::vector<std::string> ways{"counts",     "list",    "whole",           "shards",
                                "one thread", "threads", "stopped halfway", "lost a save"};
  for (const Isa isa : available_isas()) ways.emplace_back(isa_name(isa));
  std::map<std::string, std::map<std::string, int>> met;
  // Each method runs on problems as they are stated, and each rewriting under any method.
  std::vector<std::string> rules;
  for (const search::MethodPtr& method : search::methods()) {
    // Few random problems suit the rules for caps, extremes, planes and parallelograms, which have
    // tests of their own.
    const bool is_special =
        method->traits.rule == "tuned-sections-2" || method->traits.rule == "extreme-layers-1" ||
        method->traits.rule == "tuned-lines-1" || method->traits.rule == "tuned-parallelograms-1";
    if (method->traits.engine != search::Engine::kSearch && !is_special)
      rules.push_back(method->traits.rule);
  }
  std::vector<std::string> tried = rules;
  tried.insert(tried.end(), {"+avoiding-1", "+pruned-1"});
  const auto wants_more = [&](const std::string& name) {
    return met[name]["with classes"] < random_cases() ||
           std::ranges::any_of(ways, [&](const auto& way) { return met[name][way] == 0; });
  };
  for (int64_t seed = first_seed(); seed < last_seed() && std::ranges::any_of(tried, wants_more);
       ++seed) {
    const RandomProblem problem = problem_of(seed, seed % 3 == 2);
    for (const std::string& name : tried) {
      const bool is_ending = name[0] == '+';
      // A pruned tree reaches a nearly full hand only through all the sizes below it.
      const bool prunes =
          is_ending || name.find("-matches-") != name.npos || name.ends_with("-bound-1");
      if (!wants_more(name) || (prunes && !problem.has_every_smaller_size())) continue;
      Random random(seed, 1 + (&name - tried.data()));
      std::vector<std::string> stems = is_ending ? rules : std::vector<std::string>{""};
      random.shuffle(stems);
      const auto stem = std::ranges::find_if(stems, [&](const std::string& start) {
        return can_enumerate(with(problem.values, {{"rule", {start + name}}}));
      });
      if (stem == stems.end()) continue;
      INFO("seed " << seed << ":" << shown(problem.values) << " --rule " << *stem + name);
      Trial(*stem + name, random, met[name]).check(problem);
      met[name]["with classes"] += problem.has_classes() ? 1 : 0;
    }
  }
  for (auto& [rule, counts] : met) {
    INFO(rule);
    CHECK(counts["with classes"] >= random_cases());
    for (const std::string& way : ways) {
      INFO(way);
      CHECK(counts[way] > 0);
    }
  }
}

TEST_CASE("so has every engine of the program, with shards that are killed and resumed") {
  constexpr int kKilled = 128 + 9;
  int killed_halfway = 0;
  for (int64_t seed = first_seed(); killed_halfway < random_cases() / 5; ++seed) {
    REQUIRE(seed < last_seed());
    const RandomProblem problem(seed, 20'000'000);
    Random random(seed, 1);
    Arguments::Values values =
        with(problem.values, {{"engine", {search::kEngineNames.at(seed % 4)}}});
    INFO("seed " << seed << ":" << shown(values));
    if (!can_enumerate(values)) continue;
    const bool is_list = random.one_in(2);
    if (is_list) values["list"] = {"true"};
    const Scratch scratch;
    const uint64_t shards = 1 + random.below(2);
    for (uint64_t index = 0; index < shards; ++index) {
      for (double seconds = 0.02 + 0.01 * random.uniform();; seconds *= 1.3) {
        const Finished run = run_shell(
            fmt::format("timeout --foreground -s KILL {0} isodeck enumerate{1} --shard {2}/{3} "
                        "--threads {4} --checkpoint {2} --checkpoint-every 0 -o {2}.json",
                        seconds, shown(values), index, shards, 1 + random.below(2)),
            scratch.folder());
        INFO(run.err);
        if (run.status == 0) break;
        REQUIRE((run.status == kKilled || run.status == 124));
        killed_halfway += is_half_done(scratch.path(to_cell(index))) ? 1 : 0;
      }
    }
    require_answer(problem, is_list,
                   output_of("isodeck merge ?.json --format csv", scratch.folder()));
  }
}

TEST_CASE("count, caps and hand extend agree with brute force") {
  std::map<std::string, int> methods;
  for (int64_t seed = first_seed(); seed < first_seed() + 5 * random_cases(); ++seed) {
    const RandomProblem problem = problem_of(seed);
    if (!problem.has_every_size()) continue;
    Arguments::Values values = without(problem.values, {"n", "by", "joint", "where", "maximal"});
    INFO("seed " << seed << ":" << shown(values));
    const std::vector<SubsetClass>& classes = problem.classes();
    if (!values.contains("avoid")) {
      if (values.contains("symmetry")) continue;
      values["total"] = {"true"};
      REQUIRE(column_of(table_of("count", values), "classes")[0] == to_cell(classes.size()));
      continue;
    }
    int most = 0;
    for (const auto& [hand, stabiliser] : classes) most = std::max(most, size_of(hand));
    uint64_t largest = 0;
    uint64_t hands = 0;
    for (const auto& [hand, stabiliser] : classes) {
      largest += size_of(hand) == most ? 1 : 0;
      hands += size_of(hand) == most ? problem.group_order() / stabiliser : 0;
    }
    for (const std::string method : {"auto", "enumerate", "bound", "sections"}) {
      INFO(method);
      Row maximum;
      if (!is_allowed([&] {
            maximum = table_of("caps max", with(values, {{"method", {method}}})).rows.at(0);
          }))
        continue;
      REQUIRE(Row{maximum[0], maximum[2], maximum[3]} == make_row(most, largest, hands));
      ++methods[method];
    }
    if (most == 0) continue;
    values["target"] = {to_cell(most)};
    REQUIRE(std::ssize(table_of("caps search", values).rows) == most);

    values = without(values, {"target", "containing", "symmetry"});
    const Subset hand = classes[seed % classes.size()].subset;
    std::vector<std::string> open;
    for (const int card : cards_in(problem.open_cards(hand)))
      open.push_back(problem.text_of(only_card(card)));
    values["hand"] = {problem.text_of(hand)};
    REQUIRE(column_of(table_of("hand extend", values), "card") == open);
    REQUIRE(column_of(table_of("caps verify", values), "maximal")[0] == to_cell(open.empty()));
  }
  CHECK(methods.size() == 4);
}

}  // namespace
}  // namespace isodeck::testing
