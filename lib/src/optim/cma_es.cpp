#include "optim/cma_es.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/population/normals.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// A start ends when a window of generations lowers its cost by less than this share.
constexpr double least_gain = 1e-5;
/// It also ends when a gene of its mean passes this, long before any candidate could overflow.
constexpr float largest_gene = 1e9F;

std::size_t checked_population(std::size_t wanted, std::size_t dimension) {
  const std::size_t population = wanted > 0 ? wanted : usual_cma_population(dimension);
  if (population < 4) throw InputError("CMA-ES needs a population of at least 4");
  // It keeps up to four batches of that size.
  if (4 * population * padded(dimension) * sizeof(float) > std::size_t{1} << 30) {
    throw InputError(
        "CMA-ES with a population of {} and {} genes is over the limit of 1 GiB; lower the setting "
        "'population' or 'hidden'",
        population, dimension);
  }
  return population;
}

/// to = keep * to + scale * from
void blend(double keep, std::span<float> to, double scale, std::span<const float> from) {
  for (std::size_t at = 0; at < to.size(); ++at)
    to[at] = static_cast<float>(keep) * to[at] + static_cast<float>(scale) * from[at];
}

void copy_scaled(double scale, std::span<const float> from, std::span<float> to) {
  for (std::size_t at = 0; at < to.size(); ++at) to[at] = static_cast<float>(scale) * from[at];
}

double length(std::span<const float> vector) {
  double squares = 0;
  for (const double entry : vector) squares += entry * entry;
  return std::sqrt(squares);
}

/// Taylor's series of exp, for x in [-1, 1]. The last bits of std::exp differ between systems.
double exponential(double x) {
  double sum = 1;
  for (int term = 12; term > 0; --term) sum = 1 + sum * (x / term);
  return sum;
}

}  // namespace

CmaEs::CmaEs(std::size_t dimension, CmaOptions options, Rng rng)
    : options_(options),
      rng_(rng),
      covariance_(dimension, options.form),
      normals_(checked_population(options.population, dimension), dimension),
      steps_(normals_),
      candidates_(normals_),
      constants_(dimension, candidates_.size(), options.form),
      terms_(constants_.weights.size() + 1, dimension),
      mean_normal_(dimension),
      mean_step_(dimension),
      search_(start()) {
  candidates_.build = [this](std::size_t first, std::size_t end) { sample(first, end); };
}

CmaEs::Search CmaEs::start() const {
  const std::size_t n = candidates_.dimension();
  Rng rng = rng_.fork("start").fork(restarts_);
  std::vector<float> mean(n);
  for (float& gene : mean)
    gene = static_cast<float>(rng.uniform(-options_.start_range, options_.start_range));
  return {std::move(mean), options_.first_step, std::vector<float>(n), std::vector<float>(n),
          Stagnation(120 + 30 * n / candidates_.size(), least_gain)};
}

void CmaEs::sample(std::size_t first, std::size_t end) {
  for (std::size_t member = first; member < end; ++member)
    draw_normals(rng_, generation_, static_cast<std::uint32_t>(member), normals_[member]);
  covariance_.correlate(normals_, first, end, steps_);
  for (std::size_t member = first; member < end; ++member) {
    copy_scaled(search_.step_size, steps_[member], candidates_[member]);
    blend(1, candidates_[member], 1, search_.mean);
  }
}

void CmaEs::tell(const Batch& scored) {
  const std::vector<std::size_t> ranking = scored.ranking();
  adapt(ranking);
  ++generation_;

  // Costs are all equal on a plateau, and once the steps are too small to change a float.
  const double lowest = scored.costs[ranking.front()];
  const bool flat = lowest == scored.costs[ranking.back()];
  if (flat || search_.stagnation.record(lowest) || has_diverged() || covariance_.is_degenerate()) {
    ++restarts_;
    search_ = start();
    covariance_.reset();
  }
}

void CmaEs::adapt(std::span<const std::size_t> ranking) {
  const auto& [w, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu, chi_n, long_path] = constants_;
  recombine(normals_, ranking, mean_normal_);
  recombine(steps_, ranking, mean_step_);
  blend(1, search_.mean, search_.step_size, mean_step_);

  // The step size grows if its path is longer than random selection would have made it.
  blend(1 - c_sigma, search_.step_path, std::sqrt(c_sigma * (2 - c_sigma) * mu_eff), mean_normal_);
  const double path = length(search_.step_path);
  search_.step_size *= exponential(std::min(1.0, c_sigma / d_sigma * (path / chi_n - 1)));

  // While the step size is far too small, the other path is held back, lest it inflate C.
  search_.path_shortfall *= (1 - c_sigma) * (1 - c_sigma);
  const double h = path < long_path * std::sqrt(1 - search_.path_shortfall) ? 1 : 0;
  blend(1 - c_c, search_.covariance_path, h * std::sqrt(c_c * (2 - c_c) * mu_eff), mean_step_);

  // C = decay C + c_1 p_c p_c' + c_mu sum w y y'
  copy_scaled(std::sqrt(c_1), search_.covariance_path, terms_[w.size()]);
  for (std::size_t rank = 0; rank < w.size(); ++rank)
    copy_scaled(std::sqrt(c_mu * w[rank]), steps_[ranking[rank]], terms_[rank]);
  covariance_.update(1 - c_1 - c_mu + c_1 * (1 - h) * c_c * (2 - c_c), terms_);
}

void CmaEs::recombine(const Batch& vectors, std::span<const std::size_t> ranking,
                      std::span<float> average) const {
  copy_scaled(constants_.weights[0], vectors[ranking[0]], average);
  for (std::size_t rank = 1; rank < constants_.weights.size(); ++rank)
    blend(1, average, constants_.weights[rank], vectors[ranking[rank]]);
}

bool CmaEs::has_diverged() const {
  return !std::ranges::all_of(search_.mean,
                              [](float gene) { return std::abs(gene) < largest_gene; });
}

}  // namespace skerry
