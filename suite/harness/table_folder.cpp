#include "harness/table_folder.hpp"

#include <map>

#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

void use_tables(TableSpec& table, const std::filesystem::path& folder) {
  std::error_code error;
  std::map<std::string, std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& path = entry.path();
    const std::string name = printable(path.stem().string(), SIZE_MAX);
    const std::string ending = folded(path.extension().string());
    if (name.starts_with('.') || (ending != ".csv" && ending != ".tsv")) continue;
    if (const auto [other, fresh] = files.emplace(name, path); !fresh) {
      throw InputError("{} and {} would have one name in the table", other->second.string(),
                       path.string());
    }
  }
  if (error) throw InputError("{}: cannot read the folder: {}", folder.string(), error.message());
  if (files.empty()) throw InputError("{}: holds no .csv or .tsv file", folder.string());
  // The name goes into LaTeX's labels, and one article may hold this table for several folders.
  table.name.append("-").append(printable(std::filesystem::canonical(folder).filename().string()));
  table.entries.clear();
  for (const auto& [name, path] : files) table.add_dataset(name, path);
}

}  // namespace skerry
