// bench-interfaces: each thing that a user does, through the library and through the programs.

#include <dlfcn.h>
#include <fmt/format.h>

#include <memory>

#include "bench/problems.hpp"
#include "bench/workbench.hpp"
#include "skerry/base/files.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/stats/comparison.hpp"
#include "skerry/study/scores.hpp"
#include "skerry/study/study.hpp"

namespace skerry {
namespace {

struct Input {
  std::size_t rows;
  std::size_t columns;
  /// Caps the papers' methods, which would take minutes to converge on large data. 0 does not.
  std::size_t steps;
  BenchOptions options;

  std::string name() const { return fmt::format("{} x {}", rows, columns); }
  Table table() const { return synthetic_table(rows, columns, 3, options.seed); }
  double budget() const { return options.quick ? 0 : 1; }
  FitOptions fit_options() const { return {.seed = options.seed}; }
};

double count(std::size_t value) {
  return static_cast<double>(value);
}

Figures both_ways(const Input& input, const std::function<void()>& library,
                  const std::function<void()>& program) {
  const std::vector<double> seconds = race({library, program}, input.budget());
  return {{"seconds", seconds[0]}, {"library", 1e3 * seconds[0]}, {"program", 1e3 * seconds[1]}};
}

Figures time_reading(const Input& input) {
  const Workbench bench;
  const std::string file = bench.write(input.table());
  const double seconds = race({[&] { read_table(file); }}, input.budget())[0];
  return {{"seconds", seconds},
          {"library", 1e3 * seconds},
          {"rate", 1e-6 * count(std::filesystem::file_size(file)) / seconds}};
}

Figures time_fit(const Input& input, const Method& method) {
  const Workbench bench;
  const std::string file = bench.write(input.table());
  std::vector<std::string> command = {
      "skerry", "fit", file, "--method", method.name, "--seed", std::to_string(input.options.seed)};
  Settings settings = method.defaults;
  for (const char* cap : {"max-generations", "max-epochs"}) {
    if (input.steps == 0 || method.name == default_method || !settings.has(cap)) continue;
    command.insert(command.end(), {"--set", fmt::format("{}={}", cap, input.steps)});
    settings.set(command.back());
  }
  Fit fitted;
  Figures figures = both_ways(
      input, [&] { fitted = fit(read_table(file), method, settings, input.fit_options()); },
      [&] { bench.run_ours(command); });
  const Training& training = fitted.model.training;
  figures["evaluations"] = count(training.evaluations);
  figures["per_row"] = 1e9 * fitted.seconds / count(training.evaluations * training.rows);
  return figures;
}

Figures time_prediction(const Input& input) {
  const Workbench bench;
  const Table table = input.table();
  const std::string file = bench.write(table);
  const Method& method = find_method("island-de");
  // A model that reads every column, so that the two sizes are like for like.
  const Model model =
      fit(table, method, method.configure(plain_de(4, 5)), input.fit_options()).model;
  save_model(model, bench.path("model.json"));
  write_file(
      bench.path("model.c"),
      export_c(model, "model") + "int classify(const float *x) { return model_predict(x); }\n");
  bench.run({"cc", "-O2", "-shared", "-fPIC", bench.path("model.c"), "-o", bench.path("model.so")});
  const std::shared_ptr<void> compiled(dlopen(bench.path("model.so").c_str(), RTLD_NOW),
                                       [](void* handle) { return handle && dlclose(handle); });
  if (!compiled) throw std::runtime_error(dlerror());
  const auto classify = reinterpret_cast<int (*)(const float*)>(dlsym(compiled.get(), "classify"));

  std::vector<float> rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const Column& column : table.columns) rows.push_back(column.values[row]);
  }
  std::vector<Label> ours(table.rows());
  std::vector<Label> exported(table.rows());
  Predictor predictor(model);
  const auto each_row = [&](std::vector<Label>& answers, const auto& answer) {
    for (std::size_t row = 0; row < answers.size(); ++row) {
      answers[row] = answer(std::span(rows).subspan(row * input.columns, input.columns));
    }
  };
  const std::vector<double> seconds =
      race({[&] { each_row(ours, [&](auto row) { return predictor.predict(row); }); },
            [&] { each_row(exported, [&](auto row) { return classify(row.data()); }); },
            [&] {
              bench.run_ours({"skerry", "predict", bench.path("model.json"), file});
            }},
           input.budget());
  if (ours != exported) throw std::logic_error("the exported C disagrees with the library");
  const double to_ns = 1e9 / count(table.rows());
  return {{"seconds", seconds[0]},
          {"library", seconds[0] * to_ns},
          {"exported", seconds[1] * to_ns},
          {"program", seconds[2] * to_ns}};
}

Figures time_cv(const Input& input) {
  const Workbench bench;
  const std::string file = bench.write(input.table());
  const Method& method = find_method(default_method);
  const std::uint64_t seed = input.options.seed;
  return both_ways(
      input,
      [&] {
        const auto data = name_dataset("data", read_table(file));
        run_study({.cells = {{data, method, method.defaults, Protocol::cv(1, 4)}}, .seed = seed});
      },
      [&] {
        bench.run_ours({"skerry", "cv", file, "--folds", "4", "--repeats", "1", "--seed",
                        std::to_string(seed)});
      });
}

/// As many runs as the input has rows, of four methods.
Figures time_report(const Input& input) {
  const Workbench bench;
  Rng rng(input.options.seed);
  std::string text = "dataset,method,repeat,fold,train_rows,test_rows,test_errors\n";
  for (std::size_t run = 0; run < input.rows; ++run) {
    text += fmt::format("d{},m{},{},{},900,100,{}\n", run / 1200, run % 4, run / 40 % 30,
                        run / 4 % 10, rng.below(20));
  }
  const std::string file = bench.path("runs.csv");
  write_file(file, text);
  return both_ways(
      input, [&] { compare_all(scores_of(read_runs(file))); },
      [&] {
        bench.run_ours({"ttest-report", file});
      });
}

std::vector<Case> cases(const BenchOptions& options) {
  std::vector<Input> inputs = {{600, 12, 0, options}};
  if (!options.quick) inputs.push_back({200'000, 40, 20, options});
  std::vector<Case> all;
  for (const Input& input : inputs) {
    all.push_back({"read/" + input.name(), [=] { return time_reading(input); }});
    for (const Method& method : methods()) {
      all.push_back({fmt::format("fit/{}, {}", input.name(), method.name),
                     [=] { return time_fit(input, method); }});
    }
    all.push_back({"predict/" + input.name(), [=] { return time_prediction(input); }});
    all.push_back({"cv/" + input.name(), [=] { return time_cv(input); }});
    all.push_back({fmt::format("report/{} runs", input.rows), [=] { return time_report(input); }});
  }
  return all;
}

Document describe(const Measurements& measurements, const BenchOptions& /*options*/) {
  const FigureColumn library{"library", "library", 1};
  const FigureColumn program{"program", "program", 1};
  Document document;
  add_group(document, measurements, "read", "Reading CSV", "Milliseconds, on synthetic numbers.",
            {library, {"MB/s", "rate", 0}});
  add_group(document, measurements, "fit", "Fitting",
            "Milliseconds from the file to the model. On the large input, every method but the "
            "default stops after 20 generations or epochs.",
            {library,
             program,
             {"evaluations", "evaluations", 0},
             {"ns per row and evaluation", "per_row"}});
  add_group(
      document, measurements, "predict", "Predicting",
      "Nanoseconds per row, with 4 hidden neurons. The program also starts, reads the CSV and "
      "writes its answers.",
      {library, {"exported C", "exported", 1}, program});
  add_group(document, measurements, "cv", "Cross-validating",
            "Milliseconds for four folds of the default method.", {library, program});
  add_group(document, measurements, "report", "Comparing runs", "Milliseconds, as ttest-report.",
            {library, program});
  return document;
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  return skerry::run_bench(
      {"bench-interfaces", "Each interface, small and large", skerry::cases, skerry::describe},
      argc, argv);
}
