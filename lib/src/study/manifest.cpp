#include "study/folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

Json describe(const Cell& cell) {
  return {{"dataset", cell.dataset->name},        {"data_hash", cell.dataset->hash},
          {"method", cell.method.name},           {"settings", cell.settings.record()},
          {"protocol", cell.protocol.name()},     {"repeats", cell.protocol.repeats},
          {"folds", cell.protocol.folds},         {"test_share", cell.protocol.test_share},
          {"method_version", cell.method.version}};
}

}  // namespace

Manifest read_manifest(const std::filesystem::path& folder) {
  const std::string path = folder / manifest_file_name;
  try {
    const Json manifest = Json::parse(read_file(path));
    if (const int format = manifest.at("format"); format != format_version) {
      throw InputError("{}: the folder has format {}, and this release reads format {}", path,
                       format, format_version);
    }
    if (const std::string theirs = manifest.at("arithmetic"); theirs != arithmetic()) {
      throw InputError("{}: the SIMD target is {} there and {} here, and they give different bits",
                       path, theirs, arithmetic());
    }
    Manifest result;
    for (const Json& maker : manifest.at("made_by")) {
      result.made_by.push_back({maker.at("version"), maker.at("commit"), maker.at("compiler"),
                                maker.at("cpu"), maker.at("simd"), maker.at("threads"),
                                maker.at("ranks")});
    }
    for (const Json& cell : manifest.at("cells"))
      result.versions[cell.at("method")] = cell.value("method_version", 1);
    return result;
  } catch (const Json::exception& error) {
    throw InputError("{}: damaged, or not a study's: {}", path, error.what());
  }
}

void write_manifest(const Study& study, const std::vector<Provenance>& made_by) {
  Json makers = Json::array();
  for (const Provenance& maker : made_by) {
    const Json entry = {{"version", maker.version},   {"commit", maker.commit},
                        {"compiler", maker.compiler}, {"cpu", maker.cpu},
                        {"simd", maker.simd},         {"threads", maker.threads},
                        {"ranks", maker.ranks}};
    if (std::find(makers.begin(), makers.end(), entry) == makers.end()) makers.push_back(entry);
  }
  Json cells = Json::array();
  for (const Cell& cell : study.cells) cells.push_back(describe(cell));
  const Json manifest = {{"format", format_version},
                         {"seed", study.seed},
                         {"arithmetic", arithmetic()},
                         {"made_by", makers},
                         {"cells", cells}};
  write_file(study.folder / manifest_file_name,
             manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace skerry
