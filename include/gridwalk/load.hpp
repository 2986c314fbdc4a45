#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridwalk {

enum class Format : std::uint8_t { cards, board, table, npy, asc, map };

struct LoadOptions {
  std::optional<Format> format = std::nullopt;  ///< Detected if absent.
  /// Whether a size line or header row stands above the grid. Detected if absent.
  std::optional<bool> header = std::nullopt;
  std::string rules = {};               ///< A preset's name; the format's default if empty.
  std::vector<std::string> tiles = {};  ///< Each as for `--tile`, such as ">=only,right".
  std::vector<Portal> portals = {};
  bool strict = false;                          ///< Accept only what the contest allows.
  std::optional<double> nodata = std::nullopt;  ///< In a file of numbers, this one is a wall.
  /// Whether a table's first column holds labels, and is dropped. Detected if absent.
  std::optional<bool> labels = std::nullopt;
  /// The columns to keep, in this order: names in the header, numbers from 1, or ranges like "2-4".
  std::vector<std::string> columns = {};
  std::optional<char> decimal = std::nullopt;  ///< A table's mark, '.' or ','. Detected if absent.
  bool by_column = false;  ///< Gives a batch with a series for each column, as for dtw_pairwise.
  /// Whether an ESRI grid's header is in degrees. If absent, `load` asks the .prj file beside it.
  std::optional<bool> degrees = std::nullopt;
};

struct Grid;

namespace detail {
struct FileFacts;
const FileFacts& facts_of(const Grid& grid);
FileFacts& facts_of(Grid& grid);
}  // namespace detail

/// A grid, or a batch of them, that was read. Copies share the cells, which never change.
struct Grid {
  std::vector<GridView> views;  ///< Valid while this Grid or a copy of it lives.
  bool batch = false;           ///< The input had three dimensions.
  Rules rules;                  ///< The preset, with the board's start and end tiles.
  Format format = Format::table;
  std::span<const char> suits;        ///< For cards: C, D, H or S for each cell, row by row.
  std::vector<std::string> warnings;  ///< What was passed over, each after its place.
  /// Set where `views` point into a mapped file. It throws Error if that file has changed.
  std::function<void()> check_file;

  /// The one grid. Throws Error for a batch, and as `check_file` does.
  [[nodiscard]] const GridView& view() const;

 private:
  friend const detail::FileFacts& detail::facts_of(const Grid& grid);
  friend detail::FileFacts& detail::facts_of(Grid& grid);

  std::shared_ptr<detail::FileFacts> facts_;
};

/// Reads a file; "-" is standard input. One of over 256 MiB is mapped, so it must not change while
/// in use.
Grid load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a file's content, keeping no reference to it. `name` stands for the file in messages.
Grid parse(std::string_view content, const LoadOptions& options = {},
           std::string_view name = "<text>");

}  // namespace gridwalk
