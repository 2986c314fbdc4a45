"""What a class needs: no lost work, phones, simple rules and exercises."""

import pytest

from playground import PAGE, copied, error, example, fragment, route, score, settled

PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(11):
        point = {axis: start[axis] + (end[axis] - start[axis]) * step / 10 for axis in "xy"}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return settled(page)


def test_a_reload_and_back_keep_the_edits(page):
    page.check("[name=brush][value=wall]")
    page.click("#cell-1-2")
    assert score(page) == "64"
    maze = score(example(page, "Maze"))
    page.reload()
    assert (score(page), page.inner_text("#examples [aria-pressed=true]")) == (maze, "Maze")
    page.go_back()
    page.wait_for_selector("#title:text('Cow Solitaire')")
    assert score(page) == "64"


def test_a_link_of_release_0_3_opens(visit):
    page = visit("#text=1+3%0A2+1&--min=&--steps=four&exercise=")
    assert (score(page), page.inner_text("#title")) == ("4", "An exercise")
    assert page.is_visible("#surrender")


def test_a_swipe_scrolls_and_paints_nothing(visit):
    page = visit(**PHONE)
    before = page.input_value("#text-0")
    swipe(page, centre(page, "#cell-2-2"), centre(page, "#cell-0-2"))
    page.wait_for_function("scrollY > 0")
    page.click("#cell-1-1")
    assert settled(page).input_value("#text-0") == before


def test_starts_and_ends_are_dragged_by_mouse_and_by_finger(visit):
    page = visit()
    page.drag_and_drop("#cell-3-0", "#cell-1-2", steps=9)
    assert score(page) == "25"
    page.click("#revert")
    assert score(page) == "69"
    page = visit(**PHONE)
    swipe(page, centre(page, ".flag.end .tag"), centre(page, "#cell-2-1"))
    assert (score(page), page.evaluate("scrollY")) == ("31", 0)


def test_another_format_gets_its_own_rules_and_the_old_ones_come_back(page):
    example(page, "Minimum path sum").fill("#text-0", '{"264", "3LL"}')
    assert score(page) == "15"
    assert "highest total" in page.inner_text("#rules")
    page.fill("#text-0", "1 2\n3 4\n")
    assert (score(page), page.inner_text("#in-force")) == ("7", "--min")


def test_a_marble_board_drops_a_maze_s_rules_but_another_maze_keeps_them(page):
    example(page, "Maze").fill("#text-0", ".5.\n#..\n")
    assert score(page) == "7"
    page.fill("#text-0", '{"264", "3LL"}')
    assert score(page) == "15"


def test_the_pad_and_the_switch_change_the_rules(page):
    def pressed():
        return settled(page).eval_on_selector_all(
            "#main-rules [aria-pressed=true]", "all => all.map(button => button.id)"
        )

    assert pressed() == ["step-up", "step-right", "goal-max"]
    page.click("#goal-min")
    assert score(page) == "32"
    for step in "up-right", "up", "right", "up-right":  # The last step cannot be switched off.
        page.click(f"#step-{step}")
        settled(page)
    assert (score(page), pressed()) == ("32", ["step-up-right", "goal-min"])
    assert len(route(page)) == 4
    page.click("#reset")
    assert (score(page), error(page)) == ("69", None)


def test_trying_a_route_hides_the_score_and_enter_gives_nothing_away(visit):
    page = example(visit(), "Marbles")
    answer, link = score(page), copied(page, "#exercise")
    page.click("#try")
    assert not page.is_visible("#score")
    assert answer not in page.inner_text("#question") + page.inner_text("#story")
    page = visit(link)
    page.keyboard.press("Enter")
    assert not page.is_visible("#score")
    assert "A robot collects marbles" in page.inner_text("#rules")


@pytest.mark.parametrize("lesson", ["ahead", "table"])
def test_an_exercise_has_a_title_instructions_and_a_lesson(visit, lesson):
    markup = "<img src=x onerror=alert(1)> & co"
    page = visit(fragment("1 2\n"))
    page.fill("#exercise-title", f"Week 3 {markup}")
    page.fill("#exercise-instructions", markup)
    page.select_option("#exercise-lesson", lesson)
    page = visit(copied(page, "#exercise"))
    page.reload()
    assert settled(page).inner_text("#title") == f"Week 3 {markup}"
    assert page.inner_text("#instructions") == markup
    page.locator("#board").press("End")
    page.click("#forward")
    page.fill("#guess", "1" if lesson == "ahead" else "2")
    page.keyboard.press("Enter")
    page.click("#forward")
    page.click("#forward")
    assert not page.is_visible("#score")
    page.click("#forward")
    assert "1 of 2 cells at the first try." in page.inner_text("#story")
    assert page.is_visible("#score")


def test_terrain_is_coloured_rounded_and_follows_dark_mode(visit):
    def fill(page, cell):
        return page.eval_on_selector(f"#cell-{cell} .face", "face => getComputedStyle(face).fill")

    light, dark = (example(visit(color_scheme=scheme), "Terrain") for scheme in ("light", "dark"))
    assert fill(light, "1-3") == fill(light, "1-4") != fill(light, "0-1") != fill(dark, "0-1")
    assert light.inner_text("#rounded") == f"{float(score(light)):.6g}" != score(light)


def test_the_page_holds_its_licences():
    text = PAGE.read_text(encoding="utf-8")
    assert "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION" in text
    assert text.count("Permission is hereby granted") >= 6
