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
};

/// They leave out the last outputs, as far as those have few links together. Written out, a link
/// takes more bytes and far fewer instructions, and small models are best served by some of each.
std::vector<SumGroup> looped_sums(const Operations& list, std::size_t most_written_links);

/// Returns statements that store in `outputs` the sums from `looped` on.
std::string write_outputs(CCode& code, const Operations& list, std::size_t looped,
                          CElement element);

/// Returns statements that return the largest of `outputs`, but for a threshold's class.
std::string write_choice(CCode& code, const Operations& list, CElement element,
                         std::span<const double> offsets);

/// All functions of the float export.
void write_float(CCode& code, const Model& model, const Operations& list);
/// Likewise. Returns the bytes of constants that @_predict_int needs.
std::size_t write_int16(CCode& code, const Model& model, const IntegerOperations& integers);

}  // namespace skerry
