#include "fuzz/readers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "model/formulas.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/stats/comparison.hpp"
#include "skerry/study/run_file.hpp"
#include "skerry/study/scores.hpp"

namespace skerry::testing {
namespace {

void require(bool holds, const char* fact) {
  if (!holds) throw std::logic_error(std::string("untrue: ") + fact);
}

/// The path of a file in memory that holds `text`, until the next call.
std::string as_file(const std::string& text) {
  static const int file = memfd_create("fuzz", 0);
  const auto size = static_cast<ssize_t>(text.size());
  require(ftruncate(file, size) == 0 && pwrite(file, text.data(), text.size(), 0) == size,
          "the text was stored");
  return fmt::format("/proc/self/fd/{}", file);
}

void check_table(const Table& table) {
  require(table.rows() > 0, "there are rows");
  require(std::ranges::max(table.labels) < table.classes.size(), "each label is a class");
  for (const Column& column : table.columns) {
    require(column.values.size() == table.rows(), "a column has a value per row");
    const auto categories = static_cast<float>(column.categories.size());
    for (const float value : column.values) {
      require(
          categories == 0 ? !std::isinf(value) : value >= unknown_category && value < categories,
          "a value is finite, missing, or a category");
    }
  }
}

void read_csv(const std::string& text) {
  check_table(read_table(as_file(text)));
}

void read_dt(const std::string& text) {
  const auto [table, split] = read_proben1(as_file(text));
  check_table(table);
  require(split.training.size() + split.validation.size() + split.test.size() == table.rows(),
          "the split holds every row");
}

void use_model(const Model& model) {
  Predictor predictor(model);
  for (const float value : {0.0F, -1.0F, NAN}) {
    const std::vector row(model.inputs.size(), value);
    if (model.regression) {
      predictor.predict_number(row);
    } else {
      require(predictor.predict(row) < model.classes.size(), "a prediction is a class");
    }
  }
  formulas(model);
  export_c(model, "model");
  export_c(model, "model", {CType::int16});
}

void read_model(const std::string& text) {
  const Model model = parse_model(text, "model");
  const std::string again = model_json(model);
  require(model_json(parse_model(again, "again")) == again, "a model survives saving");
  use_model(model);
  for (const FrontPoint& point : model.training.front) {
    if (!point.network.layers.empty()) use_model(with_size(model, point.weights));
  }
}

void read_run_file(const std::string& text) {
  const std::vector<RunRecord> runs = read_runs(as_file(text)).runs;
  const std::string again = runs_header() + runs_lines(runs);
  require(parse_runs(again, "again").runs.size() == runs.size(), "runs survive saving");
  for (const Comparison& pair : compare_all(scores_of(runs)).pairs) {
    require(pair.p_holm >= 0 && pair.p_holm <= 1, "p is a probability");
  }
}

/// A method's name, then its assignments.
void read_settings(const std::string& text) {
  const std::vector<std::string> words = split_settings(text);
  const Method& method = find_method(words.empty() ? "" : words[0]);
  const std::string record = method.configure(std::span(words).subspan(1)).record();
  require(method.configure(split_settings(record)).record() == record, "settings survive saving");
}

const std::string patients =
    "dose,ward,note,outcome\n1.5,east,,ill\n2,\"west, upper\",x,well\nNA,east,,ill\n"
    "-3e2,north,x,well\n0.25,east,,well\n7,north,x,ill\n";

std::string sample_model() {
  const Method& method = find_method("rprop");
  const Settings settings = method.configure({{"layers=2", "max-epochs=5"}});
  return model_json(fit(read_table(as_file(patients)), method, settings).model);
}

/// Its front has a constant, and a pruned network that reads more than the model's own.
std::string sample_regression() {
  const Table table =
      read_table(as_file(patients), {.target = "dose", .task = TaskKind::regression});
  const Encoding encoding = learn_encoding(table, all_rows(table.rows()), Scaling::standard);
  Network pruned = make_network(3, {{2, Activation::smooth_relu}, {1}}, true);
  pruned.layers[0].prune(2);
  pruned.layers[1].prune(0);
  Model model = make_model(table, encoding, make_network(1, {{1}}), {2.5, 100});
  keep_front(model, table, encoding, {{.network = make_network(0, {{1}})}, {.network = pruned}});
  return model_json(model);
}

std::vector<std::string> sample_settings() {
  std::vector<std::string> samples;
  for (const Method& method : methods()) {
    samples.push_back(method.name + " " + method.defaults.record());
  }
  return samples;
}

}  // namespace

bool Reader::accepts(const std::string& text) const {
  try {
    read(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all = {
      {"csv",
       {patients, "\xEF\xBB\xBFWard 3\r\n\r\n;a;b;c\r\n0;1,5;2;-1\r\n1;2,25;?;1\r\n2;0,5;7;1\r\n",
        "1.5\t4\t2\n2.5\t3\t4\n0.5\t9\t2\n",
        "sep=|\nuser|day|x|y\n7|2024-01-30|5%|a\n7|31/1/2024|NA|b\n8|1 Feb 2024|9%|a\n",
        "\"x\"  \"y\"\n\"1\"  500000001  a\n\"2\"  500000002  b\n\"3\"  500000004  a\n"},
       read_csv},
      {"dt",
       {"bool_in=0\nreal_in=2\nbool_out=2\nreal_out=0\ntraining_examples=2\n"
        "validation_examples=1\ntest_examples=1\n0.1 0.2 1 0\n0.9 1 0 1\n0 0.3 1 0\n1 0.5 0 1\n"},
       read_dt},
      {"model", {sample_model(), sample_regression()}, read_model},
      {"runs",
       {"dataset,method,repeat,fold,train_rows,test_rows,test_errors\nd,a,0,0,90,10,1\n"
        "d,a,0,1,90,10,4\nd,b,0,0,90,10,2\nd,b,0,1,90,10,3\n",
        runs_header() + runs_lines({{{.dataset = "=d",
                                      .method = "m",
                                      .settings = "a=1 b=2",
                                      .protocol = "cv",
                                      .train_rows = 9,
                                      .test_rows = 1,
                                      .kept_columns = {0, 3}}}})},
       read_run_file},
      {"settings", sample_settings(), read_settings},
  };
  return all;
}

}  // namespace skerry::testing
