#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "skerry/model/model.hpp"

namespace skerry {

enum class CType {
  /// Gives the same classes and scores as Predictor.
  float32,
  /// Adds NAME_quantize and NAME_predict_int, which needs no floating point.
  int16,
};

struct ExportOptions {
  CType type = CType::float32;
};

/// One C99 header that needs no heap and no library. Every identifier starts with `name`. Throws
/// InputError if that is no C identifier, or if the model does not fit the type.
std::string export_c(const Model& model, std::string_view name, const ExportOptions& options = {});

/// What that header holds and computes, without a compiler.
struct ExportFacts {
  /// The bytes of constants that NAME_predict needs, which leaves out the names.
  std::size_t bytes = 0;
  /// For int16, those of them that NAME_predict_int needs, and the number of its inputs.
  std::size_t integer_bytes = 0;
  std::size_t integer_inputs = 0;
  /// NAME_predict's class or number for a row as Predictor takes it. Use one per thread.
  std::function<double(std::span<const float> row)> predict;
};

ExportFacts export_facts(const Model& model, const ExportOptions& options = {});

}  // namespace skerry
