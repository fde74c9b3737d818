// The forward pass and the loss of one strip: four vectors of rows, whose sums for a group of units
// stay in registers.

#include <hwy/highway.h>

#include <bit>
#include <cstdint>
#include <span>

#include "kernel/activation-inl.hpp"
#include "kernel/population/genome.hpp"
#include "kernel/population/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::CappedTag<std::uint32_t, 16> words;
using Floats = decltype(hn::Zero(floats));
using Words = decltype(hn::Zero(words));

constexpr std::size_t lanes = hn::MaxLanes(floats);
constexpr std::size_t strip_vectors = 4;
constexpr std::size_t strip_rows = strip_vectors * lanes;
/// As many neurons as there are registers for: 32 with AVX-512, otherwise 16.
constexpr std::size_t widest_group = lanes == 16 ? 6 : 2;

/// Adding this to a smaller float leaves that float, rounded, in the low bits.
constexpr float rounding = 0x1p23F;
constexpr auto rounding_bits = std::bit_cast<std::uint32_t>(rounding);

/// Weighted sums of a strip's rows for `Units` units whose weights lie `stride` apart.
template <std::size_t Units>
struct Sums {
  Floats of[Units][strip_vectors];

  HWY_INLINE Sums(const float* biases, std::size_t stride) {
#pragma GCC unroll 8
    for (std::size_t unit = 0; unit < Units; ++unit) {
      for (Floats& sum : of[unit]) sum = hn::Set(floats, biases[unit * stride]);
    }
  }

  HWY_INLINE void add(const float* source, const float* weights, std::size_t stride) {
    Floats values[strip_vectors];
#pragma GCC unroll 4
    for (std::size_t part = 0; part < strip_vectors; ++part) {
      values[part] = hn::Load(floats, source + part * lanes);
    }
#pragma GCC unroll 8
    for (std::size_t unit = 0; unit < Units; ++unit) {
      const Floats weight = hn::Set(floats, weights[unit * stride]);
#pragma GCC unroll 4
      for (std::size_t part = 0; part < strip_vectors; ++part) {
        of[unit][part] = hn::MulAdd(weight, values[part], of[unit][part]);
      }
    }
  }
};

/// Writes the activations of the neurons from `first` on, in groups of `Units` and then smaller.
/// In `values`, one input lies `stride` after another.
template <std::size_t Units = widest_group>
HWY_INLINE void hidden_layer(Shape shape, const float* weights,
                             std::span<const std::uint32_t> inputs, const float* values,
                             std::size_t stride, float* HWY_RESTRICT activations,
                             std::size_t first = 0) {
  // A lone neuron has too few sums to fill the pipeline, so none is left over if that can be
  // helped.
  for (; first + Units <= shape.hidden && (Units < 3 || first + Units + 1 != shape.hidden);
       first += Units) {
    const float* const own = weights + shape.neuron(first);
    Sums<Units> sums(own, shape.neuron_size());
    for (const std::size_t input : inputs) {
      sums.add(values + input * stride, own + 1 + input, shape.neuron_size());
    }
#pragma GCC unroll 32
    for (std::size_t at = 0; at < Units * strip_vectors; ++at) {
      hn::Store(fast_tanh(floats, sums.of[at / strip_vectors][at % strip_vectors]), floats,
                activations + first * strip_rows + at * lanes);
    }
  }
  if constexpr (Units > 1) {
    if (first < shape.hidden) {
      hidden_layer<Units - 1>(shape, weights, inputs, values, stride, activations, first);
    }
  }
}

/// The labels, loss weights and target of a strip's rows. Tiles and Scan explain each.
struct Strip {
  const std::uint32_t* labels;
  const std::uint32_t* error_units;
  const float* squared_units;
  float low_target;
};

/// What the outputs so far say about each row.
struct Verdicts {
  Floats largest[strip_vectors];
  Words answer[strip_vectors];
  Floats squares[strip_vectors];
};

template <std::size_t Units, bool Opening>
HWY_INLINE void judge_outputs(const Strip& strip, Shape shape, const float* weights,
                              const float* activations, std::size_t first, Verdicts& verdicts) {
  Sums<Units> sums(weights + first, 1);
  const float* own = weights + shape.neuron(0) + 1 + shape.inputs + first;
  for (std::size_t neuron = 0; neuron < shape.hidden; ++neuron, own += shape.neuron_size()) {
    sums.add(activations + neuron * strip_rows, own, 1);
  }
#pragma GCC unroll 16
  for (std::size_t at = 0; at < Units * strip_vectors; ++at) {
    const std::size_t unit = at / strip_vectors;
    const std::size_t part = at % strip_vectors;
    const Floats sum = sums.of[unit][part];
    const Words output = hn::Set(words, static_cast<std::uint32_t>(first + unit));
    const auto own_class = hn::Eq(hn::Load(words, strip.labels + part * lanes), output);
    const Floats target = hn::IfThenElse(hn::RebindMask(floats, own_class), hn::Set(floats, 1.0F),
                                         hn::Set(floats, strip.low_target));
    const Floats miss = hn::Sub(fast_tanh(floats, sum), target);
    if (Opening && unit == 0) {
      verdicts.largest[part] = sum;
      verdicts.answer[part] = output;
      verdicts.squares[part] = hn::Mul(miss, miss);
      continue;
    }
    const auto leads = hn::Gt(sum, verdicts.largest[part]);
    verdicts.largest[part] = hn::IfThenElse(leads, sum, verdicts.largest[part]);
    verdicts.answer[part] =
        hn::IfThenElse(hn::RebindMask(words, leads), output, verdicts.answer[part]);
    verdicts.squares[part] = hn::MulAdd(miss, miss, verdicts.squares[part]);
  }
}

/// In the tiles' units.
struct RowLosses {
  Words errors[strip_vectors];
  /// With `rounding` added.
  Floats squares[strip_vectors];
};

HWY_INLINE RowLosses output_layer(const Strip& strip, Shape shape, const float* weights,
                                  const float* activations) {
  Verdicts verdicts;
  std::size_t done = 2 + shape.outputs % 2;
  if (done == 2) {
    judge_outputs<2, true>(strip, shape, weights, activations, 0, verdicts);
  } else {
    judge_outputs<3, true>(strip, shape, weights, activations, 0, verdicts);
  }
  for (; done < shape.outputs; done += 2) {
    judge_outputs<2, false>(strip, shape, weights, activations, done, verdicts);
  }
  RowLosses rows;
#pragma GCC unroll 4
  for (std::size_t part = 0; part < strip_vectors; ++part) {
    const std::size_t at = part * lanes;
    const auto right = hn::Eq(verdicts.answer[part], hn::Load(words, strip.labels + at));
    rows.errors[part] = hn::IfThenZeroElse(right, hn::Load(words, strip.error_units + at));
    rows.squares[part] =
        hn::MulAdd(verdicts.squares[part], hn::Load(floats, strip.squared_units + at),
                   hn::Set(floats, rounding));
  }
  return rows;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
