#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "skerry/study/study.hpp"
#include "study/run.hpp"

namespace skerry {

/// A run of `cells[cell]`.
struct Task {
  std::size_t cell = 0;
  RunId run;
};

/// Where a Schedule keeps a run.
struct Place {
  /// Cells that differ only in their repeats share a series.
  std::size_t series = 0;
  /// By repeat and then fold.
  std::size_t number = 0;

  bool operator<(const Place& other) const {
    return std::tie(series, number) < std::tie(other.series, other.number);
  }
};

/// Holds the one copy of a study's records, and knows which run should start next. No call about a
/// single run looks through the cells. Not safe across threads.
class Schedule {
 public:
  Schedule(std::span<const Cell> cells, std::uint64_t seed);

  /// Each cell's first run, to time it; then the cell whose runs take longest.
  std::optional<Task> take();

  /// Empty if the record is no run of this study; `difference` then says why not.
  std::optional<Place> find(const RunRecord& record) const;
  std::optional<Place> find(std::size_t series, std::uint64_t repeat, std::uint64_t fold) const;
  /// In words, as "seed is 1 there and 2 here".
  std::string difference(const RunRecord& record) const;

  /// Null until a record is stored there. The record then stays at its address.
  RunRecord* stored(Place place);
  /// A stored run is still handed out until it is finished, as when it lacks its trace.
  void store(Place place, RunRecord record);
  void finish(Place place);
  /// Stores and finishes the run. False if it is no run of this study.
  bool add(RunRecord record);

  std::size_t total() const { return total_; }
  std::size_t done() const { return done_; }
  /// The summed time of the runs not done. Unknown until one is.
  std::optional<double> work_left() const;

  /// Each stored run once, in the order of the cells.
  void for_each(const std::function<void(Place, const RunRecord&)>& use) const;
  /// Moves the records out. Expects every run to be done.
  StudyRuns by_cell() &&;

 private:
  enum class State : char { missing, stored, done };

  struct Series {
    std::size_t cell = 0;
    std::size_t runs = 0;
    /// Values in the dataset, which predict the time until a run has been timed.
    double size = 0;
    /// Both reach as far as the last run that is stored.
    std::vector<RunRecord> records;
    std::vector<State> states;
    std::size_t done = 0;
    /// Runs before it are done or running.
    std::size_t next = 0;
    double seconds = 0;

    State state(std::size_t number) const {
      return number < states.size() ? states[number] : State::missing;
    }
  };

  /// The least is the most urgent. The last member is the index of the series.
  using Turn = std::tuple<bool, bool, double, std::size_t>;
  Turn turn_of(std::size_t index) const;

  /// A series leaves `waiting_` and the sums before it changes, and enters them again after.
  void leave(std::size_t index);
  void enter(std::size_t index);
  void add_to_sums(const Series& series, double sign);

  std::span<const Cell> cells_;
  std::uint64_t seed_;
  std::vector<Series> series_;
  std::unordered_map<std::string, std::size_t> series_by_key_;
  std::vector<std::size_t> series_of_cell_;
  std::set<Turn> waiting_;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  /// Over the series that have been timed: the size and time of one run, and the time left.
  double timed_size_ = 0;
  double timed_seconds_ = 0;
  double timed_left_ = 0;
  /// The size of all runs of the other series.
  double untimed_size_ = 0;
};

}  // namespace skerry
