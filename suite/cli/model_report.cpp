#include "cli/model_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "skerry/data/text.hpp"

namespace skerry {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_of(const Network& network) {
  return fmt::format("Size: {}, {}, {}", counted(network.inputs.size(), "network input"),
                     counted(network.hidden_neurons(), "hidden neuron"),
                     counted(network.weight_count(), "weight"));
}

std::vector<std::string> errors_of(const Measured& measured) {
  return {fmt::format("{} error: {:.2f}% ({} of {} {})", measured.held_out ? "Test" : "Training",
                      measured.percent(measured.errors), measured.errors, measured.rows,
                      measured.held_out ? "held-out rows, which steered nothing"
                                        : "rows trained on; expect more on new rows"),
          fmt::format("Baseline: {:.2f}% on the same rows, by always answering the largest class",
                      measured.percent(measured.baseline_errors))};
}

/// With too many classes for a matrix, each class shows what it is most often taken for.
Grid confusion_grid(const Fit& fit) {
  constexpr std::size_t widest = 26;
  const auto& classes = fit.model.classes;
  const bool whole = classes.size() <= widest;
  Grid grid{{"actual", "rows", "errors", "most often taken for"}};
  if (whole) grid.header = {"actual \\ predicted"};
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    auto counts = fit.assessment.confusion[actual];
    auto& row = grid.rows.emplace_back(1, printable(classes[actual]));
    if (whole) {
      grid.header.push_back(row[0]);
      for (const std::size_t count : counts) row.push_back(fmt::to_string(count));
      continue;
    }
    const std::size_t rows = std::reduce(counts.begin(), counts.end());
    const std::size_t errors = rows - std::exchange(counts[actual], 0);
    const auto& rival = classes[std::ranges::max_element(counts) - counts.begin()];
    row.insert(row.end(),
               {fmt::to_string(rows), fmt::to_string(errors), errors > 0 ? printable(rival) : ""});
  }
  return grid;
}

Grid input_grid(const Model& model) {
  Grid grid{{"index", "input", "kind", "categories, or the value if missing"}};
  for (const ModelInput& input : model.inputs) {
    grid.rows.push_back({fmt::to_string(grid.rows.size()), printable(input.name),
                         input.categories.empty() ? "number" : "category",
                         printable_list(input.categories)});
  }
  for (const EncodedInput& input : model.encoding) {
    if (!input.category) grid.rows[input.column].back() = fmt::format("{:.6g}", input.fill);
  }
  return grid;
}

bool is_kept(const FrontPoint& point, const Network& network) {
  return point.weights == network.weight_count() && point.hidden == network.hidden_neurons();
}

Grid front_grid(const Model& model) {
  Grid grid{{"weights", "inputs", "hidden", "error %", ""}};
  for (const FrontPoint& point : model.training.front) {
    grid.rows.push_back({fmt::to_string(point.weights), fmt::to_string(point.inputs),
                         fmt::to_string(point.hidden), fmt::format("{:.2f}", point.error_percent),
                         is_kept(point, model.network) ? "kept" : ""});
  }
  return grid;
}

}  // namespace

Document describe(const Fit& fit) {
  const Model& model = fit.model;
  std::vector<std::string> names(model.inputs.size());
  std::ranges::transform(model.inputs, names.begin(), &ModelInput::name);
  Bullets facts{
      {fmt::format("Target: '{}', with {} classes", printable(model.target), model.classes.size()),
       fmt::format("Trained: by {} on {} rows in {:.2f} s", model.training.method,
                   model.training.rows, fit.seconds),
       "Inputs kept: " + (names.empty() ? "none" : printable_list(names)), size_of(model.network)}};
  std::ranges::copy(errors_of(model.training.measured), std::back_inserter(facts.items));
  facts.items.push_back(fmt::format("Balanced error: {:.2f}%, the mean over classes",
                                    100 * fit.assessment.balanced_error()));
  return Document().add(facts).add(confusion_grid(fit));
}

Document describe(const Model& model) {
  const Training& training = model.training;
  Bullets facts{{fmt::format("Target: '{}'", printable(model.target)),
                 "Classes: " + printable_list(model.classes), size_of(model.network),
                 fmt::format("Trained: by {} on {} rows with seed {}; {} after {} evaluations",
                             printable(training.method), training.rows, training.seed,
                             stop_name(training.stop), training.evaluations),
                 "Settings: " + printable(training.settings, SIZE_MAX)}};
  std::ranges::copy(errors_of(training.measured), std::back_inserter(facts.items));
  Document document;
  document.add(facts).add(input_grid(model));
  if (training.front.empty()) return document;
  return document
      .add(Paragraph{"The front of error against size. These estimates steered the choice, so they "
                     "are no test errors."})
      .add(front_grid(model));
}

std::vector<std::string> warnings(const Fit& fit, const Settings& settings) {
  const Training& training = fit.model.training;
  std::vector<std::string> found;
  // A balanced model gives up plain error on purpose, so it is judged by the balanced one.
  const auto present = static_cast<double>(std::ranges::count_if(
      fit.assessment.confusion, [](const auto& counts) { return std::ranges::max(counts) > 0; }));
  const bool no_better = settings.text("class-weight") == "balanced"
                             ? fit.assessment.balanced_error() >= 1 - 1 / present
                             : training.measured.errors >= training.measured.baseline_errors;
  if (no_better || fit.assessment.constant()) {
    found.push_back(fmt::format("the model does no better than a constant, such as always '{}'",
                                printable(fit.model.classes[fit.largest_class])));
  }
  if (training.stop == Stop::capped) {
    found.emplace_back("training reached a cap, such as max-generations or max-hidden");
  }
  if (training.stop == Stop::interrupted) {
    found.emplace_back(
        "training was interrupted or ran out of time; this is the best model so far");
  }
  return found;
}

Panel front_panel(const Model& model) {
  PlotSeries front{.name = "front", .style = PlotStyle::line_and_points};
  PlotSeries kept{.name = "kept", .style = PlotStyle::diamonds};
  for (const FrontPoint& point : model.training.front) {
    front.points.push_back({static_cast<double>(point.weights), point.error_percent});
    if (is_kept(point, model.network)) kept.points.push_back(front.points.back());
  }
  return {.title = model.target + ": error against size",
          .x_label = "weights",
          .y_label = "error (%), estimated without test rows",
          .series = {front, kept},
          .log_x = true};
}

}  // namespace skerry
