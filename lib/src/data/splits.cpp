#include "skerry/data/splits.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// Class after class, in random order within each. Dealing from this deck stratifies.
Rows deck(const Rows& rows, std::span<const Label> labels, Rng& rng) {
  std::vector<Rows> classes;
  for (const auto row : rows) {
    if (labels[row] >= classes.size()) classes.resize(labels[row] + std::size_t{1});
    classes[labels[row]].push_back(row);
  }
  Rows cards;
  cards.reserve(rows.size());
  for (Rows& members : classes) {
    rng.shuffle(std::span(members));
    cards.insert(cards.end(), members.begin(), members.end());
  }
  return cards;
}

}  // namespace

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Rows take_stratified(Rows& rows, std::span<const Label> labels, double share, Rng rng) {
  const Rows cards = deck(rows, labels, rng);
  std::vector<bool> is_taken(labels.size());
  std::size_t count = 0;
  for (std::size_t at = 0; at < cards.size(); ++at) {
    const bool first_of_class = at == 0 || labels[cards[at]] != labels[cards[at - 1]];
    const bool due = static_cast<double>(count) < std::round(share * static_cast<double>(at + 1));
    if (due && !first_of_class) {
      is_taken[cards[at]] = true;
      ++count;
    }
  }
  if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
  const auto taken = [&](std::uint32_t row) -> bool { return is_taken[row]; };
  Rows result;
  std::ranges::copy_if(rows, std::back_inserter(result), taken);
  std::erase_if(rows, taken);
  return result;
}

std::vector<Rows> stratified_folds(std::span<const Label> labels, std::size_t folds, Rng rng) {
  const Rows cards = deck(all_rows(labels.size()), labels, rng);
  std::vector<std::size_t> fold_of(cards.size());
  for (std::size_t at = 0; at < cards.size(); ++at) fold_of[cards[at]] = at % folds;
  std::vector<Rows> result(folds);
  for (std::uint32_t row = 0; row < cards.size(); ++row) result[fold_of[row]].push_back(row);
  return result;
}

Rows other_rows(const Rows& rows, std::size_t count) {
  Rows others;
  std::ranges::set_difference(all_rows(count), rows, std::back_inserter(others));
  return others;
}

std::vector<InnerFold> inner_folds(const Dataset& data, std::size_t parts, const Rng& rng,
                                   std::size_t turns, std::size_t most_rows) {
  if (parts < 2) throw InputError("inner folds need at least two parts");
  Rows sample = all_rows(data.rows());
  if (most_rows < data.rows()) {
    const double left_out = 1 - static_cast<double>(most_rows) / static_cast<double>(data.rows());
    take_stratified(sample, data.labels, left_out, rng.fork("sample"));
  }
  std::vector<Label> labels;
  for (const auto row : sample) labels.push_back(data.labels[row]);
  const auto part_of_sample = [&](Rows rows) {
    for (auto& row : rows) row = sample[row];
    return data.subset(rows);
  };
  std::vector<InnerFold> folds;
  for (const Rows& held_out :
       draw_folds(labels, data.groups.subset(sample), parts, rng.fork("folds"))) {
    if (folds.size() == turns || held_out.empty()) break;
    folds.push_back(
        {part_of_sample(other_rows(held_out, sample.size())), part_of_sample(held_out)});
  }
  return folds;
}

}  // namespace skerry
