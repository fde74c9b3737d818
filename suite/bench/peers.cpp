// bench-peers: whole generations of DE, ours against pagmo's with a float Eigen fitness.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/pagmo_peer.hpp"
#include "bench/problems.hpp"
#include "kernel/population/evaluator.hpp"
#include "skerry/base/files.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

/// The corners of the range that the benchmark covers, and points between them.
const std::vector<std::pair<std::size_t, Shape>> shapes = {
    {100, {4, 1, 2}},       {100, {200, 32, 26}},  {150, {13, 5, 3}},      {400, {60, 2, 2}},
    {1'000, {7, 20, 10}},   {2'500, {120, 4, 5}},  {6'000, {36, 11, 6}},   {20'000, {16, 16, 26}},
    {20'000, {200, 32, 2}}, {100'000, {50, 7, 4}}, {1'000'000, {4, 1, 2}}, {1'000'000, {25, 4, 3}}};

/// Checks that every set-up computes our cost, and returns the fastest.
PeerSetup best_setup(const Dataset& data, Shape shape, const Network& network, double our_cost,
                     std::size_t repeats) {
  std::vector<std::pair<double, PeerSetup>> tried;
  for (const std::size_t block_rows : {128UL, 512UL, 4096UL, data.rows()}) {
    if (block_rows > data.rows()) continue;
    for (const bool unit_by_unit : {false, true}) {
      const PeerProblem problem{data, shape.hidden, {block_rows, unit_by_unit}};
      double cost = 0;
      // Less a single evaluation's time, which holds the set-up's.
      const double seconds = seconds_of([&] { cost = peer_cost(problem, network, repeats); }) -
                             seconds_of([&] { peer_cost(problem, network, 1); });
      if (!(std::abs(cost - our_cost) < 0.02)) {
        throw std::logic_error(fmt::format("the peer's cost is {}, ours {}", cost, our_cost));
      }
      tried.emplace_back(seconds, problem.setup);
    }
  }
  return std::ranges::min(tried, {}, [](const auto& one) { return one.first; }).second;
}

/// What scripts/bench-python-peers needs to solve the same problem, and to check its cost.
std::string problem_json(const Dataset& data, const Network& network, double cost) {
  return nlohmann::json{{"inputs", data.inputs()},
                        {"hidden", network.hidden_neurons()},
                        {"classes", data.classes()},
                        {"values", data.values},
                        {"labels", data.labels},
                        {"layers", {network.layers[0].weights, network.layers[1].weights}},
                        {"cost", cost}}
      .dump();
}

Figures compare(const Workload& problem, const BenchOptions& options, bool is_paper_problem) {
  const Prepared data = problem.load();
  const Shape shape{data.training.inputs(), problem.hidden, data.training.classes()};
  const AlignedVector<float> weights = random_weights(shape, Rng(options.seed));
  const Network network = to_network(shape, weights, Activation::tanh);
  const Evaluator evaluator(data.training, {});
  const std::size_t work = Problem({data.training, {}, {}, Rng(0)}, {}).work(1, shape.hidden);
  Candidate candidate{weights.data(), shape.hidden};
  evaluator.evaluate({&candidate, 1});
  const Errors loss = candidate.loss;
  const double cost = 100 * (loss.error + loss.squared / static_cast<double>(shape.outputs));
  if (is_paper_problem && !options.out.empty()) {
    write_file(std::filesystem::path(options.out) / (problem.name + ".json"),
               problem_json(data.training, network, cost));
  }
  const std::size_t generations = options.quick ? 5 : work < 20'000'000 ? 500 : 30;
  const std::size_t evaluations = 30 * (generations + 1);

  // Each lap has a seed of its own, since how much work can be skipped varies from run to run.
  std::uint64_t seed = options.seed;
  const auto ours = [&](std::size_t /*run*/, std::size_t /*thread*/) {
    train_on(data, "island-de", plain_de(shape.hidden, generations), seed);
  };
  const auto peer_run = [&](PeerSetup setup) {
    return [&, setup](std::size_t /*run*/, std::size_t /*thread*/) {
      if (peer_evolve({data.training, shape.hidden, setup}, generations, seed) != evaluations) {
        throw std::logic_error("pagmo stopped early");
      }
    };
  };
  const std::size_t repeats = 8 + (options.quick ? 0 : 1'000'000'000 / work);
  const auto theirs = peer_run(best_setup(data.training, shape, network, cost, repeats));
  const auto usual = peer_run({data.training.rows(), false});
  const Prepared dense{{}, without_zeros(data.training), without_zeros(data.validation)};
  const auto unskipped = [&](std::size_t /*run*/, std::size_t /*thread*/) {
    evolve_on_every_row(dense, shape.hidden, generations, seed);
  };
  const auto alone = [](const auto& run) {
    return [&run] { with_threads(1, [&] { run(0, 0); }); };
  };
  std::vector<std::function<void()>> contestants = {alone(ours), alone(unskipped), alone(theirs),
                                                    alone(usual), [&] { seed = Rng(seed).word(); }};
  const std::size_t cores = available_threads();
  if (is_paper_problem) {
    contestants.emplace_back([&] { parallel_for(cores, cores, ours); });
    contestants.emplace_back([&] { parallel_for(cores, cores, theirs); });
  }
  const std::vector<double> seconds = race(contestants, options.quick      ? 0
                                                        : is_paper_problem ? 4
                                                                           : 1);

  const double to_us = 1e6 / static_cast<double>(evaluations);
  Figures figures = {{"seconds", seconds[0]},
                     {"generations", generations},
                     {"skerry_us", seconds[0] * to_us},
                     {"unskipped_us", seconds[1] * to_us},
                     {"pagmo_us", seconds[2] * to_us},
                     {"ratio", seconds[2] / seconds[0]},
                     {"usual_us", seconds[3] * to_us},
                     {"usual_ratio", seconds[3] / seconds[0]},
                     {"unskipped_ratio", seconds[2] / seconds[1]}};
  if (is_paper_problem) {
    figures["all_cores_us"] = seconds[5] * to_us / static_cast<double>(cores);
    figures["all_cores_ratio"] = seconds[6] / seconds[5];
  }
  return figures;
}

std::vector<Case> cases(const BenchOptions& options) {
  std::vector<Case> all;
  for (const Workload& problem : paper_problems(options)) {
    all.push_back({"papers/" + problem.name, [=] { return compare(problem, options, true); }});
  }
  for (const auto& [rows, shape] : std::span(shapes).first(options.quick ? 3 : shapes.size())) {
    const Workload problem = synthetic_problem(rows, shape, options.seed);
    all.push_back({"shapes/" + problem.name, [=] { return compare(problem, options, false); }});
  }
  return all;
}

Document describe(const Measurements& measurements, const BenchOptions& /*options*/) {
  std::vector<FigureColumn> columns = {{"generations", "generations", 0},
                                       {"Skerry", "skerry_us", 3},
                                       {"usual peer", "usual_us"},
                                       {"ratio", "usual_ratio", 1},
                                       {"tuned peer", "pagmo_us"},
                                       {"ratio", "ratio", 1},
                                       {"Skerry, nothing skipped", "unskipped_us", 3},
                                       {"ratio to tuned", "unskipped_ratio", 1}};
  Document document;
  add_group(document, measurements, "shapes", "Other shapes",
            "Microseconds per evaluation on one thread, on dense synthetic data.", columns);
  if (measurements.contains("shapes")) {
    const auto mean = [&shapes = measurements.at("shapes")](const std::string& ratio) {
      double logs = 0;
      for (const CaseResult& one : shapes) logs += std::log(one.figures.at(ratio));
      return std::exp(logs / static_cast<double>(shapes.size()));
    };
    document.add(Paragraph{
        fmt::format("Geometric mean ratio: {:.1f} to the usual peer, {:.1f} to the tuned one.",
                    mean("usual_ratio"), mean("ratio"))});
  }
  columns.push_back({"tuned, all cores", "all_cores_ratio", 1});
  Document papers;
  add_group(papers, measurements, "papers", "The papers' problems",
            "Microseconds per evaluation on one thread, over whole runs of 30 networks: set-up, "
            "random numbers, mutation and selection included. The usual peer has one matrix "
            "product per layer. The tuned peer is the fastest on that case of up to eight set-ups, "
            "with rows in blocks and a product per unit. Each one's cost is checked against ours. "
            "On all cores, each side does one run "
            "per core.",
            columns);
  return papers.append(document);
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  return skerry::run_bench(
      {"bench-peers", "Differential evolution against pagmo", skerry::cases, skerry::describe},
      argc, argv);
}
