#pragma once

// What the writer and the reader of model files agree on.

#include <array>
#include <cstddef>
#include <string_view>

namespace skerry::model_format {

inline constexpr std::string_view format_name = "skerry-model";
inline constexpr std::size_t format_version = 2;
/// In the order of Activation.
inline constexpr std::array activations = {"linear",   "tanh",        "logistic",
                                           "softsign", "smooth_relu", "softmax"};

}  // namespace skerry::model_format
