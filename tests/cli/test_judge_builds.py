"""What the judge finds out by how it builds and runs a source."""

from pathlib import Path

import pytest

from command import gridwalk, write

pytestmark = pytest.mark.compiles

SOLITAIRE = """#include <stdio.h>
#include <string.h>
%s
int main(void) {
  const char* ranks = "A23456789TJQK";
  char card[3];
  int n;
  %s
  if (scanf("%%d", &n) != 1) return 1;
  int best[9][9] = {{0}};
  for (int r = 1; r <= n; ++r)
    for (int c = 1; c <= n && scanf("%%2s", card) == 1; ++c)
      v[r][c] = strchr(ranks, card[0]) - ranks + 1;
  for (int r = 1; r <= n; ++r)
    for (int c = n; c >= 1; --c)
      best[r][c] = v[r][c] + (best[r - 1][c] > best[r][c + 1] ? best[r - 1][c] : best[r][c + 1]);
  printf("%%d\\n", best[n][1]);
}
"""
RIGHT = SOLITAIRE % ("int v[8][8];", "")
JAVA = """public class Main {
  public static void main(String[] words) {
    int[] table = new int[%d];
    java.util.Arrays.fill(table, 7);
    System.out.println(table[99]);
  }
}
"""


def judge(*arguments, **keywords):
    return gridwalk("judge", "cow-solitaire", "--count", "10", *arguments, **keywords)


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("a.c", "struct { int v[7][7], spare[9]; } all;\n#define v all.v", "index 7 out of bounds"),
        ("a.cpp", "#include <vector>\nstd::vector<int> v[8];", "size()"),
    ],
)
def test_a_fault_that_leaves_the_answer_right_is_found_with_its_line(name, table, cause):
    reserve = "for (auto& row : v) row.reserve(9);" if name == "a.cpp" else ""
    run = judge(write(name, SOLITAIRE % (table, reserve)))
    assert run.status == 1
    assert run.out.startswith("Undefined behaviour on ")
    assert f"  {name}:14: v[r][c] = strchr(ranks, card[0]) - ranks + 1;\n" in run.out
    assert cause in run.out


def test_a_large_local_table_and_a_leak_are_no_faults():
    table = "volatile int v[2200][2200]; v[0][0] = *new int(0);"
    assert (
        judge("--memory", "64", write("a.cpp", SOLITAIRE % ("", table))).out == "Passed 11 tests.\n"
    )


def test_the_closing_line_says_if_the_compiler_has_no_sanitizers():
    Path(write("old", '#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec cc "$@"\n')).chmod(
        0o755
    )
    run = judge(write("a.c", RIGHT), env={"CC": "./old"})
    assert run.out.startswith("Passed 11 tests. The compiler has no sanitizers")


def test_several_sources_get_a_line_each():
    sources = [
        write("right.c", RIGHT),
        write("zero.py", "print(0)"),
        write("a.py", "print("),
        "b.rb",
    ]
    assert judge(*sources)[:2] == (
        2,
        "right.c  Passed 11 tests.\n"
        "zero.py  Wrong answer on published example 1 (test 1 of 11).\n"
        "a.py     Does not compile.\n"
        "b.rb     Not judged: b.rb is not a .c, .cpp, .java or .py file; "
        "to run a program, put -- before it\n",
    )


@pytest.mark.parametrize(("name", "text"), [("a.c", RIGHT), ("a.py", "\n\n\n\nif 1:  print(0)")])
def test_no_break_spaces_are_named_in_place_of_the_errors(name, text):
    run = judge(write(name, text.replace("  ", "\u00a0 ")))
    assert run.status == 1
    assert "no-break or other special spaces, the first in line 5," in run.out
    assert len(run.out.splitlines()) < 6


@pytest.mark.parametrize("name", ["a.cpp", "a.java", "a.py"])
def test_a_class_for_leetcode_is_told_that_it_needs_a_main(name):
    run = judge(write(name, "class Solution: pass" if name == "a.py" else "class Solution {};"))
    assert run.status == 1
    assert "needs a main" in run.out


def test_java_may_fill_most_of_its_memory_with_one_array_and_its_traces_are_readable():
    flags = [
        "grid",
        "--size",
        "1",
        "--values",
        "7",
        "--count",
        "1",
        "--timeout",
        "60",
        "--memory",
        "256",
    ]
    assert gridwalk("judge", *flags, write("Main.java", JAVA % (150 << 18))).status == 0
    assert "\n      at Main.main(" in gridwalk("judge", *flags, write("Main.java", JAVA % 1)).out
