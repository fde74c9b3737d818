#include "scaling/own_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"
#include "train/pipeline.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

constexpr double test_share = 0.2;

std::shared_ptr<const NamedDataset> read_dataset(const std::string& path,
                                                 const ScalingFlags& flags) {
  Table table = flags.table.read(path).table;
  print_notes(path, table.source.notes);
  for (const std::string& warning : table.source.warnings) {
    print_notes(path, {{"warning: " + warning}});
  }
  const std::string stem = path == "-" ? "stdin" : fs::path(path).stem();
  const bool shared = std::ranges::any_of(flags.data, [&](const std::string& other) {
    return other != path && fs::path(other).stem() == stem;
  });
  return name_dataset(printable(shared ? path : stem, SIZE_MAX), std::move(table));
}

/// Some settings are refused only once the method sees the data.
void try_out(const Cell& cell, std::uint64_t seed) {
  check_cell(cell);
  prepare_and_train(cell.dataset->table, split_of(*cell.dataset, cell.protocol, {seed}),
                    cell.method, cell.settings, Rng(seed), Rng(seed),
                    {.observer = [](const Progress&) { return false; }});
}

Work one_run(const Cell& cell, std::uint64_t seed) {
  const Split split = split_of(*cell.dataset, cell.protocol, {seed});
  return [=, data = prepare(cell.dataset->table, split, cell.settings, Rng(seed))](std::size_t) {
    return train_one(data, cell.method, cell.settings, seed);
  };
}

Work many_runs(const Cell& cell, std::uint64_t seed) {
  return [=](std::size_t) { return train_many(cell, seed); };
}

}  // namespace

std::vector<ScalingJob> own_jobs(const ScalingFlags& flags, std::uint64_t seed) {
  const std::size_t runs = flags.study_runs();
  const std::vector<MethodChoice> choices = flags.training.choose(flags.methods);
  std::vector<ScalingJob> jobs;
  for (const std::string& path : flags.data) {
    const auto dataset = read_dataset(path, flags);
    for (const MethodChoice& choice : choices) {
      const Cell cell{dataset, choice.method, choice.settings, Protocol::holdout(runs, test_share)};
      const std::string subject = fmt::format("{}, {}", dataset->name, choice.name);
      ScalingJob job{subject + ": one run", dataset->name, cell.method.name,
                     cell.settings.record()};
      if (std::ranges::count(jobs, job.name, &ScalingJob::name) > 0) continue;
      try_out(cell, seed);
      job.load = [=] { return one_run(cell, seed); };
      jobs.push_back(job);
      job.name = fmt::format("{}: {} runs", subject, runs);
      job.runs = runs;
      job.load = [=] { return many_runs(cell, seed); };
      jobs.push_back(job);
    }
  }
  return jobs;
}

}  // namespace skerry
