#pragma once

// What a column's name says.

#include <string>
#include <string_view>

namespace skerry {

/// Equal for column names that differ only in letter case, accents, spaces, _ or -.
std::string name_key(std::string_view name);

/// As subject_id, PatientID or user: it says whose row this is.
bool names_a_subject(std::string_view name);

/// That, or any other name that ends in id or the like, such as store_id.
bool names_an_identifier(std::string_view name);

/// That, or a name such as No., index or row.
bool names_a_row_number(std::string_view name);

/// It has a word such as date or timestamp.
bool names_a_time(std::string_view name);

}  // namespace skerry
