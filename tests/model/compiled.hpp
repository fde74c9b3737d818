#pragma once

// Runs exported headers through the system's compilers.

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "model/specimens.hpp"
#include "support/shell.hpp"

namespace skerry::testing {

/// The table's rows, and some that are missing, unknown, between categories or absurd throughout.
inline std::vector<std::vector<float>> rows_of(const Specimen& one) {
  std::vector<std::vector<float>> rows;
  for (std::size_t row = 0; row < one.table.rows(); ++row) rows.push_back(one.raw(row));
  for (const float odd : {NAN, -NAN, -1.0F, -0.0F, 0.5F, 4e4F, 3e38F, INFINITY, -INFINITY})
    rows.emplace_back(one.model.inputs.size(), odd);
  return rows;
}

inline std::string c_row(std::span<const float> raw) {
  std::string text = "{";
  for (const float value : raw) {
    text += std::isfinite(value) ? fmt::format("{:a}f,", value)
                                 : fmt::format("{}{},", std::signbit(value) ? "-" : "",
                                               std::isnan(value) ? "NAN" : "INFINITY");
  }
  return text + "0},\n";
}

/// The program must print that without a warning: with undefined behaviour trapped, where
/// multiply-adds may be fused, and as C++. A second file only includes the headers.
inline void check_output(const ScratchFolder& folder, const std::string& includes,
                         const std::string& program, const std::string& expected) {
  folder.write("main.c", "#include <math.h>\n#include <stdio.h>\n#include <string.h>\n" + program);
  folder.write("unused.c", includes);
  for (const char* compiler : {"cc -std=c99 -O0 -fsanitize=undefined,float-cast-overflow "
                               "-fsanitize-undefined-trap-on-error",
                               "cc -std=gnu99 -O2 -march=native", "c++ -x c++ -std=c++17 -O1"}) {
    const auto outcome =
        shell(folder, fmt::format("{} -Wall -Wextra -pedantic -Wconversion -Wdouble-promotion "
                                  "-Wshadow -Werror main.c unused.c && ./a.out",
                                  compiler));
    BOOST_TEST(outcome.err == "");
    BOOST_TEST((outcome.code == 0 && outcome.out == expected), compiler);
  }
}

}  // namespace skerry::testing
