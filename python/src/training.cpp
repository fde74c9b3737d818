#include "training.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/text.hpp"
#include "columns.hpp"
#include "columns/split_columns.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/train/problem.hpp"
#include "threads.hpp"

namespace py = pybind11;

namespace skerry::python {
namespace {

using Words = std::vector<std::string>;
using Genes = py::array_t<float, py::array::c_style | py::array::forcecast>;

/// The reader would take infinity for a word, and a column with many for categories.
void refuse_infinity(const NamedColumn& column) {
  const auto* const numbers = std::get_if<std::vector<double>>(&column.cells);
  if (numbers == nullptr) return;
  const auto found = std::ranges::find_if(*numbers, [](double x) { return std::isinf(x); });
  if (found == numbers->end()) return;
  throw InputError("the table:{}: column '{}' has infinity; a missing number is NaN",
                   found - numbers->begin() + 1, printable(column.name));
}

/// The target is the last column. A classifier's holds indices into `classes`, so that the reader
/// can neither merge two labels nor take one for missing.
Table table_of(const Words& names, const py::list& cells, const Words& classes,
               const std::string& group, const Words& categorical, const Words& ignore,
               const Words& missing, bool count_copies) {
  const std::vector<NamedColumn> columns = copy_columns(names, cells);
  TableOptions options{.target = names.back(),
                       .ignore = ignore,
                       .categorical = categorical,
                       .spellings = Spellings::keep,
                       .task = classes.empty() ? TaskKind::regression : TaskKind::classification};
  options.csv.missing = missing;
  options.split.group = group;
  options.split.random = group.empty();
  Table table;
  run(1, [&] {
    std::ranges::for_each(columns, refuse_infinity);
    table = make_table(columns, options);
    // `random` turned off the search for groups and an order, and with it that for copies.
    if (group.empty()) keep_copies_together(table);
  });
  if (count_copies) table.surplus.clear();
  if (!classes.empty()) table.classes = classes;
  // The groups are no column of the user's table.
  std::erase(table.source.columns, std::exchange(table.source.group, ""));
  return table;
}

/// It uses the table up.
Model fit_all_rows(Table& table, const std::string& method_name, const Words& assignments,
                   const std::vector<double>& class_weights, std::uint64_t seed,
                   std::size_t threads) {
  const Method& method = find_method(method_name);
  const Settings settings = method.configure(assignments);
  Model model;
  run_until_interrupted(threads, [&](const Observer& observer) {
    const FitOptions options{.seed = seed, .test_share = 0, .observer = observer};
    model = fit(std::move(table), method, settings, options).model;
  });
  for (const double weight : class_weights)
    model.decision_offsets.push_back(static_cast<float>(std::log(weight)));
  return model;
}

/// A Problem with the rows that it needs. Python's threads may share it.
class OwnedProblem {
 public:
  OwnedProblem(Table& table, std::size_t hidden, const Words& assignments)
      : table_(std::move(table)),
        settings_(with_data_settings({}, Scaling::unit, std::nullopt).set(assignments)) {
    run(1, [&] {
      rows_ = prepare(table_, {.training = all_rows(table_.rows())}, settings_, Rng(0));
      problem_ = std::make_unique<Problem>(Job{rows_.training, rows_.validation, settings_, Rng(0)},
                                           Architecture{hidden});
    });
  }

  std::size_t dimension() const { return problem_->dimension(); }

  py::array_t<double> evaluate(const Genes& candidates, std::size_t threads) {
    if (candidates.ndim() != 2 || static_cast<std::size_t>(candidates.shape(1)) != dimension()) {
      throw InputError("a batch has a row of {} numbers for each candidate, but its shape is {}",
                       dimension(), py::str(candidates.attr("shape")).cast<std::string>());
    }
    Batch batch(candidates.shape(0), dimension());
    for (std::size_t at = 0; at < batch.size(); ++at)
      std::copy_n(candidates.data() + at * dimension(), dimension(), batch[at].begin());
    run(threads, [&] {
      const std::scoped_lock lock(busy_);
      if (batch.size() > 0) problem_->evaluate(batch);
    });
    return py::array_t<double>(std::ssize(batch.costs), batch.costs.data());
  }

  /// It goes through `fit`, as a method whose search is already over.
  Model model(const Genes& genes) {
    if (genes.ndim() != 1 || static_cast<std::size_t>(genes.size()) != dimension()) {
      throw InputError("a candidate is a vector of {} numbers, but its shape is {}", dimension(),
                       py::str(genes.attr("shape")).cast<std::string>());
    }
    const std::span vector(genes.data(), dimension());
    const auto train = [&](const Job&) {
      const std::scoped_lock lock(busy_);
      return Trained{problem_->network(vector), problem_->evaluations()};
    };
    Model model;
    run(1, [&] {
      model = fit(table_, {.name = "python", .train = train}, settings_, {.test_share = 0}).model;
    });
    return model;
  }

 private:
  Table table_;
  Settings settings_;
  Prepared rows_;
  std::unique_ptr<Problem> problem_;
  std::mutex busy_;
};

}  // namespace

void bind_training(py::module_& module) {
  using namespace py::literals;
  py::class_<Table>(module, "Table")
      .def(py::init(&table_of), "names"_a, "columns"_a, "classes"_a, "group"_a, "categorical"_a,
           "ignore"_a, "missing"_a, "count_copies"_a)
      .def_property_readonly("notes", [](const Table& table) { return table.source.notes; })
      .def_property_readonly("warnings", [](const Table& table) { return table.source.warnings; })
      .def_property_readonly(
          "copies", [](const Table& table) { return std::ranges::count(table.surplus, true); });
  module.attr("default_method") = default_method;
  module.def("fit", &fit_all_rows, "table"_a, "method"_a, "settings"_a, "class_weights"_a, "seed"_a,
             "threads"_a);
  py::class_<OwnedProblem>(module, "Problem")
      .def(py::init<Table&, std::size_t, const Words&>())
      .def_property_readonly("dimension", &OwnedProblem::dimension)
      .def("evaluate", &OwnedProblem::evaluate)
      .def("model", &OwnedProblem::model);
}

}  // namespace skerry::python
