#include "report/pictures.hpp"

#include <algorithm>

#include "harness/table_plots.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

/// A point for each of our means that has a published one, and the line on which the two agree.
std::vector<Panel> agreement_panels(const TableRows& rows) {
  Panel panel{"Our test errors against the published ones", "published error %", "our error %"};
  panel.log_x = panel.log_y = true;
  // With the tally above it, it has to fit one screen.
  panel.height = 260;
  std::vector<double> errors;
  for (const TableRow& row : rows) {
    const double ours = row.summary(&RunRecord::error_percent).mean;
    // A logarithmic axis has no place for an error of zero.
    if (ours == 0 || !row.published || row.on_stand_in()) continue;
    const std::string name =
        row.entry.method + (row.published->runs == 1U ? " (one published run)" : "");
    auto series = std::ranges::find(panel.series, name, &PlotSeries::name);
    if (series == panel.series.end())
      series = panel.series.insert(series, {name, {}, PlotStyle::points});
    series->points.push_back({row.published->mean, ours});
    errors.insert(errors.end(), {row.published->mean, ours});
  }
  if (errors.empty()) return {};
  const auto [low, high] = std::ranges::minmax(errors);
  panel.series.push_back({"equal", {{low, low}, {high, high}}, PlotStyle::dashes, 1});
  return {panel};
}

}  // namespace

Document Pictures::draw(const Figure& figure, const std::vector<Panel>& panels, std::size_t columns,
                        const std::string& explanation) const {
  if (panels.empty()) return {};
  write_svg(folder / figure.file, panels, columns, note);
  Document document;
  if (!explanation.empty()) document.add(Paragraph{explanation});
  return document.add(figure);
}

Document Pictures::agreement(const TableRows& rows) const {
  return draw({"agreement.svg", "Our errors against the published ones"}, agreement_panels(rows), 1,
              "");
}

Document Pictures::spread(const TableRows& rows) const {
  return draw({"spread.svg", "The spread of test error"}, spread_panels(rows), 3,
              "The test error of every run in the papers' tables, with our mean and the published "
              "figure.");
}

Document Pictures::islands(const TableRows& rows) const {
  const auto traced = std::ranges::find_if(rows, [](const TableRow& row) {
    return row.dataset() == "thyroid" && row.entry.method == "island-de";
  });
  if (traced == rows.end()) return {};
  // It has to be trained again, and the longest runs take ten times as long as most.
  std::vector<RunRecord> runs = traced->runs;
  std::ranges::stable_sort(runs, {}, &RunRecord::evaluations);
  return draw({"islands.svg", "Cost against generation"}, trace_panels(runs[(runs.size() - 1) / 2]),
              1,
              "The run of island-de on thyroid of median length, with a line for each island. At "
              "each growth the smallest island goes, and a larger one starts from random weights.");
}

Document Pictures::penalties(const TableRows& rows) const {
  return draw({"penalties.svg", "Error against the strength of each penalty"}, penalty_panels(rows),
              2,
              "Mean test error against μ, with its standard deviation. The dashed line is the "
              "published figure.");
}

Document Pictures::size(std::span<const RunRecord> runs) const {
  return draw({"size.svg", "Error against network size"}, size_panels(runs), 1,
              "Mean test error, with its standard deviation, against the mean number of weights. "
              "Lower and further left is better.");
}

}  // namespace skerry
