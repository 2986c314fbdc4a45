#include "api/map_versions.hpp"

#include <algorithm>

namespace gridwalk::detail {
namespace {

constexpr std::size_t most_older = 3;

// The count is read with no ordering. To drop a copy orders this after whatever the last holder
// did.
bool is_unheld(const std::shared_ptr<MapState>& state) {
  if (state.use_count() > 1) return false;
  std::shared_ptr<MapState>(state).reset();
  return true;
}

}  // namespace

std::shared_ptr<const MapState> MapVersions::newest() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

std::shared_ptr<MapState> MapVersions::next_version(const Edit& edit) {
  const auto spare = std::ranges::find_if(older_, is_unheld, &Older::state);
  if (spare == older_.end()) return newest_->copy_with(edit);
  const Older taken = std::move(*spare);
  older_.erase(spare);
  for (const auto& missed : taken.missed) taken.state->apply(*missed);
  taken.state->apply(edit);
  return taken.state;
}

void MapVersions::apply(Edit edit) {
  const auto shared = std::make_shared<const Edit>(std::move(edit));
  const std::scoped_lock lock(mutex_);
  newest_->check(*shared);
  // To change so many cells one by one is no cheaper than a copy.
  const std::int64_t many = newest_->problem().kept.count() / 64 + 16;
  if (std::ssize(shared->cells) > many) {
    newest_ = newest_->copy_with(*shared);
    older_.clear();
  } else if (is_unheld(newest_)) {
    newest_->apply(*shared);
  } else {
    older_.push_back({std::exchange(newest_, next_version(*shared))});
    if (older_.size() > most_older) older_.erase(older_.begin());
  }
  for (Older& older : older_) {
    older.missed.push_back(shared);
    older.missed_cells += std::ssize(shared->cells) + 1;
  }
  std::erase_if(older_, [&](const Older& older) { return older.missed_cells > many; });
}

}  // namespace gridwalk::detail
