"""Judging source files, and programs that work with files."""

import signal
from pathlib import Path

import pytest

from command import gridwalk, write

pytestmark = pytest.mark.compiles

# Each is right where no cell leads up or left. With "-" for "+", it is wrong.
CPP_CLASS = """#include <algorithm>
#include <string>
#include <vector>
using namespace std;
class MarbleCollectionGame {  // It has no main().
  int best[22][22];
 public:
  int collectMarble(vector<string> board) {
    for (int r = board.size(); r-- > 0;)
      for (int c = board[0].size(); c-- > 0;)
        best[r][c] = max(best[r + 1][c], best[r][c + 1]) + (board[r][c] - '0');
    return best[0][0];
  }
};
"""
JAVA_CLASS = """package arena.practice;
public class MarbleCollectionGame {
  public int collectMarble(String[] board) {
    int[][] best = new int[22][22];
    for (int r = board.length; r-- > 0;)
      for (int c = board[0].length(); c-- > 0;)
        best[r][c] = Math.max(best[r + 1][c], best[r][c + 1]) + (board[r].charAt(c) - '0');
    return best[0][0];
  }
  //CUT
}
"""
PYTHON_CLASS = """class MarbleCollectionGame:
    def collectMarble(self, board):
        "The input is a tuple of strings."
        best = [0] * 22
        for row in reversed(board):
            for c in reversed(range(len(row))):
                best[c] = max(best[c], best[c + 1]) + (int(row[c]))
        return best[0]
"""
JAVA_TEST = 'public static void main(String[] a) { System.out.println("Test 0 PASSED"); }'
JAVA_MAIN = """static class Unused {}
  public static void main(String[] a) throws Exception {
    java.util.Scanner in = new java.util.Scanner(%s);
    String[] board = new String[in.nextInt()];
    in.nextInt();
    for (int r = 0; r < board.length; ++r) board[r] = in.next();
    %s.println(new MarbleCollectionGame().collectMarble(board));
  }"""
CPP_MAIN = """#include <iostream>
int main() {
  %s
  int rows, cols;
  cin >> rows >> cols;
  vector<string> board(rows);
  for (auto& row : board) cin >> row;
  cout << MarbleCollectionGame().collectMarble(board);
}
"""
PYTHON_MAIN = "print(MarbleCollectionGame().collectMarble(open(%s).read().split()[2:]), file=%s)\n"


def cut(code, comment="//"):
    return f"{comment} BEGIN CUT HERE\n{code}\n{comment} END CUT HERE\n"


SOURCES = {
    "class.cpp": CPP_CLASS,
    "plug-in.cpp": CPP_CLASS + cut("int main() { return 1; }"),
    "program.cpp": CPP_CLASS + CPP_MAIN % "",
    "files.cpp": CPP_CLASS
    + CPP_MAIN % 'freopen("m.in", "r", stdin); freopen("m.out", "w", stdout);',
    "class.java": JAVA_CLASS,
    "plug-in.java": JAVA_CLASS.replace("//CUT", cut(JAVA_TEST)),
    "program.java": JAVA_CLASS.replace("//CUT", JAVA_MAIN % ("System.in", "System.out")),
    "files.java": JAVA_CLASS.replace(
        "//CUT", JAVA_MAIN % ('new java.io.File("m.in")', 'new java.io.PrintStream("m.out")')
    ),
    "class.py": "\ufeff" + PYTHON_CLASS.replace("\n", "\r\n"),
    "plug-in.py": PYTHON_CLASS + cut("print(input())", "#"),
    "program.py": PYTHON_CLASS + PYTHON_MAIN % (0, None),
    "files.py": PYTHON_CLASS + PYTHON_MAIN % ('"m.in"', 'open("m.out", "w")'),
}


@pytest.fixture(autouse=True)
def _leaves_nothing_behind(tmp_path_factory, monkeypatch):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    yield
    assert list(scratch.iterdir()) == []


def judge(name, text, *flags, **keywords):
    Path("tests").mkdir(exist_ok=True)
    for number, (board, answer) in enumerate([("2 2\n12\n34\n", 8), ("1 3\n105\n", 6)]):
        write(f"tests/{number}.in", board)
        write(f"tests/{number}.out", f"{answer}\n")
    return gridwalk("judge", "marbles", "--tests", "tests", *flags, write(name, text), **keywords)


@pytest.mark.parametrize("name", SOURCES)
def test_each_language_and_style_passes_when_right_and_fails_when_wrong(name):
    flags = ["--files", "m.in,m.out"] if name.startswith("files") else []
    assert judge(name, SOURCES[name], *flags) == (0, "Passed 2 tests.\n", "")
    wrong = judge(name, SOURCES[name].replace("]) + (", "]) - ("), *flags)
    assert wrong.status == 1
    assert wrong.out.startswith("Wrong answer on tests/")
    assert sorted(path.name for path in Path().iterdir()) == [name, "tests"]


KAWIGI = "// BEGIN KAWIGIEDIT TESTING\n%s\n// END KAWIGIEDIT TESTING\n"
HABITS = {
    "macros.cpp": CPP_CLASS.replace("using", "#define int long long\nusing")
    + "#define string 0\n#ifdef LOCAL\nsigned main() {}\n#endif\n",
    "tests.java": JAVA_CLASS.replace(
        "//CUT",
        f"static class Test {{ {JAVA_TEST} }}\n" + KAWIGI % JAVA_MAIN % ("System.in", "Editor.out"),
    ),
    "nested.java": JAVA_CLASS.replace(
        "//CUT", f"static class Run {{ {JAVA_MAIN} }}" % ("System.in", "System.out")
    ),
    "names.py": "import sys\ninput = sys.stdin.readline\n" + PYTHON_CLASS.replace("best", "open"),
    "f-string.py": PYTHON_CLASS
    + "rows = open(0).read().split()[2:]\nprint(f'{MarbleCollectionGame().collectMarble(rows)}')",
}


@pytest.mark.parametrize("name", HABITS)
def test_an_authors_habits_do_not_fail_a_right_class(name):
    assert judge(name, HABITS[name]) == (0, "Passed 2 tests.\n", "")


def test_the_compiler_may_come_with_flags():
    text = "#include <cstdio>\nint main() { puts(ANSWER); }"
    run = gridwalk("judge", "marbles", write("a.cpp", text), env={"CXX": 'c++  -w -DANSWER="7"'})
    assert run.out.startswith("Wrong answer on published example 2")


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.cpp", cut("\n") + "class MarbleCollectionGame { int collectMarble( };", "a.cpp:5"),
        ("A.java", "class A {\n int x = ; }", "A.java:2"),
        ("a.py", "\n\nif x\n", "line 3"),
    ],
)
def test_the_compilers_errors_have_the_files_own_lines(name, text, place):
    run = judge(name, text)
    assert run.status == 1
    assert run.out.startswith(f"{name} does not compile:")
    assert place in run.out


@pytest.mark.parametrize(
    ("name", "tool"), [("class.cpp", "c++"), ("class.java", "javac"), ("class.py", "python3")]
)
def test_a_missing_compiler_is_named(name, tool):
    run = judge(name, SOURCES[name], env={"PATH": "/nowhere", "CXX": ""})
    assert run.status == 2
    assert f"{tool} was not found" in run.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SOURCES["files.py"], "pass --files m.in,m.out"),
        ("pass", "pass --files IN,OUT"),
        ("print('Rows? 7')", "prompts"),
        ("print(7.0)", "print it as an integer"),
        ("print(None)", "a number, or the word none"),
        ("open('board.dat')", "pass --files IN,OUT"),
    ],
)
def test_the_likely_cause_comes_before_the_input_which_is_not_shrunk(text, cause):
    run = gridwalk("judge", "marbles", write("a.py", text))
    assert cause in run.out.split("\nInput:\n")[0].replace("\n", " ")
    assert "shrunk" not in run.out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("if 0: open('m.in')\nprint(6)", "check how it reads"),
        ("if 0: open('m.in')", "on standard output"),
        ("def f(): f()\nf()", "check how it reads"),
        (f"import os; os.kill(os.getpid(), {int(signal.SIGSEGV)})", "deep recursion"),
        ("if input() == '1 1': print(7)", "skips its printing"),
    ],
)
def test_files_are_not_blamed_for_other_faults(text, cause):
    run = gridwalk("judge", "marbles", write("a.py", text))
    assert cause in run.out.replace("\n", " ")
    assert "--files" not in run.out


def test_a_program_in_this_folder_works_with_files_elsewhere():
    write("a.py", SOURCES["files.py"])
    write("m.out", "7")
    assert "--files m.in,m.out" in gridwalk("judge", "marbles", "--", "python3", "a.py").out
    run = gridwalk("judge", "marbles", "--files", "m.in,m.out", "--", "python3", "a.py")
    assert run.out.startswith("Crash on published example 3")  # The first with an L.
    run = gridwalk("judge", "marbles", "--files", "m.in,m.out", "--", "true")
    assert "Received: nothing in m.out" in run.out
    assert not Path("m.in").exists()


def test_a_script_saved_on_windows_gets_its_cause():
    Path(write("a.py", "#!/usr/bin/env python3\r\nprint(7)\r\n")).chmod(0o755)
    run = gridwalk("judge", "marbles", "--", "./a.py")
    assert run.status == 2
    assert "CRLF" in run.err


def test_an_interrupted_judge_removes_its_folder():
    text = f"import os, time; os.kill(os.getppid(), {int(signal.SIGTERM)}); time.sleep(60)"
    assert judge("a.py", text, "--timeout", "60").status == -signal.SIGTERM
