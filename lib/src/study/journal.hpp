#pragma once

#include <filesystem>
#include <mutex>
#include <string_view>

namespace skerry {

/// Closes its file.
struct Descriptor {
  int number = -1;

  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(-1); }
  void reset(int replacement);
};

/// Until a folder is synced, a power cut could undo a rename in it.
void sync_folder(const std::filesystem::path& path);

/// A file that grows at its end, where alone an interruption can tear it.
class Journal {
 public:
  /// The file must exist. Call it again whenever the file has been replaced.
  void open(const std::filesystem::path& path);
  /// Returns once the text is on the disk. Threads may call it at once.
  void append(std::string_view text);

 private:
  std::filesystem::path path_;
  Descriptor file_;
  std::mutex appending_;
  /// Why an append failed. Nothing may follow the line that it tore.
  int failure_ = 0;
};

}  // namespace skerry
