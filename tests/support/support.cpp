#include "support/support.hpp"

#include <algorithm>
#include <cstdlib>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/data/encoding.hpp"
#include "skerry/data/splits.hpp"

namespace skerry::testing {

Table random_table(std::size_t rows, std::size_t inputs, std::size_t classes, Rng rng) {
  Table table{.target = "class", .prescaled = true};
  std::vector<std::vector<double>> scores(rows, std::vector<double>(classes));
  for (std::size_t input = 0; input < inputs; ++input) {
    Column column{.name = fmt::format("x{}", input)};
    const bool sparse = input % 3 == 2;
    std::vector<double> slopes(classes);
    for (double& slope : slopes) slope = rng.uniform(-1, 1);
    for (std::vector<double>& score : scores) {
      const double value = sparse ? static_cast<double>(rng.below(20) == 0) : rng.uniform();
      column.values.push_back(static_cast<float>(value));
      for (std::size_t label = 0; label < classes; ++label) {
        score[label] += slopes[label] * (sparse ? value : value - 0.5);
      }
    }
    table.columns.push_back(std::move(column));
  }
  for (std::size_t label = 0; label < classes; ++label) {
    table.classes.push_back(fmt::format("c{}", label));
  }
  for (const std::vector<double>& score : scores) {
    table.labels.push_back(static_cast<Label>(std::ranges::max_element(score) - score.begin()));
  }
  return table;
}

Dataset random_dataset(std::size_t rows, std::size_t inputs, std::size_t classes, Rng rng) {
  const Table table = random_table(rows, inputs, classes, rng);
  return encode(table, learn_encoding(table, all_rows(rows), Scaling::unit), all_rows(rows));
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "skerry-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
  write_file(path_ / name, content);
  return path_ / name;
}

}  // namespace skerry::testing
