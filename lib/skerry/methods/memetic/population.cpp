#include "skerry/methods/memetic/population.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>

#include "skerry/methods/memetic/log_sum.hpp"

namespace skerry::memetic {
namespace {

/// Standard errors by which a member must beat the consensus.
constexpr double caution = 2;
/// Founders within this factor of the best Brier score make the consensus.
constexpr double consensus_band = 1.15;
/// Below about this many weights, size matters little.
constexpr double free_weights = 10;
/// With a rare class all scores are small, so the price is held to this share of a constant's.
constexpr double most_price = 0.015;
constexpr double clear_gain = 0.01;
/// How much less promising a parent becomes with each child of its own, and of its island.
constexpr double tiring = 0.01;
constexpr double crowding = 0.005;

FrontPoint front_point(const Perceptron& net, const Individual& individual) {
  return {net.inputs.size(), net.hidden, net.weight_count(), 100 * individual.error};
}

}  // namespace

std::size_t island_of(const Individual& individual) {
  return std::bit_width(static_cast<std::size_t>(std::round(individual.hidden)));
}

const Member& Population::admit(Individual individual, std::optional<Mutation> made_by) {
  const bool leads =
      !costs_.empty() && cost(individual) < (1 - clear_gain) * std::ranges::min(costs_);
  std::vector<Mutation> untried = open_mutations(individual, plan_);
  rng_.fork(size()).shuffle(std::span(untried));
  if (leads) {
    std::stable_partition(untried.begin(), untried.end(),
                          [&](Mutation next) { return next != made_by; });
  }
  members_.push_back({std::move(individual), std::move(untried)});
  costs_.push_back(cost(members_.back()));
  return members_.back();
}

void Population::set_consensus(const std::vector<const Member*>& founders) {
  const double lowest = std::ranges::min(founders, {}, &Member::brier)->brier;
  consensus_.assign(founders.front()->row_briers.size(), 0);
  double count = 0;
  for (const Member* founder : founders) {
    if (founder->brier > consensus_band * lowest) continue;
    count += 1;
    std::ranges::transform(consensus_, founder->row_briers, consensus_.begin(), std::plus());
  }
  for (double& brier : consensus_) brier /= count;
  std::ranges::transform(members_, costs_.begin(),
                         [&](const Member& member) { return cost(member); });
}

// The best of many scores on few rows is mostly luck, and the further a network strays from the
// consensus row by row, the more luck its score can hold. This is the paired standard error.
double Population::doubt(const Individual& individual) const {
  if (consensus_.empty() || plan_.without == "doubt") return 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t row = 0; row < consensus_.size(); ++row) {
    const double difference = individual.row_briers[row] - consensus_[row];
    sum += difference;
    squares += difference * difference;
  }
  const auto rows = static_cast<double>(consensus_.size());
  return std::sqrt(std::max(0.0, squares - sum * sum / rows)) / rows;
}

double Population::cost(const Individual& individual) const {
  LogSum size;
  size.add(1 + individual.weights / free_weights);
  const double price = std::min(size_price_, most_price * members_.front().brier);
  return individual.brier + caution * doubt(individual) + price * size.value() / std::numbers::ln2;
}

const Member& Population::best(const Filter& filter) const {
  std::optional<std::size_t> best;
  for (std::size_t at = 0; at < size(); ++at) {
    if (filter(members_[at]) && (!best || costs_[at] < costs_[*best])) best = at;
  }
  return members_[best.value_or(0)];
}

std::optional<std::pair<const Member*, Mutation>> Population::next_parent(const Filter& filter) {
  std::map<std::size_t, std::size_t> born_on;
  for (const Member& member : members_) {
    if (plan_.without != "islands") born_on[island_of(member)] += member.children;
  }
  Member* parent = nullptr;
  double lowest = std::numeric_limits<double>::infinity();
  for (std::size_t at = 0; at < size(); ++at) {
    Member& member = members_[at];
    const double rank = costs_[at] * (1 + tiring * static_cast<double>(member.children) +
                                      crowding * static_cast<double>(born_on[island_of(member)]));
    if (!member.untried.empty() && filter(member) && rank < lowest) {
      parent = &member;
      lowest = rank;
    }
  }
  if (parent == nullptr) return {};
  const Mutation mutation = parent->untried.back();
  parent->untried.pop_back();
  ++parent->children;
  return {{parent, mutation}};
}

std::vector<FrontPoint> Population::front(const Member& winner, const Perceptron& refitted) const {
  const FrontPoint chosen = front_point(refitted, winner);
  std::vector<FrontPoint> points = {chosen};
  for (const Member& member : members_) {
    const FrontPoint point =
        front_point(*std::ranges::max_element(member.nets, {}, &Perceptron::weight_count), member);
    if (member.allowed && &member != &winner && point.weights != chosen.weights)
      points.push_back(point);
  }
  std::ranges::stable_sort(points, {}, [](const FrontPoint& point) {
    return std::pair(point.weights, point.error_percent);
  });
  std::vector<FrontPoint> front;
  double lowest = std::numeric_limits<double>::infinity();
  for (const FrontPoint& point : points) {
    if (point.error_percent < lowest || point.weights == chosen.weights) front.push_back(point);
    lowest = std::min(lowest, point.error_percent);
  }
  return front;
}

}  // namespace skerry::memetic
