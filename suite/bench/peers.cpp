// bench-peers: whole runs of the optimisers, ours against pagmo's with a float Eigen fitness.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/landscape_peers.hpp"
#include "bench/optimizer_peers.hpp"
#include "bench/problems.hpp"
#include "bench/tuned_peer.hpp"
#include "skerry/base/files.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

/// The corners of the range that the benchmark covers, and points between them.
const std::vector<std::pair<std::size_t, Shape>> shapes = {
    {100, {4, 1, 2}},       {100, {200, 32, 26}},  {150, {13, 5, 3}},      {400, {60, 2, 2}},
    {1'000, {7, 20, 10}},   {2'500, {120, 4, 5}},  {6'000, {36, 11, 6}},   {20'000, {16, 16, 26}},
    {20'000, {200, 32, 2}}, {100'000, {50, 7, 4}}, {1'000'000, {4, 1, 2}}, {1'000'000, {25, 4, 3}}};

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
  const TunedPeer peer = tune_peer(data.training, problem.hidden, options);
  if (is_paper_problem && !options.out.empty()) {
    write_file(std::filesystem::path(options.out) / (problem.name + ".json"),
               problem_json(data.training, peer.network, peer.cost));
  }
  const std::size_t generations = options.quick ? 5 : peer.work < 20'000'000 ? 500 : 30;
  const std::size_t evaluations = 30 * (generations + 1);

  // Each lap has a seed of its own, since how much work can be skipped varies from run to run.
  std::uint64_t seed = options.seed;
  const auto ours = [&](std::size_t /*run*/, std::size_t /*thread*/) {
    train_on(data, "island-de", plain_de(problem.hidden, generations), seed);
  };
  const auto peer_run = [&](PeerSetup setup) {
    return [&, setup](std::size_t /*run*/, std::size_t /*thread*/) {
      peer_evolve({data.training, problem.hidden, setup},
                  {PeerAlgorithm::de, 30, generations, seed});
    };
  };
  const auto theirs = peer_run(peer.setup);
  const auto usual = peer_run({data.training.rows(), false});
  const Prepared dense{{}, without_zeros(data.training), without_zeros(data.validation)};
  const auto unskipped = [&](std::size_t /*run*/, std::size_t /*thread*/) {
    evolve_on_every_row(dense, problem.hidden, generations, seed);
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
  std::ranges::move(optimizer_cases(options), std::back_inserter(all));
  std::ranges::move(landscape_cases(options), std::back_inserter(all));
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
  return papers.append(document)
      .append(describe_optimizers(measurements))
      .append(describe_landscapes(measurements));
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  return skerry::run_bench(
      {"bench-peers", "Our optimisers against pagmo's", skerry::cases, skerry::describe}, argc,
      argv);
}
