#include "bench/scaling_growth.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>

#include "bench/problems.hpp"
#include "skerry/base/files.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

struct Size {
  std::size_t rows = 10'000;
  std::size_t inputs = 20;
  std::size_t population = 30;
};

Figures measure_growth(Size larger, const BenchOptions& options) {
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  std::vector<std::function<void()>> jobs;
  std::array<double, 2> bytes{};
  for (const Size size : {Size{}, larger}) {
    std::vector<std::string> settings = plain_de(4, options.quick ? 2 : 100);
    settings.push_back(fmt::format("population={}", size.population));
    const Prepared data = synthetic_problem(size.rows, {size.inputs, 4, 3}, options.seed).load();
    jobs.emplace_back([=, &peak = bytes[jobs.size()]] {
      const Method& method = find_method("island-de");
      const double before = heap();
      method.train({data.training, data.validation, method.configure(settings), Rng(options.seed),
                    [&](const Progress&) {
                      peak = std::max(peak, heap() - before);
                      return true;
                    }});
    });
  }
  std::vector<double> seconds;
  with_threads(1, [&] { seconds = race(jobs, options.quick ? 0 : 3); });
  return {{"base_seconds", seconds[0]}, {"seconds", seconds[1]}, {"time", seconds[1] / seconds[0]},
          {"base_bytes", bytes[0]},     {"bytes", bytes[1]},     {"memory", bytes[1] / bytes[0]}};
}

}  // namespace

std::vector<Case> growth_cases(const BenchOptions& options) {
  return {{"growth/rows", [=] { return measure_growth({.rows = 100'000}, options); }},
          {"growth/inputs", [=] { return measure_growth({.inputs = 200}, options); }},
          {"growth/population", [=] { return measure_growth({.population = 300}, options); }}};
}

void report_growth(Document& document, const Measurements& measurements,
                   const BenchOptions& options) {
  add_group(document, measurements, "growth", "Ten times the size",
            "Against 10,000 rows, 20 inputs and 30 networks, on one thread. Memory is the heap "
            "that training holds.",
            {{"times the time", "time", 1}, {"times the memory", "memory", 1}});
  if (options.out.empty() || !measurements.contains("growth")) return;
  Grid grid{{"grown", "base_seconds", "seconds", "time", "base_bytes", "bytes", "memory"}};
  for (const auto& [label, figures] : measurements.at("growth")) {
    std::vector<std::string>& cells = grid.rows.emplace_back(1, label);
    for (const std::string& name : std::span(grid.header).subspan(1)) {
      cells.push_back(fmt::to_string(figures.at(name)));
    }
  }
  write_file(std::filesystem::path(options.out) / growth_file, render({{grid}}, Format::csv));
}

}  // namespace skerry
