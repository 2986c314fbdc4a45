// Gives a `main` to a source file that holds only TopCoder's class for the marble game.
//
// Editor plug-ins leave tests between marks, which TopCoder's applet cut out, and so does this.
// Every other line keeps its number.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridwalk::cli {

/// Whether C++ seems to have a main. Only the compiler can tell, as it may be under an #ifdef.
bool mentions_main(std::string_view text);

/// Whether the text is only a `class Solution`, as LeetCode takes it.
bool is_bare_solution(std::string_view text, bool python);

/// Nothing unless the text has the class. It will not compile if it had a main already.
std::optional<std::string> with_cpp_main(std::string_view text);

/// Nothing unless the text has the class, and is no program of its own.
std::optional<std::string> with_python_main(std::string_view text);

struct JavaProgram {
  std::string text;          ///< With a main, if it was such a class.
  std::string public_class;  ///< Empty if there is none.
  std::string main_class;    ///< With its package; empty if there is none.
};

JavaProgram as_java_program(std::string_view text);

}  // namespace gridwalk::cli
