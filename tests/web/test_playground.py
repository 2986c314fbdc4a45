"""What a student or a teacher does in the playground."""

from pathlib import Path

import pytest

from command import gridwalk, in_shell
from playground import (
    PAGE,
    choose_file,
    copied,
    error,
    example,
    follow,
    fragment,
    route,
    score,
    settled,
)

EXAMPLES = [
    "Cow Solitaire",
    "Marbles",
    "Maze",
    "Counting routes",
    "Minimum path sum",
    "Time warping",
    "Terrain",
]


def paint(page, brush, cell, word=None):
    page.check(f"[name=brush][value={brush}]")
    if word:
        page.fill("#word", word)
    page.click(f"#cell-{cell}")
    return score(page)


def by_command(page, folder):
    done = in_shell(copied(page, "#command"), folder)
    return done.stdout.strip()


def test_it_opens_on_the_sample_with_vectors(page):
    assert PAGE.stat().st_size < 3_000_000
    assert score(page) == "69"
    assert len(route(page)) == 7
    assert "wasm-simd128" in page.inner_text("#kernel")
    assert "starts in the bottom-left corner" in page.inner_text("#rules")
    assert "A step goes right or up." in page.inner_text("#rules")


@pytest.mark.parametrize("title", EXAMPLES)
def test_an_example_has_its_command_and_its_link_before_and_after_a_wall(visit, tmp_path, title):
    page = example(visit(), title)
    answer = score(page)
    assert by_command(page, tmp_path) == answer
    before = route(page)
    cell = before[len(before) // 2].removeprefix("cell-") if before else "2-2"
    walled = paint(page, "wall", cell)
    assert error(page) is None
    assert f"cell-{cell}" not in route(page)
    assert page.locator(f"#cell-{cell} .wall").count() == 1
    assert (walled, route(page)) != (answer, before)
    assert by_command(page, tmp_path) == walled
    assert score(visit(copied(page, "#link"))) == walled
    page.click("#revert")
    assert (score(page), route(page)) == (answer, before)


def test_values_starts_and_ends_are_painted(page):
    assert paint(page, "value", "3-0", "kd") == "72"
    assert page.input_value("#text-0").endswith("KD QC AS 2D\n")
    assert paint(page, "value", "3-0", "100") == "159"
    assert paint(page, "start", "1-2") == "25"
    assert paint(page, "end", "0-2") == "15"
    assert "starts at (1, 2) and ends at (0, 2)" in page.inner_text("#rules")
    assert paint(page, "value", "1-2", "many") == "15"
    assert '"many" is not a number' in error(page)


def test_a_drag_is_one_stroke_and_a_wall_can_be_erased(visit):
    page = visit(fragment("1 1 1 1\n1 1 1 1\n1 1 1 1\n"))
    page.check("[name=brush][value=wall]")
    page.drag_and_drop("#cell-1-0", "#cell-1-3", steps=20)
    assert score(page) == "none"
    assert paint(page, "wall", "1-1", "5") == "10"
    page.click("#revert")
    page.click("#revert")
    assert score(page) == "6"


@pytest.mark.parametrize(
    ("text", "words", "answer"),
    [
        ("5 2\n3 4\n5 6\n", [], "16"),  # Its first row becomes the size of the rest.
        ("name;a;b\nu;0,5;2\nv;3;4,25\n", [], "9.25"),
        ("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n4 4\n", [], "30"),
        ("7 2\n3 9\n", ["--nodata", "2"], "14"),
    ],
)
def test_painting_keeps_what_the_rest_of_a_file_means(visit, tmp_path, text, words, answer):
    page = visit(fragment(text, *words))
    assert paint(page, "value", "0-0", "2") == answer == by_command(page, tmp_path)


def test_a_game_map_keeps_its_water(visit):
    page = visit(fragment("type octile\nheight 2\nwidth 3\nmap\n...\n.W.\n"))
    assert score(page) == "3"
    assert paint(page, "wall", "0-1") == "none"
    assert page.input_value("#text-0").endswith("map\n.@.\n.W.\n")


def test_the_keyboard_paints_and_changes_a_rule(page):
    page.check("[name=brush][value=wall]")
    page.focus("#board")
    for key in ["ArrowDown", "ArrowRight", "ArrowRight", " "]:
        page.keyboard.press(key)
    assert score(page) == "64"
    page.keyboard.press(" ")
    assert score(page) == "70"
    page.press("#more summary", "Enter")
    page.select_option("#flag-goal", "--min")
    assert score(page) == "32"
    page.locator("#flag-steps").press_sequentially("up-right")
    assert score(page) == "33"


def test_an_error_shows_its_place_and_keeps_the_input(page):
    page.fill("#text-0", "1 2 3\n4 5 6\n7 8o 9\n")
    assert error(page).startswith("grid:3:3: ")
    assert score(page) == ""
    page.click("#show-place")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Delete")
    assert (error(page), score(page)) == (None, "29")


def test_a_dropped_file_is_decoded_by_the_engine(page):
    transfer = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "grid.csv"));
            return transfer;
        }""",
        list("1\t2\r\n3\t4\r\n".encode("utf-16")),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})
    assert score(page) == "8"
    assert page.input_value("#text-0") == "1\t2\n3\t4\n"


def test_input_past_the_limits_is_refused(page, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(64_000_001)
    page.set_input_files("#box-0 input", tmp_path / "huge.txt")
    assert "limit is 64 MB" in error(page)
    follow(page, fragment("1\n" * 5001, second="2\n" * 5001, kind="sequences"))
    assert "5001 x 5001 cells" in error(page)


def test_a_long_solve_gives_way_to_the_next_input(page):
    follow(page, fragment("1 1", "--rules", "terrain", "--steps", "sixteen", "--turn-penalty", "9"))
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    board = gridwalk("generate", "grid", "--rows", "2000", "--values", "1..9").out.encode()
    page.set_input_files("#box-0 input", {"name": "big", "mimeType": "", "buffer": board})
    page.wait_for_selector("text=Solving…")
    assert score(example(page, "Cow Solitaire")) == "69"
    assert len(workers) == 1


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_cell_is_predicted_on_the_way_forwards(page, title):
    example(page, title)
    totals = page.eval_on_selector_all(
        ".cell.filled",
        "all => all.map(cell => [cell.id, cell.querySelector('.total').textContent])",
    )
    page.click("#ahead")
    page.check("#ask")
    page.click("#forward")
    for step in range(6):
        current = page.locator(".cell.current").first
        assert "filled" not in current.get_attribute("class")
        assert not page.is_visible("#score")
        for guess in ["-1"] * (step == 3) + [dict(totals)[current.get_attribute("id")]]:
            page.keyboard.type(guess)
            page.keyboard.press("Enter")
            assert ("Not -1." if guess == "-1" else "Correct.") in page.inner_text("#story")
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.locator("#board").press("End")
    assert "5 of 6 cells at the first try, and 1 more" in page.inner_text("#story")
    assert page.locator(".cell.filled").count() == len(totals)


def test_an_exercise_hides_its_answer_until_a_route_is_checked(visit):
    page = visit(copied(visit(), "#exercise"))
    assert not page.is_visible("#score")
    assert page.locator(".total:visible").count() == 0
    assert "69" not in page.inner_text("#question") + page.inner_text("#story")
    assert len(route(page)) == 1
    for key in ["ArrowUp"] * 3 + ["ArrowRight"] * 3:
        page.keyboard.press(key)
    assert "33 away from the best score, 69" in page.inner_text("#story")
    assert page.inner_text("#score") == "69"


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Cow Solitaire", "cow-solitaire"),
        ("Marbles", "marbles"),
        ("Terrain", "grid --rules terrain --values 1..9 --walls 10"),
    ],
)
def test_a_seed_gives_the_commands_input(page, title, words):
    example(page, title).click("#seeding summary")
    page.fill("[name=seed]", "7")
    page.fill("[name=cols]", "2")
    page.keyboard.press("Enter")
    made = gridwalk("generate", *words.split(), "--seed", "7", "--rows", "6", "--cols", "2").out
    assert (error(page), page.input_value("#text-0")) == (None, made)


def test_the_picture_is_saved(page):
    with page.expect_download() as saving:
        page.click("#save")
    assert "The highest score is 69" in Path(saving.value.path()).read_text(encoding="utf-8")


def test_what_users_bring_stays_text(visit, tmp_path):
    title = "</script><img src=x onerror=alert(1)> it's $(touch a) `touch b` \\ \x1b[201~ @stage@"
    page = visit(fragment(f"{title}\n1<'\n", "--tile", "<=left", "--tile", "'=4"))
    page.fill("#text-0", f"# {title}\n1<'\n")
    assert score(page) == "5" == by_command(page, tmp_path)
    assert "\x1b" not in page.input_value("#copied")
    assert list(tmp_path.iterdir()) == []
    follow(page, fragment("1 2\n", "--steps", "<img src=x>"))
    assert "<img src=x>" in error(page)
    follow(page, fragment("1 2\n", "--<img src=x>", "1"))
    assert "<img src=x>" in error(page)
    choose_file(page, b"1 2\n" * 100_000, name="<img src=x>'$(touch c)")
    assert "cannot" in by_command(page, tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert page.locator("img").count() == 1


@pytest.mark.parametrize("title", ["Cow Solitaire", "Time warping", "Maze"])
def test_it_fits_a_phone_and_a_finger_paints(visit, title):
    page = example(visit(width=360, height=740, has_touch=True, is_mobile=True), title)
    page.tap("#more summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("#cell-2-0").bounding_box()["width"] >= 22
    assert page.eval_on_selector("#frame", "f => f.scrollWidth - f.clientWidth") <= 1
    page.tap("[name=brush][value=wall]")
    page.tap("#cell-2-0")
    assert settled(page).locator("#cell-2-0 .wall").count() == 1


def test_undo_and_redo_take_one_change_at_a_time(page):
    assert paint(page, "wall", "1-2") == "64"
    page.fill("#text-0", "1 2\n3 ")
    page.locator("#text-0").press_sequentially("40")
    assert score(page) == "45"
    example(page, "Maze")
    for answer in "45", "64", "69", "69":
        page.click("#revert")
        assert score(page) == answer
    assert (page.inner_text("#title"), page.input_value("#word")) == ("Cow Solitaire", "13")
    page.click("#redo")
    page.click("#redo")
    assert score(page) == "45"


@pytest.mark.parametrize("title", ["Maze", "Counting routes"])
def test_rules_outlast_another_kind_of_input_and_stay_in_view(page, title):
    answer = score(example(page, title))
    assert ("--tile .=1" if title == "Maze" else "--count-routes all") in page.inner_text(
        "#in-force"
    )
    for kind in "sequences", "grid":
        page.select_option("#kind", kind)
        settled(page)
    assert score(page) == answer


def test_a_quick_drag_leaves_no_gap_and_does_not_move_the_grid(visit):
    page = visit(fragment("1 1 1 1 1 1\n" * 3))
    page.set_viewport_size({"width": 390, "height": 844})
    page.check("[name=brush][value=start]")
    page.hover("#cell-1-0")
    page.mouse.down()
    before = page.locator("#board").bounding_box()
    page.hover("#cell-1-5")
    assert settled(page).locator("#board").bounding_box() == before
    page.mouse.up()
    assert page.input_value("#flag-start") == ";".join(f"1,{col}" for col in range(6))


def test_an_exercise_can_be_opened_again_and_then_has_no_hints(page):
    link = copied(page, "#exercise")
    for _ in range(2):
        example(page, "Maze").click("#try")
        page.check("#hints")
        page.goto(link)
        page.wait_for_selector("body.exercise")
        assert settled(page).locator(".total:visible").count() == 0
        page.press("#surrender", "Enter")
        assert page.evaluate("document.activeElement.id") == "board"


def test_an_exercise_with_a_misspelt_flag_says_so(visit):
    page = visit("#text=1+3%0A2+1&--minimum=&exercise=")
    assert "--minimum has no place here" in error(page)
