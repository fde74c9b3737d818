#pragma once

// What a study is to run: cells of (dataset, method, settings, protocol), and their splits.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "skerry/data/splits.hpp"
#include "skerry/data/table.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

struct NamedDataset {
  std::string name;
  Table table;
  /// The split that came with the data, which the `fixed` protocol needs.
  std::optional<Split> split;
  /// Of the values, labels or targets, and split, so that runs on other data are never taken for
  /// these. If the rows have groups, a hyphen and the hash of those follow.
  std::string hash;
};

/// NamedDataset::hash without its groups.
std::string hash_of(const Table& table, const std::optional<Split>& split,
                    std::optional<std::size_t> ignored_column = std::nullopt);

/// The most folds that the table can be cut into.
std::size_t most_folds(const Table& table);

/// Fills in the hash. Cells share the result.
std::shared_ptr<const NamedDataset> name_dataset(std::string name, Table table,
                                                 std::optional<Split> split = std::nullopt);

/// One run of a cell. Repeats and folds count from 0.
struct RunId {
  std::uint64_t seed = 0;
  std::size_t repeat = 0;
  std::size_t fold = 0;
};

struct Protocol {
  enum class Kind { fixed, holdout, cv };

  Kind kind = Kind::fixed;
  std::size_t repeats = 1;
  /// 1 unless the kind is cv.
  std::size_t folds = 1;
  /// 0 unless the kind is holdout.
  double test_share = 0;

  /// Every run has the dataset's own split.
  static Protocol fixed(std::size_t runs) { return {Kind::fixed, runs}; }
  /// Every run draws a stratified set of test rows.
  static Protocol holdout(std::size_t runs, double share) {
    return {Kind::holdout, runs, 1, share};
  }
  /// Repeated stratified cross-validation or, for rows in time order, forward_split.
  static Protocol cv(std::size_t repeats, std::size_t folds) { return {Kind::cv, repeats, folds}; }

  std::string name() const;
  std::size_t runs() const { return repeats * folds; }
  /// Runs are numbered by repeat and then fold.
  RunId run(std::uint64_t seed, std::size_t number) const {
    return {seed, number / folds, number % folds};
  }
};

struct Cell {
  std::shared_ptr<const NamedDataset> dataset;
  /// From find_method, or the caller's own.
  Method method;
  /// From Method::configure.
  Settings settings = method.defaults;
  Protocol protocol;
};

/// Throws InputError if the cell cannot run, as with more folds than rows, or a numeric target for
/// a method that cannot regress.
void check_cell(const Cell& cell);

/// The root of a repeat's random streams.
Rng repeat_stream(const Protocol& protocol, RunId run);

/// It depends on no method or setting, and not on how many repeats there are. Only a fixed split
/// has validation rows; `prepare` draws them for the others.
Split split_of(const NamedDataset& dataset, const Protocol& protocol, RunId run);

/// The splits as CSV, so that another tool can run on them. A line has `dataset`, `protocol`,
/// `seed`, `repeat`, `fold` and `tested`: the test rows, counted from 0 and parted by spaces. If a
/// dataset is in time order, `unused` lists the later rows, which do not train either. Cells
/// that share a split list it once.
std::string folds_csv(std::span<const Cell> cells, std::uint64_t seed);

}  // namespace skerry
