// g++ turns a choice between two floats into vector code only if it may compute both. The results
// stay the same.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-trapping-math", "fp-contract=off")
#endif

#include "model/runner.hpp"

#include <algorithm>

#include "model/arithmetic.hpp"

namespace skerry {
namespace {

template <std::size_t Width>
std::array<float, Width> read(const Reading& reading, const float* raw) {
  std::array<float, Width> values;
  const Reading own = reading;
  for (std::size_t row = 0; row < Width; ++row) {
    const float x = raw[row] - own.centre;
    const float held = x < own.low ? own.low : x > own.high ? own.high : x;
    values[row] = (x != x ? own.missing : held) * own.gain;
  }
  if (own.compressed) {
    for (float& value : values) value = op_compress(own.shift + value);
  }
  return values;
}

template <std::size_t Width>
std::array<int, Width> find_keys(const Lookup& lookup, const float* raw) {
  std::array<int, Width> keys;
  keys.fill(unknown_key);
  if (lookup.codes.empty()) std::transform(raw, raw + Width, keys.begin(), op_category);
  for (int key = 0; const float code : lookup.codes) {
    for (std::size_t row = 0; row < Width; ++row) keys[row] = raw[row] == code ? key : keys[row];
    ++key;
  }
  const int missing = lookup.key_if_missing;
  for (std::size_t row = 0; row < Width; ++row)
    keys[row] = raw[row] != raw[row] ? missing : keys[row];
  return keys;
}

template <std::size_t Width>
void bend(Curve curve, std::array<float, Width>& sums) {
  if (curve == Curve::ramp) {
    for (float& sum : sums) sum = op_ramp(sum);
  } else if (curve == Curve::tanh) {
    for (float& sum : sums) sum = op_tanh(sum);
  } else if (curve == Curve::softsign) {
    for (float& sum : sums) sum = op_softsign(sum);
  }
}

}  // namespace

float value_of(const Reading& reading, float raw) {
  return read<1>(reading, &raw)[0];
}

int key_of(const Lookup& lookup, float raw) {
  return find_keys<1>(lookup, &raw)[0];
}

template <std::size_t Width>
void RowRunner<Width>::look_up(const Lookup& lookup, const float* raw) {
  const std::array keys = find_keys<Width>(lookup, raw);
  Strip* const sums = &values_[list_.readings.size()];
  // Offering a few entries to all rows at once is faster than a search for each row.
  if (lookup.entries.size() <= 2 * Width) {
    for (const auto [key, sum, exact] : lookup.entries) {
      const auto amount = static_cast<float>(exact);
      for (std::size_t row = 0; row < Width; ++row) sums[sum][row] += keys[row] == key ? amount : 0;
    }
    return;
  }
  for (std::size_t row = 0; row < Width; ++row) {
    auto entry = std::ranges::lower_bound(lookup.entries, keys[row], {}, &Lookup::Entry::key);
    for (; entry != lookup.entries.end() && entry->key == keys[row]; ++entry)
      sums[entry->sum][row] += static_cast<float>(entry->amount);
  }
}

template <std::size_t Width>
void RowRunner<Width>::forward(std::span<const float> raw) {
  scored_ = false;
  Strip* next = values_.data();
  for (const Reading& reading : list_.readings)
    *next++ = read<Width>(reading, &raw[reading.column * Width]);
  for (std::size_t at = 0; at < list_.sums.size(); ++at)
    next[at].fill(static_cast<float>(list_.sums[at].bias));
  for (const Lookup& lookup : list_.lookups) look_up(lookup, &raw[lookup.column * Width]);
  for (const Sum& sum : list_.sums) {
    Strip total = *next;
    for (const Link& link : sum.links) {
      const auto weight = static_cast<float>(link.weight);
      const Strip& source = values_[link.source];
      // Unrolled, the totals stay in vector registers.
#pragma GCC unroll 32
      for (std::size_t row = 0; row < Width; ++row) total[row] += weight * source[row];
    }
    bend(sum.curve, total);
    *next++ = total;
  }
}

template <std::size_t Width>
auto RowRunner<Width>::scores() -> std::span<const Strip> {
  if (scored_) return scores_;
  scored_ = true;
  const std::span<const Strip> sums = outputs();
  Strip largest = sums[0];
  Strip total{};
  for (const Strip& sum : sums) {
    for (std::size_t row = 0; row < Width; ++row)
      largest[row] = sum[row] > largest[row] ? sum[row] : largest[row];
  }
  for (std::size_t label = 0; label < sums.size(); ++label) {
    Strip score;
    for (std::size_t row = 0; row < Width; ++row)
      total[row] += score[row] = op_decay(largest[row] - sums[label][row]);
    scores_[label] = score;
  }
  for (Strip& score : scores_) {
    for (std::size_t row = 0; row < Width; ++row) score[row] /= total[row];
  }
  return scores_;
}

template <std::size_t Width>
std::array<Label, Width> RowRunner<Width>::classes() {
  const std::span<const Strip> sums = outputs();
  const auto& threshold = list_.threshold;
  std::array<Label, Width> best{};
  Strip largest{};
  bool first = true;
  for (Label label = 0; label < sums.size(); ++label) {
    // A threshold's class can win only by its threshold.
    if (threshold && label == threshold->label) continue;
    const float offset = list_.decision_offsets.empty() ? 0 : list_.decision_offsets[label];
    for (std::size_t row = 0; row < Width; ++row) {
      const float merit = sums[label][row] + offset;
      const bool wins = first || merit > largest[row];
      best[row] = wins ? label : best[row];
      largest[row] = wins ? merit : largest[row];
    }
    first = false;
  }
  if (!threshold) return best;
  const Strip& own = scores()[threshold->label];
  for (std::size_t row = 0; row < Width; ++row)
    best[row] = own[row] >= threshold->score ? threshold->label : best[row];
  return best;
}

template class RowRunner<1>;
template class RowRunner<block_rows>;

}  // namespace skerry
