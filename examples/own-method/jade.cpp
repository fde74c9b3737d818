#include <skerry/cli.hpp>
#include <skerry/methods/preparation.hpp>
#include <skerry/methods/registry.hpp>
#include <skerry/train/problem.hpp>
using namespace skerry;

// JADE (Zhang and Sanderson 2009) without its archive: DE/current-to-pbest/1 that learns F and Cr.
struct Jade : Optimizer {
  static constexpr std::size_t n = 50;
  Rng rng;
  Batch x, trials = x;  // The members' costs start infinite, so the first trials replace them.
  double f[n]{}, cr[n]{}, mu_f = 0.5, mu_cr = 0.5;
  Jade(Rng stream, std::size_t dimension) : rng(stream), x(n, dimension) {}
  Batch& ask() override {
    const auto ranking = x.ranking();
    for (std::size_t i = 0; i < n; ++i) {
      for (f[i] = 0; f[i] <= 0;) f[i] = std::min(rng.cauchy(mu_f, 0.1), 1.0);
      cr[i] = std::clamp(rng.normal(mu_cr, 0.1), 0.0, 1.0);
      const auto best = x[ranking[rng.below(n / 10)]], a = x[rng.below(n)], b = x[rng.below(n)];
      for (std::size_t j = 0, forced = rng.below(a.size()); j < a.size(); ++j) {
        const double step = j == forced || rng.uniform() < cr[i] ? f[i] : 0;
        const double gene = x[i][j] + step * (best[j] - x[i][j] + a[j] - b[j]);
        trials[i][j] = static_cast<float>(trials.parents ? gene : rng.uniform(-1, 1));
      }
    }
    return trials;
  }
  void tell(const Batch& scored) override {
    double wins = 0, sum_cr = 0, sum_f = 0, sum_ff = 0;
    for (std::size_t i = 0; i < n; ++i) {
      if (scored.costs[i] >= x.costs[i]) continue;
      x.copy(i, scored, i);
      wins += 1, sum_cr += cr[i], sum_f += f[i], sum_ff += f[i] * f[i];
    }
    if (wins > 0) mu_cr += (sum_cr / wins - mu_cr) / 10, mu_f += (sum_ff / sum_f - mu_f) / 10;
    trials.parents = &x;  // The kernel may now drop a trial as soon as it has lost.
  }
};

int main(int argc, char** argv) {
  const auto train = [](const Job& job) {
    Problem problem(job, {.hidden = job.settings.count("hidden")});
    Jade jade(job.rng, problem.dimension());
    return problem.solve(jade, 100'000);  // The budget ends the run, long before those generations.
  };
  const auto own = {count_setting("hidden", 3, 1, 100, "hidden neurons"), budget_setting(50'000)};
  register_method({"jade", "adaptive DE", with_data_settings(own, Scaling::unit, 0.3), train});
  return run_cli(argc, argv);
}
