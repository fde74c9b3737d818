#include "harness/table_data.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"

namespace skerry {
namespace {

struct Size {
  std::size_t rows;
  std::size_t classes;
};

/// A CSV file that is cut off is still a CSV file, so only its size gives it away.
const std::map<std::string, Size> sizes = {
    {"cancer", {699, 2}}, {"diabetes", {768, 2}}, {"thyroid", {7200, 3}}};

const std::map<std::string, std::string> stand_ins = {
    {"cancer1", "cancer-a"}, {"cancer2", "cancer-b"}, {"cancer3", "cancer-c"}};

void check_size(const Table& table, const std::string& name, const std::filesystem::path& path) {
  const Size size = sizes.at(name);
  if (table.rows() == size.rows && table.classes.size() == size.classes) return;
  throw InputError("{}: has {} rows in {} classes, but the {} data has {} in {}; is it cut off?",
                   path.string(), table.rows(), table.classes.size(), name, size.rows,
                   size.classes);
}

Table read_bundled(const std::string& name) {
  const std::filesystem::path path = datasets_folder() / (name + ".csv");
  // The papers split these tables at random, copies and all.
  Table table = read_table(path, {.split = {.random = true}});
  check_size(table, name, path);
  return table;
}

std::size_t quarter(std::size_t count) {
  return (count + 3) / 4;
}

/// The first `training` rows train, the next quarter of all validates, and the rest is tested.
Split consecutive_split(const Rows& rows, std::size_t training) {
  const auto validation = rows.begin() + static_cast<std::ptrdiff_t>(training);
  const auto test = validation + static_cast<std::ptrdiff_t>(quarter(rows.size()));
  Split split{{rows.begin(), validation}, {validation, test}, {test, rows.end()}};
  for (Rows* part : {&split.training, &split.validation, &split.test}) std::ranges::sort(*part);
  return split;
}

/// As PROBEN1 splits: half, a quarter and a quarter of a shuffle, not stratified.
Split shuffled_split(std::size_t count, Rng rng) {
  Rows rows = all_rows(count);
  rng.shuffle(std::span(rows));
  return consecutive_split(rows, 2 * quarter(count));
}

}  // namespace

std::filesystem::path datasets_folder() {
  const char* const chosen = std::getenv("SKERRY_DATASETS");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  const std::filesystem::path bin = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return bin.parent_path() / "share/skerry/datasets";
}

std::shared_ptr<const NamedDataset> load_bundled(const std::string& name) {
  return name_dataset(name, read_bundled(name));
}

std::shared_ptr<const NamedDataset> load_in_order(const std::string& name) {
  Table table = read_bundled(name);
  Split split = consecutive_split(all_rows(table.rows()), table.rows() - 2 * quarter(table.rows()));
  return name_dataset(in_order_name(name), std::move(table), std::move(split));
}

std::string stand_in_name(const std::string& name) {
  return stand_ins.contains(name) ? stand_ins.at(name) : name;
}

std::shared_ptr<const NamedDataset> load_proben1(const std::string& name,
                                                 const std::filesystem::path& folder) {
  if (folder.empty()) {
    Table table = read_bundled("cancer");
    // A stand-in is a dataset, so it is the same whatever a study's seed.
    Split split = shuffled_split(table.rows(), Rng(0).fork(stand_in_name(name)));
    return name_dataset(stand_in_name(name), std::move(table), std::move(split));
  }
  const std::filesystem::path path = folder / (name + ".dt");
  Proben1File file = read_proben1(path);
  check_size(file.table, "cancer", path);
  return name_dataset(name, std::move(file.table), std::move(file.split));
}

}  // namespace skerry
