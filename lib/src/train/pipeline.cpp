#include "train/pipeline.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {

namespace {

Rows without_surplus(const Table& table, Rows rows) {
  if (!table.surplus.empty())
    std::erase_if(rows, [&](std::uint32_t row) -> bool { return table.surplus[row]; });
  return rows;
}

/// Copies would pass for evidence, so they are left out. The class weights then keep each class's
/// share of the rows, which the user may have raised on purpose by copying.
Dataset weighted_rows(const Table& table, const Prepared& prepared, const Rows& rows,
                      bool balanced) {
  Dataset data =
      encode(table, prepared.encoding, without_surplus(table, rows), prepared.target_scale);
  if (balanced) {
    balance_classes(data);
  } else if (data.rows() < rows.size()) {
    weigh_classes(data, table.class_counts(rows));
  }
  // A single group cannot be split, and a method may need to split its rows.
  if (data.groups.count() == 1) data.groups = {};
  return data;
}

void check_class_weight(const Table& table, const Settings& settings) {
  if (table.task() != TaskKind::regression || settings.text("class-weight") != "balanced") return;
  throw InputError(
      "class-weight=balanced needs classes, but the target '{}' is read as numbers; leave the "
      "setting out, or give option `task=classification` if these are classes",
      printable(table.target));
}

}  // namespace

void check_task(const Table& table, const Method& method, const Settings& settings) {
  if (table.task() == TaskKind::regression && !method.regresses) {
    std::vector<std::string_view> able;
    for (const Method& other : methods()) {
      if (other.regresses) able.emplace_back(other.name);
    }
    throw InputError(
        "method '{}' only classifies, but the target '{}' is read as numbers; choose a method that "
        "regresses ({}), or give option `task=classification` if these are classes",
        method.name, printable(table.target), fmt::join(able, ", "));
  }
  check_class_weight(table, settings);
}

Setting budget_setting(std::size_t evaluations) {
  return count_setting("max-evaluations", evaluations, 0, 1'000'000'000'000,
                       "candidates or epochs after which the run ends; 0 sets no limit");
}

Settings with_data_settings(std::vector<Setting> own, Scaling scaling,
                            std::optional<double> validation_share) {
  if (std::ranges::count(own, "max-evaluations", &Setting::name) == 0)
    own.push_back(budget_setting(0));
  own.push_back(choice_setting("scaling",
                               scaling == Scaling::unit ? "robust-unit" : "robust-standard",
                               {"robust-unit", "robust-standard", "unit", "standard"},
                               "inputs span [0, 1], or have mean 0 and deviation 1; robust first "
                               "bounds and compresses them"));
  Setting& share =
      own.emplace_back(real_setting("validation-share", validation_share.value_or(0), 0, 0.9,
                                    "share of the rows not tested that validates"));
  if (!validation_share) {
    share.help = "always counts as 0, since this method reads no validation rows";
    share.canonical = [check = share.canonical](std::string_view text) {
      return check(text).empty() ? "" : "0";
    };
  }
  own.push_back(choice_setting("class-weight", "none", {"none", "balanced"},
                               "balanced makes each class count as much as any other"));
  return Settings(std::move(own));
}

std::string plain_scaling(const Settings& settings) {
  return settings.text("scaling").ends_with("unit") ? "scaling=unit" : "scaling=standard";
}

Prepared prepare(const Table& table, Split split, const Settings& settings, Rng rng) {
  check_class_weight(table, settings);
  const double share = settings.real("validation-share");
  if (share == 0) {
    split.training.insert(split.training.end(), split.validation.begin(), split.validation.end());
    split.validation.clear();
  } else if (split.validation.empty()) {
    split.validation = hold_out(split.training, table.labels, table.groups, share, rng);
  }
  const std::string& scaling = settings.text("scaling");
  const Rows originals = without_surplus(table, split.training);
  Prepared prepared{
      .encoding = learn_encoding(table, originals,
                                 scaling.ends_with("unit") ? Scaling::unit : Scaling::standard,
                                 scaling.starts_with("robust") ? Inputs::robust : Inputs::plain),
      .target_scale = learn_target_scale(table, originals)};
  const bool balanced = settings.text("class-weight") == "balanced";
  prepared.training = weighted_rows(table, prepared, split.training, balanced);
  prepared.validation = weighted_rows(table, prepared, split.validation, balanced);
  return prepared;
}

TrainingRun prepare_and_train(const Table& table, const Split& split, const Method& method,
                              const Settings& settings, Rng validation_rng, Rng method_rng,
                              const TrainingHooks& hooks) {
  check_task(table, method, settings);
  const Stopwatch stopwatch;
  TrainingRun run{.prepared = prepare(table, split, settings, validation_rng),
                  .untested = split.training};
  run.untested.insert(run.untested.end(), split.validation.begin(), split.validation.end());
  run.class_rows = table.class_counts(run.untested);
  hooks.after_preparing();
  const Job job{run.prepared.training, run.prepared.validation, settings, method_rng,
                hooks.observer};
  const std::uint64_t allowed = job.budget->left();
  run.trained = method.train(job);
  run.seconds = stopwatch.seconds();
  if (run.trained.evaluations > allowed) {
    throw InputError("method '{}' made {} evaluations, so it does not keep to 'max-evaluations'",
                     method.name, run.trained.evaluations);
  }
  run.milestones = job.budget->trace();
  run.trained.network.check(run.prepared.training,
                            "method '" + method.name + "' returned a network");
  for (Layer& layer : run.trained.network.layers) {
    for (std::size_t at = 0; at < layer.pruned.size(); ++at) {
      if (layer.pruned[at]) layer.weights[at] = 0;
    }
  }
  return run;
}

}  // namespace skerry
