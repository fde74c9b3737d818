// The networks of a model file: the model's own, and those of its front.

#include <algorithm>

#include "base/number.hpp"
#include "model/model_format.hpp"

namespace skerry::model_format {
namespace {

/// In the order of Activation.
constexpr std::array activations = {"linear",   "tanh",        "logistic",
                                    "softsign", "smooth_relu", "softmax"};

/// Pruned weights take no room in the front's text, so a short text could ask for any memory.
constexpr std::size_t most_front_weights = 200'000'000;

/// The double that prints as the float's shortest digits, if that rounds back to the float.
double shortened(double weight) {
  const auto digits = parse_number<double>(fmt::to_string(static_cast<float>(weight)));
  return digits && std::abs(*digits) <= std::numeric_limits<float>::max() &&
                 static_cast<float>(*digits) == weight
             ? *digits
             : weight;
}

Json layer_json(const Layer& layer, bool live_only) {
  const std::size_t width = layer.weights.size() / layer.units;
  const bool by_place = live_only && !layer.pruned.empty();
  std::vector<Json> neurons(layer.units, Json::array());
  std::vector<std::vector<std::size_t>> places(layer.units);
  for (std::size_t at = 0; at < layer.weights.size(); ++at) {
    if (!layer.is_pruned(at)) {
      neurons[at / width].push_back(live_only ? shortened(layer.weights[at]) : layer.weights[at]);
      places[at / width].push_back(at % width);
    } else if (!by_place) {
      neurons[at / width].push_back(nullptr);
    }
  }
  Json json = {{"activation", activations.at(static_cast<std::size_t>(layer.activation))}};
  json["neurons"] = neurons;
  if (by_place) json["places"] = places;
  return json;
}

std::vector<std::size_t> indices(const Json& json, std::size_t end, std::string_view fault) {
  require(json.is_array(), fault);
  for (const Json& index : json)
    require(index.is_number_unsigned() && index.get<std::uint64_t>() < end, fault);
  return json;
}

/// Adds a neuron of `width` weights, of which the file has all or else those at `places`.
void read_neuron(const Json& weights, const Json* places, std::size_t width, Layer& layer) {
  require(weights.is_array() && weights.size() == (places ? places->size() : width),
          "a neuron has the wrong number of weights");
  const std::size_t first = layer.weights.size();
  layer.weights.resize(first + width);
  layer.pruned.resize(first + width, true);
  const auto live = places ? indices(*places, width, "a weight's place is not in its neuron")
                           : std::vector<std::size_t>();
  for (std::size_t at = 0; at < weights.size(); ++at) {
    if (weights[at].is_null()) continue;
    const std::size_t place = first + (places ? live[at] : at);
    require(layer.pruned[place], "two weights have the same place");
    layer.weights[place] = real(weights[at]);
    layer.pruned[place] = false;
  }
}

/// `room` is how many more weights the layers that list their places may stand for.
Network read_layers(const Json& json, std::size_t inputs, const Model& model, std::size_t& room) {
  constexpr std::size_t most_layers = 100;
  Network network = make_network(inputs, {}, json.at("shortcuts"));
  require(list(json, "layers").size() <= most_layers, "there are too many layers");
  for (const Json& entry : json.at("layers")) {
    const auto activation =
        std::ranges::find(activations, entry.at("activation").get<std::string>());
    require(activation != activations.end(), "an activation is unknown");
    const Json& neurons = list(entry, "neurons");
    Layer layer{neurons.size(), static_cast<Activation>(activation - activations.begin())};
    require(layer.units > 0, "a layer has no neurons");
    require(layer.activation != Activation::softmax || &entry == &json.at("layers").back(),
            "a hidden layer has a softmax");
    const std::size_t width = 1 + network.sources(network.layers.size());
    const Json* const places = entry.contains("places") ? &list(entry, "places") : nullptr;
    if (places) {
      require(places->size() == layer.units, "a layer's places do not match its neurons");
      require(layer.units * width <= room, "the networks are too large");
      room -= layer.units * width;
    }
    for (std::size_t unit = 0; unit < layer.units; ++unit)
      read_neuron(neurons[unit], places ? &(*places)[unit] : nullptr, width, layer);
    if (std::ranges::count(layer.pruned, true) == 0) layer.pruned.clear();
    network.layers.push_back(std::move(layer));
  }
  const std::size_t outputs = network.layers.empty() ? 0 : network.outputs();
  const std::size_t classes = model.classes.size();
  if (model.regression) {
    require(outputs == 1 && network.layers.back().activation == Activation::linear,
            "a regression needs one linear output");
  } else {
    require(classes >= 2 && (outputs == classes || (outputs == 1 && classes == 2)),
            "the outputs do not match the classes");
  }
  return network;
}

}  // namespace

Json layers_json(const Network& network) {
  Json layers = Json::array();
  for (const Layer& layer : network.layers) layers.push_back(layer_json(layer, false));
  return layers;
}

Network read_network(const Json& json, const Model& model) {
  std::size_t no_room = 0;
  return read_layers(json, model.encoding.size(), model, no_room);
}

Json front_networks_json(std::span<const FrontPoint> front) {
  Json networks = Json::array();
  for (const FrontPoint& point : front) {
    Json& json = networks.emplace_back();
    if (point.network.layers.empty()) continue;
    json = {{"reads", point.network.inputs}, {"shortcuts", point.network.shortcuts}};
    for (const Layer& layer : point.network.layers)
      json["layers"].push_back(layer_json(layer, true));
  }
  return networks;
}

void read_front_networks(const Json& networks, Model& model) {
  std::vector<FrontPoint>& front = model.training.front;
  require(networks.size() == front.size(), "the saved networks do not match the front");
  std::size_t room = most_front_weights;
  for (std::size_t at = 0; at < front.size(); ++at) {
    if (networks[at].is_null()) continue;
    auto reads = indices(networks[at].at("reads"), model.front_inputs.encoding.size(),
                         "a network of the front reads an input that is not there");
    Network& network = front[at].network;
    network = read_layers(networks[at], reads.size(), model, room);
    network.inputs = std::move(reads);
    require(front[at].inputs == network.inputs.size() &&
                front[at].hidden == network.hidden_neurons() &&
                front[at].weights == network.weight_count(),
            "a network of the front has another size than is listed");
  }
}

}  // namespace skerry::model_format
