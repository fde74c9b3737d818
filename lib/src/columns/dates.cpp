#include "columns/cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>
#include <string>

namespace skerry {
namespace {

using Formats = std::initializer_list<const char*>;

/// The seconds since midnight, if `text` is empty or a time of day.
std::optional<double> read_clock(const char* text) {
  if (*text == '\0') return 0;
  // A duration may have more hours than strptime takes.
  unsigned hours = 0;
  const char* const minutes = std::from_chars(text, text + std::strlen(text), hours).ptr;
  if (minutes == text || *minutes != ':' || std::strspn(minutes + 1, "0123456789") != 2)
    return std::nullopt;
  for (const char* format : {":%M:%S", ":%M"}) {
    std::tm time{};
    const char* rest = strptime(minutes, format, &time);
    if (rest == nullptr) continue;
    double seconds = (hours * 60.0 + time.tm_min) * 60 + time.tm_sec;
    if (const char* const after = strptime(rest, " %p", &time); after != nullptr && hours <= 12) {
      seconds += ((after[-2] | 32) == 'p' ? 43'200 : 0) - (hours == 12 ? 43'200 : 0);
      rest = after;
    }
    if (*rest == '.' || *rest == ',') {
      for (double place = 0.1; *++rest >= '0' && *rest <= '9'; place /= 10) {
        seconds += place * (*rest - '0');
      }
    }
    // A zone is an offset or a name. strptime knows no names, so they count as UTC.
    const std::string_view zone = rest;
    const bool named = zone.find_first_not_of(" ABCDEFGHIJKLMNOPQRSTUVWXYZ") == zone.npos;
    if (named || strptime(rest, "%z", &time) != nullptr)
      return seconds - static_cast<double>(time.tm_gmtoff);
  }
  return std::nullopt;
}

/// NaN unless one of `formats`, with or without a time of day, is the whole text.
double read_day(const std::string& text, Formats formats) {
  for (const char* format : formats) {
    std::tm day{};
    day.tm_mday = 1;
    const char* rest = strptime(text.c_str(), format, &day);
    // %Y also takes a number of two digits, and a year from 1800 to 2199 is no accident.
    if (rest == nullptr || day.tm_year < -100 || day.tm_year >= 300) continue;
    if (*rest != '\0' && *rest != 'T' && *rest != ' ') continue;
    const auto clock = read_clock(*rest == '\0' ? rest : rest + 1);
    if (clock) return static_cast<double>(timegm(&day)) + *clock;
  }
  return NAN;
}

}  // namespace

std::optional<Date> parse_date(std::string_view cell) {
  constexpr std::size_t longest = 50;
  if (cell.size() < 4 || cell.size() > longest) return std::nullopt;
  std::string text(cell);
  // The compact forms: 20240131, 20240131093000 and 20240131T093000.
  if (text.size() == 15 && text.find_first_not_of("0123456789") == 8 && text[8] == 'T')
    text.erase(8, 1);
  if (text.find_first_not_of("0123456789") == std::string::npos) {
    if (text.size() != 8 && text.size() != 14) return std::nullopt;
    if (text.size() == 14) text.insert(12, 1, ':').insert(10, 1, ':').insert(8, 1, ' ');
    text.insert(6, 1, '-').insert(4, 1, '-');
  }
  // 1.2.10 is more likely a version than a day, and 2024.5 a number than a month.
  const std::size_t clock = std::min(text.find(':'), text.size());
  if (clock == text.size() && text.size() < 8 && text.find('.') != std::string::npos) {
    return std::nullopt;
  }
  std::replace_if(
      text.data(), text.data() + clock, [](char byte) { return byte == '/' || byte == '.'; }, '-');

  const double plain =
      read_day(text, {"%Y-%m-%d", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y",
                      "%a, %d %b %Y", "%Y-%b-%d", "%Y-%m", "%b %Y", "%b-%Y", "%b-%y", "%m-%Y",
                      "%d %b %y", "%a, %b %d, %Y", "%a %b %d %T %Y", "%d-%b-%Y:%T %z"});
  if (!std::isnan(plain)) return Date{plain, plain};
  const Date date{read_day(text, {"%d-%m-%Y", "%d-%m-%y"}),
                  read_day(text, {"%m-%d-%Y", "%m-%d-%y"})};
  if (!std::isnan(date.day_first) || !std::isnan(date.month_first)) return date;
  const auto seconds = read_clock(text.c_str());
  return seconds ? std::optional(Date{*seconds, *seconds, false}) : std::nullopt;
}

}  // namespace skerry
