#include "harness/table_plan.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "harness/table_data.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

constexpr std::uint64_t most_runs = 100'000;

void check_count(std::string_view flag, std::uint64_t count) {
  if (count >= 1 && count <= most_runs) return;
  throw InputError("{} must be from 1 to {}, not {}", flag, most_runs, count);
}

Protocol protocol_of(Splits splits, const PlanOptions& options) {
  if (splits == Splits::proben1 || splits == Splits::in_order) return Protocol::fixed(options.runs);
  if (splits == Splits::resampled) return Protocol::holdout(options.runs, 0.1);
  if (splits == Splits::quarters || options.protocol == "holdout")
    return Protocol::holdout(options.runs, 0.25);
  return Protocol::cv(options.repeats, 10);
}

Table read_classes(const Entry& entry) {
  Table table = read_table(entry.file);
  if (table.task() == TaskKind::classification) return table;
  throw InputError(
      "{}: its last column is a number to predict, and this table compares classifiers such as "
      "'{}'; move the file, or give it to `skerry cv`",
      entry.file.string(), entry.method);
}

std::shared_ptr<const NamedDataset> load(const Entry& entry, const PlanOptions& options) {
  if (!entry.file.empty()) return name_dataset(entry.dataset, read_classes(entry));
  if (entry.splits == Splits::proben1) return load_proben1(entry.dataset, options.proben1);
  return entry.splits == Splits::in_order ? load_in_order(entry.dataset)
                                          : load_bundled(entry.dataset);
}

std::string_view name_in(std::string_view assignment) {
  return assignment.substr(0, assignment.find('='));
}

/// The settings that define an entry are not the user's to change.
bool takes(const Entry& entry, const std::string& assignment) {
  return find_method(entry.method).defaults.has(name_in(assignment)) &&
         std::ranges::count(entry.settings, name_in(assignment), name_in) == 0;
}

void check_assignment(const std::string& assignment, std::span<const Entry> entries) {
  if (std::ranges::any_of(entries, [&](const Entry& entry) { return takes(entry, assignment); }))
    return;
  for (const Entry& entry : entries) {
    if (find_method(entry.method).defaults.has(name_in(assignment))) {
      throw InputError("setting '{}' is fixed by this table", name_in(assignment));
    }
  }
  // No method has it, so this throws, and lists the settings that there are.
  find_method(entries.front().method).configure({&assignment, 1});
}

}  // namespace

Flag proben1_flag(std::string& folder) {
  if (const char* const chosen = std::getenv("SKERRY_PROBEN1")) folder = chosen;
  return {"--proben1", &folder, "Folder of PROBEN1's cancer1.dt to cancer3.dt (or SKERRY_PROBEN1)"};
}

std::vector<Flag> plan_flags(PlanOptions& options) {
  return {{"--runs", &options.runs, "Runs of a cell on a fixed or resampled split"},
          {"--repeats", &options.repeats, "Repeats of 10-fold cross-validation"},
          {"--protocol", &options.protocol, "cv, or holdout for 50/25/25 splits in its place"},
          proben1_flag(options.proben1),
          {"--set", &options.assignments, "name=value, for every method that has this setting"}};
}

std::vector<Cell> plan_cells(std::span<const Entry> entries, const PlanOptions& options,
                             std::span<const std::string> defaults) {
  check_count("--runs", options.runs);
  check_count("--repeats", options.repeats);
  if (options.protocol != "cv" && options.protocol != "holdout") {
    throw InputError("--protocol must be cv or holdout, not '{}'", options.protocol);
  }
  for (const std::string& assignment : options.assignments) check_assignment(assignment, entries);

  std::map<std::string, std::shared_ptr<const NamedDataset>> datasets;
  std::vector<Cell> cells;
  for (const Entry& entry : entries) {
    auto& dataset = datasets[entry.dataset_name(true)];
    if (!dataset) dataset = load(entry, options);
    const Method& method = find_method(entry.method);
    std::vector<std::string> assignments = entry.settings;
    // The papers only scale their inputs, while a user's table may need more.
    if (entry.file.empty()) assignments.push_back(plain_scaling(method.defaults));
    for (const auto list : {defaults, std::span(options.assignments)}) {
      std::ranges::copy_if(list, std::back_inserter(assignments),
                           [&](const std::string& assignment) { return takes(entry, assignment); });
    }
    cells.push_back(
        {dataset, method, method.configure(assignments), protocol_of(entry.splits, options)});
  }
  return cells;
}

}  // namespace skerry
