#pragma once

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "support/shell.hpp"

namespace skerry::testing {

/// A folder in which `skerry` can be run.
struct Workspace {
  ScratchFolder folder;

  Workspace() {
    folder.write("skerry", "#!/bin/sh\nexec '" SKERRY_CLI "' \"$@\"\n");
    shell(folder, "chmod +x skerry");
  }

  Outcome run(std::string_view command) const {
    return shell(folder, fmt::format("export PATH=.:$PATH OMP_NUM_THREADS=1; {}", command));
  }
  Outcome succeed(std::string_view command) const {
    Outcome outcome = run(command);
    BOOST_TEST(outcome.code == 0, command << ": " << outcome.err);
    return outcome;
  }
  void refuse(std::string_view command, std::string_view cause) const {
    const Outcome outcome = run(command);
    BOOST_TEST((outcome.code == 2 && mentions(outcome.err, cause) && outcome.out.empty()),
               command << ": " << outcome.err);
  }
  std::string file(std::string_view name) const { return read_file(folder.path() / name); }
  nlohmann::json json(std::string_view command) const {
    return nlohmann::json::parse(succeed(fmt::format("skerry {} --json", command)).out);
  }

  /// Writes the header, and then `row(rng, index)` for each of the rows.
  template <class Row>
  void write(std::string_view name, std::string_view header, std::size_t rows, Rng rng,
             Row row) const {
    std::string text = fmt::format("{}\n", header);
    for (std::size_t index = 0; index < rows; ++index) (text += row(rng, index)) += '\n';
    folder.write(name, text);
  }

  /// Writes 1,000 rows to t.csv and 1,500 more of the same kind to new.csv.
  template <class Row>
  void write_pair(std::string_view header, int seed, Row row) const {
    write("t.csv", header, 1000, Rng(seed).fork("training"), row);
    write("new.csv", header, 1500, Rng(seed).fork("new"), row);
  }

  /// Fits m.json to t.csv.
  nlohmann::json fit(int seed, std::string_view flags = "") const {
    return json(fmt::format("fit t.csv -o m.json --seed {} {}", seed, flags));
  }
  /// Of m.json, on new.csv.
  double fresh_error() const { return json("evaluate m.json new.csv")["error_percent"]; }
};

/// Nearly normal, with mean 0 and deviation 1.
inline double normal(Rng& rng) {
  double sum = -6;
  for (int draw = 0; draw < 12; ++draw) sum += rng.uniform();
  return sum;
}

inline const char* label(bool yes) {
  return yes ? "yes" : "no";
}

inline constexpr std::array seeds = {1, 2, 3};

}  // namespace skerry::testing
