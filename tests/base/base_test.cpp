#include <boost/test/unit_test.hpp>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/number.hpp"
#include "skerry/base/files.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/base/rng.hpp"
#include "skerry/base/settings.hpp"
#include "support/support.hpp"

using namespace skerry;
using namespace skerry::testing;

BOOST_AUTO_TEST_CASE(the_hash_matches_fnv1a_reference_values) {
  BOOST_TEST(Hash().add("a").value() == 0xaf63dc4c8601ec8cU);
  BOOST_TEST(Hash().add("foobar").value() == 0x85944171f73967e8U);
}

BOOST_AUTO_TEST_CASE(a_fork_ignores_what_its_parent_has_drawn) {
  Rng used(7);
  for (int draw = 0; draw < 9; ++draw) used.word();
  BOOST_TEST(used.fork("split").fork(3).word() == Rng(7).fork("split").fork(3).word());
}

BOOST_AUTO_TEST_CASE(neighbouring_seeds_and_forks_share_no_stream) {
  std::set<Rng::Key> keys;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (std::uint64_t a = 0; a < 20; ++a) {
      keys.insert(Rng(seed).fork(a).key());
      keys.insert(Rng(seed << 32 | 99).fork(a << 32).key());
      for (std::uint64_t b = 0; b < 8; ++b) keys.insert(Rng(seed).fork(a).fork(b).key());
    }
  }
  BOOST_TEST(keys.size() == 20U * 20 * 10);
}

BOOST_AUTO_TEST_CASE(every_order_of_four_items_is_equally_likely) {
  Rng rng(1);
  std::map<std::array<int, 4>, double> counts;
  for (int trial = 0; trial < 24000; ++trial) {
    std::array items = {0, 1, 2, 3};
    rng.shuffle(std::span<int>(items));
    ++counts[items];
  }
  double chi_square = 0;
  for (const auto& [order, count] : counts) chi_square += (count - 1000) * (count - 1000) / 1000;
  BOOST_TEST(counts.size() == 24U);
  BOOST_TEST(chi_square < 49.7);  // p = 0.001 at 23 degrees of freedom
}

BOOST_AUTO_TEST_CASE(only_whole_finite_numbers_parse) {
  BOOST_TEST(parse_number<double>("+1.5").value_or(0) == 1.5);
  BOOST_TEST(parse_number<double>("-2e3").value_or(0) == -2000);
  for (const char* text : {"", "+", "+-1", "nan", "inf", "1e999", "1.5x", "1 "}) {
    BOOST_TEST(!parse_number<double>(text), text);
  }
  BOOST_TEST(!parse_number<std::size_t>("-1"));
}

BOOST_AUTO_TEST_CASE(settings_are_checked_and_recorded_in_one_spelling) {
  Settings settings({count_setting("population", 30, 4, 100, ""),
                     real_setting("rate", 0.5, 0, 1, ""),
                     choice_setting("mode", "a", {"a", "b"}, "")});
  BOOST_TEST(settings.set("rate=+2.50e-1").set("mode=b").record() ==
             "population=30 rate=0.25 mode=b");
  const auto refused = [&](const char* text) { return refusal([&] { settings.set(text); }); };
  BOOST_TEST(refused("population=3") ==
             "setting 'population' must be a whole number from 4 to 100, not '3'");
  BOOST_TEST(mentions(refused("population=4.5"), "'population'"));
  BOOST_TEST(mentions(refused("rate=nan"), "'rate'"));
  BOOST_TEST(mentions(refused("mode=c"), "a or b"));
  BOOST_TEST(mentions(refused("speed=1"), "unknown setting 'speed'"));
  BOOST_TEST(mentions(refused("rate"), "name=value"));
}

BOOST_AUTO_TEST_CASE(a_failed_write_leaves_nothing_behind) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path() / "taken" / "inside");
  BOOST_CHECK_THROW(write_file(folder.path() / "taken", "text"), std::exception);
  BOOST_TEST(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  BOOST_TEST(
      mentions(refusal([&] { read_file(folder.path() / "absent"); }), "absent: cannot read"));
  BOOST_TEST(read_file(folder.write("file", "text")) == "text");
}

BOOST_AUTO_TEST_CASE(a_parallel_loop_visits_each_index_once_and_passes_exceptions_on) {
  std::vector<int> visits(1000);
  parallel_for(visits.size(), 5, [&](std::size_t index, std::size_t) { ++visits[index]; });
  BOOST_TEST(std::ranges::count(visits, 1) == 1000);
  const auto failing = [](std::size_t index, std::size_t) {
    if (index >= 17) throw std::runtime_error(std::to_string(index));
  };
  BOOST_CHECK_EXCEPTION(parallel_for(1000, 5, failing), std::runtime_error,
                        [](const auto& error) { return error.what() == std::string("17"); });
}
