#include "study/run_text.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace skerry {
namespace {

/// It parts the pieces of a text, since neither CSV nor JSON can hold it.
constexpr char divider = '\0';

}  // namespace

void RunPacker::add(const RunRecord& run) {
  rows_ += runs_lines({&run, 1});
  traces_ += fmt::format("{}\n", run.trace.size());
  for (const auto& [evaluations, cost] : run.trace)
    traces_ += fmt::format("{} {}\n", evaluations, cost);
}

std::string RunPacker::take() {
  return runs_header() + std::exchange(rows_, {}) + divider + std::exchange(traces_, {});
}

std::vector<RunRecord> unpack_runs(const std::string& text, const std::string& source) {
  const std::size_t end = text.find(divider);
  std::vector<RunRecord> runs = parse_runs(text.substr(0, end), source).runs;
  std::istringstream traces(text.substr(end + 1));
  traces.imbue(std::locale::classic());
  for (RunRecord& run : runs) {
    std::size_t length = 0;
    traces >> length;
    run.trace.resize(length);
    for (auto& [evaluations, cost] : run.trace) traces >> evaluations >> cost;
  }
  return runs;
}

std::string pack_result(const RunResult& result) {
  RunPacker packer;
  packer.add(result.record);
  return packer.take() + divider + result.model;
}

RunResult unpack_result(const std::string& text, const std::string& source) {
  const std::size_t end = text.rfind(divider);
  return {unpack_runs(text.substr(0, end), source).at(0), text.substr(end + 1)};
}

}  // namespace skerry
