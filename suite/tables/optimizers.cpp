#include <fmt/format.h>

#include <algorithm>

#include "harness/comparison_document.hpp"
#include "harness/convergence.hpp"
#include "harness/rank_diagram.hpp"
#include "harness/ranking_document.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

const Metric metrics[] = {{"training_cost"}, {"error"}};

Entry plain(const char* method, const char* variant = "", std::vector<std::string> settings = {}) {
  return {.method = method, .settings = std::move(settings), .variant = variant};
}

Entry islands(const char* variant, const std::string& optimizer, const std::string& grow_on,
              const std::string& migration = "upward") {
  return {.method = "island-de",
          .settings = {"optimizer=" + optimizer, "grow-on=" + grow_on, "migration=" + migration},
          .variant = variant};
}

std::vector<Entry> contestants() {
  return {plain("de", "", {"strategy=rand1", "crossover=binomial"}),
          plain("de", "exponential", {"strategy=rand1", "crossover=exponential"}),
          plain("de", "best1", {"strategy=best1", "crossover=binomial"}),
          plain("de", "pbest1", {"strategy=current-to-pbest1", "crossover=binomial"}),
          plain("jde", "", {"population=100"}),
          plain("l-shade", "", {"population=0"}),
          // As many members as one island has, or islands would get the credit for being small.
          plain("jde", "30", {"population=30"}),
          plain("l-shade", "30", {"population=30"}),
          plain("cma-es", "", {"covariance=auto"}),
          plain("cma-es", "diagonal", {"covariance=diagonal"}),
          islands("", "de", "validation"),
          islands("jde", "jde", "validation"),
          islands("jde,no-growth", "jde", "never"),
          islands("jde,ring", "jde", "validation", "ring"),
          islands("jde,full", "jde", "validation", "full"),
          islands("l-shade", "l-shade", "validation"),
          islands("l-shade,no-growth", "l-shade", "never"),
          {.method = "ga-switch"},
          {.method = "rprop"}};
}

struct Question {
  const char* text;
  const char* with;
  const char* without;
};

constexpr Question questions[] = {
    {"Do islands help jde?", "island-de/jde,no-growth", "jde/30"},
    {"Does growth help jde's islands?", "island-de/jde", "island-de/jde,no-growth"},
    {"Does ring migration help them?", "island-de/jde,ring", "island-de/jde"},
    {"Does full migration help them?", "island-de/jde,full", "island-de/jde"},
    {"Do islands help l-shade?", "island-de/l-shade,no-growth", "l-shade/30"},
    {"Does growth help l-shade's islands?", "island-de/l-shade", "island-de/l-shade,no-growth"}};

std::optional<Ranking> ranking_by(const Metric& metric, const TableRows& rows) {
  std::vector<Series> all;
  for (const TableRow& row : rows) all.push_back(row.series(metric));
  return rank_methods(all);
}

/// The questions were set beforehand, so Holm's correction counts only them.
std::vector<std::string> answers_from(const Ranking& ranking) {
  std::vector<RankedPair> tests(std::size(questions));
  std::vector<double> p_values;
  for (std::size_t at = 0; at < tests.size(); ++at) {
    for (RankedPair pair : ranking.pairs) {
      if (pair.b == questions[at].with) pair = {pair.b, pair.a, pair.losses, pair.wins, pair.p};
      if (pair.a == questions[at].with && pair.b == questions[at].without) tests[at] = pair;
    }
    p_values.push_back(tests[at].p);
  }
  std::vector<std::string> answers;
  for (const double p : holm(p_values)) {
    const RankedPair& test = tests[answers.size()];
    const char* const clear = test.wins > test.losses ? "yes" : "no, it harms";
    answers.push_back(test.a.empty() ? ""
                                     : fmt::format("{}: better on {}, worse on {}, Holm's p {}",
                                                   p < significance_level ? clear : "not shown",
                                                   test.wins, test.losses, p_text(p)));
  }
  return answers;
}

std::string winner(const Metric& metric, const Ranking& ranking) {
  const auto against_best = std::span(ranking.pairs).first(ranking.methods.size() - 1);
  const auto beaten = std::ranges::count_if(
      against_best, [](const RankedPair& pair) { return pair.p_holm < significance_level; });
  return fmt::format(
      "By {}, {} ranks first and {} second. The first is significantly ahead of {} of the other "
      "{}.",
      metric.is_error() ? "test error" : "training cost", ranking.methods[0].name,
      ranking.methods[1].name, beaten, against_best.size());
}

Document conclusions(const TableRows& rows) {
  Bullets winners;
  Grid answers{.header = {"question", "against", "by training cost", "by test error"},
               .caption = "Whether islands and growth help a modern optimiser"};
  for (const Question& question : questions)
    answers.rows.push_back({question.text, question.without});
  Document ranks;
  for (const Metric& metric : metrics) {
    const std::optional<Ranking> ranking = ranking_by(metric, rows);
    if (!ranking) return {{Paragraph{"To rank the methods takes two of them, and two datasets."}}};
    winners.items.push_back(winner(metric, *ranking));
    auto row = answers.rows.begin();
    for (const std::string& answer : answers_from(*ranking)) row++->push_back(answer);
    ranks.append(describe_ranks(*ranking, metric));
  }
  std::erase_if(answers.rows, [](const auto& row) { return row.back().empty(); });
  Document document{{winners}};
  if (!answers.rows.empty()) document.add(answers);
  return document.append(ranks);
}

Document pictures(const TableRows& rows, const std::filesystem::path& folder,
                  const std::string& note) {
  Document document;
  for (const Metric& metric : metrics) {
    const std::optional<Ranking> ranking = ranking_by(metric, rows);
    if (!ranking || folder.empty()) continue;
    const Figure figure{fmt::format("ranks-{}.svg", metric.column),
                        "The ranks by " + metric.column};
    write_rank_diagram(folder / figure.file, *ranking,
                       fmt::format("Ranked by {}. {}", metric.column, note));
    document.add(figure);
  }
  // With the variants too, no curve could be followed.
  TableRows methods;
  std::ranges::copy_if(rows, std::back_inserter(methods),
                       [](const TableRow& row) { return row.entry.variant.empty(); });
  return document.append(describe_convergence(methods.empty() ? rows : methods, folder, note));
}

}  // namespace

TableSpec table_optimizers() {
  TableSpec table{
      .name = "table-optimizers",
      .title = "Optimisers at equal budgets",
      .introduction =
          "Each method spends the same number of evaluations on a network of three hidden neurons, "
          "except that islands start with one to three, and may grow after each tenth of the "
          "budget. "
          "An evaluation of rprop is an epoch, which also gives it the gradient. The units are "
          "tanh, but rprop keeps its softsign neurons and linear outputs, and ga-switch its "
          "logistic ones. Every method but "
          "ga-switch keeps a third of the untested rows to validate. The training cost is the "
          "lowest "
          "that a run reached: the percentage misclassified plus 100 times the mean squared error.",
      .details = conclusions,
      // The other methods' own rules would stop them before the budget is spent.
      .defaults = {"max-evaluations=50000", "patience=0", "max-generations=10000000",
                   "max-epochs=10000000", "max-loss=1e9", "min-progress=0", "layers=3",
                   "shortcuts=no"},
      .contestants = contestants(),
      .pictures = {
          pictures,
          {"ranks-training_cost.svg", "ranks-error.svg", "convergence.svg", "targets.svg"}}};
  for (const char* dataset : {"cancer", "diabetes", "thyroid"}) table.add_dataset(dataset);
  return table;
}

}  // namespace skerry
