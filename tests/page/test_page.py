"""The page of `gridwalk explain -o FILE.html`, driven by keys and clicks in headless Chromium."""

import random
import re
from pathlib import Path

import pytest

from command import BOARD, HAND, gridwalk, write, write_npy

UP, DOWN, LEFT, RIGHT = "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"


def story(page):
    return page.inner_text("#story")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return story(page)


def attempt(page, *keys):
    page.click("#try")
    return press(page, *keys)


def marked(page, mark):
    return page.eval_on_selector_all(f".cell.{mark}", "nodes => nodes.map(node => node.id)")


def test_the_table_fills_from_the_end(explain):
    page = explain(HAND)
    assert "The highest score is 69." in page.inner_text("#summary")
    assert marked(page, "filled") == []
    press(page, RIGHT)
    assert marked(page, "filled") == ["cell-0-3"]
    page.click("#cell-1-2")
    assert "Right to Q♠ at (1, 3): 13 (best)\nUp to 3♣ at (0, 2): 4" in story(page)
    assert "best(1, 2) = 12 + max(13, 4) = 25" in story(page)
    assert len(marked(page, "filled")) == 6
    assert "has the total 69" in press(page, "End")
    assert page.text_content("#cell-3-0 .total") == "69"


def test_groups_fill_last_first(explain):
    page = explain(stdin="12L3\n#4##\n")
    assert "From (1, 1)" in press(page, RIGHT)
    assert "From (0, 3)" in press(page, RIGHT)
    text = press(page, RIGHT)
    assert marked(page, "current") == ["cell-0-1", "cell-0-2"]
    assert "down to (1, 1): 4 (best)" in text
    assert "2 + 4 = 6" in text


def test_a_cheapest_route_is_settled_nearest_first(explain):
    page = explain("--min", "--steps", "four", stdin="1 9\n2 3\n")
    assert "From (1, 1)" in press(page, RIGHT)
    assert "1 + 5 = 6" in press(page, RIGHT, RIGHT, RIGHT)


def test_a_chain_is_one_move_and_a_bottleneck_its_worst_cell(explain):
    grid = "[[1, 9, 9], [9, 2, 3]]"
    page = explain("--rules", "dtw", "--steps", "symmetricP1", stdin=grid)
    assert "You finished with 8 after 1 move" in attempt(page, "1")
    assert marked(page, "visited") == ["cell-0-0", "cell-1-1", "cell-1-2"]
    page = explain("--rules", "dtw", "--bottleneck", stdin=grid)
    assert "6 away from the best score, 3" in attempt(page, RIGHT, RIGHT, DOWN)


def test_turns_get_a_still_picture(explain):
    page = explain("--rules", "terrain", "--turn-penalty", "10", stdin="[[1, 1, 1], [1, 1, 1]]")
    assert "The lowest score is 7.41421." in page.inner_text("#summary")
    assert page.is_visible("#large img")


def test_the_route_plays_pauses_and_ends(explain):
    page = explain(HAND)
    page.click("#route")
    assert "Move 1 of 6" in press(page, RIGHT)
    assert "10 + 12 = 22" in story(page)
    page.evaluate("void (window.setInterval = tick => (window.tick = tick, 1))")
    assert "Move 2 of 6" in press(page, " ")
    assert page.inner_text("#play") == "Pause"
    page.evaluate("for (let k = 0; k < 4; ++k) tick()")
    assert "with the best score: 69" in story(page)
    assert page.inner_text("#play") == "Play"


@pytest.mark.parametrize("grid", [HAND, BOARD], ids=["cards", "marbles"])
def test_clicking_along_the_best_route_loses_nothing(explain, grid):
    score, *route = gridwalk("--route", grid).out.splitlines()
    page = explain(grid)
    page.click("#try")
    for cell in route[1:]:
        page.click("#cell-" + cell.replace(" ", "-"))
    text = press(page, "s")
    assert f"You finished with {score} " in text
    assert "That is a best route." in text


def test_the_move_that_lost_is_named_and_can_be_undone(explain):
    page = explain(HAND)
    assert "No move leads there." in attempt(page, LEFT)
    assert "The best score is still in reach" in press(page, RIGHT)
    assert "Move 2, right to A♠ at (3, 2), lost 8." in press(page, RIGHT)
    text = press(page, RIGHT, UP, UP, UP)
    assert "You finished with 45 after 6 moves" in text
    assert "24 away from the best score, 69." in text
    assert "Move 3, right to 2♦ at (3, 3), lost 16." in text
    assert "The best score is still in reach" in press(page, *["Backspace"] * 5)
    assert "after 0 moves" in press(page, "Escape")


def test_a_collector_loses_only_on_leaving_a_group_or_stopping(explain):
    page = explain(stdin="15L3\n4###\n")
    assert "You have 6 after 3 moves" in attempt(page, RIGHT, RIGHT, LEFT)
    assert "is still in reach" in story(page)
    assert "Stopping on (0, 1) lost 3." in press(page, "s")
    page = explain("--start", "0,1", stdin="5L3\n#1#\n")
    text = attempt(page, DOWN)
    assert "Move 1, down to (1, 1), lost 7, leaving 5 behind in the group." in text


@pytest.mark.parametrize("seed", range(3))
def test_the_losses_of_a_wanderer_add_up(explain, seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("123456789UUUULLLL", k=6)) for _ in range(6)]
    board = write("board.txt", "\n".join(rows))
    page = explain(board)
    text = attempt(page, *dice.choices([UP, LEFT, UP, LEFT, DOWN, RIGHT], k=25), "s")
    tiles = [rows[int(name[5])][int(name[7])] for name in marked(page, "visited")]
    total = sum(int(tile) for tile in tiles if tile.isdigit())
    assert f"You finished with {total} " in text
    assert sum(map(int, re.findall(r"lost (\d+)", text))) == int(gridwalk(board).out) - total


def test_a_dead_end_is_named(explain):
    page = explain(stdin="1 2 x\n3 x 4\n5 6 7\n")
    assert "cannot end here" in attempt(page, "s")
    assert "Move 1, right to (0, 1), left no way to an end." in press(page, RIGHT)


def test_diagonals_long_steps_and_portals_have_keys(explain):
    page = explain("--rules", "dtw", stdin="1 5\n5 2\n")
    assert "You finished with 3 " in attempt(page, "PageDown")
    page = explain("--steps", "right,1:2", stdin="1 1 1\n1 1 7\n")
    assert "You finished with 8 " in attempt(page, "2")
    page = explain("--portal", "0,0:0,2", stdin="1#7\n")
    page.click("#try")
    assert "by portal to (0, 2)" in page.inner_text("#moves")
    assert "You finished with 8 " in press(page, "1")


def test_a_start_is_chosen_by_keyboard_alone(explain):
    page = explain("--rules", "seam", stdin="1 4 9\n2 2 2\n")
    assert "Choose a start" in press(page, *["Tab"] * 4, "Enter")
    assert "Starting on (0, 1) lost 3." in press(page, RIGHT, "Enter")


def test_a_return_to_the_trail_takes_moves_back(explain):
    page = explain("--rules", "terrain", stdin="1 9\n2 3\n")
    assert "lost 8.17157." in attempt(page, RIGHT)
    assert "You have 0 after 0 moves" in press(page, LEFT)
    assert "That is a best route." in press(page, "PageDown", "s")


def test_large_integers_stay_exact(explain):
    big = 2**60
    text = attempt(explain(stdin=f"1 {big}\n{big + 1} 2\n"), RIGHT, DOWN)
    assert f"You finished with {big + 3} " in text
    assert f"1 away from the best score, {big + 4}." in text


@pytest.mark.parametrize("precision", ["float32", "float64"])
def test_rounding_is_no_loss(explain, precision):
    page = explain("--precision", precision, stdin="0.1 0.2 0.3\n0.4 0.001 0.7\n0.1 0.7 0.6\n")
    assert "That is a best route." in attempt(page, RIGHT, RIGHT, DOWN, DOWN)
    assert "That is a best route." in press(page, "Escape", DOWN, DOWN, RIGHT, RIGHT)
    assert "lost 0.099." in press(page, "Escape", DOWN, RIGHT)


def test_no_route_is_said_in_every_view(explain):
    page = explain(stdin="1 x\nx 2\n", status=1)
    assert "there is no route" in press(page, "End")
    page.click("#route")
    assert "there is no route" in press(page, " ")
    assert "No end can be reached" in attempt(page, RIGHT)


def test_names_and_tiles_stay_text(explain):
    Path('<!--<script>"\\<').mkdir()
    name = write('<!--<script>"\\</script><img src=x onerror=alert(1)>&amp;{{scene}}', '1<"\n')
    page = explain(name, "--tile", "<=left", "--tile", '"=4')
    assert page.text_content("h1") == name
    assert page.locator("img:not(#picture)").count() == 0
    assert page.text_content("#cell-0-1 .art") == "<"
    assert page.text_content("#cell-0-2 .art") == '"4'


def test_a_wide_grid_scrolls_inside_a_narrow_page(explain):
    page = explain(stdin="1 " * 30 + "\n", width=320)
    attempt(page, *[RIGHT] * 29)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    box = page.locator("#cell-0-29").bounding_box()
    assert box["width"] >= 24
    assert 0 <= box["x"] <= 320 - box["width"]


def test_a_large_grid_becomes_a_heat_map(explain):
    page = explain(write_npy("<b>&.npy", (300, 400), patches={5000: b"\x07"}))
    assert "300 rows, 400 columns. The highest score is 7." in page.inner_text("#summary")
    assert page.eval_on_selector("img", "img => img.decode().then(() => img.naturalWidth)") > 0
    assert not page.is_visible("#small")


def test_an_exercise_hides_the_answer_until_a_route_is_finished(explain):
    page = explain(HAND, "--exercise")
    press(page, UP, UP, UP, RIGHT, RIGHT)
    assert "You have 35 after 5 moves" in story(page)
    assert not re.search("69|best|lost", page.inner_text("header") + page.inner_text("aside"))
    assert marked(page, "filled") == []
    assert not page.is_visible("#route")
    assert "33 away from the best score, 69" in press(page, RIGHT)
    assert "The highest score is 69." in page.inner_text("#summary")
    assert page.is_visible("#route")


def test_a_student_can_give_up(explain):
    page = explain("--exercise", stdin="1 x\nx 1\n", status=1)
    assert "no route" not in page.inner_text("body")
    page.click("#surrender")
    assert "There is no route." in page.inner_text("#summary")


def test_the_largest_board_is_legible_on_a_laptop(explain):
    board = gridwalk("generate", "marbles", "--seed", "5", "--rows", "20", "--shape", "revisits")
    page = explain(stdin=board.out, width=1366)
    page.click("#route")
    press(page, "End")
    assert page.eval_on_selector("#frame", "f => f.scrollHeight - f.clientHeight") <= 1
    assert page.eval_on_selector("#frame", "f => f.getBoundingClientRect().bottom") <= 740
    sizes = page.eval_on_selector_all(
        "#board text", "all => all.map(t => t.getAttribute('font-size') * t.getScreenCTM().a)"
    )
    assert min(sizes) >= 11
    assert page.locator(".order").count() == len(marked(page, "visited"))
    assert not set(marked(page, "unreachable")) & set(marked(page, "filled"))


def test_counts_show_as_a_picture(explain):
    page = explain(HAND, "--count-routes", "all")
    assert "The number of routes is 20." in page.inner_text("#summary")
    assert page.is_visible("#large img")


def test_an_exercise_whose_start_has_no_move_waits_for_the_student(explain):
    page = explain("--exercise", stdin="7#\n#1\n")
    assert "No move leads on." in story(page)
    assert "Find the route" in page.inner_text("#summary")
    assert "That is a best route." in press(page, "s")


def test_the_full_table_shows_totals_and_no_move_numbers(explain):
    page = explain(stdin="".join(row + "#" * 9 + "\n" for row in ["01", "1U", "01"]))
    assert "has the total 3" in press(page, "End")
    assert page.locator(".order").count() == 0
    assert page.locator(".total:visible").count() == 6


def test_long_numbers_stay_inside_their_cells_and_clear_of_the_dots(explain):
    page = explain(stdin=("9999 " * 15 + "\n") * 15, width=1366)
    press(page, "End")
    assert page.eval_on_selector("#frame", "f => f.scrollWidth - f.clientWidth") <= 1
    face = page.locator("#cell-0-0 .face").bounding_box()
    value, total = (text.bounding_box() for text in page.locator("#cell-0-0 text").all())
    dot = page.locator(".tag").first.bounding_box()
    assert face["x"] < total["x"] < total["x"] + total["width"] < face["x"] + face["width"]
    assert dot["x"] + dot["width"] <= value["x"]
    assert total["height"] >= 11


def test_the_counts_of_the_largest_board_are_legible_on_a_laptop(explain):
    grid = write("grid.txt", ("1 " * 20 + "\n") * 20)
    page = explain(grid, "--count-routes", "all", width=1366)
    picture = page.eval_on_selector("img", "img => decodeURIComponent(img.src)")
    y, size = re.search(r'y="([\d.]+)" font-size="([\d.]+)"[^>]*>35345263800<', picture).groups()
    box = page.locator("img").bounding_box()
    scale = box["width"] / page.eval_on_selector("img", "img => img.naturalWidth")
    assert float(size) * scale >= 11
    assert box["x"] + box["width"] <= 1366
    assert box["y"] + float(y) * scale <= 768


def test_a_large_maze_has_a_bare_floor_and_marks_its_start_and_end(explain):
    maze = "A" + "." * 11 + "\n" + "." * 11 + "B\n"
    tiles = ["--tile", ".=1", "--tile", "A=start", "--tile", "B=end"]
    page = explain("--min", "--steps", "four", *tiles, stdin=maze)
    assert page.locator(".art text").all_text_contents() == ["A", "B"]
    assert page.locator("circle.tag").count() == 2


def test_the_table_fills_forwards_and_asks_first(explain):
    page = explain(HAND)
    page.click("#ahead")
    page.click("#cell-2-1")
    assert "From Q♣ at (3, 1): 22 + 9 = 31 (best)" in story(page)
    assert "From 5♦ at (2, 0): 15 + 9 = 24\n" in story(page)
    page.check("#ask")
    assert "31" not in story(page)
    assert "cell-2-1" not in marked(page, "filled")
    assert "Not 3. Try again" in press(page, "3", "Enter")
    assert "69" not in page.inner_text("header")
    assert "best(2, 1) = max(15 + 9, 22 + 9) = 31" in press(page, "3", "1", "Enter")
    assert page.text_content("#cell-2-1 .total") == "31"
    assert "Correct." in press(page, "Enter", "4", "4", "Enter")
    assert "1 of 2 cells at the first try, and 1 more at a later try" in press(page, "End")
    assert "69" in page.inner_text("header")


def test_a_search_settles_the_cheapest_cell_next(explain):
    page = explain("--min", "--steps", "four", stdin="1 9\n2 3\n")
    page.click("#ahead")
    assert "Reaching (1, 1)" in press(page, RIGHT, RIGHT, RIGHT)
    assert marked(page, "frontier") == ["cell-0-1"]
    assert "From (0, 0): 1 + 9 = 10 (best)" in press(page, RIGHT)
