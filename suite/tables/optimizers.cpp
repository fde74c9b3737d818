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
          plain("jde"),
          plain("l-shade"),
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
    {"Do islands help jde?", "island-de/jde,no-growth", "jde"},
    {"Does growth help them?", "island-de/jde", "island-de/jde,no-growth"},
    {"Does ring migration?", "island-de/jde,ring", "island-de/jde"},
    {"Does full migration?", "island-de/jde,full", "island-de/jde"},
    {"Do islands help l-shade?", "island-de/l-shade,no-growth", "l-shade"},
    {"Does growth help them?", "island-de/l-shade", "island-de/l-shade,no-growth"}};

std::optional<Ranking> ranking_by(const Metric& metric, const TableRows& rows) {
  std::vector<Series> all;
  for (const TableRow& row : rows) all.push_back(row.series(metric));
  return rank_methods(all);
}

std::string answer(const Question& question, const Ranking& ranking) {
  for (const RankedPair& pair : ranking.pairs) {
    const bool ahead = pair.a == question.with && pair.b == question.without;
    if (!ahead && (pair.b != question.with || pair.a != question.without)) continue;
    const std::size_t wins = ahead ? pair.wins : pair.losses;
    const std::size_t losses = ahead ? pair.losses : pair.wins;
    const bool clear = pair.p_holm < significance_level;
    return fmt::format("{}: better on {}, worse on {}, Holm's p {}",
                       !clear          ? "not shown"
                       : wins > losses ? "yes"
                                       : "no, worse",
                       wins, losses, p_text(pair.p_holm));
  }
  return "";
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
  Grid answers{.header = {"question", "by training cost", "by test error"},
               .caption = "Whether islands and growth help a modern optimiser"};
  for (const Question& question : questions) answers.rows.push_back({question.text});
  Document ranks;
  for (const Metric& metric : metrics) {
    const std::optional<Ranking> ranking = ranking_by(metric, rows);
    if (!ranking) return {{Paragraph{"To rank the methods takes two of them, and two datasets."}}};
    winners.items.push_back(winner(metric, *ranking));
    for (std::size_t at = 0; at < answers.rows.size(); ++at)
      answers.rows[at].push_back(answer(questions[at], *ranking));
    ranks.append(describe_ranks(*ranking, metric));
  }
  std::erase_if(answers.rows, [](const auto& row) { return row[1].empty(); });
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
  return document.append(describe_convergence(rows, folder, note));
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
          "An evaluation of rprop is an epoch, which also gives it the gradient. Every method but "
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
