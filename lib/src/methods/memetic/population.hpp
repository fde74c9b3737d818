#pragma once

// Every individual that the search has trained, how they rank, and who breeds next.

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "methods/memetic/mutation.hpp"

namespace skerry::memetic {

struct Member : Individual {
  std::vector<Mutation> untried;
  std::size_t children = 0;
};

class Population {
 public:
  /// An empty filter passes everyone.
  using Filter = std::function<bool(const Individual&)>;

  Population(const Plan& plan, double size_price, Rng rng)
      : plan_(plan), size_price_(size_price), rng_(rng) {}

  /// The first member must be the constant classifier.
  const Member& admit(Individual individual);

  /// Mutations that have lately done well are tried first.
  void credit(Mutation mutation, const Member& parent, const Member& child);

  /// Takes the good ones among these as the consensus that every member is measured against.
  void set_consensus(const std::vector<const Member*>& founders);

  /// What selection minimises: the Brier score, plus a margin for luck, plus the price of the
  /// size.
  double cost(const Individual& individual) const;

  /// The member of least cost that passes the filter, or the constant classifier if none does.
  const Member& best(const Filter& filter = {}) const;
  /// The same among those that keep the budget.
  const Member& champion() const { return best(&Individual::allowed); }

  /// The smallest member within the budget that is not clearly worse than the champion over the
  /// stretches of time that the held-out rows are cut into.
  const Member& simplest_over_time() const;
  /// Chooses a parent that passes the filter and a mutation not yet tried on it, now marked as
  /// tried.
  std::optional<std::pair<const Member*, Mutation>> next_parent(const Filter& filter);

  /// The members within the budget that no smaller one matches in error, and the winner.
  std::vector<FrontPoint> front(const Member& winner, const Network& refitted) const;

  std::size_t size() const { return members_.size(); }

 private:
  double luck_margin(const Individual& individual) const;

  const Plan& plan_;
  double size_price_;
  Rng rng_;
  std::deque<Member> members_;
  std::vector<double> costs_;
  std::vector<double> consensus_;
  /// For each mutation, the share by which it has lately raised the cost.
  std::map<Mutation, double> setbacks_;
};

}  // namespace skerry::memetic
