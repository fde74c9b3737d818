#pragma once

// Users' text: comparing it as people mean it, and showing it safely.

#include <span>
#include <string>
#include <string_view>

namespace skerry {

bool is_utf8(std::string_view text);

/// With each accent joined to its letter (NFC), so that equal text has equal bytes.
std::string composed(std::string_view text);

/// Equal for texts that differ only in letter case, character width or the spaces between words.
std::string folded(std::string_view text);

/// As `folded`, and without the accents of Latin and Greek letters. An order by this survives
/// either being typed another way.
std::string unaccented(std::string_view text);

/// On one line and without control characters, cut to about `most` bytes.
std::string printable(std::string_view text, std::size_t most = 80);

/// As "1 row" or "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// The first few of `texts`, each printable and in quotes, and how many more there are.
std::string printable_list(std::span<const std::string> texts);

}  // namespace skerry
