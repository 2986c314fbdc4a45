// gridwalk_bench [WORD...] runs the races whose title has one of the words, or all of them.
#include <exception>
#include <iostream>

#include "base/target.hpp"
#include "race.hpp"

int main(int argc, char** argv) try {
  bench::want_only({argv + 1, argv + argc});
  std::cout << "Instruction set: " << target_name(gridwalk::detail::default_target())
            << ". Each line: median time, its ratio to the first line's, peak memory.\n";
  bench::race_sweeps();
  bench::race_cliffs();
  bench::race_searches();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
