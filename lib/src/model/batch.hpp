#pragma once

#include <algorithm>
#include <map>

#include "model/runner.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {

/// What one thread takes at a time.
inline constexpr std::size_t task_rows = 128 * block_rows;

/// The table's column for each of the model's inputs.
inline std::vector<const Column*> input_columns(const Model& model, const Table& table) {
  std::map<std::string_view, const Column*> by_name;
  for (const Column& column : table.columns) by_name[column.name] = &column;
  std::vector<const Column*> columns(model.inputs.size());
  std::ranges::transform(model.inputs, columns.begin(),
                         [&](const ModelInput& input) { return by_name.at(input.name); });
  return columns;
}

/// Runs the table block by block, on up to `threads` threads, and calls
/// `use(thread, first_row, rows, runner)` for each.
template <class Use>
void visit_blocks(const Model& model, const Operations& list, const Table& table,
                  std::size_t threads, const Use& use) {
  const std::vector<const Column*> columns = input_columns(model, table);
  const auto run_task = [&](std::size_t task, std::size_t thread) {
    RowRunner<block_rows> runner(list);
    std::vector<float> raw(columns.size() * block_rows);
    const std::size_t end = std::min(table.rows(), (task + 1) * task_rows);
    for (std::size_t first = task * task_rows; first < end; first += block_rows) {
      const std::size_t rows = std::min(block_rows, end - first);
      for (std::size_t at = 0; at < columns.size(); ++at)
        std::copy_n(&columns[at]->values[first], rows, &raw[at * block_rows]);
      runner.forward(raw);
      use(thread, first, rows, runner);
    }
  };
  parallel_for((table.rows() + task_rows - 1) / task_rows, threads, run_task);
}

/// Calls `use(thread, row, answer, scores)` for every row, for a classifier.
template <class Use>
void predict_rows(const Model& model, const Table& table, std::size_t threads, const Use& use) {
  visit_blocks(model, operations_of(model), table, threads,
               [&](std::size_t thread, std::size_t first, std::size_t rows, auto& runner) {
                 const auto strips = runner.scores();
                 const auto answers = runner.classes();
                 std::vector<float> scores(strips.size());
                 for (std::size_t row = 0; row < rows; ++row) {
                   for (std::size_t at = 0; at < scores.size(); ++at) scores[at] = strips[at][row];
                   use(thread, first + row, answers[row], std::span<const float>(scores));
                 }
               });
}

/// Stores a regression's answer for every row.
inline void predict_numbers(const Model& model, const Operations& list, const Table& table,
                            std::span<double> numbers) {
  const TargetScale scale = model.regression.value_or(NumericTarget()).scale;
  visit_blocks(model, list, table, available_threads(),
               [&](std::size_t, std::size_t first, std::size_t rows, auto& runner) {
                 for (std::size_t row = 0; row < rows; ++row)
                   numbers[first + row] = scale.mean + scale.deviation * runner.outputs()[0][row];
               });
}

}  // namespace skerry
