#include "methods/built_in.hpp"

#include <algorithm>

#include "kernel/gradient/sparse.hpp"
#include "kernel/verify.hpp"
#include "methods/memetic/student.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/pruning.hpp"

namespace skerry {
namespace memetic {
namespace {

/// A stratified sample of about `count` rows, in random order and with targets.
Dataset shuffled_sample(const Dataset& data, double count, const Rng& rng) {
  Rows rows = all_rows(data.rows());
  const double left_out = 1 - count / static_cast<double>(data.rows());
  if (left_out > 0) take_stratified(rows, data.labels, left_out, rng.fork("sample"));
  rng.fork("order").shuffle(std::span(rows));
  return with_targets(data.subset(rows));
}

/// The lessons begin with the rows of `data`, whose labels get that share in their targets.
void mix_in_labels(Dataset& lessons, const Dataset& data, float share) {
  for (std::size_t at = 0; at < data.targets.size(); ++at) {
    float& target = lessons.targets[at / data.rows() * lessons.rows() + at % data.rows()];
    target += share * (data.targets[at] - target);
  }
}

/// A size's error is estimated as the teachers' on the rows that they held out, plus what it loses
/// if their answers are the truth. It is never put below the error on the training rows.
/// `unavoidable` is the mistakes that the teachers themselves would then make.
std::pair<FrontPoint, Standing> judge(const Wiring& size, const Dataset& lessons,
                                      const Dataset& data, std::span<const Dataset> stretches,
                                      const Teacher& teacher, double unavoidable) {
  const Answers own = answers(size, lessons);
  const Network network = size.network();
  FrontPoint point{network.inputs.size(), network.hidden_neurons(), size.size(), 0, 0, network};
  Standing standing{size.size(), loss_of(own, lessons)};
  for (const Dataset& rows : stretches)
    standing.stretch_losses.push_back(loss_of(answers(size, rows), rows));
  if (data.is_regression()) {
    point.rmse = std::sqrt(
        std::max(teacher.loss + standing.distance, loss_of(answers(size, data), data)) / 100);
  } else {
    const double lost = mistakes_of(own, lessons) - unavoidable;
    point.error_percent = std::clamp(
        teacher.mistakes + lost, std::min(100.0, mistakes_of(answers(size, data), data)), 100.0);
    // The Brier score alone would take a timid teacher for little better than a constant.
    standing.distance = (standing.distance + lost) / 2;
  }
  return {point, standing};
}

/// None, unless the rows are in time order.
std::vector<Dataset> stretches_of(const Dataset& data, std::size_t count, const Rng& rng) {
  if (!data.groups.ordered) return {};
  std::vector<Dataset> stretches;
  for (const Rows& rows : draw_folds(data.labels, data.groups, count, rng)) {
    if (!rows.empty()) stretches.push_back(data.subset(rows));
  }
  return stretches;
}

Trained distil(const Job& job, Limits limits, const Recipe& recipe) {
  Workshop shop(job, recipe);
  const double sampled = std::sqrt(recipe.sample_rows * static_cast<double>(job.training.rows()));
  const Dataset data = shuffled_sample(job.training, sampled, job.rng);
  const Teacher teacher = train_teacher(data, shop, job.rng.fork("teacher"));
  shop.cost = teacher.loss;

  const std::size_t mixtures = std::max(recipe.lessons, data.rows() * 3 / 2) - data.rows();
  Dataset lessons = with_mixtures(data, mixtures, recipe.reach, job.rng.fork("mixtures"));
  const Answers taught = lessons.targets = teacher.answers(lessons);
  mix_in_labels(lessons, data, recipe.label_share);

  const double steps = recipe.most_epochs * static_cast<double>(lessons.rows()) / block_rows;
  const Dataset probe = shuffled_sample(lessons, static_cast<double>(recipe.probe_rows), job.rng);
  // Mixtures are no new evidence, so the penalty grows with them.
  const double inflation = static_cast<double>(lessons.rows()) / static_cast<double>(data.rows());
  const auto ridge = static_cast<float>(recipe.ridge * inflation * std::sqrt(teacher.loss));
  std::vector<Wiring> sizes;
  // Pruning a deep student seldom ends at the best linear model, so that is a student of its own.
  for (Network student :
       {new_student(teacher, data, limits.hidden, recipe, job.rng.fork("student")),
        new_network(data, 0, 0, true, 1, job.rng)}) {
    train_on_batches(student, lessons, probe, 1 + teacher.loss, 0,
                     shop.allow(steps, job.budget->left() > 1 ? 2 : 1), shop,
                     job.rng.fork("batches"));
    std::ranges::move(prune_stepwise(student, lessons, limits, ridge, shop),
                      std::back_inserter(sizes));
  }
  std::ranges::stable_sort(sizes, {}, &Wiring::size);

  lessons.targets = taught;
  const double unavoidable = mistakes_of(taught, lessons);
  const std::vector<Dataset> stretches = stretches_of(data, 2 * recipe.folds, job.rng);
  std::vector<FrontPoint> front(sizes.size());
  std::vector<Standing> standings(sizes.size());
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    std::tie(front[at], standings[at]) =
        judge(sizes[at], lessons, data, stretches, teacher, unavoidable);
  }
  const std::size_t chosen =
      choose_size(standings, data, teacher.loss, job.settings.real("size-price"), recipe);
  if (data.rows() < job.training.rows() && !shop.stopped) {
    prune_and_train(sizes[chosen], job.training, {}, ridge, shop);
  }
  const Network network = front[chosen].network = sizes[chosen].network();
  verify_answers(probe, network, answers(sizes[chosen], probe));
  return {network,
          job.budget->spent(),
          shop.stopped ? Stop::interrupted : Stop::finished,
          {},
          undominated(std::move(front), chosen)};
}

Trained train(const Job& job, const Recipe& recipe) {
  const Limits limits{job.settings.count("max-weights"), job.settings.count("max-inputs"),
                      job.settings.count("max-hidden")};
  const std::size_t least = 2 * outputs_for(job.training);
  if (job.training.rows() == 0) throw InputError("there are no rows to train on");
  if (limits.weights < least) {
    throw InputError("max-weights is {}, but the smallest network for {} classes has {} weights",
                     limits.weights, job.training.classes(), least);
  }
  Trained trained;
  with_team(available_threads(), [&] { trained = distil(job, limits, recipe); });
  return trained;
}

}  // namespace

Method method_from(std::string name, const Recipe& recipe) {
  constexpr std::size_t no_limit = 1'000'000'000;
  return {
      .name = std::move(name),
      .summary = "trains a bag of teachers, and prunes a student of theirs weight by weight",
      .defaults = with_data_settings(
          {count_setting("max-weights", no_limit, 2, no_limit, "most weights, biases included"),
           count_setting("max-inputs", no_limit, 1, no_limit, "most columns of the table to read"),
           count_setting("max-hidden", 128, 1, 1024, "most hidden neurons"),
           real_setting("size-price", 0.22, 0, 100,
                        "points of error that halving the weights may cost"),
           real_setting("effort", 1, 0.01, 100, "multiplies the work that a fit may do")},
          Scaling::standard, std::nullopt),
      .train = [recipe](const Job& job) { return train(job, recipe); },
      .version = 2,
      .regresses = true};
}

}  // namespace memetic

Method memetic_method() {
  return memetic::method_from("memetic", {});
}

}  // namespace skerry
