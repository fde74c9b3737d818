// The splits that keep groups of rows whole.

#include <algorithm>
#include <map>
#include <tuple>

#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

/// Some rows, sorted into their groups. The groups keep their order.
class Groups {
 public:
  Groups(Rows rows, const RowGroups& groups) : rows_(std::move(rows)) {
    std::ranges::stable_sort(rows_, {}, [&](std::uint32_t row) { return groups.of_row[row]; });
    for (std::uint32_t at = 0; at < rows_.size(); ++at) {
      if (at == 0 || groups.of_row[rows_[at]] != groups.of_row[rows_[at - 1]])
        starts_.push_back(at);
    }
    starts_.push_back(rows_.size());
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const std::uint32_t> all() const { return rows_; }
  /// The rows of the groups from `first` up to, but not including, `end`.
  std::span<const std::uint32_t> rows(std::size_t first, std::size_t end) const {
    return all().subspan(starts_[first], starts_[end] - starts_[first]);
  }
  /// The group from `least` to `most` that starts nearest to that share of the rows.
  std::size_t cut_at(double share, std::size_t least, std::size_t most) const {
    const double wanted = share * static_cast<double>(rows_.size());
    std::size_t group = std::ranges::lower_bound(starts_, wanted) - starts_.begin();
    if (group > 0 && wanted - starts_[group - 1] < starts_[group] - wanted) --group;
    return std::clamp(group, least, most);
  }

 private:
  Rows rows_;
  std::vector<std::uint32_t> starts_;
};

Rows sorted(std::span<const std::uint32_t> rows) {
  Rows result(rows.begin(), rows.end());
  std::ranges::sort(result);
  return result;
}

/// The group at which each of `parts` stretches starts, and the end. They hold about equal numbers
/// of the rows after the share `skipped`, and at least a group each.
std::vector<std::size_t> cut_in_time(const Groups& groups, double skipped, std::size_t parts) {
  std::vector<std::size_t> cuts;
  for (std::size_t part = 0; part < parts; ++part) {
    const double share =
        skipped + (1 - skipped) * static_cast<double>(part) / static_cast<double>(parts);
    const std::size_t least = part > 0 ? cuts.back() + 1 : skipped > 0 ? 1 : 0;
    cuts.push_back(groups.cut_at(share, least, groups.size() - (parts - part)));
  }
  cuts.push_back(groups.size());
  return cuts;
}

/// Deals the groups out in random order, so that each part gets about its share of each class. As
/// in Sainte-Laguë's method, a group goes to the part that is least full once half a group is in.
/// That is half of an average group, since otherwise the small part would get only small groups.
std::vector<Rows> deal(const Groups& groups, std::span<const Label> labels,
                       const std::vector<double>& shares, Rng rng) {
  const std::size_t classes = std::ranges::max(labels) + std::size_t{1};
  std::vector<double> totals(classes);
  for (const auto row : groups.all()) totals[labels[row]] += 1;
  Rows order = all_rows(groups.size());
  rng.shuffle(std::span(order));
  // A group of over half a part goes first, while the others can still make up for it.
  const double large = std::ranges::min(shares) * static_cast<double>(groups.all().size()) / 2;
  std::stable_partition(order.begin(), order.end(), [&](std::size_t group) {
    return static_cast<double>(groups.rows(group, group + 1).size()) > large;
  });

  const double mean_size =
      static_cast<double>(groups.all().size()) / static_cast<double>(groups.size());
  std::vector<Rows> parts(shares.size());
  std::vector<std::vector<double>> held(shares.size(), std::vector<double>(classes));
  std::size_t groups_left = groups.size();
  std::size_t empty_parts = parts.size();
  for (const std::size_t group : order) {
    const auto rows = groups.rows(group, group + 1);
    std::map<Label, double> counts;
    for (const auto row : rows) counts[labels[row]] += 1;
    const auto size = static_cast<double>(rows.size());
    const double half = size > large ? 0.5 : 0.5 * mean_size / size;
    const auto fullness = [&](std::size_t part) {
      double sum = 0;
      for (const auto& [label, count] : counts) {
        sum += count * (held[part][label] + count * half) / totals[label];
      }
      const bool must_wait = groups_left <= empty_parts && !parts[part].empty();
      return std::tuple(must_wait, sum / shares[part], parts[part].size());
    };
    std::size_t best = 0;
    for (std::size_t part = 1; part < parts.size(); ++part) {
      if (fullness(part) < fullness(best)) best = part;
    }
    --groups_left;
    empty_parts -= parts[best].empty() ? 1 : 0;
    parts[best].insert(parts[best].end(), rows.begin(), rows.end());
    for (const auto& [label, count] : counts) held[best][label] += count;
  }
  for (Rows& part : parts) std::ranges::sort(part);
  return parts;
}

}  // namespace

Rows hold_out(Rows& rows, std::span<const Label> labels, const RowGroups& groups, double share,
              Rng rng) {
  if (groups.empty()) return take_stratified(rows, labels, share, rng);
  const Groups whole(rows, groups);
  if (whole.size() < 2) return {};
  if (groups.ordered) {
    const std::size_t cut = whole.cut_at(1 - share, 1, whole.size() - 1);
    rows = sorted(whole.rows(0, cut));
    return sorted(whole.rows(cut, whole.size()));
  }
  std::vector<Rows> parts = deal(whole, labels, {1 - share, share}, rng);
  rows = std::move(parts[0]);
  return std::move(parts[1]);
}

std::vector<Rows> draw_folds(std::span<const Label> labels, const RowGroups& groups,
                             std::size_t folds, Rng rng) {
  if (groups.empty()) return stratified_folds(labels, folds, rng);
  const Groups whole(all_rows(labels.size()), groups);
  const std::size_t filled = std::min(folds, whole.size());
  std::vector<Rows> parts;
  if (groups.ordered) {
    const std::vector<std::size_t> cuts = cut_in_time(whole, 0, filled);
    for (std::size_t part = filled; part-- > 0;)
      parts.push_back(sorted(whole.rows(cuts[part], cuts[part + 1])));
  } else {
    parts = deal(whole, labels, std::vector(filled, 1 / static_cast<double>(filled)), rng);
  }
  parts.resize(folds);
  return parts;
}

Split forward_split(const RowGroups& groups, std::size_t folds, std::size_t fold) {
  const Groups whole(all_rows(groups.of_row.size()), groups);
  const std::vector<std::size_t> cuts = cut_in_time(whole, 0.5, folds);
  return {.training = sorted(whole.rows(0, cuts[fold])),
          .test = sorted(whole.rows(cuts[fold], cuts[fold + 1]))};
}

}  // namespace skerry
