#include "methods/epnet/trainer.hpp"

#include <utility>

#include "methods/budget_cost.hpp"
#include "methods/descent.hpp"
#include "methods/epnet/structure.hpp"

namespace skerry::epnet {
namespace {

Backpropagation backpropagation_on(const Dataset& data, const Job& job) {
  const Settings& settings = job.settings;
  return {data,
          deal_batches(data, settings.count("batch-rows"), job.rng.fork("batches")),
          {settings.real("min-rate"), settings.real("max-rate"), settings.real("rate-step"),
           settings.count("check-every")},
          settings.real("momentum"),
          settings.real("max-step"),
          [&job](const Network& network) {
            if (job.budget->wants_cost()) record_cost(job, network);
          }};
}

}  // namespace

Dataset join(const Dataset& first, const Dataset& second) {
  Dataset both{.columns = first.columns};
  both.class_weights.resize(first.classes());
  both.values.reserve(first.values.size() + second.values.size());
  for (std::size_t input = 0; input < first.inputs(); ++input) {
    for (const auto values : {first.input(input), second.input(input)})
      both.values.insert(both.values.end(), values.begin(), values.end());
  }
  for (const Dataset* part : {&first, &second}) {
    both.labels.insert(both.labels.end(), part->labels.begin(), part->labels.end());
    for (const Label label : part->labels) both.class_weights[label] += part->class_weights[label];
  }
  const std::vector<std::size_t> counts = class_counts(both.labels, both.classes());
  for (Label label = 0; label < counts.size(); ++label) {
    if (counts[label] > 0) both.class_weights[label] /= static_cast<double>(counts[label]);
  }
  return both;
}

Trainer::Trainer(const Job& job, GoOn go_on)
    : job_(job),
      settings_(job.settings),
      validation_(job.validation.rows() > 0 ? job.validation : job.training),
      go_on_(std::move(go_on)),
      rng_(job.rng.fork("operators")),
      backpropagation_(backpropagation_on(job.training, job)) {}

Member Trainer::founder(std::size_t index) {
  const std::size_t hidden =
      draw_count(settings_.count("first-hidden-min"), settings_.count("first-hidden-max"));
  const Job own{job_.training, job_.validation, settings_, job_.rng.fork("founder").fork(index)};
  return train(starting_network(own, std::vector<Layer>(hidden, {1, Activation::logistic}),
                                Activation::logistic, true),
               settings_.real("learning-rate"), settings_.count("first-epochs"));
}

Operators Trainer::operators() {
  const auto importance = [this](const Member& member) {
    return importances(member.network, backpropagation_.batches, member.rate);
  };
  const auto connections = [this] { return draw_count(1, settings_.count("mutated-connections")); };
  return {
      .backpropagate =
          [this](const Member& parent) {
            return train(parent.network, parent.rate, settings_.count("later-epochs"));
          },
      .anneal = [this](const Member& parent) { return anneal(parent); },
      .delete_neuron = mutation([this](Member& child) {
        const std::size_t hidden = child.network.hidden_neurons();
        if (hidden == 1) return false;
        delete_neuron(child.network, rng_.below(hidden));
        return true;
      }),
      .delete_connections = mutation([=](Member& child) {
        return delete_connections(child.network, importance(child), connections());
      }),
      .add_connections = mutation([=, this](Member& child) {
        return add_connections(child.network, importance(child), connections(),
                               settings_.real("start-range"), rng_);
      }),
      .split_neuron = mutation([this](Member& child) {
        const std::size_t hidden = child.network.hidden_neurons();
        if (hidden >= settings_.count("max-hidden")) return false;
        const double alpha = rng_.uniform(-1, 1) * settings_.real("split-range");
        split_neuron(child.network, rng_.below(hidden), alpha);
        return true;
      }),
  };
}

Network Trainer::finish(const Member& member) {
  Network network = member.network;
  remove_unconnected(network);
  const Dataset all = job_.validation.rows() > 0 ? join(job_.training, validation_) : job_.training;
  backpropagation_on(all, job_).train(network, member.rate, settings_.count("final-epochs"), rng_,
                                      go_on_);
  return network;
}

Member Trainer::train(Network network, double rate, std::size_t epochs) {
  Member member{std::move(network), 0, rate};
  member.error = error_of(member.network, validation_);
  for (std::size_t stages = settings_.count("stages"); stages > 0; --stages) {
    const double before = member.error;
    member.rate = backpropagation_.train(member.network, member.rate, epochs, rng_, go_on_);
    judge(member);
    if (member.error >= before) break;
  }
  return member;
}

Member Trainer::anneal(Member member) {
  const Annealing annealing{settings_.count("temperatures"), settings_.count("moves"),
                            settings_.real("temperature"), settings_.real("move-size")};
  const auto cost = [this](const Network& network) { return error_of(network, job_.training); };
  annealing.train(member.network, cost, rng_, go_on_);
  if (job_.budget->wants_cost()) record_cost(job_, member.network);
  judge(member);
  return member;
}

void Trainer::judge(Member& member) const {
  const double before = std::exchange(member.error, error_of(member.network, validation_));
  member.success = member.error < before * (1 - settings_.real("significant") / 100);
}

Operators::Mutation Trainer::mutation(std::function<bool(Member&)> change) {
  return [this, change = std::move(change)](Member child) -> std::optional<Member> {
    if (!change(child)) return std::nullopt;
    return train(std::move(child.network), child.rate, settings_.count("later-epochs"));
  };
}

std::size_t Trainer::draw_count(std::size_t least, std::size_t most) {
  return least + rng_.below(most - least + 1);
}

}  // namespace skerry::epnet
