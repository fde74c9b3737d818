#include "study/folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "study/model_names.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

Json describe(const Cell& cell, std::uint64_t seed, Extras extras) {
  Json json = {{"dataset", cell.dataset->name},        {"data_hash", cell.dataset->hash},
               {"method", cell.method.name},           {"settings", cell.settings.record()},
               {"protocol", cell.protocol.name()},     {"repeats", cell.protocol.repeats},
               {"folds", cell.protocol.folds},         {"test_share", cell.protocol.test_share},
               {"method_version", cell.method.version}};
  if (extras.models) json["model_prefix"] = model_prefix(blank_record(cell, {seed}));
  return json;
}

/// As it would stand `depth` levels down in a larger text.
std::string dump(const Json& json, std::size_t depth) {
  std::string text;
  for (const char letter : json.dump(2, ' ', false, Json::error_handler_t::replace)) {
    text += letter;
    if (letter == '\n') text.append(2 * depth, ' ');
  }
  return text;
}

/// Takes the version from each cell and drops it, since a tree of them all would be large.
Json parse_without_cells(const std::string& text, std::map<std::string, int>& versions) {
  bool in_cells = false;
  return Json::parse(text, [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) in_cells = value == "cells";
    if (!in_cells || depth != 2 || event != Json::parse_event_t::object_end) return true;
    versions[value.at("method")] = value.value("method_version", 1);
    return false;
  });
}

}  // namespace

Manifest read_manifest(const std::filesystem::path& folder) {
  const std::string path = folder / manifest_file_name;
  try {
    Manifest result;
    const Json manifest = parse_without_cells(read_file(path), result.versions);
    if (const int format = manifest.at("format"); format != format_version) {
      throw InputError("{}: the folder has format {}, and this release reads format {}", path,
                       format, format_version);
    }
    if (const std::string theirs = manifest.at("arithmetic"); theirs != arithmetic()) {
      throw InputError("{}: the SIMD target is {} there and {} here, and they give different bits",
                       path, theirs, arithmetic());
    }
    for (const Json& maker : manifest.at("made_by")) {
      result.made_by.push_back({maker.at("version"), maker.at("commit"), maker.at("compiler"),
                                maker.at("cpu"), maker.at("simd"), maker.at("threads"),
                                maker.at("ranks")});
    }
    if (!manifest.at("cells").empty()) throw InputError("{}: damaged: a cell is no object", path);
    result.extras = {manifest.value("traces", false) && exists(folder / traces_file_name),
                     manifest.value("models", false) && exists(folder / models_folder_name)};
    return result;
  } catch (const Json::exception& error) {
    throw InputError("{}: damaged, or not a study's: {}", path, error.what());
  }
}

void write_manifest(const Study& study, const std::vector<Provenance>& made_by, Extras extras) {
  Json makers = Json::array();
  for (const Provenance& maker : made_by) {
    const Json entry = {{"version", maker.version},   {"commit", maker.commit},
                        {"compiler", maker.compiler}, {"cpu", maker.cpu},
                        {"simd", maker.simd},         {"threads", maker.threads},
                        {"ranks", maker.ranks}};
    if (std::find(makers.begin(), makers.end(), entry) == makers.end()) makers.push_back(entry);
  }
  Json head = {{"format", format_version},
               {"seed", study.seed},
               {"arithmetic", arithmetic()},
               {"made_by", makers}};
  if (extras.traces) head["traces"] = true;
  if (extras.models) head["models"] = true;
  write_file_in_parts(study.folder / manifest_file_name, [&](const WritePart& write) {
    write("{\n");
    for (const auto& entry : head.items())
      write(fmt::format("  \"{}\": {},\n", entry.key(), dump(entry.value(), 1)));
    write("  \"cells\": [");
    for (const Cell& cell : study.cells) {
      write(&cell == study.cells.data() ? "\n    " : ",\n    ");
      write(dump(describe(cell, study.seed, extras), 2));
    }
    write("\n  ]\n}\n");
  });
}

}  // namespace skerry
