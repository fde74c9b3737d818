#include "columns/record.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace skerry {

namespace {

/// Spaces around a cell mean nothing, whether they are in quotes or not.
[[gnu::always_inline]] inline std::string_view trim(std::string_view cell) {
  const auto plain = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  while (!cell.empty() && !(plain(cell.front()) && plain(cell.back()))) {
    const std::size_t before = cell.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\ufeff"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
    if (cell.size() == before) break;
  }
  return cell;
}

}  // namespace

std::size_t Record::filled() const {
  return cells_.size() - std::ranges::count(cells_, 0U, &Cell::size);
}

bool Record::same_cells(const Record& other) const {
  if (size() != other.size()) return false;
  for (std::size_t at = 0; at < size(); ++at) {
    if ((*this)[at] != other[at]) return false;
  }
  return true;
}

void Record::add(std::string_view cell) {
  cell = trim(cell);
  if (used_ + cell.size() > text_.size()) text_.resize(2 * (used_ + cell.size()));
  cell.copy(text_.data() + used_, cell.size());
  Cell& added = cells_.emplace_back();
  added.start = static_cast<std::uint32_t>(used_);
  added.size = static_cast<std::uint32_t>(cell.size());
  used_ += cell.size();
}

void Record::split(std::string_view text, char delimiter) {
  text_ = text;
  used_ = text.size();
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(delimiter, start), text.size());
    const std::string_view cell = trim(text.substr(start, end - start));
    Cell& added = cells_.emplace_back();
    added.start = static_cast<std::uint32_t>(cell.data() - text.data());
    added.size = static_cast<std::uint32_t>(cell.size());
    start = end + 1;
  }
}

void Record::clear() {
  used_ = 0;
  cells_.clear();
  numbers.clear();
}

Record Record::compact() const {
  Record copy;
  copy.line = line;
  copy.starts_with_quote = starts_with_quote;
  copy.text_.assign(text_, 0, used_);
  copy.used_ = used_;
  copy.cells_ = cells_;
  return copy;
}

std::string_view Record::spell(std::size_t index) const {
  spelt_.resize(numbers.size());
  // A caller may still hold a view of this cell, so its text must stay where it is.
  const std::string text = fmt::to_string(numbers[index]);
  if (spelt_[index] != text) spelt_[index] = text;
  return spelt_[index];
}

}  // namespace skerry
