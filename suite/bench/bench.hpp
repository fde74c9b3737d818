#pragma once

// What the benchmark programs share. A case does its own timing, because the things that it
// compares must take turns within one run; Google Benchmark names, selects and reports the cases.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "program/program.hpp"
#include "scaling/timing.hpp"

namespace skerry {

struct BenchOptions {
  std::uint64_t seed = 1;
  bool quick = false;
  std::string out;
  std::string proben1;
};

/// `seconds` is the time that Google Benchmark shows.
using Figures = std::map<std::string, double>;

struct Case {
  /// As `group/label`.
  std::string name;
  std::function<Figures()> measure;
};

struct CaseResult {
  std::string label;
  Figures figures;
};

/// By group.
using Measurements = std::map<std::string, std::vector<CaseResult>>;

struct Bench {
  std::string name;
  std::string summary;
  std::function<std::vector<Case>(const BenchOptions&)> cases;
  std::function<Document(const Measurements&, const BenchOptions&)> describe;
  std::vector<Flag> flags;
  /// The files that `describe` writes under `--out`, and the user's files, which none may replace.
  std::vector<std::string> outputs;
  const std::vector<std::string>* inputs = nullptr;
};

int run_bench(const Bench& bench, int argc, char** argv);

/// Lets the contestants take turns until `budget` seconds have passed, and gives each one's median.
std::vector<double> race(const std::vector<std::function<void()>>& contestants, double budget);

struct FigureColumn {
  std::string header;
  std::string figure;
  int decimals = 2;
};

/// Adds a heading, a note and a row for each of the group's cases, if it has any.
void add_group(Document& document, const Measurements& measurements, const std::string& group,
               const std::string& heading, const std::string& note,
               const std::vector<FigureColumn>& columns);

}  // namespace skerry
