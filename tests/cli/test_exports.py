"""Files as sensors, brokers and contests write them."""

import pytest

from command import gridwalk, write

WAVE = [4, 1, 6, 2, 8, 3, 7, 5]


def table(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def dtw(x, y, *flags):
    return gridwalk("dtw", write("x.csv", x), write("y.csv", y), *flags)


@pytest.mark.parametrize("clock", [range(8), range(8, 0, -1), [0, 0, 1, 1, 2, 2, 3, 3]])
@pytest.mark.parametrize("first", [False, True])
def test_a_clock_in_any_column_is_refused_until_a_flag_settles_it(clock, first):
    text = table(clock, WAVE) if first else table(WAVE, clock)
    assert "a clock" in dtw(text, text).err
    assert dtw(text, text, "--no-labels").out == "0\n"
    assert dtw(text, table(WAVE), "--columns", "2" if first else "1").out == "0\n"


def test_constant_columns_short_sequences_and_single_columns_are_no_clocks():
    for text in [table(WAVE, [1] * 8), table(WAVE[:7], range(7)), table(range(8, 0, -1))]:
        assert dtw(text, text) == (0, "0\n", "")


def test_few_whole_numbers_in_a_first_column_could_be_classes():
    classes = write("a.csv", table([1, 2, 3, 4] * 2, WAVE))
    assert "--labels" in gridwalk("dtw", "--pairwise", classes).err
    assert gridwalk("dtw", "--pairwise", classes, "--no-labels").status == 0
    assert (
        gridwalk("dtw", "--pairwise", write("b.csv", table([1, 2, 3, 4, 5, 1, 1, 1], WAVE))).status
        == 0
    )


def test_columns_are_matched_by_name():
    x, y = "a,b,c\n5,2,3\n1,9,4\n", "C;A;B\n3;5;2\n4;1;9\n"
    assert dtw(x, y).out == "0\n"
    assert dtw(x, y, "--pairwise", "--no-labels").out == dtw(x, x, "--pairwise", "--no-labels").out
    assert dtw(x, y.replace("C", "D")).out != "0\n"


@pytest.mark.parametrize("query", ["1,5,1\n", "1\n5\n1\n", "[1, 5, 1]"])
@pytest.mark.parametrize("flags", ["--labels", "--columns v"])
def test_a_bare_query_is_left_whole(query, flags):
    assert dtw(query, "t,v\n0,9\n1,1\n2,5\n3,1\n", "--search", "1", *flags.split()).out == "0 1 3\n"


def test_two_bare_rows_both_lose_their_labels():
    run = gridwalk("dtw", "-", write("y.csv", "2,1,5\n"), "--labels", stdin="9,1,5\n")
    assert run.out == "0\n"


def test_one_row_under_a_header_is_one_frame():
    assert dtw("ax,ay\n0,0\n", "ax,ay\n3,4\n").out == "5\n"


@pytest.mark.parametrize(
    ("series", "found"),
    [
        ("u,v\n,\n,\n1,1\n5,5\n", "0 2 3\n"),
        ("u,v\n\n1,1\n,\n5,5\n1,1\n5,5\n,\n\n", "0 3 4\n"),
        ("u\tv\r\n1\t1\r\n\t\r\n1\t1\r\n5\t5\r\n", "0 2 3\n"),
        (",\n1,1\n5,5\n", "0 1 2\n"),
        ("1,1\n-200,5\n1,1\n5,5\n", "0 2 3\n"),
    ],
)
def test_a_gap_keeps_its_frame_number(series, found):
    assert (
        dtw("1,1\n5,5\n", series, "--search", "1", "--no-labels", "--nodata", "-200").out == found
    )


def test_a_blank_line_in_a_series_is_refused():
    assert dtw("1\n5\n", "v\n9\n\n1\n5\n", "--search", "1").err.startswith(
        "y.csv:3:1: this blank line"
    )


def test_the_start_of_a_series_loses_no_frame():
    assert dtw("1\n5\n", ",,9,1,5\n", "--search", "1").out == "0 3 4\n"
    assert "blank line" in dtw("1\n5\n", "v\n\n9\n1\n5\n", "--search", "1").err


def test_a_gap_does_not_hide_a_clock():
    series = table(WAVE, [0, 1, 2, -200, 4, 5, 6, 7])
    assert "a clock" in dtw("1,1\n5,5\n", series, "--search", "1", "--nodata", "-200").err


def test_nodata_pads_series_of_any_lengths():
    run = gridwalk("dtw", "--pairwise", "--no-labels", "--nodata", "-9", "-", stdin="1\n1,3,3,-9\n")
    assert run.out == "0,4\n4,0\n"


@pytest.mark.parametrize(
    ("text", "flags", "printed"),
    [
        ("2 2\n1 2\n3 4\n2 2\n5 6\n7 8\n", "--min", "7\n19\n"),
        ("2\n1 2\n3 4\n2\n5 6\n7 8\n", "--min", "7\n19\n"),
        ("2\r\n\r\n1\r\n5\r\n\r\n2\r\n1 2\r\n3 4\r\n", "--min", "5\n7\n"),
        ("2 2\n1 2\n3 4\n1 1\n5\n0 0\n", "--min", "7\n5\n"),
        ("1\n2\n1\n2 3\n", "--rules triangle", "4\n"),
        ("3\n2\n1 2\n3 4\n1\n5\n1\n6\n", "--min", "7\n5\n6\n"),
        ("1\n3\n2\n1 2\n3 4\n", "--min", "3\n7\n"),
        ("2\nAS 2S\n3S 4S\n2\nKS KS\nKS KS\n", "", "9\n39\n"),
        (
            "1 3\nB#A\n2 2\nA.\n#B\n",
            "--min --steps four --tile .=1 --tile A=start --tile B=end,1",
            "none\n2\n",
        ),
        ("1 1\n.\n2 2\n..\n..\n", "--count-routes all", "1\n2\n"),
    ],
)
def test_several_grids_need_their_flag(text, flags, printed):
    assert gridwalk(*flags.split(), "--cases", stdin=text).out == printed
    assert "--cases" in gridwalk(*flags.split(), stdin=text).err


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("3\n1 1\n5\n1 1\n6\n", "1:1: this line counts 3 cases, but the file has 2"),
        ("1 1\n5\n3 1\n6\n", "3:1: the file ends inside this case"),
        ("1 1\n5\n2 2\n1 2 3\n4 5\n", '4:1: this row does not fit the size "2 2"'),
        ("1 1\n5\n2 2\n1 2\n3 o\n", '5:3: "o" is not a number'),
        ("1 1\n5\nThe end\n", "3:1: expected the size of a case"),
    ],
)
def test_a_faulty_case_is_named_by_its_place(text, error):
    run = gridwalk("--cases", stdin=text)
    assert run[:2] == (2, "")
    assert run.err.startswith(f"<stdin>:{error}")
