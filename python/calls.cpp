// Giving up the GIL and taking it back. nanobind's guards do that in destructors, which is fatal
// while Python is exiting.
#include "calls.hpp"

#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include "base/builtins.hpp"

namespace gridwalk::python {
namespace {

thread_local PyThreadState* released = nullptr;

// Python's error is set, and waits in the thread's state.
struct Signalled {};

// Once it has begun to exit, Python before 3.14 ends any other thread that asks for the GIL, by
// unwinding its stack. No frame above could take that, so the thread sleeps here until the end.
struct SleepIfEnded {
  bool ended = true;

  ~SleepIfEnded() {
    if (!ended) return;
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
};

GRIDWALK_NO_INLINE void take_gil() {
  SleepIfEnded guard;
  PyEval_RestoreThread(released);
  guard.ended = false;
}

}  // namespace

// Taking the GIL can mean a wait of milliseconds, so signals are looked for only now and then.
std::function<bool(double)> watcher(nb::handle progress) {
  using Clock = std::chrono::steady_clock;
  PyObject* const callback = progress.ptr() == Py_False ? nullptr : progress.ptr();
  const auto pause = std::chrono::milliseconds(callback ? 20 : 50);
  return [due = Clock::now() + pause * (callback ? 0 : 1), pause, callback](double share) mutable {
    if (Clock::now() < due) return true;
    take_gil();
    if (PyErr_CheckSignals() == 0 && callback)
      Py_DecRef(PyObject_CallFunction(callback, "d", share));
    const bool raised = PyErr_Occurred() != nullptr;
    released = PyEval_SaveThread();
    if (raised) throw Signalled();
    due = Clock::now() + pause;
    return true;
  };
}

void run_unlocked(const std::function<void()>& work) {
  detail::prepare_to_throw();
  std::exception_ptr failure;
  bool signalled = false;
  released = PyEval_SaveThread();
  try {
    work();
  } catch (const Signalled&) {
    signalled = true;
  } catch (...) {
    failure = std::current_exception();
  }
  take_gil();
  if (signalled) throw nb::python_error();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gridwalk::python
