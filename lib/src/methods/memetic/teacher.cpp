#include "methods/memetic/teacher.hpp"

#include <algorithm>

#include "kernel/gradient/parts.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/data/splits.hpp"

namespace skerry::memetic {
namespace {

void add_share(Answers& sum, float share, const Answers& more) {
  sum.resize(more.size());
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += share * more[at];
}

void draw_turns(Teacher& teacher, const Dataset& data, const Workshop& shop, const Rng& rng) {
  const std::size_t folds = shop.recipe.folds;
  const double usual = 2 * std::sqrt(shop.recipe.sample_rows / static_cast<double>(data.rows()));
  // A small budget does more for one fold than when it is spread over all.
  const std::size_t turns = std::max<std::size_t>(
      1, shop.allow(std::min(usual, static_cast<double>(folds)), folds * block_rows));
  for (std::size_t draw = 0; teacher.folds.size() < turns; ++draw) {
    for (Rows& held_out : draw_folds(data.labels, data.groups, folds, rng.fork(draw))) {
      Rows training = other_rows(held_out, data.rows());
      // A handful of rows, as in a truth table, can spare none, and must be their own judge.
      if (data.rows() <= 2 * folds || training.empty()) held_out = training = all_rows(data.rows());
      if (teacher.folds.size() == turns || held_out.empty()) continue;
      teacher.folds.push_back({training, with_ramps(data.subset(held_out), teacher.ramps)});
    }
  }
}

/// Whether a sparse network finds a hidden interaction depends on its start. One that is stuck
/// starts again from the champion, if that is clearly not.
void migrate(Teacher& teacher, const Dataset& data, std::size_t gradients, Workshop& shop) {
  std::vector<double> losses;
  for (const Teacher::Fold& fold : teacher.folds) {
    losses.push_back(
        loss_of(answers(fold.networks[Teacher::sparse], fold.held_out), fold.held_out));
  }
  const auto best = std::ranges::min_element(losses);
  teacher.champion = teacher.folds[best - losses.begin()].networks[Teacher::sparse];
  const double stuck = shop.recipe.stuck * constant_loss(data);
  parallel_for(losses.size(), available_threads(), [&](std::size_t at, std::size_t /*thread*/) {
    if (losses[at] <= stuck || *best >= stuck / 4) return;
    Teacher::Fold& fold = teacher.folds[at];
    train_sparsely(fold.networks[Teacher::sparse] = teacher.champion, data.subset(fold.training),
                   gradients, shop);
  });
}

/// Tries each kind, the simplest first, and then the mean of the two that are not linear. A later
/// one must gain something to replace an earlier one.
void weigh_kinds(Teacher& teacher, const Recipe& recipe) {
  std::vector<std::array<Answers, Teacher::kinds>> given(teacher.folds.size());
  for (std::size_t at = 0; at < given.size(); ++at) {
    const Teacher::Fold& fold = teacher.folds[at];
    std::ranges::transform(fold.networks, given[at].begin(),
                           [&](const Network& network) { return answers(network, fold.held_out); });
  }
  for (const auto& shares : {Teacher::Shares{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0.5, 0.5}}) {
    double loss = 0;
    double mistakes = 0;
    for (std::size_t at = 0; at < given.size(); ++at) {
      Answers blend;
      for (std::size_t kind = 0; kind < Teacher::kinds; ++kind)
        add_share(blend, shares[kind], given[at][kind]);
      loss += loss_of(blend, teacher.folds[at].held_out) / static_cast<double>(given.size());
      mistakes +=
          mistakes_of(blend, teacher.folds[at].held_out) / static_cast<double>(given.size());
    }
    if (!(loss + recipe.least_gain < teacher.loss)) continue;
    std::tie(teacher.shares, teacher.loss, teacher.mistakes) = std::tie(shares, loss, mistakes);
  }
}

}  // namespace

Teacher train_teacher(const Dataset& data, Workshop& shop, const Rng& rng) {
  const Recipe& recipe = shop.recipe;
  Teacher teacher{find_ramps(data, recipe.ramps_each, recipe.ramps_in_all)};
  draw_turns(teacher, data, shop, rng.fork("folds"));
  // Each kind may have a sixth of a budget, and so may the migrants.
  const std::size_t turns = teacher.folds.size();
  const auto rows = static_cast<double>(std::max(data.rows(), recipe.lessons));
  const std::size_t steps = shop.allow(recipe.most_epochs * rows / block_rows, 6 * turns);
  const std::size_t gradients = shop.allow(recipe.round_gradients, 6 * turns * recipe.rounds);
  parallel_for(Teacher::kinds * turns, available_threads(), [&](std::size_t task, std::size_t) {
    Teacher::Fold& fold = teacher.folds[task % turns];
    // The slowest kind goes first.
    const std::size_t kind = Teacher::broad - task / turns;
    Network& network = fold.networks[kind];
    const Rng own = rng.fork(task);
    if (kind == Teacher::broad) {
      const Dataset ramped = with_ramps(data.subset(fold.training), teacher.ramps);
      network = new_network(ramped, recipe.width, recipe.width, false, recipe.gain, own);
      train_on_batches(network, ramped, fold.held_out, 1, recipe.decay, steps, shop, own.fork(0));
    } else {
      const std::size_t width = std::max(recipe.sparse_width, outputs_for(data));
      network = new_network(data, kind == Teacher::sparse ? width : 0, 0, false, 1, own);
      train_sparsely(network, data.subset(fold.training), gradients, shop);
    }
  });
  migrate(teacher, data, gradients, shop);
  weigh_kinds(teacher, recipe);
  return teacher;
}

Answers Teacher::answers(const Dataset& data) const {
  const Dataset ramped = with_ramps(data, ramps);
  Answers mean;
  for (const Fold& fold : folds) {
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      const float share = shares[kind] / static_cast<float>(folds.size());
      if (share > 0) add_share(mean, share, skerry::answers(fold.networks[kind], ramped));
    }
  }
  return mean;
}

}  // namespace skerry::memetic
