#include "optim/cma_es.hpp"

#include <fmt/format.h>

#include "methods/built_in.hpp"
#include "methods/fixed_width.hpp"

namespace skerry {
namespace {

/// With more weights, the diagonal gets further on the default budget, and in less time.
constexpr std::size_t most_weights_for_full = 200;

std::unique_ptr<Optimizer> new_search(const Job& job, std::size_t genes) {
  const std::string& form = job.settings.text("covariance");
  const bool full = form == "full" || (form == "auto" && genes <= most_weights_for_full);
  const CmaOptions options{.population = job.settings.count("population"),
                           .form = full ? CovarianceForm::full : CovarianceForm::diagonal,
                           .start_range = job.settings.real("start-range"),
                           .first_step = job.settings.real("first-step")};
  return std::make_unique<CmaEs>(genes, options, job.rng);
}

}  // namespace

Method cma_es() {
  return fixed_width_method(
      "cma-es", "an evolution strategy that learns the covariance of a fixed network's weights",
      {automatic_population_setting("networks in a generation", "4 + 3 ln(weights)"),
       choice_setting("covariance", "auto", {"auto", "full", "diagonal"},
                      fmt::format("the matrix that is learnt; auto is full up to {} weights",
                                  most_weights_for_full)),
       real_setting("first-step", 0.1, 1e-6, 1e6, "sigma, the weights' deviation at each start")},
      new_search);
}

}  // namespace skerry
