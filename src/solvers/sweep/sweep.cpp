// Tries plans, from the narrowest lanes to the careful ones, until every value fits.
#include "solvers/sweep/sweep.hpp"

#include "cells/cells.hpp"
#include "solvers/sweep/forward.hpp"
#include "solvers/sweep/narrow.hpp"
#include "solvers/sweep/traceback.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
class BlockSweep final : public Sweep {
 public:
  BlockSweep(const Problem& problem, const Plan& plan, Lanes<T> lanes, const Job& job,
             Progress& progress)
      : setup_(problem, plan, lanes, job, progress),
        borders_(setup_),
        route_cells_(job.tuning.route_cells) {}

  [[nodiscard]] const Staging<T>& staging() const { return setup_.staging; }

  bool run(Progress& progress, const Table& table, std::optional<End<T>>& best) {
    return Forward<T>(setup_, borders_, table).run(progress, best);
  }

  Route route_to(Cell cell, Progress& progress) override {
    if (!traceback_) traceback_.emplace(setup_, borders_);
    return traceback_->from(cell, route_cells_, progress);
  }

 private:
  Setup<T> setup_;
  Borders<T> borders_;
  std::int64_t route_cells_;
  std::optional<Traceback<T>> traceback_;
};

// Returns null if the lanes are too narrow.
template <class Pass, class T>
std::unique_ptr<Sweep> attempt_with(const Problem& problem, Plan plan, Lanes<T> lanes,
                                    const Job& job, Progress& progress, const Table& table) {
  // A float that sinks to -infinity looks like a wall. That cannot change a best total that is
  // within the limit, but it could pass for the lack of a route, or hide a total beyond the limit.
  const auto could_sink = [&] {
    return !plan.careful && problem.sum != Sum::int64 && survey(problem, progress) > lanes.limit;
  };
  if (table.totals && could_sink()) return nullptr;
  auto pass = std::make_unique<Pass>(problem, plan, lanes, job, progress);
  std::optional<End<T>> best;
  if (!pass->run(progress, table, best)) return nullptr;
  if ((!best || best->total < -lanes.limit) && !table.totals && could_sink()) return nullptr;
  if (best) {
    pass->score = problem.score(from_lane(problem, best->total));
    pass->end = best->cell;
  }
  if (job.tuning.on_plan) {
    plan.vector_loads = loads_with_vectors(problem, pass->staging());
    job.tuning.on_plan(plan);
  }
  return pass;
}

template <class T>
std::unique_ptr<Sweep> attempt(const Problem& problem, const Plan& plan, const Job& job,
                               Progress& progress, const Table& table) {
  const Lanes<T> lanes = plan.careful ? careful_lanes<T>(problem) : fast_lanes<T>(problem);
  if (!plan.careful && !may_fit(problem, lanes)) return nullptr;
  if constexpr (!std::is_same_v<T, std::int32_t>) {
    if (plan.kernel == Kernel::narrow) {
      return attempt_with<NarrowSweep<T>>(problem, plan, lanes, job, progress, table);
    }
  }
  return attempt_with<BlockSweep<T>>(problem, plan, lanes, job, progress, table);
}

auto attempt_in(LaneType lanes) {
  return lanes == LaneType::int32     ? attempt<std::int32_t>
         : lanes == LaneType::int64   ? attempt<std::int64_t>
         : lanes == LaneType::float32 ? attempt<float>
                                      : attempt<double>;
}

}  // namespace

std::unique_ptr<Sweep> run_sweep(const Problem& problem, const Job& job, Progress& progress,
                                 const Table& table) {
  for (Plan plan = first_plan(problem, job);; plan = wider_plan(plan, problem, job)) {
    if (plan.careful) survey(problem, progress);
    const auto in_these_lanes = [&] {
      return attempt_in(plan.lanes)(problem, plan, job, progress, table);
    };
    if (auto done = progress.unless_failed(in_these_lanes)) return done;
    if (plan.careful) refuse_changed_cells();
  }
}

std::optional<Result> sweep(const Problem& problem, const Job& job, Progress& progress) {
  const std::unique_ptr<Sweep> done = run_sweep(problem, job, progress);
  if (!done->score) return std::nullopt;
  return Result{*done->score, job.route ? done->route_to(done->end, progress) : Route{}};
}

}  // namespace gridwalk::detail
