#pragma once

#include <optional>
#include <vector>

#include "skerry/base/settings.hpp"
#include "skerry/data/encoding.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {

/// A method's own settings, followed by those that `prepare` reads, with this method's defaults.
/// It adds `max-evaluations` too, without a limit, unless the method has declared that.
/// The default scaling is the robust form of `scaling`. A method that never reads validation
/// rows gives no share: whatever its user then sets counts as 0, so that all rows train.
Settings with_data_settings(std::vector<Setting> own, Scaling scaling,
                            std::optional<double> validation_share);

/// `max-evaluations`, for a method that has a budget by default.
Setting budget_setting(std::size_t evaluations);

/// The assignment that scales as `settings` do, but plainly, as the papers do.
std::string plain_scaling(const Settings& settings);

/// What a method trains on.
struct Prepared {
  Encoding encoding;
  Dataset training;
  Dataset validation;
  TargetScale target_scale;
};

/// Encodes the split's training and validation rows; it never reads the test rows. A split without
/// validation rows gives up `validation-share` of its training rows, and a share of 0 joins the
/// two.
Prepared prepare(const Table& table, Split split, const Settings& settings, Rng rng);

}  // namespace skerry
