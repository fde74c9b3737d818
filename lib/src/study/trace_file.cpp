#include "study/trace_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <optional>
#include <unordered_map>

#include "base/number.hpp"
#include "csv/csv_writer.hpp"
#include "skerry/base/error.hpp"
#include "study/run.hpp"

namespace skerry {
namespace {

constexpr std::size_t added_columns = 4;

std::string before_numbers(const RunRecord& run) {
  return fmt::format("{},{},{}", csv_cell(run.dataset, Formulas::escape),
                     csv_cell(run.method, Formulas::escape),
                     csv_cell(run.settings, Formulas::escape));
}

std::string after_numbers(const RunRecord& run, TraceFormat format) {
  if (!format.wide) return "";
  return fmt::format(",{},{},{},{}", run.protocol, run.folds, run.test_share, run.data_hash);
}

/// Only the first three cells can hold a comma, so a line is taken apart from its end.
std::string_view cut_last_cell(std::string_view& line) {
  const std::size_t comma = line.rfind(',');
  if (comma == std::string_view::npos) return {};
  const std::string_view cell = line.substr(comma + 1);
  line = line.substr(0, comma);
  return cell;
}

/// A trace of one milestone.
std::optional<StoredTrace> parse_line(std::string_view line, TraceFormat format) {
  std::string_view left = line;
  for (std::size_t at = 0; format.wide && at < added_columns; ++at) cut_last_cell(left);
  const std::string_view added = line.substr(left.size());
  const auto cost = parse_number<double>(cut_last_cell(left));
  const auto evaluations = parse_number<std::uint64_t>(cut_last_cell(left));
  const auto fold = parse_number<std::uint64_t>(cut_last_cell(left));
  const auto repeat = parse_number<std::uint64_t>(cut_last_cell(left));
  if (!cost || !evaluations || !fold || !repeat) return std::nullopt;
  return StoredTrace{std::string(left).append(added), *repeat, *fold, {{*evaluations, *cost}}};
}

[[noreturn]] void refuse(const std::filesystem::path& path, std::size_t line) {
  throw InputError("{}:{}: damaged or unreadable; remove the file to have its traces made again",
                   path.string(), line);
}

TraceFormat read_header(std::istream& file, const std::filesystem::path& path) {
  std::string line;
  std::getline(file, line);
  for (const TraceFormat format : {TraceFormat{false}, TraceFormat{true}}) {
    // A file that was cut within its header holds no trace, and that is no damage.
    if (file.eof() ? format.header().starts_with(line) : format.header() == line + '\n')
      return format;
  }
  refuse(path, 1);
}

}  // namespace

TraceFormat TraceFormat::for_cells(std::span<const Cell> cells) {
  std::unordered_map<std::string, std::string> rest_of;
  for (const Cell& cell : cells) {
    const RunRecord run = blank_record(cell, {});
    const std::string rest = after_numbers(run, {true});
    if (rest_of.emplace(before_numbers(run), rest).first->second != rest) return {true};
  }
  return {false};
}

TraceFormat TraceFormat::of_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  return read_header(file, path);
}

std::string TraceFormat::header() const {
  return fmt::format("dataset,method,settings,repeat,fold,evaluations,training_cost{}\n",
                     wide ? ",protocol,folds,test_share,data_hash" : "");
}

std::string TraceFormat::lines(const RunRecord& run) const {
  const std::string before = before_numbers(run);
  const std::string after = after_numbers(run, *this);
  std::string text;
  for (const auto& [evaluations, cost] : run.trace)
    text +=
        fmt::format("{},{},{},{},{}{}\n", before, run.repeat, run.fold, evaluations, cost, after);
  return text;
}

std::string TraceFormat::label(const RunRecord& run) const {
  return before_numbers(run) + after_numbers(run, *this);
}

void read_traces(const std::filesystem::path& path,
                 const std::function<void(const StoredTrace&)>& use) {
  std::ifstream file(path);
  const TraceFormat format = read_header(file, path);
  StoredTrace trace;
  std::size_t number = 2;
  for (std::string line; std::getline(file, line) && !file.eof(); ++number) {
    std::optional<StoredTrace> next = parse_line(line, format);
    if (!next) refuse(path, number);
    if (next->label == trace.label && next->repeat == trace.repeat && next->fold == trace.fold) {
      trace.milestones.push_back(next->milestones.front());
      continue;
    }
    if (!trace.milestones.empty()) use(trace);
    trace = std::move(*next);
  }
  if (file.bad()) refuse(path, number);
  if (!trace.milestones.empty()) use(trace);
}

bool is_whole(const StoredTrace& trace, const RunRecord& run) {
  const Milestone& last = trace.milestones.back();
  return last.evaluations >= run.evaluations && last.training_cost == run.training_cost;
}

}  // namespace skerry
