#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace skerry {

/// A file's text, piece by piece. The path "-" is standard input.
class TextStream {
 public:
  /// Converts to UTF-8 from `encoding`, an iconv name, unless that is empty. Excel's "Unicode
  /// text" needs no name, since its byte order mark says that it is UTF-16.
  TextStream(const std::filesystem::path& path, std::string encoding);

  /// Replaces `piece` with the next one. False, and `piece` empty, at the end.
  bool read(std::string& piece);
  /// The file's name in messages.
  const std::string& name() const { return name_; }

 private:
  void convert_from(std::string encoding);
  void convert(std::string& piece);

  std::string name_;
  std::string encoding_;
  std::shared_ptr<std::FILE> file_;
  std::shared_ptr<void> converter_;
  /// The start of a character that the last piece cut in two.
  std::string unconverted_;
  std::size_t converted_lines_ = 0;
  bool at_start_ = true;
};

}  // namespace skerry
