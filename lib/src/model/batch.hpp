#pragma once

#include <algorithm>
#include <map>

#include "skerry/base/parallel.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {

/// Calls `use(thread, row, predictor, raw)` for every row, on up to `threads` threads.
template <class Use>
void visit_rows(const Model& model, const Table& table, std::size_t threads, const Use& use) {
  constexpr std::size_t block = 4096;
  std::map<std::string_view, const Column*> by_name;
  for (const Column& column : table.columns) by_name[column.name] = &column;
  std::vector<const Column*> columns(model.inputs.size());
  std::ranges::transform(model.inputs, columns.begin(),
                         [&](const ModelInput& input) { return by_name.at(input.name); });
  parallel_for((table.rows() + block - 1) / block, threads,
               [&](std::size_t index, std::size_t thread) {
                 Predictor predictor(model);
                 std::vector<float> raw(columns.size());
                 for (std::size_t row = index * block;
                      row < std::min(table.rows(), (index + 1) * block); ++row) {
                   for (std::size_t at = 0; at < raw.size(); ++at)
                     raw[at] = columns[at]->values[row];
                   use(thread, row, predictor, raw);
                 }
               });
}

/// The same with `use(thread, row, answer, scores)`, for a classifier.
template <class Use>
void predict_rows(const Model& model, const Table& table, std::size_t threads, const Use& use) {
  visit_rows(
      model, table, threads,
      [&](std::size_t thread, std::size_t row, Predictor& predictor, std::span<const float> raw) {
        const Label answer = predictor.predict(raw);
        use(thread, row, answer, predictor.scores());
      });
}

/// A regression's answer for every row.
inline std::vector<double> predict_numbers(const Model& model, const Table& table) {
  std::vector<double> numbers(table.rows());
  visit_rows(model, table, available_threads(),
             [&](std::size_t, std::size_t row, Predictor& predictor, std::span<const float> raw) {
               numbers[row] = predictor.predict_number(raw);
             });
  return numbers;
}

}  // namespace skerry
