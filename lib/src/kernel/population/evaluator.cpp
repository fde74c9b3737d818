#include "kernel/population/evaluator.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <mutex>

#include "kernel/population/tiles.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// From about here the tiles overflow a core's own cache, and there are enough to share out.
constexpr std::size_t tiles_to_split = 256;
constexpr std::size_t slices_per_thread = 16;

using Runners = std::array<Runner, most_runners>;

}  // namespace

Evaluator::Evaluator(const Dataset& data, LossOptions options, std::size_t hidden_layers)
    : data_(data),
      options_(options),
      hidden_layers_(hidden_layers),
      grouped_rows_(rows_by_zero_pattern(data)),
      order_(grouped_rows_) {
  if (data.rows() == 0 || data.classes() < 2) {
    throw InputError("training needs at least one row and two classes");
  }
  tiles_.pack(data, order_);
  square_price_ = options.squared_weight * tiles_.squared_unit / tiles_.error_unit;
}

bool Evaluator::splits_rows() const {
  return tiles_.count >= tiles_to_split;
}

double Evaluator::rounding_error() const {
  return std::max(tiles_.squared_unit, tiles_.error_unit) * static_cast<double>(data_.rows());
}

Runner Evaluator::start(const Candidate& candidate) const {
  return {&candidate, candidate.ceiling / tiles_.error_unit, 0, 0};
}

void Evaluator::scan(std::span<Runner> runners, float* row_losses) const {
  const auto tiles = [&](std::size_t first, std::size_t end) {
    return Scan{tiles_, first, end, hidden_layers_, options_.low_target, square_price_, row_losses};
  };
  const std::size_t threads = splits_rows() ? available_threads() : 1;
  if (threads == 1) return scan_tiles(tiles(0, tiles_.count), runners);

  // Each slice starts from the totals so far, so losers still drop out. When that happens depends
  // on timing, but whether it happens does not.
  const std::size_t slices = std::min(threads * slices_per_thread, tiles_.count / 2);
  std::mutex totals_lock;
  const auto scan_slice = [&](std::size_t slice, std::size_t /*thread*/) {
    Runners before;
    {
      const std::scoped_lock lock(totals_lock);
      std::ranges::copy(runners, before.begin());
    }
    Runners after = before;
    scan_tiles(tiles(slice * tiles_.count / slices, (slice + 1) * tiles_.count / slices),
               std::span(after).first(runners.size()));
    const std::scoped_lock lock(totals_lock);
    for (std::size_t at = 0; at < runners.size(); ++at) {
      runners[at].errors += after[at].errors - before[at].errors;
      runners[at].squares += after[at].squares - before[at].squares;
      runners[at].ceiling = after[at].ceiling;
    }
  };
  parallel_for(slices, threads, std::cref(scan_slice));
}

void Evaluator::evaluate(std::span<Candidate> candidates) const {
  for (std::size_t first = 0; first < candidates.size(); first += most_runners) {
    const auto batch = candidates.subspan(first, std::min(most_runners, candidates.size() - first));
    Runners runners;
    for (std::size_t at = 0; at < batch.size(); ++at) runners[at] = start(batch[at]);
    scan(std::span(runners).first(batch.size()), nullptr);
    for (std::size_t at = 0; at < batch.size(); ++at) {
      const Runner& runner = runners[at];
      batch[at].loss = runner.within_ceiling(square_price_)
                           ? Errors{static_cast<double>(runner.errors) * tiles_.error_unit,
                                    static_cast<double>(runner.squares) * tiles_.squared_unit}
                           : Errors{infinity, infinity};
    }
  }
}

void Evaluator::put_hardest_rows_first(std::span<const Candidate> typical) {
  if (tiles_.count == 1) return;
  typical = typical.first(std::min(typical.size(), most_runners));
  Runners runners;
  for (std::size_t at = 0; at < typical.size(); ++at) runners[at] = start(typical[at]);
  AlignedVector<float> by_place(tiles_.labels.size());
  scan(std::span(runners).first(typical.size()), by_place.data());
  std::vector<float> by_row(order_.size());
  for (std::size_t at = 0; at < order_.size(); ++at) by_row[order_[at]] = by_place[at];
  order_ = rows_by_falling_loss(grouped_rows_, by_row);
  tiles_.pack(data_, order_);
}

}  // namespace skerry
