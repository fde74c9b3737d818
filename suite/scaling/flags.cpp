#include "scaling/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/number.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/model/fit.hpp"

namespace skerry {
namespace {

bool is_given(const Flag& flag) {
  if (const auto* text = std::get_if<std::string*>(&flag.value)) return !(*text)->empty();
  const auto* list = std::get_if<std::vector<std::string>*>(&flag.value);
  return list != nullptr && !(*list)->empty();
}

}  // namespace

std::vector<Flag> ScalingFlags::flags_about_data() {
  Command command{
      .flags = {{"--method", &methods, fmt::format("A method (default: {})", default_method)},
                {"--runs", &runs, "Runs of the study (default: 4 for each thread, at least 8)"}}};
  training.add_to(command, "[method:]name=a,b,... Every combination is timed");
  table.add_to(command);
  return command.flags;
}

std::vector<Flag> ScalingFlags::flags() {
  std::vector<Flag> all = {
      {"DATA", &data, "CSV, TSV or .dt files to time, or - for standard input"},
      {"--counts", &counts, "Thread counts, as in 1,2,4 (default: doubling up to --threads)"},
      {"--repeats", &repeats, "Timings of each count"}};
  std::ranges::move(flags_about_data(), std::back_inserter(all));
  return all;
}

void ScalingFlags::check() {
  if (repeats == 0) throw InputError("--repeats must be at least 1");
  if (!data.empty()) return;
  for (const Flag& flag : flags_about_data()) {
    if (is_given(flag)) throw InputError("{} needs a data file", flag.names);
  }
}

std::vector<std::size_t> ScalingFlags::thread_counts() const {
  std::set<std::size_t> chosen;
  std::istringstream parts(counts);
  for (std::string part; std::getline(parts, part, ',');) {
    const auto count = parse_number<std::size_t>(part);
    if (!count || *count == 0 || *count > 4096) {
      throw InputError("--counts takes thread counts from 1 to 4096, as in 1,2,4, not '{}'",
                       counts);
    }
    chosen.insert(*count);
  }
  if (chosen.empty()) {
    const std::size_t most = available_threads();
    for (std::size_t count = 1; count < most; count *= 2) chosen.insert(count);
    chosen.insert(most);
  }
  return {chosen.begin(), chosen.end()};
}

std::size_t ScalingFlags::study_runs() const {
  if (runs.empty()) return std::max(8UL, 4 * std::min(thread_counts().back(), usable_cores()));
  const std::size_t count = parse_number<std::size_t>(runs).value_or(0);
  if (count < 2) throw InputError("--runs takes a whole number, 2 or more, not '{}'", runs);
  return count;
}

}  // namespace skerry
