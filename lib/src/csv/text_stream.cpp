#include "csv/csv_reader.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <utility>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::size_t piece_bytes = 1 << 17;
constexpr std::size_t longest_character = 4;

}  // namespace

TextStream::TextStream(const std::filesystem::path& path, std::string encoding)
    : name_(path == "-" ? "standard input" : path.string()) {
  std::FILE* const file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw InputError("{}: cannot read: {}", name_, std::strerror(errno));
  file_.reset(file, [](std::FILE* open) { return open == stdin ? 0 : std::fclose(open); });
  if (!encoding.empty()) convert_from(std::move(encoding));
}

void TextStream::convert_from(std::string encoding) {
  encoding_ = std::move(encoding);
  iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError("unknown encoding '{}'; `iconv --list` shows the names", encoding_);
  }
  converter_.reset(converter, iconv_close);
}

bool TextStream::read(std::string& piece) {
  piece.resize(piece_bytes);
  piece.resize(std::fread(piece.data(), 1, piece.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) {
    throw InputError("{}: cannot read: {}", name_, std::strerror(errno));
  }
  const bool more = !piece.empty();
  if (std::exchange(at_start_, false) && !converter_ &&
      (piece.starts_with("\xff\xfe") || piece.starts_with("\xfe\xff"))) {
    convert_from("UTF-16");
  }
  if (converter_) convert(piece);
  return more || !piece.empty();
}

void TextStream::convert(std::string& piece) {
  const bool at_end = piece.empty();
  unconverted_ += piece;
  piece.resize(longest_character * (unconverted_.size() + 2));
  char* from = unconverted_.data();
  char* to = piece.data();
  std::size_t left = unconverted_.size();
  std::size_t room = piece.size();
  const bool stuck =
      iconv(converter_.get(), &from, &left, &to, &room) == SIZE_MAX && (errno == EILSEQ || at_end);
  // Some converters hold a letter back, in case an accent follows it.
  if (at_end) iconv(converter_.get(), nullptr, nullptr, &to, &room);
  piece.resize(piece.size() - room);
  converted_lines_ += std::ranges::count(piece, '\n');
  if (stuck) throw InputError("{}:{}: the text is not {}", name_, converted_lines_ + 1, encoding_);
  unconverted_.erase(0, unconverted_.size() - left);
}

}  // namespace skerry
