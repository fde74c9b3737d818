#pragma once

// The operations as C. Each function adds what it needs to `code`.

#include "model/c_code.hpp"
#include "model/integers.hpp"

namespace skerry {

/// Defines @_read, which makes the readings' values, and @_key, which makes a look-up's key.
void write_reading(CCode& code, const Operations& list);

/// Returns statements that declare `sums`, and leave each sum's bias and amounts there. `key` is
/// the expression for the key of look-up i.
std::string write_lookups(CCode& code, const Operations& list, CElement element,
                          std::string_view key);

/// Neighbouring sums that one loop computes, since they have the same curve.
struct SumGroup {
  std::size_t first = 0;
  std::size_t end = 0;
  Curve curve = Curve::none;
  /// If each has a link, the loop need not test for the first.
  bool all_linked = true;
};

/// Unless `all` are asked for, they leave out the outputs if those are few and have few links.
/// Written out, a link takes more bytes and far fewer instructions.
std::vector<SumGroup> looped_sums(const Operations& list, bool all = false);

/// Returns statements that store each output's start and its links in `outputs`, but for the links
/// from the value `end` on.
std::string write_outputs(CCode& code, const Operations& list, CElement element,
                          std::size_t end = SIZE_MAX);

/// Returns statements that return the largest of `outputs`, but for a threshold's class.
std::string write_choice(CCode& code, const Operations& list, CElement element,
                         std::span<const double> offsets);

/// All functions of the float export.
void write_float(CCode& code, const Model& model, const Operations& list);
/// Likewise. Returns the bytes of constants that @_predict_int needs.
std::size_t write_int16(CCode& code, const Model& model, const IntegerOperations& integers);

}  // namespace skerry
