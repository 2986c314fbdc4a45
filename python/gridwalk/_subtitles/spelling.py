"""Turns written words into the tokens that a model would hear."""

import re
import unicodedata
from dataclasses import dataclass

from num2words import num2words

from .._core import Error
from .cues import Word

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP"}
PERCENT = {
    "de": "Prozent", "es": "por ciento", "fr": "pour cent", "it": "per cento", "nl": "procent", "pl": "procent", "pt": "por cento", "ru": "процентов", "sv": "procent",
}  # fmt: skip
NUMBER = re.compile(r"([$€£]?)(\d+(?:[.,]\d+)*)([$€£]|(?:st|nd|rd|th)\b)?")
NOTE = re.compile(r"\[[^\[\]]*\]|\*[^*\s]+\*")
ASIDE = re.compile(r"\([^()]*\)")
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
    """Speakers' labels and notes in square brackets get no tokens."""

    def hidden(match: re.Match[str]) -> str:
        return " " * len(match[0])

    def without_label(match: re.Match[str]) -> str:
        is_name = all(part[0].isupper() or part.isdigit() for part in match[1].split())
        return hidden(match) if is_name and not match[1].isdigit() else match[0]

    said = LABEL.sub(without_label, NOTE.sub(hidden, text))
    outside = ASIDE.sub(hidden, said)
    words = []
    for match in re.finditer(r"\S+", text):
        place = slice(*match.span())
        tokens = _tokens(spelt(said[place], language), vocabulary)
        words.append(
            Word(match[0], tokens, is_aside=bool(tokens) and not re.search(r"\w", outside[place]))
        )
    return words


def spelt(word: str, language: str) -> str:
    """With its numbers, money and percentages as words."""
    word = NUMBER.sub(lambda match: f" {_number(*match.groups(''), language)} ", word)
    if language.startswith("en"):
        word = word.replace("&", " and ")
    return " ".join(word.replace("%", f" {PERCENT.get(language[:2], 'percent')} ").split())


def _number(before: str, digits: str, after: str, language: str) -> str:
    is_english = language.startswith("en")
    comma = "," if is_english else r"\."
    grouped = re.fullmatch(rf"([1-9]\d{{0,2}}(?:{comma}\d{{3}})+)([.,]\d+)?", digits)
    plain = re.sub(r"\D", "", grouped[1]) + (grouped[2] or "") if grouped else digits
    whole, *rest = re.split("[.,]", plain)
    if len(rest) > 1 or (rest and is_english and "," in plain):  # A date, a version or a list.
        return " ".join(_number("", part, "", language) for part in (whole, *rest))
    if len(whole) > 15 or (len(whole) > 1 and int(whole[0]) == 0):
        return " ".join(num2words(int(digit), lang=language) for digit in "".join([whole, *rest]))
    try:
        if currency := CURRENCIES.get(before or after):
            amount = f"{whole}.{rest[0] if rest else 0}"
            parts = num2words(
                amount, lang=language, to="currency", currency=currency, separator="|"
            )
            return " ".join(
                parts.replace(" sterling", "").split("|")[: 2 if rest and int(rest[0]) else 1]
            )
        if after and not rest:
            return str(num2words(int(whole), lang=language, to="ordinal"))
    except (NotImplementedError, TypeError):  # Not every language has those forms.
        pass
    if rest:
        return str(num2words(f"{whole}.{rest[0]}", lang=language))
    is_year = is_english and not grouped and 1100 <= int(whole) < 2100
    return str(num2words(int(whole), lang=language, to="year" if is_year else "cardinal"))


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
