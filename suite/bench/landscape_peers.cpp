#include "bench/landscape_peers.hpp"

#include <fmt/format.h>

#include <optional>

#include "bench/pagmo_search.hpp"
#include "methods/de_family.hpp"
#include "optim/de_exam.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

using namespace testing;

/// One of our methods, and the same in pagmo if it has it.
struct Pairing {
  std::string method;
  std::vector<std::string> settings;
  std::optional<PeerAlgorithm> peer;
  PeerScheme scheme = PeerScheme::rand_1_bin;
};

const std::vector<Pairing> pairings = {
    {"de", {"mutation-factor=0.7"}, PeerAlgorithm::de},
    {"de",
     {"mutation-factor=0.7", "crossover=exponential"},
     PeerAlgorithm::de,
     PeerScheme::rand_1_exp},
    {"de", {"mutation-factor=0.7", "strategy=best1"}, PeerAlgorithm::de, PeerScheme::best_1_bin},
    {"de", {"mutation-factor=0.7", "strategy=current-to-pbest1"}, std::nullopt},
    {"jde", {"population=50"}, PeerAlgorithm::sade},
    {"l-shade", {}, std::nullopt}};

/// pagmo's genes are rounded to floats for the function, as ours are.
double peer_evaluations(const PeerSearch& search, const Landscape& landscape) {
  struct Solved {};
  double evaluations = 0;
  std::vector<float> genes;
  try {
    pagmo_search(search, exam_genes, [&](const std::vector<double>& x) {
      ++evaluations;
      genes.assign(x.begin(), x.end());
      const double cost = landscape(genes);
      // pagmo has no other way to stop at a target.
      if (cost <= exam_target) throw Solved{};
      return cost;
    });
  } catch (const Solved&) {
    return evaluations;
  }
  return HUGE_VAL;
}

Figures compare(const Pairing& pairing, const BenchOptions& options) {
  const Settings settings = find_method(pairing.method).configure(pairing.settings);
  const std::uint64_t most = options.quick ? 5'000 : 1'000'000;
  const std::size_t seeds = options.quick ? 1 : 11;
  Figures figures;
  const auto add = [&](const std::string& name, const Landscape& landscape) {
    std::vector<double> ours;
    std::vector<double> theirs;
    for (std::uint64_t seed = options.seed; seed < options.seed + seeds; ++seed) {
      const auto search = make_de(pairing.method, settings, exam_genes,
                                  settings.count("max-evaluations"), Rng(seed));
      ours.push_back(evaluations_to_solve(*search, landscape, most));
      if (!pairing.peer) continue;
      const std::size_t members = settings.count("population");
      PeerSearch same{*pairing.peer, members, most / members - 1, seed, pairing.scheme};
      if (pairing.peer == PeerAlgorithm::de) {
        same.mutation_factor = settings.real("mutation-factor");
        same.crossover_rate = settings.real("crossover-rate");
      }
      theirs.push_back(peer_evaluations(same, landscape));
    }
    for (const auto& [side, counts] : {std::pair{"", ours}, {", pagmo", theirs}}) {
      if (!counts.empty() && std::isfinite(median(counts))) figures[name + side] = median(counts);
    }
  };
  figures["seconds"] = seconds_of([&] {
    for (const auto& [name, landscape] : exam_functions()) add(name, landscape);
  });
  return figures;
}

}  // namespace

std::vector<Case> landscape_cases(const BenchOptions& options) {
  std::vector<Case> all;
  for (const Pairing& pairing : pairings) {
    std::string name = "functions/" + pairing.method;
    for (const std::string& setting : pairing.settings) name += " " + setting;
    all.push_back({name, [=] { return compare(pairing, options); }});
  }
  return all;
}

Document describe_landscapes(const Measurements& measurements) {
  std::vector<FigureColumn> columns;
  for (const auto& [name, landscape] : exam_functions()) {
    columns.push_back({name, name, 0});
    columns.push_back({"pagmo", name + ", pagmo", 0});
  }
  Document document;
  add_group(
      document, measurements, "functions", "Test functions",
      fmt::format("The median evaluations to a cost of {} in {} dimensions. A cell is empty if "
                  "pagmo lacks the method, or if most runs did not get there.",
                  exam_target, exam_genes),
      columns);
  return document;
}

}  // namespace skerry
