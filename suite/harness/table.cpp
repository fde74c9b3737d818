#include "harness/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/table_data.hpp"
#include "skerry/base/error.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

bool belongs(const RunRecord& run, const Entry& entry) {
  if (run.method != entry.method) return false;
  if (run.dataset != entry.dataset_name(true) && run.dataset != entry.dataset_name(false))
    return false;
  const std::vector<std::string> settings = split_settings(run.settings);
  return std::ranges::all_of(entry.settings, [&](const std::string& assignment) {
    return std::ranges::count(settings, assignment) > 0;
  });
}

}  // namespace

std::string Entry::name() const {
  if (method.empty()) return published;
  return variant.empty() ? method : fmt::format("{}/{}", method, variant);
}

std::string Entry::dataset_name(bool has_proben1) const {
  if (splits == Splits::in_order) return in_order_name(dataset);
  return has_proben1 || splits != Splits::proben1 ? dataset : stand_in_name(dataset);
}

Splits TableRow::splits() const {
  const bool replaced =
      entry.splits == Splits::tenfold && !runs.empty() && runs.front().protocol == "holdout";
  return replaced ? Splits::quarters : entry.splits;
}

Series TableRow::series(const Metric& metric) const {
  std::vector<Series> found = group_scores(scores_of(runs, metric)).series;
  Series series = found.empty() ? Series{dataset()} : std::move(found.front());
  series.name = entry.label();
  return series;
}

std::string TableRow::quote(const std::string& column, int decimals) const {
  const std::optional<double> figure = published ? published->figure(column) : std::nullopt;
  return figure ? fmt::format("{:.{}f}", *figure, decimals) : "";
}

void TableSpec::add_dataset(const std::string& dataset, const std::filesystem::path& file) {
  for (Entry entry : contestants) {
    entry.dataset = dataset;
    entry.splits = Splits::quarters;
    entry.file = file;
    entries.push_back(std::move(entry));
  }
}

TableRows fill_table(const TableSpec& table, std::span<const RunRecord> runs) {
  const std::filesystem::path path = datasets_folder() / "published/errors.csv";
  const std::vector<Published> figures = read_published(path);
  TableRows rows;
  for (const Entry& entry : table.entries) {
    TableRow row{entry};
    for (const Published& figure : figures) {
      if (figure.dataset == entry.dataset && figure.method == entry.published)
        row.published = figure;
    }
    if (!row.published && !entry.published.empty()) {
      throw InputError("{}: has no figure for {} on {}", path.string(), entry.published,
                       entry.dataset);
    }
    for (const RunRecord& run : runs) {
      if (!belongs(run, entry)) continue;
      const RunRecord& first = row.runs.empty() ? run : row.runs.front();
      if (run.settings != first.settings || run.protocol != first.protocol ||
          run.dataset != first.dataset) {
        throw InputError("{}: the runs of {} on {} differ in settings, protocol or data",
                         table.name, entry.name(), entry.dataset);
      }
      row.runs.push_back(run);
    }
    const bool dataset_ran = !rows.empty() && rows.back().entry.dataset == entry.dataset;
    if (entry.method.empty() ? dataset_ran : !row.runs.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

bool is_regression(const TableRows& rows) {
  return !rows.empty() && !rows[0].runs.empty() && rows[0].runs[0].is_regression();
}

std::vector<RunRecord> all_runs(const TableRows& rows) {
  std::vector<RunRecord> runs;
  for (const TableRow& row : rows) runs.insert(runs.end(), row.runs.begin(), row.runs.end());
  return runs;
}

}  // namespace skerry
