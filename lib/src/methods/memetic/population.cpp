#include "methods/memetic/population.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "base/log_sum.hpp"

namespace skerry::memetic {
namespace {

/// A member must beat the consensus by some standard errors. Their number is `cautious_rows`
/// divided by the held-out rows, within these bounds.
constexpr double most_caution = 4;
constexpr double least_caution = 0.5;
constexpr double cautious_rows = 2500;
/// Founders within this factor of the best Brier score make the consensus.
constexpr double consensus_band = 1.25;
/// Below about this many weights, size matters little.
constexpr double free_weights = 40;
/// With a rare class all scores are small, so the price is held to this share of a constant's.
constexpr double most_price = 0.02;
/// Each growth or change of penalty in a line must save this many mistakes on held-out rows.
constexpr double mistakes_per_mutation = 0.5;
/// A mutation's setback fades by this factor with each birth, so that it is tried again.
constexpr double setback_decay = 0.93;
constexpr double most_setback = 0.3;
/// How much less promising a parent becomes with each child of its own, and of its island.
constexpr double handicap_per_child = 0.01;
constexpr double handicap_per_island_child = 0.005;

/// Rows in time order are compared over this many stretches. A loss is clear from this many
/// standard errors. Events in a few stretches never reach that, so a loss by this factor is clear
/// too.
constexpr std::size_t stretches = 20;
constexpr double clear_loss = 2;
constexpr double most_loss = 2;

struct Spread {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double x) {
    count += 1;
    sum += x;
    squares += x * x;
  }
  double standard_error() const {
    return std::sqrt(std::max(0.0, squares - sum * sum / count)) / count;
  }
};

/// Islands hold networks of 0, 1, 2 to 3, 4 to 7, ... hidden neurons.
std::size_t island_of(const Individual& individual) {
  return std::bit_width(static_cast<std::size_t>(std::round(individual.hidden)));
}

FrontPoint front_point(const Network& net, const Individual& individual) {
  return {
      net.inputs.size(), net.hidden_neurons(), net.weight_count(), 100 * individual.error, 0, net};
}

}  // namespace

void Population::credit(Mutation mutation, const Member& parent, const Member& child) {
  for (auto& [other, setback] : setbacks_) setback *= setback_decay;
  const double change = cost(child) / cost(parent) - 1;
  setbacks_[mutation] = (setbacks_[mutation] + std::min(change, most_setback)) / 2;
}

const Member& Population::admit(Individual individual) {
  std::vector<Mutation> untried = open_mutations(individual, plan_);
  rng_.fork(size()).shuffle(std::span(untried));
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
// consensus row by row, the more luck its score can hold. So it pays for the standard error of that
// difference, or of its own score if that is less, and a fixed amount for each risky
// mutation.
double Population::luck_margin(const Individual& individual) const {
  if (consensus_.empty() || plan_.without == "doubt") return 0;
  Spread paired;
  Spread own;
  for (std::size_t row = 0; row < consensus_.size(); ++row) {
    paired.add(individual.row_briers[row] - consensus_[row]);
    own.add(individual.row_briers[row]);
  }
  const double caution = std::clamp(cautious_rows / own.count, least_caution, most_caution);
  const double mistakes = mistakes_per_mutation * plan_.brier_of_mistake() *
                          static_cast<double>(individual.risky_mutations);
  return caution * std::min(paired.standard_error(), own.standard_error()) + mistakes / own.count;
}

double Population::cost(const Individual& individual) const {
  const double size =
      std::sqrt(1 + individual.weights * individual.weights / (free_weights * free_weights));
  const double price = std::min(size_price_, most_price * members_.front().brier);
  return individual.brier + luck_margin(individual) +
         price * portable_log(size) / std::numbers::ln2;
}

const Member& Population::best(const Filter& filter) const {
  std::optional<std::size_t> best;
  for (std::size_t at = 0; at < size(); ++at) {
    if ((!filter || filter(members_[at])) && (!best || costs_[at] < costs_[*best])) best = at;
  }
  return members_[best.value_or(0)];
}

// Neighbouring rows are alike, so a gain on one stretch of time is one piece of evidence however
// many rows it has. A larger network is kept only if that evidence is clear, since
// what it learnt from one season is the first thing to fail in the next.
const Member& Population::simplest_over_time() const {
  const Member& best = champion();
  const std::size_t rows = best.row_briers.size();
  const Member* simplest = &best;
  for (const Member& member : members_) {
    // A constant ranks nothing, so it is no gain in simplicity.
    if (!member.allowed || member.weights >= simplest->weights || member.inputs == 0) continue;
    std::vector<double> losses(stretches);
    for (std::size_t row = 0; row < rows; ++row)
      losses[row * stretches / rows] += member.row_briers[row] - best.row_briers[row];
    Spread loss;
    for (const double sum : losses) loss.add(sum);
    const bool within_chance = loss.sum / loss.count <= clear_loss * loss.standard_error();
    if (within_chance && member.brier <= most_loss * best.brier) simplest = &member;
  }
  return *simplest;
}

std::optional<std::pair<const Member*, Mutation>> Population::next_parent(const Filter& filter) {
  std::map<std::size_t, std::size_t> born_on;
  for (const Member& member : members_) {
    if (plan_.without != "islands") born_on[island_of(member)] += member.children;
  }
  Member* parent = nullptr;
  Mutation mutation{};
  double lowest = std::numeric_limits<double>::infinity();
  for (std::size_t at = 0; at < size(); ++at) {
    Member& member = members_[at];
    if (filter && !filter(member)) continue;
    const double handicap =
        handicap_per_child * static_cast<double>(member.children) +
        handicap_per_island_child * static_cast<double>(born_on[island_of(member)]);
    for (const Mutation untried : member.untried) {
      const double outlook = costs_[at] * (1 + handicap + setbacks_[untried]);
      if (outlook >= lowest) continue;
      std::tie(parent, mutation, lowest) = std::tuple(&member, untried, outlook);
    }
  }
  if (parent == nullptr) return {};
  std::erase(parent->untried, mutation);
  ++parent->children;
  return {{parent, mutation}};
}

std::vector<FrontPoint> Population::front(const Member& winner, const Network& refitted) const {
  const FrontPoint chosen = front_point(refitted, winner);
  std::vector<FrontPoint> points = {chosen};
  for (const Member& member : members_) {
    const FrontPoint point =
        front_point(*std::ranges::max_element(member.nets, {}, &Network::weight_count), member);
    if (member.allowed && &member != &winner && point.weights != chosen.weights) {
      points.push_back(point);
    }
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
