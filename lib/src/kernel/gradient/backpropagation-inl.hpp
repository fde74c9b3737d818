// The forward and backward passes of a network of any depth, over one block of rows.

#include "kernel/activation-inl.hpp"
#include "kernel/gradient/loss-inl.hpp"
#include "skerry/base/aligned.hpp"
#include "skerry/base/error.hpp"
#include "skerry/kernel/gradient.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

/// Calls `action` with the offset of each vector in `units` adjacent strips.
template <class Action>
HWY_INLINE void each_vector(std::size_t units, std::size_t rows, Action action) {
  for (std::size_t first = 0; first < units * strip; first += strip) {
    for (std::size_t at = first; at < first + rows; at += lanes) action(at);
  }
}

/// Activates the sums in place, and stores the derivatives. It recurses over the enum, to turn
/// the activation into a template argument.
template <Activation Kind = Activation::linear>
void activate_strips(Activation activation, float* sums, float* slopes, std::size_t units,
                     std::size_t rows) {
  if constexpr (Kind == Activation::softmax) {
    throw InputError("a softmax works only under the cross-entropy");
  } else if (activation != Kind) {
    activate_strips<Activation(static_cast<int>(Kind) + 1)>(activation, sums, slopes, units, rows);
  } else {
    each_vector(units, rows, [=](std::size_t at) HWY_ATTR {
      Vector x = hn::Load(tag, sums + at);
      hn::Store(activate_vector<Kind>(tag, x), tag, slopes + at);
      hn::Store(x, tag, sums + at);
    });
  }
}

/// The working memory holds the Targets, a strip of ones, the inputs, and then each layer's units.
/// Without shortcuts, a strip of ones comes before each hidden layer. A layer's bias and sources
/// are therefore always adjacent strips.
class Block {
 public:
  /// The memory belongs to the thread, so each thread can have only one Block at a time.
  Block(const Network& network, std::span<const float> weights)
      : network_(network), weights_(weights) {
    thread_local AlignedVector<float> memory;
    thread_local std::vector<Stage> stages;
    const std::size_t depth = network.layers.size();
    const std::size_t gap = network.shortcuts ? 0 : strip;
    const std::size_t loaded = (3 + network.outputs() + network.inputs.size()) * strip;
    const std::size_t units =
        (network.hidden_neurons() + network.outputs()) * strip + gap * (depth - 1);
    const std::size_t strips = loaded + units * (network.shortcuts ? 4 : 2);
    memory.resize(std::max(memory.size(), strips + partial_size(weights.size() + 1)));
    targets = {memory.data(), network.outputs()};
    partial = memory.data() + strips;

    stages.clear();
    float* next = memory.data() + loaded;
    for (std::size_t at = 0, first_weight = 0; at < depth; ++at) {
      const Layer& layer = network.layers[at];
      const std::size_t sources = 1 + network.sources(at);
      const bool hidden = at + 1 < depth;
      if (hidden) fill_with_ones(next, gap);
      float* const values = next + (hidden ? gap : 0);
      // Without shortcuts only the next layer reads these values, so their errors can replace them.
      float* const errors = hidden && network.shortcuts ? values + 2 * units : values;
      stages.push_back({layer.units, sources, first_weight, next - sources * strip, values,
                        values + units, errors});
      next = values + layer.units * strip;
      first_weight += layer.units * sources;
    }
    stages_ = stages;
    spare_ = partial - units;
    outputs = stages.back().values;
  }

  /// Leaves the outputs before their activation.
  void forward(const Dataset& data, std::size_t first, std::size_t count) {
    rows = hwy::RoundUpTo(count, logical_lanes);
    targets.load(data, first, count, rows);
    float* to = targets.end();
    fill_with_ones(to, rows);
    for (const std::size_t input : network_.inputs) {
      load_strip(&data.input(input)[first], count, rows, to += strip);
    }
    for (std::size_t at = 0; at < stages_.size(); ++at) {
      const Stage& stage = stages_[at];
      combine({&weights_[stage.first_weight], stage.sources, 1}, stage.source_values, stage.sources,
              stage.values, stage.units, rows);
      if (at + 1 < stages_.size()) activate(at);
    }
  }

  /// Adds the loss to 16 partial sums, and replaces the outputs with their errors.
  void add_loss(Loss loss, float* sums) const {
    if (loss == Loss::squared_error) activate(stages_.size() - 1);
    layers::add_loss(loss, targets, rows, outputs, sums);
    if (loss == Loss::squared_error) apply_slopes(stages_.back());
  }

  /// Adds each weight's derivative to its 16 partial sums, or to zeros if they are `fresh`.
  void backward(bool fresh) const {
    for (std::size_t at = stages_.size(); at-- > 0;) {
      const Stage& stage = stages_[at];
      const bool hidden = at + 1 < stages_.size();
      if (hidden) apply_slopes(stage);
      correlate(stage.errors, stage.units, stage.source_values, stage.sources, rows, fresh,
                partial + stage.first_weight * logical_lanes);
      if (at == 0) return;
      // With shortcuts, a neuron's error is the sum of what every later layer passes back to it.
      const bool adds = hidden && network_.shortcuts;
      const std::size_t skipped = 1 + (network_.shortcuts ? network_.inputs.size() : 0);
      const std::size_t neurons = stage.sources - skipped;
      float* const errors = stages_[network_.shortcuts ? 0 : at - 1].errors;
      combine({weights_.data() + stage.first_weight + skipped, 1, stage.sources}, stage.errors,
              stage.units, adds ? spare_ : errors, neurons, rows);
      each_vector(adds ? neurons : 0, rows, [=, more = spare_](std::size_t i) HWY_ATTR {
        hn::Store(hn::Load(tag, errors + i) + hn::Load(tag, more + i), tag, errors + i);
      });
    }
  }

  Targets targets;
  float* outputs;
  /// Room for 16 partial sums of each weight's derivative, and then of the loss.
  float* partial;
  /// Rounded up to whole logical vectors. A row past the end has no weight.
  std::size_t rows = 0;

 private:
  /// Where one layer's weights and strips are. Its bias counts as a source.
  struct Stage {
    std::size_t units;
    std::size_t sources;
    std::size_t first_weight;
    const float* source_values;
    float* values;
    float* slopes;
    float* errors;
  };

  void activate(std::size_t layer) const {
    const Stage& stage = stages_[layer];
    activate_strips(network_.layers[layer].activation, stage.values, stage.slopes, stage.units,
                    rows);
  }

  void apply_slopes(const Stage& stage) const {
    each_vector(
        stage.units, rows, [errors = stage.errors, slopes = stage.slopes](std::size_t at) HWY_ATTR {
          hn::Store(hn::Load(tag, slopes + at) * hn::Load(tag, errors + at), tag, errors + at);
        });
  }

  const Network& network_;
  std::span<const float> weights_;
  std::span<const Stage> stages_;
  float* spare_;
};

}  // namespace skerry::HWY_NAMESPACE::layers
HWY_AFTER_NAMESPACE();
