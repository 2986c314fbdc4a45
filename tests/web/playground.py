"""Drives build/web/gridwalk.html as a user would."""

from urllib.parse import urlencode

from command import ROOT

PAGE = ROOT / "build/web/gridwalk.html"
SWITCHES = {
    *("--max", "--min", "--geometric", "--no-geometric", "--no-count-start", "--bottleneck"),
    *("--header", "--no-header", "--labels", "--no-labels", "--strict"),
}


def pairs_of(words):
    """The flags with their values, and the operands."""
    flags, operands, rest = [], [], iter(words)
    for word in rest:
        if word.startswith("--"):
            flags.append((word, "" if word in SWITCHES else next(rest)))
        else:
            operands.append(word)
    return flags, operands


def fragment(text, *words, **fields):
    return "#" + urlencode([("text", text), *fields.items(), *pairs_of(words)[0]])


def settled(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=120_000)
    return page


def score(page):
    return settled(page).text_content("#score")


def error(page):
    return page.text_content("#error") if settled(page).is_visible("#error") else None


def route(page):
    return settled(page).eval_on_selector_all(".cell.visited", "all => all.map(cell => cell.id)")


def follow(page, link):
    """Changes the fragment, which keeps the engine running."""
    page.evaluate(
        """link => new Promise(done => {
            history.replaceState(null, "", "#other");
            addEventListener("hashchange", done, {once: true});
            location.hash = link;
        })""",
        link,
    )
    return settled(page)


def choose_file(page, content, box=0, name="file"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.set_input_files(f"#box-{box} input", file)
    return settled(page)


def example(page, title):
    page.get_by_role("button", name=title, exact=True).click()
    return settled(page)


def copied(page, button):
    page.click(button)
    return page.input_value("#copied")
