#pragma once

// A table is data: which methods run on which datasets, and the published figure beside each.

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "harness/makers.hpp"
#include "harness/published.hpp"
#include "skerry/stats/series.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

enum class Splits {
  proben1,    ///< the split of a PROBEN1 file, or of its stand-in
  tenfold,    ///< repeated 10-fold cross-validation
  quarters,   ///< each run tests a fresh quarter of the rows, and another quarter validates
  resampled,  ///< each run tests a fresh tenth of the rows
  in_order,   ///< the file's first half trains, its next quarter validates and its last is tested
};

struct Entry {
  std::string dataset;
  Splits splits = Splits::tenfold;
  /// Empty in a row that only quotes a published figure.
  std::string method;
  /// The method's name in datasets/published/errors.csv, if it is there.
  std::string published;
  /// `name=value`. The user cannot change them.
  std::vector<std::string> settings;
  /// What tells it from other entries of the method, as in `rprop/L-BP`.
  std::string variant;
  /// The published method that this one stands in for, known to us only at second hand.
  std::string reading_of;
  /// Empty unless the dataset is the user's.
  std::filesystem::path file;

  std::string name() const;
  /// The name as a reader sees it.
  std::string label() const { return reading_of.empty() ? name() : name() + " (our reading)"; }
  /// What its runs call their dataset, which tells a split of our own from the published one.
  std::string dataset_name(bool has_proben1) const;
};

struct TableRow {
  Entry entry;
  std::vector<RunRecord> runs;
  std::optional<Published> published;

  /// The entry's dataset or, if that is what ran, its stand-in.
  const std::string& dataset() const { return runs.empty() ? entry.dataset : runs.front().dataset; }
  bool on_stand_in() const { return entry.splits == Splits::proben1 && dataset() != entry.dataset; }
  /// The entry's, unless `--protocol holdout` replaced them.
  Splits splits() const;
  /// The runs as the statistics take them.
  Series series(const Metric& metric = {}) const;

  /// Takes a member of RunRecord, or a function of one.
  template <class Measure>
  Summary summary(Measure measure) const {
    std::vector<double> values;
    values.reserve(runs.size());
    for (const RunRecord& run : runs)
      values.push_back(static_cast<double>(std::invoke(measure, run)));
    return summarize(values);
  }
  /// The published figure of that column as text, or nothing.
  std::string quote(const std::string& column, int decimals) const;
};

using TableRows = std::vector<TableRow>;

struct TableSpec {
  /// Of the program, and of its folder in a reproduction.
  std::string name;
  std::string title;
  std::string introduction;
  std::vector<Entry> entries;
  /// What follows the main grid.
  Document (*details)(const TableRows&) = [](const TableRows&) { return Document(); };
  /// False if the details take the place of the main grid, which would be too long to read.
  bool has_main_grid = true;
  /// `name=value` for every method that has the setting, unless the user gives another.
  std::vector<std::string> defaults;
  /// Entries without a dataset. A table that has them can run on the user's own, by `--tables`.
  std::vector<Entry> contestants;
  /// If set, the runs are traced, and `draw` makes those files, unless the folder is empty.
  struct {
    Document (*draw)(const TableRows&, const std::filesystem::path& folder,
                     const std::string& note) = nullptr;
    std::vector<std::string> files;
  } pictures;

  /// Enters each contestant on 50/25/25 splits of that dataset.
  void add_dataset(const std::string& dataset, const std::filesystem::path& file = {});
};

/// Gives each entry its runs. An entry without any is left out, and so is a quoted figure whose
/// dataset has none.
TableRows fill_table(const TableSpec& table, std::span<const RunRecord> runs);

/// A table's runs are all of one task.
bool is_regression(const TableRows& rows);

std::vector<RunRecord> all_runs(const TableRows& rows);

inline constexpr const char* table_legend =
    "Figures are means over runs, ± the standard deviation. Only those marked published come from "
    "a paper. Balanced error is the mean over classes. Largest class is the error of always "
    "answering that class, and a constant run gave one answer for every row.";

/// A caution if the rows of some dataset made unlike numbers of evaluations.
Document unlike_budgets(const TableRows& rows);

/// The main grid, its notes and the table's details, without a heading.
Document describe_table(const TableSpec& table, const TableRows& rows);

/// The main grid with one number to a cell, for other programs.
Grid table_figures(const TableRows& rows, std::span<const Provenance> made_by);

/// The settings in force, once for each method.
Bullets describe_settings(const TableRows& rows);

/// The `main` of a table's program.
int run_table(const TableSpec& table, int argc, char** argv);

}  // namespace skerry
