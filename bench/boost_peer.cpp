#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range.hpp>
#include <numeric>

#include "race.hpp"

namespace bench {

std::int64_t boost_marbles(const std::vector<std::string>& board) {
  using Index = std::uint32_t;
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, Index, Index>;
  const auto rows = static_cast<Index>(board.size());
  const auto cols = static_cast<Index>(board[0].size());
  std::vector<std::pair<Index, Index>> edges;
  edges.reserve(std::size_t{3} * rows * cols);
  for (Index row = 0; row < rows; ++row) {
    for (Index col = 0; col < cols; ++col) {
      const char tile = board[row][col];
      if (tile == '#') continue;
      const auto link = [&](Index to_row, Index to_col) {
        if (to_row < rows && to_col < cols && board[to_row][to_col] != '#') {
          edges.emplace_back(row * cols + col, to_row * cols + to_col);
        }
      };
      link(row, col + 1);
      link(row + 1, col);
      if (tile == 'U') link(row - 1, col);
      if (tile == 'L') link(row, col - 1);
    }
  }
  const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), rows * cols,
                    static_cast<Index>(edges.size()));
  std::vector<Index> component(std::size_t{rows} * cols);
  const Index count = boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));

  // Components are numbered so that every edge leads to a lower number.
  std::vector<Index> first(count + 1);
  for (const Index label : component) ++first[label];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Index> members(component.size());
  for (Index cell = 0; cell < component.size(); ++cell) members[--first[component[cell]]] = cell;
  std::vector<std::int64_t> best(count);
  for (Index label = 0; label < count; ++label) {
    std::int64_t sum = 0;
    std::int64_t gain = 0;
    for (Index k = first[label]; k < first[label + 1]; ++k) {
      const char tile = board[members[k] / cols][members[k] % cols];
      if (tile >= '0' && tile <= '9') sum += tile - '0';
      for (const Index next : boost::make_iterator_range(adjacent_vertices(members[k], graph))) {
        gain = std::max(gain, best[component[next]]);
      }
    }
    best[label] = sum + gain;
  }
  return best[component[0]];
}

}  // namespace bench
