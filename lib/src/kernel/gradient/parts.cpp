#include "kernel/gradient/parts.hpp"

#include <hwy/base.h>

#include <algorithm>

#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

class Parts {
 public:
  explicit Parts(RowRange rows)
      : first_(std::min(rows.first, rows.end)),
        end_(rows.end),
        rows_(std::max<std::size_t>(
            2048, hwy::RoundUpTo(hwy::DivCeil(end_ - first_, most), block_rows))) {}

  std::size_t count() const { return hwy::DivCeil(end_ - first_, rows_); }
  std::size_t threads() const { return count() > 1 ? available_threads() : 1; }
  RowRange operator[](std::size_t part) const {
    return {first_ + part * rows_, std::min(end_, first_ + (part + 1) * rows_)};
  }

 private:
  static constexpr std::size_t most = 256;

  std::size_t first_;
  std::size_t end_;
  std::size_t rows_;
};

}  // namespace

void for_each_part(RowRange rows, const std::function<void(RowRange)>& work) {
  const Parts parts(rows);
  parallel_for(parts.count(), parts.threads(),
               [&](std::size_t part, std::size_t /*thread*/) { work(parts[part]); });
}

double add_parts(RowRange rows, std::span<float> gradient,
                 const std::function<const float*(RowRange)>& sums_of) {
  const Parts parts(rows);
  const std::size_t size = gradient.size();
  const std::size_t threads = parts.threads();
  std::vector<float> stored(threads > 1 ? parts.count() * (size + 1) : 0);
  if (threads > 1) {
    parallel_for(parts.count(), threads, [&](std::size_t part, std::size_t /*thread*/) {
      std::copy_n(sums_of(parts[part]), size + 1, &stored[part * (size + 1)]);
    });
  }
  double loss = 0;
  std::ranges::fill(gradient, 0.0F);
  for (std::size_t part = 0; part < parts.count(); ++part) {
    const float* const sums = threads > 1 ? &stored[part * (size + 1)] : sums_of(parts[part]);
    for (std::size_t at = 0; at < size; ++at) gradient[at] += sums[at];
    loss += sums[size];
  }
  return loss;
}

}  // namespace skerry
