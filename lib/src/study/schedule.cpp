#include "study/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace skerry {

Schedule::Schedule(std::span<const Cell> cells, std::uint64_t seed) : cells_(cells), seed_(seed) {
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell& cell = cells[index];
    const auto [entry, is_new] =
        series_by_facts_.emplace(cell_facts(blank_record(cell, {seed})), series_.size());
    if (is_new) {
      const Table& table = cell.dataset->table;
      series_.push_back(
          {.cell = index, .size = static_cast<double>(table.rows() * (1 + table.columns.size()))});
    }
    Series& series = series_[entry->second];
    series.runs = std::max(series.runs, cell.protocol.runs());
    series_of_cell_.push_back(entry->second);
  }
}

std::optional<Task> Schedule::take() {
  // A first run that has not come back yet is likely to be the longest of all.
  const auto urgency = [](const Series& series) {
    const auto timed = static_cast<double>(series.done.size());
    return std::tuple(series.next < series.runs, series.next == 0, timed == 0,
                      timed == 0 ? series.size : series.seconds / timed);
  };
  for (Series& series : series_) {
    while (series.done.contains(series.next)) ++series.next;
  }
  const auto chosen = std::ranges::max_element(series_, {}, urgency);
  if (chosen == series_.end() || chosen->next == chosen->runs) return std::nullopt;
  return Task{chosen->cell, cells_[chosen->cell].protocol.run(seed_, chosen->next++)};
}

bool Schedule::add(const RunRecord& record) {
  const auto entry = series_by_facts_.find(cell_facts(record));
  if (entry == series_by_facts_.end()) return false;
  Series& series = series_[entry->second];
  if (record.fold >= record.folds || record.repeat >= series.runs / record.folds) return false;
  if (series.done.emplace(record.repeat * record.folds + record.fold, record).second) {
    series.seconds += record.seconds;
  }
  return true;
}

std::string Schedule::difference(const RunRecord& record) const {
  const CellFacts theirs = cell_facts(record);
  if (series_by_facts_.contains(theirs)) {
    return fmt::format("it has repeat {}, fold {}, and this study asks for fewer runs",
                       record.repeat, record.fold);
  }
  // The nearest cell agrees on the weightiest facts, which come first.
  std::vector<bool> best_agreement;
  std::string words = "this study has no cells";
  for (const auto& [ours, series] : series_by_facts_) {
    std::vector<bool> agreement;
    for (std::size_t at = 0; at < std::min(ours.size(), theirs.size()); ++at) {
      agreement.push_back(ours[at] == theirs[at]);
    }
    if (agreement <= best_agreement) continue;
    best_agreement = agreement;
    const auto [there, here] = std::ranges::mismatch(theirs, ours);
    words =
        there == theirs.end() || here == ours.end()
            ? "the method has another list of settings"
            : fmt::format("{} is {} there and {} here", there->first, there->second, here->second);
  }
  return words;
}

std::size_t Schedule::total() const {
  std::size_t runs = 0;
  for (const Series& series : series_) runs += series.runs;
  return runs;
}

std::size_t Schedule::done() const {
  std::size_t runs = 0;
  for (const Series& series : series_) runs += series.done.size();
  return runs;
}

std::optional<double> Schedule::work_left() const {
  double timed_size = 0;
  double timed_seconds = 0;
  double untimed_size = 0;
  double left = 0;
  for (const Series& series : series_) {
    const auto missing = static_cast<double>(series.runs - series.done.size());
    if (series.done.empty()) {
      untimed_size += missing * series.size;
      continue;
    }
    const double mean = series.seconds / static_cast<double>(series.done.size());
    left += missing * mean;
    timed_size += series.size;
    timed_seconds += mean;
  }
  if (timed_size == 0) return std::nullopt;
  return left + untimed_size * timed_seconds / timed_size;
}

std::vector<RunRecord> Schedule::records() const {
  std::vector<RunRecord> all;
  for (const Series& series : series_) {
    for (const auto& [number, record] : series.done) all.push_back(record);
  }
  return all;
}

StudyRuns Schedule::by_cell() const {
  StudyRuns runs(cells_.size());
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    for (std::size_t number = 0; number < cells_[cell].protocol.runs(); ++number) {
      runs[cell].push_back(series_[series_of_cell_[cell]].done.at(number));
    }
  }
  return runs;
}

}  // namespace skerry
