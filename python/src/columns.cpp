#include "columns.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace py = pybind11;

namespace skerry::python {
namespace {

using Numbers = std::vector<double>;

/// A NumPy array of one dimension, whose cells need be neither adjacent nor aligned.
struct Cells {
  explicit Cells(const py::array& array)
      : data(static_cast<const char*>(array.data())),
        stride(array.strides(0)),
        size(array.shape(0)) {}

  template <class Cell>
  Cell at(py::ssize_t row) const {
    Cell cell;
    std::memcpy(&cell, data + row * stride, sizeof(Cell));
    return cell;
  }

  const char* data;
  py::ssize_t stride;
  py::ssize_t size;
};

struct NumberCopy {
  Cells from;
  bool single;
  Numbers* to;
};

/// The columns of one array share its cache lines, so all of them cross a block of rows together.
void copy_numbers(std::span<const NumberCopy> copies, py::ssize_t rows) {
  constexpr py::ssize_t block = 256;
  std::array<double, block> buffer;
  for (py::ssize_t first = 0; first < rows; first += block) {
    for (const auto& [from, single, to] : copies) {
      const py::ssize_t count = std::clamp<py::ssize_t>(from.size - first, 0, block);
      for (py::ssize_t at = 0; at < count; ++at)
        buffer[at] = single ? from.at<float>(first + at) : from.at<double>(first + at);
      to->insert(to->end(), buffer.begin(), buffer.begin() + count);
    }
  }
}

/// The cell as None, a string, a float, an int or a bool.
py::object plain_cell(const Cells& cells, py::ssize_t row, const std::string& name) {
  auto cell = py::reinterpret_borrow<py::object>(static_cast<PyObject*>(cells.at<void*>(row)));
  if (PyUnicode_Check(cell.ptr()) || cell.is_none() || PyLong_CheckExact(cell.ptr()) ||
      PyBool_Check(cell.ptr()) || PyFloat_Check(cell.ptr())) {
    return cell;
  }
  return py::module_::import("skerry._cells").attr("plain")(cell, name);
}

/// NaN for a missing cell. Absent for a word, a bool, and a whole number that a double would round.
std::optional<double> number_in(const py::object& cell) {
  if (cell.is_none()) return NAN;
  if (PyUnicode_Check(cell.ptr()) || PyBool_Check(cell.ptr())) return std::nullopt;
  if (PyFloat_Check(cell.ptr())) return PyFloat_AS_DOUBLE(cell.ptr());
  int overflow = 0;
  const auto whole = static_cast<double>(PyLong_AsLongLongAndOverflow(cell.ptr(), &overflow));
  return overflow == 0 && std::abs(whole) < 0x1p53 ? std::optional(whole) : std::nullopt;
}

/// It lasts as long as the string.
std::string_view utf8_of(const py::handle& string, const std::string& name) {
  py::ssize_t size = 0;
  if (const char* const bytes = PyUnicode_AsUTF8AndSize(string.ptr(), &size))
    return {bytes, static_cast<std::size_t>(size)};
  PyErr_Clear();
  throw InputError("column '{}' has text that is not valid Unicode", printable(name));
}

CodedText all_missing(py::ssize_t rows) {
  return {std::vector<std::uint32_t>(rows), std::vector<std::string>(1)};
}

CodedText text_of(const Cells& cells, const std::string& name) {
  CodedText text = all_missing(cells.size);
  const py::dict code_of;
  const auto look_up = [&](py::ssize_t row) -> std::uint32_t {
    const py::object cell = plain_cell(cells, row, name);
    if (!PyUnicode_Check(cell.ptr()) && std::isnan(number_in(cell).value_or(0))) return 0;
    const py::str word(cell);
    if (PyObject* const known = PyDict_GetItem(code_of.ptr(), word.ptr()))
      return PyLong_AsLong(known);
    code_of[word] = text.words.size();
    text.words.emplace_back(utf8_of(word, name));
    return text.words.size() - 1;
  };
  // Equal cells are mostly one and the same object, so its address saves reading it again.
  constexpr std::size_t slots = 251;
  std::array<std::pair<const void*, std::uint32_t>, slots> recent{};
  for (py::ssize_t row = 0; row < cells.size; ++row) {
    const void* const address = cells.at<void*>(row);
    auto& slot = recent[std::bit_cast<std::uintptr_t>(address) % slots];
    if (slot.first != address) slot = {address, look_up(row)};
    text.codes[row] = slot.second;
  }
  return text;
}

/// Numbers if every cell is one or is missing, and otherwise text.
void copy_objects(const Cells& cells, NamedColumn& column) {
  Numbers& numbers = column.cells.emplace<Numbers>();
  for (py::ssize_t row = 0; row < cells.size; ++row) {
    const auto number = number_in(plain_cell(cells, row, column.name));
    if (!number) {
      column.cells = text_of(cells, column.name);
      return;
    }
    numbers.push_back(*number);
  }
}

CodedText text_of(const py::tuple& coded, const std::string& name) {
  const auto codes = coded[0].cast<py::array_t<std::int32_t, py::array::forcecast>>();
  const Cells cells(codes);
  CodedText text = all_missing(cells.size);
  for (const py::handle word : coded[1]) text.words.emplace_back(utf8_of(word, name));
  for (py::ssize_t row = 0; row < cells.size; ++row)
    text.codes[row] = cells.at<std::int32_t>(row) + 1;
  return text;
}

}  // namespace

std::vector<NamedColumn> copy_columns(const std::vector<std::string>& names,
                                      const py::list& columns) {
  std::vector<NamedColumn> copied(names.size());
  std::vector<NumberCopy> copies;
  py::ssize_t rows = 0;
  for (std::size_t place = 0; place < names.size(); ++place) {
    NamedColumn& column = copied[place];
    column.name = names[place];
    const py::object given = columns[place];
    if (py::isinstance<py::tuple>(given)) {
      column.cells = text_of(py::tuple(given), column.name);
      continue;
    }
    const bool single = py::isinstance<py::array_t<float>>(given);
    const auto array = py::reinterpret_borrow<py::array>(given);
    if (single || py::isinstance<py::array_t<double>>(given)) {
      copies.push_back({Cells(array), single, &column.cells.emplace<Numbers>()});
      copies.back().to->reserve(array.shape(0));
      rows = std::max(rows, array.shape(0));
    } else if (py::isinstance<py::array>(given) && array.dtype().kind() == 'O') {
      copy_objects(Cells(array), column);
    } else {
      throw py::type_error("a column must be an array of floats or objects, or a pair");
    }
  }
  copy_numbers(copies, rows);
  return copied;
}

}  // namespace skerry::python
