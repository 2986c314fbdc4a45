// What the binding's files share: calling the library without the GIL, and returning its results.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/variant.h>

#include <functional>
#include <gridwalk/gridwalk.hpp>
#include <optional>

#include "arrays.hpp"
#include "base/memory.hpp"
#include "base/message.hpp"

namespace gridwalk::python {

/// Throws what a signal's handler raises, such as KeyboardInterrupt. It also gives the share done
/// to `progress`, unless that is null or False, and throws what that raises. For use within
/// `unlocked`.
std::function<bool(double)> watcher(nb::handle progress = {});

inline Options make_options(bool route, int threads, nb::handle progress = {}) {
  return {route, threads, watcher(progress)};
}

/// Runs `work` without the GIL.
void run_unlocked(const std::function<void()>& work);

template <class Work>
auto unlocked(const Work& work) {
  std::optional<decltype(work())> result;
  run_unlocked([&] { result.emplace(work()); });
  return std::move(result).value();
}

/// (score, route), or None.
nb::object to_python(const std::optional<Result>& best);

/// Instances of the frozen dataclass `type`, whose own constructor takes longer than a small grid.
nb::list to_python(std::vector<std::optional<Result>> results, nb::handle type);

void bind_grids(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_sequences(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_speech(nb::module_& module);

}  // namespace gridwalk::python
