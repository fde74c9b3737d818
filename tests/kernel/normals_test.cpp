#include "kernel/population/normals.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "base/threefry.hpp"
#include "skerry/base/aligned.hpp"
#include "support/genomes.hpp"

namespace skerry::testing {
namespace {

AlignedVector<float> normals(std::size_t count, std::uint32_t generation = 0,
                             std::uint32_t member = 0, std::uint64_t seed = 1) {
  AlignedVector<float> drawn(padded(count));
  draw_normals(Rng(seed), generation, member, std::span(drawn).first(count));
  return drawn;
}

double mean_product(std::span<const float> a, std::span<const float> b) {
  const std::size_t count = std::min(a.size(), b.size());
  double sum = 0;
  for (std::size_t at = 0; at < count; ++at) sum += double{a[at]} * b[at];
  return sum / static_cast<double>(count);
}

constexpr std::size_t many = 1 << 18;
/// Four standard errors of the mean of that many numbers with a variance of 1.
const double noise = 4 / std::sqrt(many);

}  // namespace

BOOST_AUTO_TEST_SUITE(bulk_normals)

BOOST_AUTO_TEST_CASE(have_the_moments_and_the_distribution_of_the_standard_normal) {
  AlignedVector<float> drawn = normals(many);
  const std::array<double, 9> moments = {1, 0, 1, 0, 3, 0, 15, 0, 105};
  for (std::size_t power = 1; power <= 4; ++power) {
    double mean = 0;
    for (const float z : drawn) mean += std::pow(z, power) / many;
    const double deviation = std::sqrt(moments[2 * power] - moments[power] * moments[power]);
    BOOST_TEST(std::abs(mean - moments[power]) < noise * deviation, "moment " << power);
  }
  std::ranges::sort(drawn);
  double kolmogorov = 0;
  for (std::size_t at = 0; at < many; ++at) {
    const double below = std::erfc(-drawn[at] / std::numbers::sqrt2) / 2;
    kolmogorov = std::max(kolmogorov, std::abs(below - static_cast<double>(at) / many));
  }
  BOOST_TEST(kolmogorov < 1.95 / std::sqrt(many));
}

BOOST_AUTO_TEST_CASE(are_uncorrelated_across_genes_members_generations_and_seeds) {
  const AlignedVector<float> drawn = normals(many);
  for (const std::size_t lag : {1, 8, 16, 32, 48, 64})
    BOOST_TEST(std::abs(mean_product(drawn, std::span(drawn).subspan(lag))) < noise, "lag " << lag);
  for (const auto& other : {normals(many, 1), normals(many, 0, 1), normals(many, 0, 0, 2)})
    BOOST_TEST(std::abs(mean_product(drawn, other)) < noise);
}

BOOST_AUTO_TEST_CASE(are_box_and_mullers_transform_of_their_words_on_every_target) {
  on_every_simd_target([](const std::string& target) {
    double worst = 0;
    for (std::uint32_t member = 0; member < 1000; ++member) {
      const AlignedVector<float> drawn = normals(32, 7, member);
      for (std::uint32_t lane = 0; lane < 16; ++lane) {
        const auto words = threefry(Rng(1).key(), lane, 7, member, CounterUse::bulk);
        const float u = static_cast<float>((words.v[0] & INT32_MAX) | 1) * 0x1p-31F;
        const double radius = std::sqrt(-2 * std::log(double{u}));
        const double angle = static_cast<std::int32_t>(words.v[1]) * std::numbers::pi * 0x1p-32;
        const double x = (words.v[0] > INT32_MAX ? -radius : radius) * std::cos(angle);
        const double y = radius * std::sin(angle);
        worst = std::max(worst, std::hypot(drawn[lane] - x, drawn[16 + lane] - y) / radius);
      }
    }
    BOOST_TEST(worst < 5e-7, target << " is off by " << worst);
  });
}

BOOST_AUTO_TEST_CASE(write_nothing_past_their_padding) {
  for (const std::size_t count : {1, 16, 17, 38, 64, 65}) {
    const AlignedVector<float> longer = normals(128);
    AlignedVector<float> drawn(128, 99);
    draw_normals(Rng(1), 0, 0, std::span(drawn).first(count));
    BOOST_TEST(std::ranges::equal(std::span(drawn).first(padded(count)),
                                  std::span(longer).first(padded(count))));
    BOOST_TEST(drawn[padded(count)] == 99);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
