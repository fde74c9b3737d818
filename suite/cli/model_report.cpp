#include "cli/model_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "cli/evaluation_report.hpp"

namespace skerry {
namespace {

std::string size_of(const Network& network) {
  return fmt::format("Size: {}, {}, {}", counted(network.inputs.size(), "network input"),
                     counted(network.hidden_neurons(), "hidden neuron"),
                     counted(network.weight_count(), "weight"));
}

std::string_view rows_measured(const Measured& measured) {
  return measured.held_out ? "held-out rows, which steered nothing"
                           : "rows trained on; expect more on new rows";
}

/// What the model makes of a column of numbers.
std::string treatment(const Model& model, std::size_t column) {
  const ModelInput& input = model.inputs[column];
  std::vector<std::string> parts;
  std::vector<double> codes;
  for (const EncodedInput& encoded : model.encoding) {
    if (encoded.column != column) continue;
    if (encoded.category) codes.push_back(input.origin + *encoded.category);
    if (encoded.marks_missing) parts.emplace_back("being missing is an input");
    if (!encoded.is_number()) continue;
    const auto& [bounds, centre, gain] = encoded.transform;
    const int digits = input.origin == 0 ? 6 : 15;
    if (bounds != Bounds())
      parts.push_back(fmt::format("held from {0:.{2}g} to {1:.{2}g}", input.origin + bounds.low,
                                  input.origin + bounds.high, digits));
    parts.push_back(gain != 0
                        ? "compressed"
                        : fmt::format("{:.{}g} if missing", input.origin + encoded.fill, digits));
  }
  if (!codes.empty()) parts.push_back(fmt::format("the codes {}", fmt::join(codes, ", ")));
  if (input.style && !input.style->unit.empty())
    parts.push_back("written with " + printable(input.style->unit));
  return fmt::format("{}", fmt::join(parts, "; "));
}

/// The most important input first, where that is known.
Grid input_grid(const Model& model) {
  const std::vector<float>& importance = model.training.importance;
  std::vector<std::size_t> order(model.inputs.size());
  std::iota(order.begin(), order.end(), 0);
  if (!importance.empty())
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return importance[at]; });
  Grid grid{{"index", "input", "importance %", "kind", "categories, or how the number is used"}};
  for (const std::size_t at : order) {
    const ModelInput& input = model.inputs[at];
    const bool numeric = input.categories.empty();
    grid.rows.push_back({fmt::to_string(at), printable(input.name),
                         importance.empty() ? "" : fmt::format("{:.1f}", importance[at]),
                         numeric ? "number" : "category",
                         numeric ? treatment(model, at) : printable_list(input.categories)});
  }
  grid.drop_empty_columns();
  return grid;
}

/// Only the size that training kept was measured.
bool is_another_size(const Model& model) {
  return model.training.measured.rows == 0 && !model.training.front.empty();
}

Document describe_inputs(const Model& model) {
  if (model.inputs.empty()) return Document().add(Paragraph{"The model reads no input."});
  const std::string text =
      !model.training.importance.empty()
          ? fmt::format(
                "The inputs by importance: each one's share of how far the {} when one column of "
                "the training rows is shuffled.",
                model.regression ? "prediction moves" : "scores move")
      : is_another_size(model)
          ? "The inputs. Their importance is known only for the size that `fit` kept."
          : "The inputs. This model does not hold their importance; fit again to rank them.";
  return Document().add(Paragraph{text}).add(input_grid(model));
}

bool is_own(const FrontPoint& point, const Network& network) {
  return point.weights == network.weight_count() && point.hidden == network.hidden_neurons();
}

Document describe_front(const Model& model) {
  Grid grid{{"weights", "inputs", "hidden", model.regression ? "RMSE" : "error %", ""}};
  bool saved = false;
  for (const FrontPoint& point : model.training.front) {
    saved = saved || !point.network.layers.empty();
    grid.rows.push_back(
        {fmt::to_string(point.weights), fmt::to_string(point.inputs), fmt::to_string(point.hidden),
         model.regression ? error_figure(point.rmse) : fmt::format("{:.2f}", point.error_percent),
         !is_own(point, model.network) ? ""
         : is_another_size(model)      ? "shown"
                                       : "kept"});
  }
  const std::string text =
      "The front of error against size. These estimates come from the training rows and steered "
      "the choice, so they are no test errors. ";
  return Document()
      .add(Paragraph{text + (saved ? "--max-weights N takes another of these sizes."
                                   : "The model holds no other size's network.")})
      .add(grid);
}

}  // namespace

Document describe(const Fit& fit) {
  const Model& model = fit.model;
  std::vector<std::string> names(model.inputs.size());
  std::ranges::transform(model.inputs, names.begin(), &ModelInput::name);
  Bullets facts{{describe_target(model),
                 fmt::format("Trained: by {} on {} rows in {:.2f} s", model.training.method,
                             model.training.rows, fit.seconds),
                 "Inputs kept: " + (names.empty() ? "none" : printable_list(names)),
                 size_of(model.network)}};
  facts.items.push_back("Split: " + model.training.split_reason);
  Document document = describe(model, fit.evaluation, rows_measured(model.training.measured));
  auto& figures = std::get<Bullets>(document.blocks.front()).items;
  figures.insert(figures.begin(), facts.items.begin(), facts.items.end());
  return document;
}

Document describe(const Model& model) {
  const Training& training = model.training;
  Bullets facts{{describe_target(model), size_of(model.network),
                 fmt::format("Trained: by {} on {} rows with seed {}; {} after {} evaluations",
                             printable(training.method), training.rows, training.seed,
                             stop_name(training.stop), training.evaluations),
                 "Settings: " + printable(training.settings, SIZE_MAX)}};
  if (!model.regression)
    facts.items.insert(facts.items.begin() + 1, "Classes: " + printable_list(model.classes));
  if (!training.split_reason.empty())
    facts.items.push_back("Split: " + printable(training.split_reason, SIZE_MAX));
  std::ranges::copy(describe_decision(model), std::back_inserter(facts.items));
  const Measured& measured = training.measured;
  if (is_another_size(model)) {
    facts.items.emplace_back(
        "Error: measured only for the size that `fit` kept; `evaluate` measures this one");
  } else if (measured.regression || !model.regression) {
    std::ranges::copy(describe_errors(measured, rows_measured(measured)),
                      std::back_inserter(facts.items));
  }
  Document document;
  document.add(facts).append(describe_inputs(model));
  if (!training.front.empty()) document.append(describe_front(model));
  return document;
}

std::vector<std::string> warnings(const Fit& fit) {
  const Training& training = fit.model.training;
  std::vector<std::string> found = doubts_about(fit.model, fit.evaluation);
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
    front.points.push_back(
        {static_cast<double>(point.weights), model.regression ? point.rmse : point.error_percent});
    if (is_own(point, model.network)) kept.points.push_back(front.points.back());
  }
  return {.title = model.target + ": error against size",
          .x_label = "weights",
          .y_label = fmt::format("{}, estimated without test rows",
                                 model.regression ? "RMSE" : "error (%)"),
          .series = {front, kept},
          .log_x = true};
}

}  // namespace skerry
