// What the binding's files share: calling the library without the GIL, and returning its results.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/variant.h>

#include <chrono>
#include <gridwalk/gridwalk.hpp>

#include "arrays.hpp"
#include "base/buffer.hpp"

namespace gridwalk::python {

// Taking the GIL can mean a wait of milliseconds, so signals are looked for only now and then.
inline Options make_options(bool route, int threads) {
  using Clock = std::chrono::steady_clock;
  constexpr auto pause = std::chrono::milliseconds(50);
  return {route, threads, [due = Clock::now() + pause, pause](double) mutable {
            if (Clock::now() < due) return true;
            const nb::gil_scoped_acquire locked;
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            due = Clock::now() + pause;
            return true;
          }};
}

template <class Work>
auto unlocked(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

inline nb::object to_python(const Route& route) {
  if (route.empty()) return nb::none();
  std::vector<std::int64_t> cells;
  cells.reserve(2 * route.size());
  detail::prefer_huge_pages(cells.data(), cells.capacity() * sizeof(std::int64_t));
  for (const Cell cell : route) {
    cells.push_back(cell.row);
    cells.push_back(cell.col);
  }
  return to_array(std::move(cells), route.size(), 2);
}

inline nb::object to_python(const std::optional<Result>& best) {
  if (!best) return nb::none();
  return nb::make_tuple(best->score, to_python(best->route));
}

// Instances of the frozen dataclass `type`, whose own constructor takes longer than a small grid.
inline nb::list to_python(const std::vector<std::optional<Result>>& results, nb::handle type) {
  const nb::object allocate = type.attr("__new__");
  const nb::object score = nb::steal(PyUnicode_InternFromString("score"));
  const nb::object route = nb::steal(PyUnicode_InternFromString("route"));
  nb::list made;
  for (const std::optional<Result>& best : results) {
    const nb::object result = best ? allocate(type) : nb::none();
    const auto set = [&](nb::handle name, nb::handle value) {
      if (PyObject_GenericSetAttr(result.ptr(), name.ptr(), value.ptr()) != 0)
        throw nb::python_error();
    };
    if (best) {
      set(score, nb::cast(best->score));
      set(route, to_python(best->route));
    }
    made.append(result);
  }
  return made;
}

void bind_sequences(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_speech(nb::module_& module);

}  // namespace gridwalk::python
