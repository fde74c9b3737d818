// The forward and backward passes of a Wiring, over one block of rows. Each node has a strip of
// values, and a live weight costs one multiply-add for each vector of it.

#include <array>

#include "kernel/activation-inl.hpp"
#include "kernel/gradient/loss-inl.hpp"
#include "net/wiring.hpp"
#include "skerry/base/aligned.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

/// The vectors of a strip that share their logical lanes. They stay in registers.
constexpr std::size_t slice_size = strip / logical_lanes;

/// Calls `action` with each vector's index in its slice, and its offset in the strip.
template <class Action>
HWY_INLINE void each_of_slice(std::size_t lane, Action action) {
#pragma GCC unroll 8
  for (std::size_t at = 0; at < slice_size; ++at) action(at, lane + at * logical_lanes);
}

/// Sums `term(i)`, a weight and a strip, for i from `first` up to `end`. It passes each vector of
/// the sum to `use`, with its offset.
template <class Term, class Use>
HWY_INLINE void weigh_strips(std::size_t first, std::size_t end, Term term, Use use) {
  for (std::size_t lane = 0; lane < logical_lanes; lane += lanes) {
    Vector sums[slice_size];
    each_of_slice(lane, [&](std::size_t at, std::size_t) HWY_ATTR { sums[at] = hn::Zero(tag); });
    for (std::size_t index = first; index < end; ++index) {
      const std::pair<float, const float*> one = term(index);
      const Vector weight = hn::Set(tag, one.first);
      each_of_slice(lane, [&](std::size_t at, std::size_t row) HWY_ATTR {
        sums[at] = hn::MulAdd(weight, hn::Load(tag, one.second + row), sums[at]);
      });
    }
    each_of_slice(lane, [&](std::size_t at, std::size_t row) HWY_ATTR { use(sums[at], row); });
  }
}

/// The memory belongs to the thread, so each thread can have only one at a time.
class SparseBlock {
 public:
  /// It has room for `sums` groups of 16 partial sums, which start at zero.
  SparseBlock(const Wiring& wiring, std::size_t sums) : wiring_(wiring) {
    thread_local AlignedVector<float> memory;
    const std::size_t units = wiring.nodes() - wiring.first_unit();
    const std::size_t strips = (2 + wiring.outputs() + wiring.nodes() + units) * strip;
    memory.resize(std::max(memory.size(), strips + partial_size(sums)));
    targets = {memory.data(), wiring.outputs()};
    values_ = targets.end();
    partial = memory.data() + strips;
    std::fill_n(partial, sums * logical_lanes, 0.0F);
    fill_with_ones(values_, strip);
  }

  float* values(std::size_t node) const { return values_ + node * strip; }
  /// A neuron's strip holds its slopes until the backward pass, and an output's holds its sums.
  float* errors(std::size_t unit) const {
    return values(wiring_.nodes() + unit - wiring_.first_unit());
  }
  float* outputs() const { return errors(wiring_.first_output()); }

  void forward(const Dataset& data, std::size_t first, std::size_t count) const {
    targets.load(data, first, count, strip);
    for (std::size_t node = 1; node < wiring_.first_unit(); ++node) {
      if (wiring_.readers(node).empty()) continue;
      load_strip(&data.input(wiring_.input(node))[first], count, strip, values(node));
    }
    const auto term = [weights = wiring_.weights.data(), links = wiring_.links().data(),
                       all = values_](std::size_t at) {
      return std::pair<float, const float*>(weights[at], all + links[at].source * strip);
    };
    for (std::size_t unit = wiring_.first_unit(); unit < wiring_.nodes(); ++unit) {
      const bool hidden = unit < wiring_.first_output();
      if (hidden && is_gone(unit)) continue;
      weigh_strips(
          wiring_.first_weight(unit), wiring_.first_weight(unit + 1), term,
          [hidden, own = values(unit), rest = errors(unit)](Vector sum, std::size_t row) HWY_ATTR {
            if (!hidden) return hn::Store(sum, tag, rest + row);
            hn::Store(activate_vector<Activation::smooth_relu>(tag, sum), tag, rest + row);
            hn::Store(sum, tag, own + row);
          });
    }
  }

  /// Passes the outputs' errors back to the neurons.
  void backward() const {
    for (std::size_t unit = wiring_.first_output(); unit-- > wiring_.first_unit();) {
      if (is_gone(unit)) continue;
      const std::vector<std::uint32_t>& readers = wiring_.readers(unit);
      const auto term = [&](std::size_t at) {
        return std::pair<float, const float*>(wiring_.weights[readers[at]],
                                              errors(wiring_.links()[readers[at]].unit));
      };
      weigh_strips(0, readers.size(), term,
                   [own = errors(unit)](Vector sum, std::size_t row)
                       HWY_ATTR { hn::Store(sum * hn::Load(tag, own + row), tag, own + row); });
    }
  }

  /// For `count` weights from `first` on, adds `factor` x the weight's source to 16 partial sums.
  void correlate(const float* factor, std::size_t first, std::size_t count, float* sums) const {
    const Wiring::Link* const links = wiring_.links().data() + first;
    const float* const all = values_;
    for (std::size_t lane = 0; lane < logical_lanes && count > 0; lane += lanes) {
      Vector held[slice_size];
      each_of_slice(lane, [&](std::size_t at, std::size_t row)
                              HWY_ATTR { held[at] = hn::Load(tag, factor + row); });
      for (std::size_t index = 0; index < count; ++index) {
        const float* const source = all + links[index].source * strip;
        float* const place = sums + index * logical_lanes + lane;
        Vector sum = hn::Load(tag, place);
        each_of_slice(lane, [&](std::size_t at, std::size_t row) HWY_ATTR {
          sum = hn::MulAdd(held[at], hn::Load(tag, source + row), sum);
        });
        hn::Store(sum, tag, place);
      }
    }
  }

  Targets targets;
  float* partial;

 private:
  bool is_gone(std::size_t neuron) const {
    return wiring_.readers(neuron).empty() &&
           wiring_.first_weight(neuron) == wiring_.first_weight(neuron + 1);
  }

  const Wiring& wiring_;
  float* values_;
};

}  // namespace skerry::HWY_NAMESPACE::layers
HWY_AFTER_NAMESPACE();
