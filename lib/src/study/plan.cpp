#include "skerry/study/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "csv/csv_writer.hpp"
#include "skerry/base/error.hpp"
#include "skerry/study/run_file.hpp"
#include "study/run.hpp"
#include "train/pipeline.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_runs = 1'000'000;

/// The length goes in too, so that no item can pass from one list to the next unnoticed.
template <class Item>
void add_list(Hash& hash, const std::vector<Item>& items) {
  hash.add(fmt::format("{}:", items.size())).add(std::as_bytes(std::span(items)));
}

/// Resuming finds a run by its names, and a torn run by its missing line feed.
bool survives_storage(RunRecord record) {
  record.train_rows = record.test_rows = 1;
  if (record.is_regression()) record.rmse = 0;
  const std::string line = runs_lines({&record, 1});
  return std::ranges::count(line, '\n') == 1 &&
         parse_runs(runs_header() + line, "runs.csv").runs.at(0) == record;
}

}  // namespace

std::string hash_of(const Table& table, const std::optional<Split>& split,
                    std::optional<std::size_t> ignored_column) {
  Hash hash;
  hash.add(fmt::format("{} {}", table.classes.size(), table.prescaled));
  add_list(hash, table.labels);
  if (table.task() == TaskKind::regression) add_list(hash, table.targets);
  for (std::size_t at = 0; at < table.columns.size(); ++at) {
    if (at == ignored_column) continue;
    hash.add(fmt::format("{},", table.columns[at].categories.size()));
    add_list(hash, table.columns[at].values);
  }
  if (split) {
    for (const Rows* rows : {&split->training, &split->validation, &split->test}) {
      add_list(hash, *rows);
    }
  }
  // The letter keeps spreadsheets from reading the hash as a number.
  return fmt::format("h{:016x}", hash.value());
}

std::shared_ptr<const NamedDataset> name_dataset(std::string name, Table table,
                                                 std::optional<Split> split) {
  std::string hash = hash_of(table, split);
  if (!table.groups.empty()) {
    Hash groups;
    add_list(groups, table.groups.of_row);
    hash += fmt::format("-{}{:016x}", table.groups.ordered ? 'o' : 'g', groups.value());
  }
  return std::make_shared<const NamedDataset>(
      NamedDataset{std::move(name), std::move(table), std::move(split), std::move(hash)});
}

std::size_t most_folds(const Table& table) {
  // In time order, the earliest group can only train.
  return table.groups.empty() ? table.rows()
                              : table.groups.count() - (table.groups.ordered ? 1 : 0);
}

std::string Protocol::name() const {
  return std::array{"fixed", "holdout", "cv"}[static_cast<std::size_t>(kind)];
}

Rng repeat_stream(const Protocol& protocol, RunId run) {
  return Rng(run.seed).fork(protocol.name()).fork(run.repeat);
}

void check_cell(const Cell& cell) {
  const NamedDataset& data = *cell.dataset;
  const Protocol& protocol = cell.protocol;
  cell.method.check(cell.settings);
  check_task(data.table, cell.method, cell.settings);
  if (protocol.kind == Protocol::Kind::holdout &&
      !(protocol.test_share > 0 && protocol.test_share < 1)) {
    throw InputError("the test share must be between 0 and 1, not {}", protocol.test_share);
  }
  if (protocol.kind == Protocol::Kind::cv &&
      (protocol.folds < 2 || protocol.folds > most_folds(data.table))) {
    const bool grouped = !data.table.groups.empty();
    throw InputError("folds must be from 2 to the {} {} of {}, not {}", most_folds(data.table),
                     grouped ? "groups to test" : "rows", data.name, protocol.folds);
  }
  if (protocol.repeats == 0 || protocol.repeats > most_runs || protocol.runs() > most_runs) {
    throw InputError("a cell must have from 1 to {} runs, not {} repeats of {}", most_runs,
                     protocol.repeats, protocol.folds);
  }
  const Split split = split_of(data, protocol, {});
  if (split.test.empty() || split.training.empty()) {
    throw InputError("{} has too few rows to both train and test", data.name);
  }
  if (!survives_storage(blank_record(cell, {}))) {
    throw InputError(
        "runs.csv cannot hold the names '{}' and '{}': look for a line break, or for "
        "a space or apostrophe at one end",
        data.name, cell.method.name);
  }
}

Split split_of(const NamedDataset& dataset, const Protocol& protocol, RunId run) {
  if (protocol.kind == Protocol::Kind::fixed) {
    if (!dataset.split) throw InputError("{} has no split of its own", dataset.name);
    return *dataset.split;
  }
  const Table& table = dataset.table;
  const Rng rng = repeat_stream(protocol, run).fork("test");
  Split split;
  if (protocol.kind == Protocol::Kind::holdout) {
    split.training = all_rows(table.rows());
    split.test = hold_out(split.training, table.labels, table.groups, protocol.test_share, rng);
  } else if (table.groups.ordered) {
    split = forward_split(table.groups, protocol.folds, run.fold);
  } else {
    split.test = draw_folds(table.labels, table.groups, protocol.folds, rng).at(run.fold);
    split.training = other_rows(split.test, table.rows());
  }
  return split;
}

std::string folds_csv(std::span<const Cell> cells, std::uint64_t seed) {
  const bool in_time = std::ranges::any_of(
      cells, [](const Cell& cell) { return cell.dataset->table.groups.ordered; });
  std::string text =
      fmt::format("dataset,protocol,seed,repeat,fold,tested{}\n", in_time ? ",unused" : "");
  std::set<std::tuple<std::string, Protocol::Kind, std::size_t, double, std::size_t>> listed;
  for (const auto& [dataset, method, settings, protocol] : cells) {
    for (std::size_t number = 0; number < protocol.runs(); ++number) {
      if (!listed.emplace(dataset->name, protocol.kind, protocol.folds, protocol.test_share, number)
               .second) {
        continue;
      }
      const RunId run = protocol.run(seed, number);
      Split split = split_of(*dataset, protocol, run);
      text += fmt::format("{},{},{},{},{},{}", csv_cell(dataset->name, Formulas::escape),
                          protocol.name(), seed, run.repeat, run.fold, fmt::join(split.test, " "));
      if (in_time) {
        Rows& used = split.training;
        for (const Rows* more : {&split.validation, &split.test})
          used.insert(used.end(), more->begin(), more->end());
        std::ranges::sort(used);
        text += fmt::format(",{}", fmt::join(other_rows(used, dataset->table.rows()), " "));
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace skerry
