#include "fuzz/readers.hpp"

#include <array>
#include <boost/test/unit_test.hpp>

#include "skerry/base/rng.hpp"

namespace skerry::testing {
namespace {

void mutate(std::string& text, Rng& rng) {
  static constexpr std::array tokens = {"\"",         ",",
                                        ";",          "\n",
                                        "\r",         "\t",
                                        " ",          "=",
                                        "-",          "+",
                                        "0",          "9",
                                        "\xff",       "nan",
                                        "1e999",      "[]",
                                        "{",          "'",
                                        "null",       "1e39",
                                        "4294967296", "18446744073709551615"};
  const std::size_t at = rng.below(text.size() + 1);
  const std::size_t length = rng.below(12);
  switch (rng.below(5)) {
    case 0:
      text.erase(at, length);
      break;
    case 1:
      text.insert(at, text.substr(rng.below(text.size() + 1), 4 * length));
      break;
    case 2:
      text.replace(at, 1, 1, static_cast<char>(rng.below(256)));
      break;
    default:
      text.replace(at, length % 2, tokens[rng.below(tokens.size())]);
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_damaged_text_is_read_soundly_or_refused_as_bad_input) {
  constexpr std::uint64_t trials = 3000;
  for (const Reader& reader : readers()) {
    for (const std::string& sample : reader.samples) BOOST_CHECK_NO_THROW(reader.read(sample));
    std::size_t accepted = 0;
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      Rng rng = Rng(1).fork(reader.name).fork(trial);
      std::string text = reader.samples[rng.below(reader.samples.size())];
      for (std::size_t left = 1 + rng.below(3); left > 0; --left) mutate(text, rng);
      BOOST_TEST_INFO(reader.name << " on " << text);
      BOOST_CHECK_NO_THROW(accepted += reader.accepts(text) ? 1 : 0);
    }
    BOOST_TEST((accepted > 0 && accepted < trials), reader.name << " accepted " << accepted);
  }
}

}  // namespace skerry::testing
