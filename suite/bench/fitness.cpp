// bench-fitness: one evaluation of one network on every row, with no work skipped.

#include "bench/fma_peak.hpp"
#include "bench/problems.hpp"
#include "kernel/simd.hpp"
#include "kernel/verify.hpp"
#include "skerry/net/reference.hpp"

namespace skerry {
namespace {

constexpr std::size_t population = 30;
constexpr std::size_t passes = 20;
/// Five fused and two plain multiplications, which occupy the same pipes.
constexpr std::size_t multiplies_per_tanh = 7;

Figures time_kernel(const Workload& problem, const BenchOptions& options) {
  const Dataset data = without_zeros(problem.load().training);
  const Evaluator evaluator(data, {});
  const Shape shape = evaluator.shape(problem.hidden);
  std::vector<AlignedVector<float>> weights(population);
  std::vector<Candidate> candidates(population);
  for (std::size_t at = 0; at < population; ++at) {
    weights[at] = random_weights(shape, Rng(options.seed).fork(at));
    candidates[at] = {weights[at].data(), shape.hidden};
  }
  const Network network = to_network(shape, weights[0], Activation::tanh);
  double peak_count = 0;
  const std::vector<double> seconds =
      race({[&] {
              for (std::size_t pass = 0; pass < passes; ++pass) evaluator.evaluate(candidates);
            },
            [&] { assess(network, data); }, [&] { peak_count = spin_multiply_adds(200'000); }},
           options.quick ? 0 : 1);
  verify_loss(evaluator, network, candidates[0].loss);

  const double each = seconds[0] / (passes * population);
  const double peak = peak_count / seconds[2];
  const auto percent_of_peak = [&](std::size_t per_row) {
    return 100 * static_cast<double>(per_row * data.rows()) / each / peak;
  };
  const std::size_t connections = shape.hidden * (shape.inputs + shape.outputs);
  return {{"seconds", each},
          {"kernel_us", each * 1e6},
          {"reference_us", seconds[1] * 1e6},
          {"peak_gflops", 2e-9 * peak},
          {"weights_percent", percent_of_peak(connections)},
          {"all_percent",
           percent_of_peak(connections + multiplies_per_tanh * (shape.hidden + shape.outputs))}};
}

/// DE that scores every row, against the GA, on one shape.
Figures time_searches(const Workload& problem, const BenchOptions& options) {
  Prepared data = problem.load();
  data.training = without_zeros(data.training);
  const std::size_t generations = options.quick ? 10 : 600;
  double de_count = 0;
  double ga_count = 0;
  const std::vector<std::string> settings = {"max-generations=" + std::to_string(generations)};
  const std::vector<double> seconds = race(
      {[&] {
         de_count = static_cast<double>(evolve_on_every_row(data, 3, generations, options.seed));
       },
       [&] {
         ga_count = static_cast<double>(train_on(data, "ga", settings, options.seed).evaluations);
       }},
      options.quick ? 0 : 1);
  const double de = seconds[0] / de_count;
  const double ga = seconds[1] / ga_count;
  return {{"seconds", ga}, {"de_us", de * 1e6}, {"ga_us", ga * 1e6}, {"ratio", ga / de}};
}

Case on_target(std::string name, const std::string& target,
               const std::function<Figures()>& measure) {
  return {std::move(name), [=] {
            const std::string chosen = selected_simd();
            select_simd(target);
            Figures figures;
            with_threads(1, [&] { figures = measure(); });
            select_simd(chosen);
            return figures;
          }};
}

std::vector<Case> cases(const BenchOptions& options) {
  std::vector<Case> all;
  for (const Workload& problem : paper_problems(options)) {
    for (const std::string& target : simd_targets()) {
      all.push_back(on_target("kernel/" + problem.name + " " + target, target,
                              [=] { return time_kernel(problem, options); }));
    }
    all.push_back(on_target("search/" + problem.name.substr(0, problem.name.find(' ')),
                            selected_simd(), [=] { return time_searches(problem, options); }));
  }
  return all;
}

Document describe(const Measurements& measurements, const BenchOptions& /*options*/) {
  Document document;
  add_group(document, measurements, "kernel", "The kernel on each SIMD target",
            "Microseconds per network on one thread, checked against the reference path. The peak "
            "is that of a loop of multiply-adds on the same target, timed in turn with the kernel. "
            "The first share counts one multiply-add per connection; the second adds the seven "
            "multiplications of each tanh.",
            {{"kernel", "kernel_us", 3},
             {"reference path", "reference_us", 1},
             {"peak GFLOP/s", "peak_gflops", 0},
             {"% of peak, connections", "weights_percent", 0},
             {"% of peak, with tanh", "all_percent", 0}});
  add_group(document, measurements, "search", "The GA against DE",
            "Microseconds per evaluation over a whole run on one thread, with 3 hidden neurons and "
            "every row scored.",
            {{"DE", "de_us", 3}, {"GA", "ga_us", 3}, {"GA / DE", "ratio"}});
  return document;
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  return skerry::run_bench(
      {"bench-fitness", "The fitness kernel with no work skipped", skerry::cases, skerry::describe},
      argc, argv);
}
