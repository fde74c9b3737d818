#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <vector>

namespace skerry {

/// Sorts pairs of numbers without the mispredicted branches that take most of std::sort's time.
template <class Key, class Value>
void sort_pairs(std::vector<std::pair<Key, Value>>& pairs) {
  boost::sort::pdqsort_branchless(pairs.begin(), pairs.end(), [](auto a, auto b) {
    return (a.first < b.first) | ((a.first == b.first) & (a.second < b.second));
  });
}

}  // namespace skerry
