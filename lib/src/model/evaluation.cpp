#include "skerry/model/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "model/batch.hpp"
#include "skerry/base/error.hpp"
#include "skerry/stats/t_test.hpp"
#include "stats/interval.hpp"
#include "stats/residuals.hpp"

namespace skerry {
namespace {

/// Predicts again and ranks each score among the scores of the class's own rows. That spares
/// keeping a score for every row and class.
void add_aucs(Evaluation& result, const Model& model, const Table& table,
              std::span<const float> own_scores) {
  std::vector<std::vector<float>> of_class(table.classes.size());
  for (std::size_t row = 0; row < table.rows(); ++row)
    of_class[table.labels[row]].push_back(own_scores[row]);
  for (std::vector<float>& scores : of_class) std::ranges::sort(scores);
  // A pair in the right order counts two, and a tie one.
  std::vector<std::vector<std::uint64_t>> points(available_threads(),
                                                 std::vector<std::uint64_t>(of_class.size()));
  predict_rows(model, table, points.size(),
               [&](std::size_t thread, std::size_t row, Label, std::span<const float> scores) {
                 for (Label label = 0; label < scores.size(); ++label) {
                   if (label == table.labels[row]) continue;
                   const auto [first, end] = std::equal_range(of_class[label].begin(),
                                                              of_class[label].end(), scores[label]);
                   points[thread][label] += 2 * (of_class[label].end() - end) + (end - first);
                 }
               });
  double defined = 0;
  for (Label label = 0; label < of_class.size(); ++label) {
    ClassFigures& figures = result.classes[label];
    std::uint64_t sum = 0;
    for (const auto& of_thread : points) sum += of_thread[label];
    const std::size_t pairs = figures.rows * (table.rows() - figures.rows);
    figures.auc = pairs == 0 || label >= model.classes.size()
                      ? NAN
                      : static_cast<double>(sum) / static_cast<double>(2 * pairs);
    if (std::isnan(figures.auc)) continue;
    result.auc += figures.auc;
    defined += 1;
  }
  result.auc = defined > 0 ? result.auc / defined : NAN;
}

/// Calls `add(cluster, row)` for each row, with the cluster of rows that may err with it. Rows near
/// in time err together, so ordered groups are joined into a few long stretches.
template <class Tally, class Add>
std::vector<Tally> clusters_of(const Table& table, Add add) {
  constexpr std::size_t stretches = 20;
  const RowGroups& groups = table.groups;
  const auto [first, last] =
      groups.empty()
          ? std::ranges::minmax_result<std::uint32_t>{0,
                                                      static_cast<std::uint32_t>(table.rows() - 1)}
          : std::ranges::minmax(groups.of_row);
  const std::size_t span = last - first + std::size_t{1};
  std::vector<Tally> clusters(groups.ordered ? stretches : span);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::size_t group = groups.empty() ? row : groups.of_row[row] - first;
    Tally& cluster = clusters[group * clusters.size() / span];
    ++cluster.rows;
    add(cluster, row);
  }
  std::erase_if(clusters, [](const Tally& cluster) { return cluster.rows == 0; });
  return clusters;
}

/// Student's interval for the logarithm of the mean squared error, which is less skewed than the
/// error itself. Its variance comes from how much the clusters differ.
std::array<double, 2> rmse_interval(const Table& table, std::span<const double> answers,
                                    double rmse) {
  struct Squares {
    std::size_t rows = 0;
    /// In units of the mean squared error, so that it is expected to equal `rows`.
    double sum = 0;
  };
  const auto clusters = clusters_of<Squares>(table, [&](Squares& cluster, std::size_t row) {
    cluster.sum += std::pow((answers[row] - table.targets[row]) / rmse, 2);
  });
  if (clusters.size() < 2 || !std::isfinite(rmse)) return {NAN, NAN};
  if (rmse == 0) return {0, 0};
  double scatter = 0;
  for (const Squares& cluster : clusters)
    scatter += std::pow(cluster.sum - static_cast<double>(cluster.rows), 2);
  const auto count = static_cast<double>(clusters.size());
  const double error = std::sqrt(count / (count - 1) * scatter) / static_cast<double>(table.rows());
  const auto [low, high] =
      TTest{.difference = 0, .standard_error = error, .df = count - 1}.interval();
  return {rmse * std::exp(low / 2), rmse * std::exp(high / 2)};
}

Evaluation evaluate_numbers(const Model& model, const Table& table, double training_mean) {
  std::vector<double> answers(table.rows());
  predict_numbers(model, operations_of(model), table, answers);
  const Residuals found = measure_residuals(table.targets, answers, training_mean);
  return {.counts = {.rows = table.rows()},
          .auc = NAN,
          .log_loss = NAN,
          .regression =
              RegressionErrors{found.rmse, found.mae, found.r2, found.baseline_rmse,
                               found.baseline_mae, rmse_interval(table, answers, found.rmse)}};
}

}  // namespace

Evaluation evaluate(const Model& model, const Table& table) {
  bool alike = model.task() == table.task() &&
               std::ranges::mismatch(model.classes, table.classes).in1 == model.classes.end();
  for (const ModelInput& input : model.inputs) {
    const auto own = std::ranges::find(table.columns, input.name, &Column::name);
    alike = alike && own != table.columns.end() && own->categories == input.categories &&
            (own->origin == 0 || own->origin == input.origin);
  }
  if (!alike)
    throw InputError(
        "the table has another target, other classes or other columns than the model; make it with "
        "make_test_rows");
  if (model.regression) return evaluate_numbers(model, table, model.regression->scale.mean);
  std::vector<Label> answers(table.rows());
  std::vector<float> own_scores(table.rows());
  predict_rows(model, table, available_threads(),
               [&](std::size_t, std::size_t row, Label answer, std::span<const float> scores) {
                 answers[row] = answer;
                 // A network that overflowed has NaN for its scores.
                 const Label label = table.labels[row];
                 own_scores[row] = label < scores.size() && scores[label] > 0 ? scores[label] : 0;
               });

  const std::size_t classes = table.classes.size();
  const auto clusters = clusters_of<Cluster>(table, [&](Cluster& cluster, std::size_t row) {
    cluster.errors += answers[row] != table.labels[row] ? 1 : 0;
  });
  Evaluation result{.counts = count_errors(table.labels, answers, classes),
                    .error_interval = error_interval(clusters)};
  const auto& confusion = result.counts.confusion;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    result.log_loss -=
        std::log(std::max<double>(own_scores[row], 1e-15)) / static_cast<double>(table.rows());
  }
  const std::vector<std::size_t> actual = class_counts(table.labels, classes);
  for (Label label = 0; label < classes; ++label) {
    const auto found_of = [&](std::size_t rows) {
      return rows == 0 ? NAN
                       : static_cast<double>(confusion[label][label]) / static_cast<double>(rows);
    };
    result.classes.push_back({table.classes[label], actual[label],
                              found_of(result.counts.answers(label)), found_of(actual[label])});
  }
  add_aucs(result, model, table, own_scores);
  const auto& sizes = model.training.class_rows.empty() ? actual : model.training.class_rows;
  result.largest_class = static_cast<Label>(std::ranges::max_element(sizes) - sizes.begin());
  return result;
}

}  // namespace skerry
