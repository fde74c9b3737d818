#include "methods/memetic/mutation.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::memetic {
namespace {

constexpr double least_share = 0.7;
constexpr double most_share = 0.9;
constexpr double most_factor = 5;
constexpr float first_ridge = 0.1F;
constexpr float first_sparsity = 1;
constexpr double growth = 2;

/// At least one fewer, and at least one.
std::size_t cut(double count, double share) {
  return static_cast<std::size_t>(
      std::max(1.0, std::min(std::round(count) - 1, std::round(count * share))));
}

/// The most inputs that max-weights has room for beside this network's neurons, and the reverse.
std::size_t room_for_inputs(const Network& net, const Plan& plan) {
  const std::size_t others = net.weight_count() - net.inputs.size() * net.layers[0].units;
  return (plan.max_weights - std::min(others, plan.max_weights)) / net.layers[0].units;
}
std::size_t room_for_neurons(const Network& net, const Plan& plan) {
  return (plan.max_weights - net.outputs()) / (1 + net.inputs.size() + net.outputs());
}

Individual with_fewer_inputs(const Individual& parent, double share, const Plan& plan) {
  Individual child{parent.penalty, parent.nets, parent.risky_mutations};
  for (Network& net : child.nets) {
    const std::size_t columns = columns_read(net, plan.columns);
    if (columns > plan.max_columns) {
      keep_columns(net, plan.columns,
                   std::max(plan.max_columns, cut(static_cast<double>(columns), share)));
    } else {
      const std::size_t room = plan.allows(net) ? 0 : room_for_inputs(net, plan);
      keep_inputs(net, std::max(room, cut(parent.inputs, share)));
    }
  }
  return child;
}

Individual with_fewer_neurons(const Individual& parent, double share, const Plan& plan) {
  Individual child{parent.penalty, parent.nets, parent.risky_mutations};
  for (Network& net : child.nets) {
    const std::size_t room =
        net.weight_count() > plan.max_weights ? room_for_neurons(net, plan) : 0;
    keep_neurons(net, 0, std::max(room, cut(parent.hidden, share)));
  }
  return child;
}

std::size_t grown_width(const Individual& parent, const Plan& plan) {
  auto width =
      std::min(plan.max_hidden, static_cast<std::size_t>(std::ceil(growth * parent.hidden)));
  for (const Network& net : parent.nets) {
    if (parent.allowed) width = std::min(width, room_for_neurons(net, plan));
  }
  return width;
}

}  // namespace

std::vector<Mutation> open_mutations(const Individual& parent, const Plan& plan) {
  std::vector<Mutation> open;
  const auto offer = [&](Mutation mutation, bool applies) {
    if (applies && parent.inputs > 0) open.push_back(mutation);
  };
  const bool tunes = plan.without != "penalty-mutation";
  offer(Mutation::fewer_inputs, parent.inputs > 1);
  offer(Mutation::fewer_neurons, parent.hidden > 1);
  offer(Mutation::more_neurons,
        plan.without != "growth" && static_cast<double>(grown_width(parent, plan)) > parent.hidden);
  offer(Mutation::less_ridge, tunes && parent.penalty.ridge > 0);
  offer(Mutation::more_ridge, tunes);
  offer(Mutation::less_sparsity, tunes && parent.penalty.sparsity > 0.1);
  offer(Mutation::more_sparsity, tunes);
  return open;
}

Individual mutate(const Individual& parent, Mutation mutation, const Plan& plan, Rng rng) {
  const double share = rng.uniform(least_share, most_share);
  const auto factor = static_cast<float>(rng.uniform(2, most_factor));
  Individual child{parent.penalty, parent.nets, parent.risky_mutations};
  ++child.risky_mutations;
  auto& [ridge, sparsity] = child.penalty;
  switch (mutation) {
    case Mutation::fewer_inputs:
      return with_fewer_inputs(parent, share, plan);
    case Mutation::fewer_neurons:
      return with_fewer_neurons(parent, share, plan);
    case Mutation::more_neurons:
      for (std::size_t fold = 0; fold < child.nets.size(); ++fold) {
        widen(child.nets[fold], 0, grown_width(parent, plan), rng.fork(fold));
      }
      break;
    case Mutation::less_ridge:
      ridge = ridge < first_ridge ? 0 : ridge / factor;
      break;
    case Mutation::more_ridge:
      ridge = std::max(ridge * factor, first_ridge);
      break;
    case Mutation::less_sparsity:
      sparsity /= factor;
      break;
    case Mutation::more_sparsity:
      sparsity = std::max(sparsity * factor, first_sparsity);
      break;
  }
  return child;
}

std::vector<Individual> prunings(const Individual& parent, double share, const Plan& plan) {
  std::vector<Individual> children;
  if (parent.inputs > 1) children.push_back(with_fewer_inputs(parent, share, plan));
  // Neurons are not given up while it is the columns that must go.
  const bool too_many_columns = std::ranges::any_of(parent.nets, [&](const Network& net) {
    return columns_read(net, plan.columns) > plan.max_columns;
  });
  if (parent.hidden > 1 && !too_many_columns) {
    children.push_back(with_fewer_neurons(parent, share, plan));
  }
  return children;
}

}  // namespace skerry::memetic
