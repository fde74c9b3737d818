#include "study/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace skerry {

Schedule::Schedule(std::span<const Cell> cells, std::uint64_t seed) : cells_(cells), seed_(seed) {
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell& cell = cells[index];
    const auto [entry, is_new] =
        series_by_key_.emplace(cell_key(blank_record(cell, {seed})), series_.size());
    if (is_new) {
      const Table& table = cell.dataset->table;
      series_.push_back(
          {.cell = index, .size = static_cast<double>(table.rows() * (1 + table.columns.size()))});
    }
    Series& series = series_[entry->second];
    series.runs = std::max(series.runs, cell.protocol.runs());
    series_of_cell_.push_back(entry->second);
  }
  for (std::size_t index = 0; index < series_.size(); ++index) {
    total_ += series_[index].runs;
    enter(index);
  }
}

std::optional<Task> Schedule::take() {
  if (waiting_.empty()) return std::nullopt;
  const std::size_t index = std::get<std::size_t>(*waiting_.begin());
  Series& series = series_[index];
  leave(index);
  const Task task{series.cell, cells_[series.cell].protocol.run(seed_, series.next++)};
  enter(index);
  return task;
}

std::optional<Place> Schedule::find(const RunRecord& record) const {
  const auto entry = series_by_key_.find(cell_key(record));
  if (entry == series_by_key_.end()) return std::nullopt;
  return find(entry->second, record.repeat, record.fold);
}

std::optional<Place> Schedule::find(std::size_t series, std::uint64_t repeat,
                                    std::uint64_t fold) const {
  const std::size_t folds = cells_[series_[series].cell].protocol.folds;
  if (fold >= folds || repeat >= series_[series].runs / folds) return std::nullopt;
  return Place{series, repeat * folds + fold};
}

std::string Schedule::difference(const RunRecord& record) const {
  const CellFacts theirs = cell_facts(record);
  if (series_by_key_.contains(cell_key(record))) {
    return fmt::format("it has repeat {}, fold {}, and this study asks for fewer runs",
                       record.repeat, record.fold);
  }
  // The nearest cell agrees on the weightiest facts, which come first.
  std::vector<bool> best_agreement;
  std::string words = "this study has no cells";
  for (const Series& series : series_) {
    const CellFacts ours = cell_facts(blank_record(cells_[series.cell], {seed_}));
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

RunRecord* Schedule::stored(Place place) {
  Series& series = series_[place.series];
  return series.state(place.number) == State::missing ? nullptr : &series.records[place.number];
}

void Schedule::store(Place place, RunRecord record) {
  Series& series = series_[place.series];
  if (place.number >= series.records.size()) {
    series.records.reserve(series.runs);
    series.records.resize(place.number + 1);
    series.states.resize(place.number + 1, State::missing);
  }
  if (series.states[place.number] == State::done) return;
  series.records[place.number] = std::move(record);
  series.states[place.number] = State::stored;
}

void Schedule::finish(Place place) {
  Series& series = series_[place.series];
  if (series.state(place.number) != State::stored) return;
  leave(place.series);
  series.states[place.number] = State::done;
  series.seconds += series.records[place.number].seconds;
  ++series.done;
  ++done_;
  enter(place.series);
}

bool Schedule::add(RunRecord record) {
  const std::optional<Place> place = find(record);
  if (!place) return false;
  store(*place, std::move(record));
  finish(*place);
  return true;
}

std::optional<double> Schedule::work_left() const {
  if (done_ == 0) return std::nullopt;
  // Rounding in the running sums could leave less than nothing.
  return std::max(0.0, timed_left_ + untimed_size_ * timed_seconds_ / timed_size_);
}

void Schedule::for_each(const std::function<void(Place, const RunRecord&)>& use) const {
  for (std::size_t index = 0; index < series_.size(); ++index) {
    const Series& series = series_[index];
    for (std::size_t number = 0; number < series.records.size(); ++number) {
      if (series.states[number] != State::missing) use({index, number}, series.records[number]);
    }
  }
}

StudyRuns Schedule::by_cell() && {
  if (done_ < total_) throw std::logic_error("the study ended before all its runs were done");
  StudyRuns runs(cells_.size());
  // Going backwards, a series' first cell is the last to need its records, and so may take them.
  for (std::size_t cell = cells_.size(); cell-- > 0;) {
    Series& series = series_[series_of_cell_[cell]];
    if (cell == series.cell) {
      runs[cell] = std::move(series.records);
    } else {
      runs[cell] = series.records;
    }
    runs[cell].resize(cells_[cell].protocol.runs());
  }
  return runs;
}

Schedule::Turn Schedule::turn_of(std::size_t index) const {
  const Series& series = series_[index];
  // A first run that has not come back yet is likely to be the longest of all.
  const bool timed = series.done > 0;
  const double length = timed ? series.seconds / static_cast<double>(series.done) : series.size;
  return {series.next > 0, timed, -length, index};
}

void Schedule::leave(std::size_t index) {
  waiting_.erase(turn_of(index));
  add_to_sums(series_[index], -1);
}

void Schedule::enter(std::size_t index) {
  Series& series = series_[index];
  while (series.state(series.next) == State::done) ++series.next;
  if (series.next < series.runs) waiting_.insert(turn_of(index));
  add_to_sums(series, 1);
}

void Schedule::add_to_sums(const Series& series, double sign) {
  const auto missing = static_cast<double>(series.runs - series.done);
  if (series.done == 0) {
    untimed_size_ += sign * missing * series.size;
    return;
  }
  const double mean = series.seconds / static_cast<double>(series.done);
  timed_size_ += sign * series.size;
  timed_seconds_ += sign * mean;
  timed_left_ += sign * missing * mean;
}

}  // namespace skerry
