// What the binding's files share: calling the library without the GIL, and returning its results.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/variant.h>

#include <functional>
#include <gridwalk/gridwalk.hpp>
#include <optional>

#include "arrays.hpp"
#include "base/system.hpp"

namespace gridwalk::python {

/// Throws what a signal's handler raises, such as KeyboardInterrupt. For use within `unlocked`.
std::function<void()> signal_check();

inline Options make_options(bool route, int threads) {
  return {route, threads, [check = signal_check()](double) {
            check();
            return true;
          }};
}

/// Runs `work` without the GIL.
void run_unlocked(const std::function<void()>& work);

template <class Work>
auto unlocked(const Work& work) {
  std::optional<decltype(work())> result;
  run_unlocked([&] { result.emplace(work()); });
  return std::move(result).value();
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
