#include "methods/memetic/teacher.hpp"

#include <algorithm>

#include "kernel/gradient/parts.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/data/splits.hpp"

namespace skerry::memetic {
namespace {

/// Adds `weight` times a fold's blend of answers. The data has the ramps.
void add_blend(Answers& sum, float weight, const Teacher::Fold& fold, float sparse_share,
               const Dataset& data) {
  sum.resize(outputs_for(data) * data.rows());
  for (const auto& [share, network] :
       {std::pair(1 - sparse_share, &fold.broad), {sparse_share, &fold.sparse}}) {
    const Answers own = share > 0 ? answers(*network, data) : Answers();
    for (std::size_t at = 0; at < own.size(); ++at) sum[at] += weight * share * own[at];
  }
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
    losses.push_back(loss_of(answers(fold.sparse, fold.held_out), fold.held_out));
  }
  const auto best = std::ranges::min_element(losses);
  teacher.champion = teacher.folds[best - losses.begin()].sparse;
  const double stuck = shop.recipe.stuck * constant_loss(data);
  parallel_for(losses.size(), available_threads(), [&](std::size_t at, std::size_t /*thread*/) {
    if (losses[at] <= stuck || *best >= stuck / 4) return;
    Teacher::Fold& fold = teacher.folds[at];
    train_sparsely(fold.sparse = teacher.champion, data.subset(fold.training), gradients, shop);
  });
}

void weigh_kinds(Teacher& teacher) {
  for (const float share : {0.5F, 0.0F, 1.0F}) {
    double loss = 0;
    double mistakes = 0;
    for (const Teacher::Fold& fold : teacher.folds) {
      Answers blend;
      add_blend(blend, 1, fold, share, fold.held_out);
      loss += loss_of(blend, fold.held_out) / static_cast<double>(teacher.folds.size());
      mistakes += mistakes_of(blend, fold.held_out) / static_cast<double>(teacher.folds.size());
    }
    if (!(loss < teacher.loss)) continue;
    std::tie(teacher.sparse_share, teacher.loss, teacher.mistakes) =
        std::tie(share, loss, mistakes);
  }
}

}  // namespace

Teacher train_teacher(const Dataset& data, Workshop& shop, const Rng& rng) {
  const Recipe& recipe = shop.recipe;
  Teacher teacher{find_ramps(data, recipe.ramps_each, recipe.ramps_in_all)};
  draw_turns(teacher, data, shop, rng.fork("folds"));
  // The broad networks, the sparse ones and their migrants may each have a quarter of a budget.
  const std::size_t turns = teacher.folds.size();
  const auto rows = static_cast<double>(std::max(data.rows(), recipe.lessons));
  const std::size_t steps = shop.allow(recipe.most_epochs * rows / block_rows, 4 * turns);
  const std::size_t gradients = shop.allow(recipe.round_gradients, 4 * turns * recipe.rounds);
  parallel_for(2 * turns, available_threads(), [&](std::size_t task, std::size_t /*thread*/) {
    Teacher::Fold& fold = teacher.folds[task % turns];
    const Rng own = rng.fork(task);
    if (task < turns) {
      const Dataset ramped = with_ramps(data.subset(fold.training), teacher.ramps);
      fold.broad = new_network(ramped, recipe.width, recipe.width, false, recipe.gain, own);
      train_on_batches(fold.broad, ramped, fold.held_out, 1, recipe.decay, steps, shop,
                       own.fork(0));
    } else {
      const std::size_t width = std::max(recipe.sparse_width, outputs_for(data));
      fold.sparse = new_network(data, width, 0, false, 1, own);
      train_sparsely(fold.sparse, data.subset(fold.training), gradients, shop);
    }
  });
  migrate(teacher, data, gradients, shop);
  weigh_kinds(teacher);
  return teacher;
}

Answers Teacher::answers(const Dataset& data) const {
  const Dataset ramped = with_ramps(data, ramps);
  Answers mean;
  for (const Fold& fold : folds) {
    add_blend(mean, 1 / static_cast<float>(folds.size()), fold, sparse_share, ramped);
  }
  return mean;
}

}  // namespace skerry::memetic
