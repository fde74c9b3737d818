#include "train/surgeon.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

namespace skerry {
namespace {

using Eigen::Index;

/// Added to the diagonal, as a share of it and outright, so that floats can invert any block.
constexpr float damping = 1e-3F;
constexpr float least_curvature = 1e-4F;

}  // namespace

Surgeon::Surgeon(Wiring& wiring, const std::vector<CurvatureBlock>& curvature, float ridge)
    : wiring_(wiring), live_(wiring.size(), true), left_(wiring.size()) {
  for (const CurvatureBlock& block : curvature) {
    const auto size = static_cast<Index>(block.size);
    Eigen::MatrixXf matrix = Eigen::MatrixXf::Map(block.matrix.data(), size, size).transpose();
    matrix.diagonal().array() = matrix.diagonal().array() * (1 + damping) + ridge + least_curvature;
    block_of_.resize(block.first + block.size, blocks_.size());
    blocks_.push_back({static_cast<Index>(block.first),
                       matrix.llt().solve(Eigen::MatrixXf::Identity(size, size))});
  }
  for (std::size_t node = 0; node < wiring.nodes(); ++node) {
    fan_in_.push_back(wiring.first_weight(node + 1) - wiring.first_weight(node));
    fan_out_.push_back(wiring.readers(node).size());
  }
}

float Surgeon::saliency(std::size_t weight) const {
  const Block& block = blocks_[block_of_[weight]];
  const Index at = static_cast<Index>(weight) - block.first;
  const float value = wiring_.weights[weight];
  return value * value / std::max(block.inverse(at, at), std::numeric_limits<float>::min());
}

std::pair<float, std::size_t> Surgeon::weakest(const Block& block) const {
  std::pair<float, std::size_t> lowest(HUGE_VALF, SIZE_MAX);
  for (Index weight = block.first; weight < block.first + block.inverse.rows(); ++weight) {
    const auto [source, unit] = wiring_.links()[weight];
    if (!live_[weight] || (source == 0 && unit >= wiring_.first_output())) continue;
    // Each reader of a neuron gets a share of the credit for the weights that go with the neuron.
    const float freed =
        1 + static_cast<float>(fan_in_[source]) / static_cast<float>(fan_out_[source]);
    const float cost = saliency(weight) / freed;
    if (cost < lowest.first || lowest.second == SIZE_MAX)
      lowest = {std::isnan(cost) ? 0 : cost, weight};
  }
  return lowest;
}

void Surgeon::cut(std::size_t weight) {
  Block& block = blocks_[block_of_[weight]];
  const Index at = static_cast<Index>(weight) - block.first;
  const Eigen::VectorXf column = block.inverse.col(at);
  if (column[at] > 0) {
    const Eigen::VectorXf step = column / column[at];
    auto own = Eigen::VectorXf::Map(&wiring_.weights[block.first], column.size());
    own -= step * float{own[at]};
    block.inverse.noalias() -= step * column.transpose();
  }
  remove(weight);
}

void Surgeon::remove(std::size_t weight) {
  const auto [source, unit] = wiring_.links()[weight];
  live_[weight] = false;
  --left_;
  --fan_in_[unit];
  if (--fan_out_[source] > 0) return;
  for (std::size_t own = wiring_.first_weight(source); own < wiring_.first_weight(source + 1);
       ++own) {
    if (live_[own]) remove(own);
  }
}

void Surgeon::keep_weights(std::size_t count) {
  using Offer = std::pair<float, std::size_t>;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  const auto offer = [&](const Block& block) {
    if (const Offer lowest = weakest(block); lowest.second != SIZE_MAX) offers.push(lowest);
  };
  std::ranges::for_each(blocks_, offer);
  while (left_ > count && !offers.empty()) {
    const std::size_t weight = offers.top().second;
    offers.pop();
    if (live_[weight]) cut(weight);
    offer(blocks_[block_of_[weight]]);
  }
}

void Surgeon::keep_columns(std::span<const std::size_t> columns, std::size_t count) {
  std::map<std::size_t, std::vector<std::size_t>> readers;
  for (std::size_t node = 1; node < wiring_.first_unit(); ++node) {
    for (const std::size_t weight : wiring_.readers(node)) {
      readers[columns[wiring_.input(node)]].push_back(weight);
    }
  }
  std::vector<std::pair<double, std::size_t>> ranked;
  for (const auto& [column, weights] : readers) {
    double sum = 0;
    for (const std::size_t weight : weights) sum += saliency(weight);
    ranked.emplace_back(std::isnan(sum) ? 0 : sum, column);
  }
  std::ranges::sort(ranked, std::greater());
  for (; ranked.size() > count; ranked.pop_back()) {
    for (const std::size_t weight : readers[ranked.back().second]) {
      if (live_[weight]) cut(weight);
    }
  }
}

void Surgeon::finish() {
  Index first = 0;
  for (Block& block : blocks_) {
    std::vector<Index> kept;
    for (Index at = 0; at < block.inverse.rows(); ++at) {
      if (live_[block.first + at]) kept.push_back(at);
    }
    block = {first, block.inverse(kept, kept)};
    first += std::ssize(kept);
  }
  std::erase_if(blocks_, [](const Block& block) { return block.inverse.size() == 0; });
  wiring_.keep(live_);
}

void Surgeon::precondition(std::span<float> vector) const {
  const Eigen::VectorXf given = Eigen::VectorXf::Map(vector.data(), std::ssize(vector));
  Eigen::VectorXf product(given.size());
  for (const auto& [first, inverse] : blocks_) {
    product.segment(first, inverse.rows()).noalias() =
        inverse * given.segment(first, inverse.rows());
  }
  std::ranges::copy(product, vector.begin());
}

}  // namespace skerry
