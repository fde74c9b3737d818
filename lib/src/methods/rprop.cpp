#include "methods/descent.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/number.hpp"
#include "methods/built_in.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_layers = 8;
constexpr std::size_t most_units = 4096;

/// Reads "4+2". Empty if the text is anything else.
std::vector<std::size_t> layer_sizes(std::string_view text) {
  std::vector<std::size_t> sizes;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('+', start), text.size());
    const std::size_t units =
        parse_number<std::size_t>(text.substr(start, end - start)).value_or(0);
    if (units == 0 || units > most_units || sizes.size() == most_layers) return {};
    sizes.push_back(units);
    start = end + 1;
  }
  return sizes;
}

Setting layers_setting() {
  return {"layers", "4+2", "the neurons of each hidden layer",
          fmt::format("none, or up to {} sizes from 1 to {} joined by +", most_layers, most_units),
          [](std::string_view text) {
            return text == "none" ? "none" : fmt::format("{}", fmt::join(layer_sizes(text), "+"));
          }};
}

void check(const Settings& settings) {
  if (settings.real("first-step-min") > settings.real("first-step-max")) {
    throw InputError("setting 'first-step-min' must not be above 'first-step-max'");
  }
}

Trained train(const Job& job) {
  const Settings& settings = job.settings;
  std::vector<Layer> hidden;
  for (const std::size_t units : layer_sizes(settings.text("layers"))) {
    hidden.push_back({units, Activation::softsign});
  }
  const Network start =
      starting_network(job, hidden, Activation::linear, settings.text("shortcuts") == "yes");

  std::vector<ResilientStep> steps(start.weight_count());
  Rng rng = job.rng.fork("steps");
  const double least = settings.real("first-step-min");
  const double most = settings.real("first-step-max");
  for (ResilientStep& step : steps) step.size = rng.uniform(least, most);

  const auto step = [&steps, grow = settings.real("grow"), shrink = settings.real("shrink"),
                     largest = settings.real("max-step")](std::span<double> slopes) {
    auto memory = steps.begin();
    for (double& slope : slopes) slope = memory++->next(slope, grow, shrink, largest);
  };
  const auto stops = [loss = settings.real("max-loss"),
                      progress = settings.real("min-progress")](const DescentCheck& now) {
    return generalisation_loss(now) > loss || training_progress(now) < progress;
  };
  return descend(job, start, {step, settings.count("check-every"), stops});
}

}  // namespace

double ResilientStep::next(double new_slope, double grow, double shrink, double largest) {
  if (slope * new_slope < 0) {
    size *= shrink;
    slope = 0;
    return -move;
  }
  if (slope * new_slope > 0) size = std::min(size * grow, largest);
  slope = new_slope;
  move = slope == 0 ? 0 : -std::copysign(size, slope);
  return move;
}

double generalisation_loss(const DescentCheck& check) {
  return 100 * (check.validation / check.best_validation - 1);
}

double training_progress(const DescentCheck& check) {
  const double mean = std::accumulate(check.training.begin(), check.training.end(), 0.0) /
                      static_cast<double>(check.training.size());
  return mean == 0 ? 0 : 1000 * (mean / std::ranges::min(check.training) - 1);
}

Method rprop() {
  return {
      "rprop", "resilient backpropagation on a fixed network, with early stopping",
      with_data_settings(
          {
              layers_setting(),
              choice_setting("shortcuts", "yes", {"yes", "no"},
                             "each layer also reads the inputs and every earlier layer"),
              real_setting("grow", 1.2, 1, 10, "step factor while a slope keeps its sign"),
              real_setting("shrink", 0.5, 0.01, 1, "step factor when it changes sign"),
              real_setting("first-step-min", 0.005, 1e-9, 1000, "least first step of a weight"),
              real_setting("first-step-max", 0.02, 1e-9, 1000, "largest first step"),
              real_setting("max-step", 50, 1e-9, 1e6, "no step grows beyond this"),
              real_setting("start-range", 0.01, 1e-9, 1000, "weights start within this of zero"),
              count_setting("check-every", 5, 2, 1'000'000, "epochs between validations"),
              real_setting("max-loss", 5, 0, 1e9,
                           "stop once validation error is this many percent above its best"),
              real_setting("min-progress", 0.1, 0, 1000,
                           "stop once training gains less than this, per thousand"),
              count_setting("max-epochs", 3000, 1, 10'000'000, "stop after this many epochs"),
          },
          Scaling::unit, 1.0 / 3),
      train, check};
}

}  // namespace skerry
