#include "harness/plot.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "harness/plot_parts.hpp"
#include "harness/table_plots.hpp"
#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;

/// The picture. The test fails if gnuplot says anything.
std::string draw(const std::vector<Panel>& panels, const std::string& note = "") {
  const testing::ScratchFolder folder;
  const auto log = folder.write("log", "");
  {
    struct Redirection {
      int original = dup(STDERR_FILENO);
      int file;
      ~Redirection() {
        dup2(original, STDERR_FILENO);
        close(original);
        close(file);
      }
    } const redirection{.file = open(log.c_str(), O_WRONLY)};
    dup2(redirection.file, STDERR_FILENO);
    write_svg(folder.path() / "plot.svg", panels, 2, note);
  }
  BOOST_TEST(read_file(log) == "");
  return read_file(folder.path() / "plot.svg");
}

std::string log_labels(double low, double high) {
  std::string labels;
  for (const Tick& tick : fit_axis({std::log10(low), std::log10(high)}, true, 6).ticks) {
    if (!tick.label.empty()) labels += tick.label + ' ';
  }
  return labels;
}

}  // namespace

BOOST_AUTO_TEST_CASE(text_stays_text_in_every_part_of_a_plot) {
  const testing::ScratchFolder folder;
  const std::string text = "'a_b' `echo x` @m 5%d <i> &#x; \\n\n\"q\"'";
  const std::string shown =
      "&#x27;a_b&#x27; `echo x` @m 5&#x25;d &lt;i> &#x26;#x; &#x5c;n \"q\"&#x27;";
  const auto file = folder.path() / "it's.svg";
  write_svg(file, {{.title = "1" + text,
                    .x_label = "2" + text,
                    .y_label = "3" + text,
                    .series = {{"4" + text, {{0, 1}, {1, 2}}}}},
                   {.series = {{"", {{0, 1}, {1, 2}}}}, .categories = {"5" + text, "b"}}});
  const std::string svg = read_file(file);
  for (const char* part : {"1", "2", "3", "4", "5"}) BOOST_TEST(mentions(svg, part + shown), part);
  BOOST_TEST(!mentions(svg, "<i>"));
}

BOOST_AUTO_TEST_CASE(no_two_series_share_a_colour) {
  Panel panel{.series = {{"chosen", {{0, 0}, {1, 1}}, PlotStyle::line, 3}}};
  for (double at = 1; panel.series.size() < 60; ++at) {
    panel.series.push_back({fmt::to_string(at), {{0, at}, {1, at}}});
  }
  const std::string svg = draw({panel});
  std::set<std::string> colours;
  for (std::size_t at = 1; at <= panel.series.size(); ++at) {
    const std::size_t group = svg.find(fmt::format("id=\"gnuplot_plot_{}a\"", at));
    const std::size_t colour = svg.find("stroke='rgb(", group);
    BOOST_REQUIRE(colour != std::string::npos);
    colours.insert(svg.substr(colour, svg.find(')', colour) - colour));
  }
  BOOST_TEST(colours.size() == panel.series.size());
}

BOOST_AUTO_TEST_CASE(gnuplot_never_warns_of_an_empty_or_impossible_range) {
  const std::vector<std::vector<PlotPoint>> awkward = {
      {{1, 1}}, {{0, 0}}, {{2, 5, 9}, {2, 5}}, {{-1, NAN}, {1e-9, 1e12, NAN}, {1e9, 1e12 + 1}}};
  std::vector<Panel> panels;
  for (const auto& points : awkward) {
    for (const PlotStyle style : {PlotStyle::line, PlotStyle::cloud, PlotStyle::error_bars}) {
      for (const bool log : {false, true}) {
        panels.push_back({.series = {{"a", points, style}}, .log_x = log, .log_y = log});
      }
    }
  }
  panels.push_back({.series = {{"a", {{0, 1, 1}}, PlotStyle::error_bars}},
                    .categories = {std::string(200, 'x')}});
  BOOST_TEST(mentions(draw(panels, "commit abc"), "commit abc"));
}

BOOST_AUTO_TEST_CASE(a_log_axis_has_a_few_round_labels_over_any_range) {
  BOOST_TEST(log_labels(0.001, 10) == "0.001 0.01 0.1 1 10 ");
  BOOST_TEST(log_labels(10, 200) == "10 20 50 100 200 ");
  BOOST_TEST(log_labels(22, 29) == "22 24 26 28 ");
  BOOST_TEST(log_labels(1e-6, 1e6) == "1e-06 0.001 1 1000 1e+06 ");
}

BOOST_AUTO_TEST_CASE(each_protocol_of_a_dataset_has_its_own_panel) {
  const auto row = [](Splits splits, const char* protocol, double share) {
    RunRecord run{.dataset = "d", .protocol = protocol, .test_rows = 1};
    run.folds = 5;
    run.test_share = share;
    return TableRow{{"d", splits, "ga"}, {run}};
  };
  std::string titles;
  for (const Panel& panel :
       spread_panels({row(Splits::proben1, "fixed", 0), row(Splits::tenfold, "cv", 0),
                      row(Splits::resampled, "holdout", 0.1)})) {
    titles += panel.title + ';';
  }
  BOOST_TEST(titles == "d, fixed split;d, 5-fold cross-validation;d, 10% held out;");
}

}  // namespace skerry
