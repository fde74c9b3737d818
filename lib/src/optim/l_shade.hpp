#pragma once

#include <array>

#include "optim/differential_evolution.hpp"

namespace skerry {

/// The weighted Lehmer mean: the sum of w x^2 over the sum of w x. It is 0 if every x is.
struct LehmerMean {
  double squares = 0;
  double sum = 0;

  void add(double value, double weight) {
    squares += weight * value * value;
    sum += weight * value;
  }
  double value() const { return sum > 0 ? squares / sum : 0; }
};

/// L-SHADE (Tanabe and Fukunaga 2014): DE/current-to-pbest/1/bin with an archive of beaten parents.
/// It draws F and Cr around the means of recent winners', and its population shrinks linearly.
class LShade final : public DifferentialEvolution {
 public:
  /// The population is down to four after that many `evaluations`, and then stays so.
  LShade(std::size_t members, std::size_t genes, double range, std::uint64_t evaluations, Rng rng);

  /// 18 members for each gene, unless the budget would then last for too few generations.
  static std::size_t usual_members(std::size_t genes, std::uint64_t evaluations);

  /// The centres around which F and Cr are drawn.
  std::span<const DeParameters> memory() const { return memory_; }

 private:
  static constexpr std::size_t slots = 5;

  void adapt(std::span<DeParameters> parameters) override;
  void select(const Batch& trials) override;
  void archive_parent(std::size_t member);
  void remember(DeParameters centre);
  void shrink();

  std::array<DeParameters, slots> memory_;
  /// For each centre, how many of Cauchy's quantiles would not give a positive F.
  std::array<std::size_t, slots> too_low_{};
  std::size_t oldest_ = 0;
  std::size_t first_members_;
  std::uint64_t evaluations_;
  std::uint64_t spent_;
  Rng rng_;
};

}  // namespace skerry
