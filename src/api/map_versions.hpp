// A Map that can be edited while it is being read.
//
// A query or a Field holds the version that it began with, and never waits for more than an edit.
// An edit changes the newest version in place if nothing holds it. Otherwise it brings an older one
// that has been let go up to date, and only if there is none, or the edit is large, does it copy
// the map.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "api/map.hpp"

namespace gridwalk::detail {

class MapVersions {
 public:
  explicit MapVersions(std::shared_ptr<MapState> first) : newest_(std::move(first)) {}

  [[nodiscard]] std::shared_ptr<const MapState> newest() const;

  /// Throws, with nothing changed, on a bad cell or value.
  void apply(Edit edit);

 private:
  struct Older {
    std::shared_ptr<MapState> state;
    std::vector<std::shared_ptr<const Edit>> missed = {};
    std::int64_t missed_cells = 0;
  };

  std::shared_ptr<MapState> next_version(const Edit& edit);

  mutable std::mutex mutex_;
  std::shared_ptr<MapState> newest_;
  std::vector<Older> older_;
};

}  // namespace gridwalk::detail
