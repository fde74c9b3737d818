// The module skerry._native. skerry/_native.pyi declares what it holds.

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <set>
#include <system_error>

#include "base/text.hpp"
#include "columns.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "threads.hpp"
#include "training.hpp"

namespace py = pybind11;

namespace skerry::python {
namespace {

/// An array that owns the vector's memory.
template <class Number>
py::array_t<Number> array_of(std::vector<Number> numbers) {
  using Vector = std::vector<Number>;
  auto owned = std::make_unique<Vector>(std::move(numbers));
  const Vector& kept = *owned;
  const py::capsule owner(owned.release(), [](void* gone) { delete static_cast<Vector*>(gone); });
  return py::array_t<Number>(std::ssize(kept), kept.data(), owner);
}

py::tuple predict_columns(const Model& model, const std::vector<std::string>& names,
                          const py::list& cells, std::size_t threads) {
  const std::vector<NamedColumn> columns = copy_columns(names, cells);
  Predictions batch;
  run(threads, [&] { batch = predict(model, columns); });
  const py::object answers = model.regression ? py::object(array_of(std::move(batch.numbers)))
                                              : py::object(array_of(std::move(batch.labels)));
  return py::make_tuple(answers, array_of(std::move(batch.scores)), batch.notes);
}

std::vector<std::pair<std::string, std::vector<std::string>>> inputs_of(const Model& model) {
  std::vector<std::pair<std::string, std::vector<std::string>>> inputs;
  inputs.reserve(model.inputs.size());
  for (const ModelInput& input : model.inputs) inputs.emplace_back(input.name, input.categories);
  return inputs;
}

std::vector<std::string> columns_of(const Model& model) {
  std::vector<std::string> columns = model.source.columns;
  std::erase(columns, model.target);
  // A model of a PROBEN1 file lists none.
  std::set<std::string> listed(columns.begin(), columns.end());
  for (const auto* inputs : {&model.inputs, &model.front_inputs.columns}) {
    for (const ModelInput& input : *inputs) {
      if (listed.insert(input.name).second) columns.push_back(input.name);
    }
  }
  return columns;
}

std::set<std::size_t> sizes_of(const Model& model) {
  std::set sizes = {model.network.weight_count()};
  for (const FrontPoint& point : model.training.front) {
    if (!point.network.layers.empty()) sizes.insert(point.network.weight_count());
  }
  return sizes;
}

std::string header_of(const Model& model, const std::string& name, const std::string& type) {
  if (type != "float" && type != "int16")
    throw InputError("type must be float or int16, not '{}'", printable(type));
  return export_c(model, name, {type == "int16" ? CType::int16 : CType::float32});
}

/// Python picks the kind of OSError by the number.
void translate_system_error(std::exception_ptr thrown) {  // NOLINT: pybind11 fixes the signature.
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const std::system_error& error) {
    const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), message).ptr());
  }
}

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def(py::init(&parse_model))
      .def("__reduce__",
           [](const Model& model) {
             return py::make_tuple(py::type::of<Model>(),
                                   py::make_tuple(model_json(model), "the pickle"));
           })
      .def_readonly("classes", &Model::classes)
      .def_property_readonly("columns", &columns_of)
      .def_property_readonly("inputs", &inputs_of)
      .def_property_readonly("sizes", &sizes_of)
      .def_property_readonly("weights",
                             [](const Model& model) { return model.network.weight_count(); })
      .def_property_readonly("importance",
                             [](const Model& model) { return model.training.importance; })
      .def_property_readonly("capped",
                             [](const Model& model) { return model.training.stop == Stop::capped; })
      .def("predict", &predict_columns)
      .def("with_size", &with_size)
      .def("save", [](const Model& model, const std::string& path) { save_model(model, path); })
      .def("export_c", &header_of);
}

}  // namespace
}  // namespace skerry::python

PYBIND11_MODULE(_native, module) {
  module.attr("version") = SKERRY_VERSION;
  py::register_local_exception<skerry::InputError>(module, "InputError", PyExc_ValueError);
  py::register_local_exception_translator(&skerry::python::translate_system_error);
  module.def("available_threads", &skerry::available_threads);
  skerry::python::bind_model(module);
  skerry::python::bind_training(module);
}
