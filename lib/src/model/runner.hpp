#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/operations.hpp"

namespace skerry {

/// Runs the operations on `Width` rows side by side. Each row gets the same bits at any width.
template <std::size_t Width>
class RowRunner {
 public:
  /// A number for each row.
  using Strip = std::array<float, Width>;

  /// The operations must outlive the runner.
  explicit RowRunner(const Operations& list)
      : list_(list), values_(list.readings.size() + list.sums.size()), scores_(list.outputs) {}

  /// `raw` holds `Width` values of each of the model's inputs, one input after the other.
  void forward(std::span<const float> raw);

  // These are of the rows last given to `forward`.
  std::span<const Strip> outputs() const { return std::span(values_).last(list_.outputs); }
  std::span<const Strip> scores();
  std::array<Label, Width> classes();

 private:
  void look_up(const Lookup& lookup, const float* raw);

  const Operations& list_;
  std::vector<Strip> values_;
  std::vector<Strip> scores_;
  bool scored_ = false;
};

/// So many rows keep a sum in the registers of any x86-64 or ARM processor.
inline constexpr std::size_t block_rows = 32;

extern template class RowRunner<1>;
extern template class RowRunner<block_rows>;

/// The first steps for one number, which the int16 export shares.
float value_of(const Reading& reading, float raw);
int key_of(const Lookup& lookup, float raw);

}  // namespace skerry
