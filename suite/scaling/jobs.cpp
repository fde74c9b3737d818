#include "scaling/jobs.hpp"

#include <fmt/format.h>

#include <atomic>

#include "base/hash.hpp"
#include "skerry/study/study.hpp"

namespace skerry {
namespace {

std::uint32_t checksum(const Network& network) {
  Hash hash;
  hash.add(std::as_bytes(std::span(network.inputs))).add(network.shortcuts ? "+" : "-");
  for (const Layer& layer : network.layers) {
    hash.add(fmt::format("{} {}", layer.units, static_cast<int>(layer.activation)));
    hash.add(std::as_bytes(std::span(layer.weights)));
  }
  return static_cast<std::uint32_t>(hash.value());
}

}  // namespace

std::uint32_t train_one(const Prepared& data, const Method& method, const Settings& settings,
                        std::uint64_t seed) {
  return checksum(method.train({data.training, data.validation, settings, Rng(seed)}).network);
}

std::uint32_t train_many(Cell cell, std::uint64_t seed) {
  // A study keeps no networks, so each is added as it is found. A sum ignores their order.
  std::atomic<std::uint32_t> sum = 0;
  cell.method.train = [&sum, train = cell.method.train](const Job& job) {
    Trained trained = train(job);
    sum += checksum(trained.network);
    return trained;
  };
  run_study({.cells = {std::move(cell)}, .seed = seed});
  return sum;
}

}  // namespace skerry
