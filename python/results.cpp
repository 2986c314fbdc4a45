// Results as Python's objects.
#include <nanobind/stl/variant.h>

#include "calls.hpp"

namespace gridwalk::python {
namespace {

nb::object checked(PyObject* made) {
  if (!made) throw nb::python_error();
  return nb::steal(made);
}

// NumPy makes the array, as nanobind would abort where memory runs out.
nb::object to_python(const Route& route) {
  if (route.empty()) return nb::none();
  static nb::handle empty;  // Both are set under the GIL, and kept to the end.
  static nb::handle type;
  if (!type) {
    const nb::module_ numpy = nb::module_::import_("numpy");
    empty = nb::object(numpy.attr("empty")).release();
    type = numpy.attr("dtype")("int64").release();
  }
  nb::object array =
      checked(PyObject_CallFunction(empty.ptr(), "(ni)O", std::ssize(route), 2, type.ptr()));
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) throw nb::python_error();
  auto* out = static_cast<std::int64_t*>(buffer.buf);
  for (const Cell cell : route) {
    *out++ = cell.row;
    *out++ = cell.col;
  }
  PyBuffer_Release(&buffer);
  return array;
}

nb::object to_python(const Score& score) {
  const auto* const whole = std::get_if<std::int64_t>(&score);
  return checked(whole ? PyLong_FromLongLong(*whole) : PyFloat_FromDouble(std::get<double>(score)));
}

// Each route is freed as soon as it is converted.
nb::list convert(std::vector<std::optional<Result>>& results, nb::handle type) {
  const nb::object allocate = type.attr("__new__");
  const nb::object score = checked(PyUnicode_InternFromString("score"));
  const nb::object route = checked(PyUnicode_InternFromString("route"));
  const nb::object made = checked(PyList_New(0));
  for (std::optional<Result>& best : results) {
    const nb::object result =
        best ? checked(PyObject_CallFunctionObjArgs(allocate.ptr(), type.ptr(), nullptr))
             : nb::none();
    const auto set = [&](nb::handle name, nb::handle value) {
      if (PyObject_GenericSetAttr(result.ptr(), name.ptr(), value.ptr()) != 0)
        throw nb::python_error();
    };
    if (best) {
      set(score, to_python(best->score));
      set(route, to_python(best->route));
      best.reset();
    }
    if (PyList_Append(made.ptr(), result.ptr()) != 0 || PyErr_CheckSignals() != 0)
      throw nb::python_error();
  }
  return nb::borrow<nb::list>(made);
}

}  // namespace

nb::object to_python(const std::optional<Result>& best) {
  if (!best) return nb::none();
  return checked(PyTuple_Pack(2, to_python(best->score).ptr(), to_python(best->route).ptr()));
}

nb::list to_python(std::vector<std::optional<Result>> results, nb::handle type) {
  constexpr double object_bytes = 130;  // of a Result, and again of an array
  const std::size_t count = results.size();
  double bytes = 0;
  for (const std::optional<Result>& best : results) {
    const std::size_t cells = best ? best->route.size() : 0;
    bytes +=
        (cells == 0 ? 1 : 2) * object_bytes + static_cast<double>(2 * cells * sizeof(std::int64_t));
  }
  try {
    return convert(results, type);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_MemoryError)) throw;
  }
  results.clear();
  throw detail::OutOfMemory(bytes, detail::concat("a list of ", count, " results"));
}

}  // namespace gridwalk::python
