#include "bench/tuned_peer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/problems.hpp"
#include "kernel/population/evaluator.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {

TunedPeer tune_peer(const Dataset& data, std::size_t hidden, const BenchOptions& options) {
  const Shape shape{data.inputs(), hidden, data.classes()};
  const AlignedVector<float> weights = random_weights(shape, Rng(options.seed));
  const Network network = to_network(shape, weights, Activation::tanh);
  Candidate candidate{weights.data(), hidden};
  Evaluator(data, {}).evaluate({&candidate, 1});
  const Errors loss = candidate.loss;
  const double our_cost = 100 * (loss.error + loss.squared / static_cast<double>(shape.outputs));
  const std::size_t work = Problem({data, {}, {}, Rng(0)}, {}).work(1, hidden);
  const std::size_t repeats = 8 + (options.quick ? 0 : 1'000'000'000 / work);

  std::vector<std::pair<double, PeerSetup>> tried;
  for (const std::size_t block_rows : {128UL, 512UL, 4096UL, data.rows()}) {
    if (block_rows > data.rows()) continue;
    for (const bool unit_by_unit : {false, true}) {
      const PeerProblem problem{data, hidden, {block_rows, unit_by_unit}};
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
  const auto fastest = std::ranges::min(tried, {}, [](const auto& one) { return one.first; });
  return {fastest.second, network, our_cost, work};
}

}  // namespace skerry
