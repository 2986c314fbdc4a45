// Turns an explanation into something to look at. Each renderer returns a whole file's content.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "explain/explanation.hpp"

namespace gridwalk::detail {

struct Scene {
  const Explanation& explanation;
  std::span<const char> suits;          ///< As in Grid; empty unless the cells are cards.
  std::string title;                    ///< The file's name, as it is: each renderer escapes it.
  bool exercise = false;                ///< The page hides the answer at first.
  std::vector<std::string> notes = {};  ///< What the reader passed over, for the text and the page.
};

std::string render_text(const Scene& scene, bool colour);
std::string render_svg(const Scene& scene);
std::string render_png(const Scene& scene);
std::string render_html(const Scene& scene);
/// What the page draws from: a `Scene` of page/page.d.ts.
std::string render_json(const Scene& scene);

}  // namespace gridwalk::detail
