// Which columns each row keeps: all of them, a band or a window.
#pragma once

#include <cstdint>
#include <gridwalk/rules.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "base/interval.hpp"
#include "model/orientation.hpp"

namespace gridwalk::detail {

/// Each row keeps one interval of columns, whose two ends move only one way as the rows go down.
/// The same then holds of columns, and the first and last of some rows bound those between.
class KeptCells {
 public:
  KeptCells() = default;
  /// Throws if the rules' band or window is malformed.
  KeptCells(const Rules& rules, std::int64_t rows, std::int64_t cols);

  /// One interval for each row, within the columns and with neither end decreasing.
  KeptCells(std::vector<Interval> listed, std::int64_t cols);

  /// The same cells in another orientation of the original grid.
  [[nodiscard]] KeptCells oriented(Orientation orientation) const {
    KeptCells turned = *this;
    turned.mirror_ = Mirror(orientation, rows_, cols_);
    return turned;
  }

  [[nodiscard]] const Mirror& mirror() const { return mirror_; }

  /// Nothing if the row is off the grid.
  [[nodiscard]] Interval cols_of(std::int64_t row) const {
    if (row < 0 || row >= mirror_.rows) return {};
    if (kind_ == Kind::all) return {0, mirror_.cols};
    return mirror_.flip_cols(across(mirror_.flip_row(row), mirror_.orientation.transposed));
  }

  /// Nothing if the column is off the grid.
  [[nodiscard]] Interval rows_of(std::int64_t col) const {
    if (col < 0 || col >= mirror_.cols) return {};
    if (kind_ == Kind::all) return {0, mirror_.rows};
    return mirror_.flip_rows(across(mirror_.flip_col(col), !mirror_.orientation.transposed));
  }

  [[nodiscard]] bool contains(Cell cell) const { return cols_of(cell.row).contains(cell.col); }
  [[nodiscard]] bool keeps_all() const { return kind_ == Kind::all; }

  /// If the kept cells are whole diagonals of the original grid, their values of col - row.
  [[nodiscard]] std::optional<Interval> diagonals() const {
    if (kind_ == Kind::all) return Interval{1 - rows_, cols_};
    if (kind_ == Kind::listed || (kind_ == Kind::band && rows_ != cols_)) return std::nullopt;
    return Interval{-radius_ - std::max<std::int64_t>(rows_ - cols_, 0),
                    radius_ + std::max<std::int64_t>(cols_ - rows_, 0) + 1};
  }

  /// The least distance between rows in memory at which no two kept cells share a place, so that
  /// `row * pitch + col` numbers them. Within a narrow window, it is the window's width.
  [[nodiscard]] std::int64_t pitch() const;
  /// Every cell's number is below this.
  [[nodiscard]] std::int64_t packed_size() const { return (rows_ - 1) * pitch() + cols_; }

  /// "band" or "window", for messages.
  [[nodiscard]] const char* name() const { return kind_ == Kind::band ? "band" : "window"; }

  /// About how many there are, as a measure of the work. At least 1.
  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  enum class Kind : std::uint8_t { all, band, diagonals, listed };

  /// The kept part of one row of the original grid, or of one column.
  [[nodiscard]] Interval across(std::int64_t line, bool is_column) const;

  Kind kind_ = Kind::all;
  std::int64_t rows_ = 0;
  std::int64_t cols_ = 0;
  std::int64_t radius_ = 0;
  std::int64_t count_ = 0;
  std::shared_ptr<const std::vector<Interval>> listed_;
  Mirror mirror_;
};

}  // namespace gridwalk::detail
