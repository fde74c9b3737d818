#include "study/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "study/model_names.hpp"
#include "study/schedule.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

/// If write_file left the file as it was killed, the name that it was to get. Otherwise empty.
std::string target_of_draft(const fs::path& file) {
  return file.extension() == ".part" ? file.stem().stem().string() : "";
}

}  // namespace

void read_finished_runs(const fs::path& folder, const UseRun& use) {
  const fs::path path = folder / runs_file_name;
  if (!fs::exists(path)) return;
  std::ifstream file(path);
  if (!file) throw InputError("{}: cannot read: {}", path.string(), std::strerror(errno));
  if (!fs::is_empty(path)) stream_runs(file, path.string(), use);
}

StudyFolder::StudyFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw InputError("{}: cannot create the folder: {}", path_.string(), error.message());
  // NFS locks only a file that is open for writing, so the folder itself will not do.
  lock_.reset(open((path_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock_.number < 0) {
    throw InputError("{}: cannot write: {}", path_.string(), std::strerror(errno));
  }
  if (flock(lock_.number, LOCK_EX | LOCK_NB) != 0) {
    throw InputError(
        "{}: cannot lock: {}", path_.string(),
        errno == EWOULDBLOCK ? "another study is writing there" : std::strerror(errno));
  }
  for (const auto& entry : fs::directory_iterator(path_)) {
    const std::string target = target_of_draft(entry.path());
    if (target == runs_file_name || target == manifest_file_name || target == traces_file_name)
      fs::remove(entry.path());
  }
}

void StudyFolder::keep(Extras extras, TraceFormat format) {
  extras_ = extras;
  format_ = format;
  // The manifest's claim must outlast a power cut, or the files would pass for the user's own.
  sync_folder(path_);
  if (extras.models) fs::create_directory(path_ / models_folder_name);
}

void StudyFolder::rewrite(const Schedule& schedule) {
  if (extras_.traces) {
    write_file_in_parts(path_ / traces_file_name, [&](const WritePart& write) {
      write(format_.header());
      schedule.for_each([&](Place, const RunRecord& run) { write(format_.lines(run)); });
    });
    traces_.open(path_ / traces_file_name);
  }
  write_file_in_parts(path_ / runs_file_name, [&](const WritePart& write) {
    write(runs_header());
    schedule.for_each([&](Place, const RunRecord& run) { write(runs_lines({&run, 1})); });
  });
  runs_.open(path_ / runs_file_name);
}

void StudyFolder::remove_orphans(const Schedule& schedule) const {
  if (!extras_.models) return;
  std::vector<std::string> wanted;
  schedule.for_each([&](Place, const RunRecord& run) { wanted.push_back(model_name(run)); });
  std::ranges::sort(wanted);
  for (const auto& entry : fs::directory_iterator(path_ / models_folder_name)) {
    const std::string name = entry.path().filename();
    if (is_model_name(target_of_draft(name)) ||
        (is_model_name(name) && !std::ranges::binary_search(wanted, name))) {
      fs::remove(entry.path());
    }
  }
}

void StudyFolder::save_model(const RunRecord& run, std::string_view model) const {
  if (!extras_.models || model.empty()) return;
  write_file(path_ / models_folder_name / model_name(run), model);
  sync_folder(path_ / models_folder_name);
}

void StudyFolder::append_trace(const RunRecord& run) {
  if (extras_.traces) traces_.append(format_.lines(run));
}

void StudyFolder::append_row(const RunRecord& run) {
  runs_.append(runs_lines({&run, 1}));
}

}  // namespace skerry
