#include "race.hpp"

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <stdexcept>

#include "api/replay.hpp"

namespace bench {
namespace {

std::vector<std::string> wanted_words;

double status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == field) status >> kilobytes;
  }
  return kilobytes * 1024;
}

struct WarmUp {
  double score;
  double peak_bytes;
};

WarmUp warm_up(const Contender& contender) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;  // resets the high-water mark
  const double before = status_bytes("VmRSS:");
  const double score = contender.run();
  return {score, std::max(status_bytes("VmHWM:") - before, 0.0)};
}

double seconds(const Contender& contender) {
  const auto began = std::chrono::steady_clock::now();
  contender.run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

void want_only(std::vector<std::string> words) { wanted_words = std::move(words); }

bool wanted(const std::string& title) {
  return wanted_words.empty() || std::ranges::any_of(wanted_words, [&](const std::string& word) {
           return title.find(word) != std::string::npos;
         });
}

void race(const std::string& title, std::int64_t cells, const std::vector<Contender>& contenders) {
  std::vector<WarmUp> warm;
  for (const Contender& contender : contenders) {
    warm.push_back(warm_up(contender));
    if (contender.same_score && warm.back().score != warm[0].score) {
      throw std::runtime_error(title + ": " + contender.name + " gives another score");
    }
  }
  std::vector<std::vector<double>> times(contenders.size());
  double spent = 0;
  for (int round = 0; round < 3 || (spent < 1.5 && round < 501); ++round) {
    for (std::size_t k = 0; k < contenders.size(); ++k) {
      spent += times[k].emplace_back(seconds(contenders[k]));
    }
  }
  std::printf("\n%s\n", title.c_str());
  double first = 0;
  for (std::size_t k = 0; k < contenders.size(); ++k) {
    std::ranges::sort(times[k]);
    const double median = times[k][times[k].size() / 2];
    const auto count = static_cast<double>(contenders[k].cells > 0 ? contenders[k].cells : cells);
    if (k == 0) first = median / count;
    std::printf("  %-36s %9.3f ms %8.3f ns/cell %7.2f x %8.3f bytes/cell\n",
                contenders[k].name.c_str(), median * 1e3, median / count * 1e9,
                median / count / first, warm[k].peak_bytes / count);
  }
  std::fflush(stdout);
}

Contender ours(std::string name, const gridwalk::GridView& view, const gridwalk::Rules& rules,
               const gridwalk::Options& options) {
  return {std::move(name),
          [=] {
            return gridwalk::detail::as_double(gridwalk::solve(view, rules, options).value().score);
          },
          view.rows * view.cols};
}

Contender variant(std::string name, const gridwalk::GridView& view, const gridwalk::Rules& rules,
                  const gridwalk::Options& options) {
  Contender contender = ours(std::move(name), view, rules, options);
  contender.same_score = false;
  return contender;
}

}  // namespace bench
