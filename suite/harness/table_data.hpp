#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "skerry/study/plan.hpp"

namespace skerry {

/// SKERRY_DATASETS or, wherever the programs are installed, share/skerry/datasets beside their bin.
std::filesystem::path datasets_folder();

/// `cancer`, `diabetes` or `thyroid`.
std::shared_ptr<const NamedDataset> load_bundled(const std::string& name);

/// The same with a split that keeps the order of its rows, under the name `NAME-in-order`.
std::shared_ptr<const NamedDataset> load_in_order(const std::string& name);
inline std::string in_order_name(const std::string& name) {
  return name + "-in-order";
}

/// What `cancer1`, `cancer2` or `cancer3` is called when a permutation of ours replaces it:
/// `cancer-a`, `cancer-b` or `cancer-c`. Any other name is returned as it is.
std::string stand_in_name(const std::string& name);

/// `cancer1`, `cancer2` or `cancer3` from `folder`, or its stand-in if `folder` is empty.
std::shared_ptr<const NamedDataset> load_proben1(const std::string& name,
                                                 const std::filesystem::path& folder);

}  // namespace skerry
