"""The command as a person at a terminal sees it."""

import fcntl
import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from command import BOARD, GRIDWALK, HAND, PATIENCE, write, write_npy

BAR = r"\[[#.]+\] \d+%"


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor = descriptor
        self.process = process
        self.text = ""

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def read(self):
        assert select.select([self.descriptor], [], [], PATIENCE)[0], self.text
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            more = os.read(self.descriptor, 4096).decode()
            self.text += more
            return more
        return ""

    def wait_for(self, pattern):
        while not re.search(pattern, self.text):
            assert self.read(), self.text

    def finish(self):
        """The exit status, and the lines left on the screen."""
        while self.read():
            pass
        screen = []
        for line in self.text.split("\n"):
            shown = ""
            for overwrite in line.split("\r"):
                shown = overwrite + shown[len(overwrite) :]
            screen.append(shown.rstrip())
        return self.process.wait(PATIENCE), screen


@contextmanager
def on_terminal(*arguments, **redirections):
    def take_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs} | redirections
    with subprocess.Popen(
        [GRIDWALK, *arguments], start_new_session=True, preexec_fn=take_terminal, **streams
    ) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)


def feed_slowly(fifo):
    """Opening waits for the command, so its work outlasts the second that the bar waits."""
    with Path(fifo).open("w") as file:
        time.sleep(1.1)
        file.write("1 2\n")


def test_says_that_it_reads_standard_input():
    with on_terminal() as terminal:
        terminal.wait_for("reading standard input.*\n")
        terminal.type("1 2\n\x04")
        status, screen = terminal.finish()
    assert (status, screen[1:]) == (0, ["1 2", "3", ""])


def test_one_short_job_shows_only_its_score():
    with on_terminal(HAND) as terminal:
        assert terminal.finish() == (0, ["69", ""])
    assert terminal.text == "69\r\n"


def test_the_bar_gives_way_to_scores_and_errors():
    os.mkfifo("slow")
    with on_terminal("slow", "missing", HAND, BOARD) as terminal:
        feed_slowly("slow")
        status, screen = terminal.finish()
    assert re.findall(r"\d+%", terminal.text) == ["25%", "50%", "75%"]
    assert screen.pop(1).startswith("missing: ")
    assert (status, screen) == (2, ["3", "69", "44", ""])


def test_no_bar_when_standard_error_is_no_terminal():
    os.mkfifo("slow")
    with on_terminal("slow", HAND, stderr=subprocess.PIPE) as terminal:
        feed_slowly("slow")
        assert terminal.finish() == (0, ["3", "69", ""])
        assert terminal.process.stderr.read() == b""


@pytest.mark.parametrize("command", ["solve", "verify"])
def test_ctrl_c_stops_a_long_job_and_leaves_a_clean_line(command):
    # Minutes of work on any machine: 32 unusual steps on 10^10 cells.
    steps = ",".join(f"1:{dcol}" for dcol in range(-16, 16))
    files = [write_npy("large.npy", (100_000, 100_000))]
    if command == "verify":
        files.append(write("answer.txt", "0\n"))
    with on_terminal(command, "--steps", steps, "--start", "top", *files) as terminal:
        terminal.wait_for(BAR)
        terminal.type("\x03")
        status, screen = terminal.finish()
    assert status == -signal.SIGINT
    assert screen in ([""], ["^C"])  # The terminal's own echo may come last.
