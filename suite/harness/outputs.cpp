#include "harness/outputs.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "skerry/base/error.hpp"
#include "study/folder.hpp"
#include "study/model_names.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : whole;
}

void check_apart(const fs::path& output, const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (!same_file(output, other == "-" ? "/dev/stdin" : other)) continue;
    throw InputError("{}: this command needs that file too; write to another", output.string());
  }
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  if (a.empty() || b.empty()) return false;
  return fs::equivalent(a, b, absent) || resolved(a) / "" == resolved(b) / "";
}

void check_output(const std::string& output, const std::vector<std::string>& others) {
  if (output.empty()) return;
  check_apart(output, others);
  std::error_code absent;
  if (fs::is_directory(output, absent)) throw InputError("{}: cannot write: a folder", output);
  const auto need = [&](const fs::path& path) {
    if (access(path.c_str(), W_OK) == 0) return;
    throw InputError("{}: cannot write: {}", output, std::strerror(errno));
  };
  if (fs::exists(output, absent)) need(output);
  // A device or a pipe is written in place; a file is made beside its name, and renamed.
  if (!fs::is_other(output, absent)) need(resolved(output).parent_path() / "");
}

void check_study_outputs(const StudyOptions& study, std::vector<std::string> reports,
                         const std::vector<std::string>& others) {
  const fs::path folder = study.out;
  if (folder.empty()) return;
  if (study.write_folds) reports.emplace_back("folds.csv");
  if (study.trace) reports.emplace_back(traces_file_name);
  if (study.save_models) check_apart(folder / models_folder_name, others);
  for (const char* name : {runs_file_name, manifest_file_name}) check_apart(folder / name, others);
  std::error_code absent;
  for (const std::string& name : reports) {
    check_apart(folder / name, others);
    if (fs::exists(folder / name, absent) && !fs::exists(folder / manifest_file_name, absent)) {
      throw InputError("{} holds a {} that no study wrote; choose another folder", study.out, name);
    }
  }
}

}  // namespace skerry
