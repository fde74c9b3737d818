#include "columns/split_columns.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "columns/names.hpp"
#include "data/copies.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

/// Rows of equal time make a group.
RowGroups groups_by_time(const std::vector<double>& times) {
  Rows rows = all_rows(times.size());
  std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return times[row]; });
  RowGroups groups{std::vector<std::uint32_t>(times.size()), true};
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const bool later = times[rows[at]] > times[rows[at - 1]];
    groups.of_row[rows[at]] = groups.of_row[rows[at - 1]] + (later ? 1 : 0);
  }
  return groups;
}

/// Renumbers the groups by the mean time of their rows.
void put_in_order(RowGroups& groups, const std::vector<double>& times) {
  std::vector<double> sums(groups.count());
  std::vector<double> sizes(sums.size());
  for (std::size_t row = 0; row < times.size(); ++row) {
    sums[groups.of_row[row]] += times[row];
    sizes[groups.of_row[row]] += 1;
  }
  Rows by_time = all_rows(sums.size());
  std::ranges::stable_sort(by_time, {},
                           [&](std::uint32_t group) { return sums[group] / sizes[group]; });
  Rows rank(sums.size());
  for (std::uint32_t at = 0; at < by_time.size(); ++at) rank[by_time[at]] = at;
  for (std::uint32_t& group : groups.of_row) group = rank[group];
  groups.ordered = true;
}

}  // namespace

SplitColumns::SplitColumns(Sheet& sheet, const SplitOptions& options, std::size_t target,
                           const std::vector<bool>& is_input)
    : sheet_(sheet), declared_(!options.group.empty() || !options.order.empty()) {
  const auto find = [&](const std::string& name) {
    const std::size_t place = sheet.find_one(name);
    if (place != target) return place;
    throw InputError("{}: the target '{}' cannot also decide the split", sheet.name(),
                     printable(name));
  };
  if (options.random) return;
  if (!options.group.empty()) groups_.emplace_back(find(options.group));
  if (!options.order.empty()) times_.emplace_back(find(options.order), true);
  for (std::size_t place = 0; !declared_ && place < sheet.columns().size(); ++place) {
    if (place == target || is_input[place]) continue;
    if (names_an_identifier(sheet.columns()[place])) {
      groups_.emplace_back(place);
    } else {
      times_.emplace_back(place, false);
    }
  }
}

bool SplitColumns::may_be_groups(std::size_t place) const {
  return std::ranges::count(groups_, place, &GroupColumn::place) > 0;
}

void SplitColumns::add(const Record& row) {
  for (GroupColumn& column : groups_) column.add(sheet_, row);
  times_.remove_if([&](TimeColumn& column) { return !column.add(sheet_, row); });
}

/// A subject goes before any other identifier, and then the one with the largest groups.
const GroupColumn* SplitColumns::choose_groups() const {
  if (declared_) return groups_.empty() ? nullptr : &groups_.front();
  const GroupColumn* best = nullptr;
  std::pair<bool, std::size_t> best_rank;
  for (const GroupColumn& column : groups_) {
    const auto values = column.repeating_values();
    if (!values) continue;
    const std::pair rank(!names_a_subject(sheet_.columns()[column.place()]), *values);
    if (best != nullptr && rank >= best_rank) continue;
    best = &column;
    best_rank = rank;
  }
  return best;
}

std::vector<std::size_t> SplitColumns::finish(Table& table) {
  std::vector<std::size_t> no_inputs;
  const auto name_of = [&](std::size_t place) { return printable(sheet_.columns()[place]); };
  if (const GroupColumn* column = choose_groups()) {
    table.groups = column->groups();
    table.group_keys = column->keys();
    table.source.group = sheet_.columns()[column->place()];
    table.split = SplitKind::group;
    table.split_reason = fmt::format(
        "by the {} groups of '{}', {}, so each group stays on one side", table.groups.count(),
        name_of(column->place()), declared_ ? "as asked" : "an identifier that repeats");
    no_inputs.push_back(column->place());
  }
  for (const TimeColumn& column : times_) {
    const std::vector<double> times = column.times(sheet_);
    if (times.empty()) continue;
    const std::string order = fmt::format("'{}', {}", name_of(column.place()),
                                          declared_ ? "as asked" : "whose dates are in order");
    if (table.groups.empty()) {
      table.groups = groups_by_time(times);
      table.split = SplitKind::order;
      table.split_reason =
          fmt::format("by the order of {}, so the latest rows are held out", order);
    } else {
      put_in_order(table.groups, times);
      table.split_reason += fmt::format("; the groups held out are the latest by {}", order);
    }
    // Numbers that only seem to be dates may be a measurement, so they stay an input.
    if (declared_ || !column.is_numeric()) no_inputs.push_back(column.place());
    break;
  }
  if (table.groups.count() == 1) {
    throw InputError("{}: column '{}' has one value only, so it cannot split the rows",
                     sheet_.name(), name_of(no_inputs.front()));
  }
  return no_inputs;
}

void keep_copies_together(Table& table) {
  Copies copies = find_copies(table);
  table.surplus = std::move(copies.surplus);
  if (copies.count == 0) return;
  if (!table.groups.empty()) {
    // A row and its copies all join the first of their groups.
    std::vector<std::uint32_t>& groups = table.groups.of_row;
    const Rows& originals = copies.groups.of_row;
    for (std::size_t row = 0; row < groups.size(); ++row)
      groups[originals[row]] = std::min(groups[originals[row]], groups[row]);
    const RowGroups before = table.groups;
    for (std::size_t row = 0; row < groups.size(); ++row) groups[row] = groups[originals[row]];
    if (groups != before.of_row)
      table.split_reason += "; copies of a row stay with the first of them";
    if (table.groups.count() > 1) return;
  }
  table.groups = std::move(copies.groups);
  table.split = SplitKind::copies;
  table.split_reason = fmt::format(
      "at random, but a row and its copies stay on one side, since {} of the {} rows {} an earlier "
      "one",
      copies.count, table.rows(), copies.count == 1 ? "repeats" : "repeat");
}

}  // namespace skerry
