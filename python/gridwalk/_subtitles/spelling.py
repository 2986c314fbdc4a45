"""Turns written words into the tokens that a model would hear."""

import re
import unicodedata
from dataclasses import dataclass

from num2words import num2words

from .._core import Error
from .cues import Word

CURRENCIES = {"$": ("USD", "dollars"), "€": ("EUR", "euros"), "£": ("GBP", "pounds")}
PERCENT = {
    "de": "Prozent",
    "es": "por ciento",
    "fr": "pour cent",
    "it": "per cento",
    "nl": "procent",
    "pl": "procent",
    "pt": "por cento",
    "ru": "процентов",
    "sv": "procent",
}
NUMBER = re.compile(r"([$€£]?)(\d+(?:[.,]\d+)*)([$€£]|(?:st|nd|rd|th)\b)?")
SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
LARGE_SUM = re.compile(
    rf"([$€£])(\d[\d.,]*)(\s+(?:{'|'.join(SCALES.values())})|{'|'.join(SCALES)})\b", re.IGNORECASE
)
NOTE = re.compile(r"\[[^\[\]]*\]")
ASIDE = re.compile(r"\([^()]*\)|\*[^*\s]+\*")
LABEL = re.compile(r"^[-> ]*((?:[\w.'-]+ ){0,2}[\w.'-]+)(?: \([^()]*\))?:(?=\s|$)", re.MULTILINE)


@dataclass(frozen=True)
class Vocabulary:
    characters: dict[str, int]
    blank: int
    separator: int | None
    """The token between words."""


def check_language(language: str) -> None:
    try:
        num2words(1, lang=language)
    except NotImplementedError:
        raise Error(
            f"numbers cannot be spelt in {language!r}; give a code such as en, de or pt_BR"
        ) from None


def words_of(text: str, language: str, vocabulary: Vocabulary) -> list[Word]:
    """Notes in square brackets and labels in capitals get no tokens.

    Another label, such as "Anna:" or "Warning:", may have been spoken, and so is an aside.
    """

    def hidden(match: re.Match[str]) -> str:
        return " " * len(match[0])

    def without_label(match: re.Match[str]) -> str:
        is_name = all(part[0].isupper() or part.isdigit() for part in match[1].split())
        return hidden(match) if is_name and not match[1].isdigit() else match[0]

    said = LABEL.sub(
        lambda match: hidden(match) if match[1].isupper() else match[0], NOTE.sub(hidden, text)
    )
    outside = ASIDE.sub(hidden, LABEL.sub(without_label, said))
    places = [slice(*match.span()) for match in re.finditer(r"\S+", text)]
    parts = [said[place] for place in places]
    for k in range(len(parts) - 1):  # In "$5 million", the currency is said last.
        if (
            language.startswith("en")
            and LARGE_SUM.search(both := f"{parts[k]} {parts[k + 1]}")
            and not any(map(LARGE_SUM.search, parts[k : k + 2]))
        ):
            parts[k], _, parts[k + 1] = LARGE_SUM.sub(_large_sum, both).partition(" ")
    words = []
    for place, part in zip(places, parts, strict=True):
        tokens = _tokens(spelt(part, language), vocabulary)
        is_aside = bool(tokens) and not re.search(r"[\w&%]", outside[place])
        words.append(Word(text[place], tokens, is_aside))
    return words


def spelt(word: str, language: str) -> str:
    """With its numbers, money and percentages as words."""

    def number(match: re.Match[str]) -> str:
        try:
            return f" {_number(match[1], match[2], match[3] or '', language)} "
        except Exception:  # num2words lacks some forms in some languages, and fails in many ways.
            return f" {_digit_by_digit(match[2], language)} "

    if language.startswith("en"):
        word = re.sub(r"(?<=\d):00\b(?!:)", " o'clock", LARGE_SUM.sub(_large_sum, word)).replace(
            "&", " and "
        )
    word = NUMBER.sub(number, word)
    return " ".join(word.replace("%", f" {PERCENT.get(language[:2], 'percent')} ").split())


def _large_sum(match: re.Match[str]) -> str:
    scale = match[3].strip().lower()
    return f"{match[2]} {SCALES.get(scale, scale)} {CURRENCIES[match[1]][1]}"


def _digit_by_digit(digits: str, language: str) -> str:
    return " ".join(num2words(int(digit), lang=language) for digit in digits if digit.isdigit())


def _number(before: str, digits: str, after: str, language: str) -> str:
    is_english = language.startswith("en")
    comma = "," if is_english else r"\."
    grouped = re.fullmatch(rf"([1-9]\d{{0,2}}(?:{comma}\d{{3}})+)([.,]\d+)?", digits)
    plain = re.sub(r"\D", "", grouped[1]) + (grouped[2] or "") if grouped else digits
    whole, *rest = re.split("[.,]", plain)
    if len(rest) > 1 or (rest and is_english and "," in plain):  # A date, a version or a list.
        return " ".join(_number("", part, "", language) for part in (whole, *rest))
    longest = 6 if language == "am" else 15  # In Amharic, num2words 0.5.14 hangs on more digits.
    if max(map(len, [whole, *rest])) > longest or (len(whole) > 1 and int(whole[0]) == 0):
        return _digit_by_digit(plain, language)
    if (before or after) in CURRENCIES:
        amount = f"{whole}.{rest[0] if rest else 0}"
        currency = CURRENCIES[before or after][0]
        said = num2words(amount, lang=language, to="currency", currency=currency, separator="|")
        units, _, cents = str(said).replace(" sterling", "").partition("|")
        return (
            units if not rest or not int(rest[0]) else f"{units} {cents}" if int(whole) else cents
        )
    if rest and is_english:
        return f"{num2words(int(whole))} point {_digit_by_digit(rest[0], language)}"
    if rest:
        return str(num2words(f"{whole}.{rest[0]}", lang=language))
    is_year = is_english and not grouped and 1100 <= int(whole) < 2100
    form = "ordinal" if after else "year" if is_year else "cardinal"
    return str(num2words(int(whole), lang=language, to=form))


def _tokens(word: str, vocabulary: Vocabulary) -> list[int]:
    """Each part of the word ends with the separator. An accent that the model lacks is dropped."""

    def known(letters: str) -> list[int]:
        for form in letters, letters.upper(), letters.lower():
            if all(each in vocabulary.characters for each in form):
                return [vocabulary.characters[each] for each in form]
        return []

    word = unicodedata.normalize("NFC", word).replace("\u2019", "'")
    letters = "".join(c if c == "'" or unicodedata.category(c)[0] in "LM" else " " for c in word)
    tokens: list[int] = []
    for part in letters.split():
        own = [
            token
            for letter in part.strip("'")
            for token in known(letter)
            or [t for c in unicodedata.normalize("NFKD", letter) for t in known(c)]
        ]
        tokens += [*own, vocabulary.separator] if own and vocabulary.separator is not None else own
    return tokens
