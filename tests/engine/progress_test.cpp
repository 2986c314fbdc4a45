// The progress callback, under each solver and entry point.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <gridwalk/error.hpp>
#include <random>
#include <thread>

#include "base/cores.hpp"
#include "solvers/many/sequences.hpp"
#include "support/checks.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

using Callback = std::function<bool(double)>;
using Work = std::function<void(const Callback&)>;

struct CallersOwn {};

/// Other threads may finish a grid this small before the calling thread, which alone reports, has
/// done any of it. So work on several threads is repeated until it does report.
Work until_reported(const Work& work, int threads) {
  return [=](const Callback& callback) {
    bool reported = false;
    for (int left = threads > 1 ? 1000 : 1; left > 0 && !reported; --left) {
      work([&](double share) {
        reported = true;
        return callback(share);
      });
    }
  };
}

/// Calls `expect` with each kind of long work.
void for_all_work(int threads, void (*expect)(const Work&)) {
  const auto check = [&](const Work& work) { expect(until_reported(work, threads)); };
  const detail::Tuning tuning{.block_cols = 16,
                              .checkpoint_strips = 1,
                              .checkpoint_blocks = 1,
                              .span_checkpoints = 1,
                              .cells_per_thread = 1,
                              .cells_per_report = 100};
  for (const Rules& rules :
       {Rules::dtw(), Rules::seam(), Rules::terrain(),
        Rules{.steps = parse_steps("right,down,2:-1")}, Rules{.steps = parse_steps("four")}}) {
    const Problem problem = filled(rules, 260, 130, 1.0);
    const Storage storage(problem);
    const GridView& view = storage.view();
    SCOPED_TRACE(describe(problem));
    for (const bool route : {true, false}) {
      SCOPED_TRACE(route ? "solve" : "solve for the score");
      check([&](const Callback& callback) {
        detail::solve(view, rules, {route, threads, callback}, tuning);
      });
    }
    if (is_one_way(problem) || rules.goal == Goal::min) {
      SCOPED_TRACE("totals");
      check([&](const Callback& callback) {
        detail::totals(view, rules, {false, threads, callback}, tuning);
      });
    }
    SCOPED_TRACE("solve_batch");
    check([&](const Callback& callback) {
      detail::solve_batch(std::vector(4, view), rules, {true, threads, callback}, tuning);
    });
  }

  const std::vector<double> ones(2000, 1);
  const detail::Sequence series({ones.data(), 2000, 1}, Metric::euclidean, "");
  const std::vector<detail::Sequence> set(100, {{ones.data(), 20, 1}, Metric::euclidean, ""});
  const std::vector<std::int64_t> targets(60, 1);
  const std::vector utterances(2, Utterance{{ones.data(), 1000, 2}, targets});
  SCOPED_TRACE("all pairs, a search and speech");
  check([&](const Callback& callback) {
    detail::all_pairs(set, std::nullopt, Rules::dtw(), {false, threads, callback}, tuning);
  });
  check([&](const Callback& callback) {
    detail::nearest(set, set, 1, Rules::dtw(), {false, threads, callback}, tuning);
  });
  check([&](const Callback& callback) {
    detail::average(set, nullptr, 2, Rules::dtw(), {false, threads, callback}, tuning);
  });
  for (const bool normalize : {false, true}) {
    check([&](const Callback& callback) {
      detail::search(set[0], series, {.most = 2, .normalize = normalize}, Rules::dtw(),
                     {true, threads, callback}, tuning);
    });
  }
  check([&](const Callback& callback) {
    detail::forced_align(utterances, 0, {true, threads, callback}, tuning);
  });
  check([&](const Callback& callback) {
    detail::align_words(utterances[0].log_probs, std::vector<Segment>(1, {targets}), 0, 2, 30,
                        {true, threads, callback}, tuning);
  });
}

void expect_reports(const Work& work) {
  const std::thread::id caller = std::this_thread::get_id();
  std::vector<double> shares;
  work([&](double share) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    shares.push_back(share);
    return true;
  });
  ASSERT_FALSE(shares.empty());
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GE(shares.front(), 0);
  EXPECT_LE(shares.back(), 1);
}

void expect_headway(const Work& work) {
  double last = 0;
  work([&](double share) {
    last = share;
    return true;
  });
  EXPECT_GT(last, 0.25);
}

void expect_cancel(const Work& work) {
  int calls = 0;
  const Callback refuse = [&](double /*share*/) {
    ++calls;
    return false;
  };
  EXPECT_THROW(work(refuse), Cancelled);
  EXPECT_EQ(calls, 1);
}

void expect_exceptions_to_pass(const Work& work) {
  EXPECT_THROW(work([](double /*share*/) -> bool { throw CallersOwn{}; }), CallersOwn);
  EXPECT_EQ(error_from([&] { work([](double /*share*/) -> bool { throw Error("my own"); }); }),
            "my own");
}

void expect_late_cancel(const Work& work) {
  int calls = 0;
  work([&](double /*share*/) { return ++calls > 0; });
  EXPECT_GT(calls, 1);
  EXPECT_THROW(work([&](double /*share*/) { return --calls > 0; }), Cancelled);
}

TEST(Progress, SharesRiseWithinZeroAndOne) { for_all_work(1, expect_reports); }
TEST(Progress, SharesFollowTheWork) { for_all_work(1, expect_headway); }
TEST(Progress, FalseCancelsAtOnce) { for_all_work(1, expect_cancel); }
TEST(Progress, TheLastReportCanStillCancel) { for_all_work(1, expect_late_cancel); }
TEST(Progress, AnExceptionPassesThrough) { for_all_work(1, expect_exceptions_to_pass); }

TEST(Progress, WorkThatIsDoneAgainInWiderLanesCountsOnce) {
  Problem problem = filled(Rules::lattice(), 256, 256, std::int64_t{1});
  problem.values[problem.index({200, 0})] = std::int64_t{1} << 40;
  std::vector<double> shares;
  const Callback note = [&](double share) {
    shares.push_back(share);
    return true;
  };
  solved(problem, {false, 1, note}, {.cells_per_report = 1000});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_LE(std::ranges::count(shares, 1.0), 1);
  EXPECT_GT(shares.back(), 0.9);
}

TEST(Threads, AContainersQuotaIsTheTightestOfItsGroups) {
  const std::filesystem::path root = std::filesystem::path(testing::TempDir()) /
                                     ("gridwalk-quota-" + std::to_string(std::random_device()()));
  const auto put = [&](const char* name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  EXPECT_EQ(detail::cpu_quota(root), std::nullopt);
  put("proc/self/cgroup", "0::/pod/worker\n");
  put("sys/fs/cgroup/pod/worker/cpu.max", "max 100000\n");
  EXPECT_EQ(detail::cpu_quota(root), std::nullopt);
  put("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  EXPECT_EQ(detail::cpu_quota(root), 3);
  put("proc/self/cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/docker/unseen\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(detail::cpu_quota(root), std::nullopt);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(detail::cpu_quota(root), 1);
  std::filesystem::remove_all(root);
}

TEST(ThreadsProgress, ReportsComeOnTheCallingThread) { for_all_work(3, expect_reports); }
TEST(ThreadsProgress, FalseCancelsAtOnce) { for_all_work(3, expect_cancel); }
TEST(ThreadsProgress, AnExceptionPassesThrough) { for_all_work(3, expect_exceptions_to_pass); }

}  // namespace
}  // namespace gridwalk::test
