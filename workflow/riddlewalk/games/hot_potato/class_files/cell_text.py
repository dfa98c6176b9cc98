"""What a cell's text alone says about it.

FURNITURE and `is_title` settle a cell, so they hold only what nobody would take for a name. All the
other words and shapes just raise a doubt, which the user settles.
"""

import re

WORDY = "reads like a note, a title or a label"
APART = "lies apart from the other names"

FURNITURE = re.compile(
    r"(the )?((front|back|rear)( of( the)? (class ?)?(room|class))?|(front |back |fire )?doors?"
    r"|windows?|((white|black|chalk|smart|notice|cup) ?)?board|screen|projector|sink|aisle|exit"
    r"|entrance|(book ?)?shel(f|ves)|bookcase|lockers|radiator|absent"
    r"|tv|piano|closet|cabinet|carpet|rug|easel|cubbies|trash( can)?"
    r"|(empty|spare|vacant|unused)( desk| seat| chair)?|(teacher['\u2019]?s )?(desk|table|chair))",
    re.IGNORECASE,
)
# `Row 1` or `Table B`. The second group is set for the words that may be what a seat is called.
PLACE = re.compile(
    r"(row|col|column|table|group|team|pod|island|reihe|tisch|rangée|fila|mesa|(seat|desk|platz))"
    r"([ .#_-]*\d+|[ .#_-]+[a-z])",
    re.IGNORECASE,
)
SUBJECT = (
    r"maths?|mathematics|algebra|geometry|statistics|science|biology|chemistry|physics|history"
    r"|geography|computing|economics|literacy|homeroom"
)
# Each of these could be a surname, so it marks a title only in lower case or beside a number.
TITLE_WORD = (
    r"class|room|plan|chart|list|period|grade|year|form|term|week|set|lesson|report|games|results"
    r"|klasse|classe|clase|raum|salle"
)
TITLE_SIGNS = [
    rf"(?i:\b(seating|sitzplan|classroom|roster|tallies|hot potato|exported|updated|{SUBJECT})\b)",
    r"(?i:\b(as of|class (list|plan)|room plan|(spring|summer|autumn|fall|winter) term)\b)",
    rf"(?i:\b({TITLE_WORD})\b ?(#?\d|[a-z]\d*\b))",  # Room 12, Class B
    rf"(?i:(\d\w*|\b(four|fif|six)th|\bour|\bmy|['\u2019]s) ({TITLE_WORD})\b)",  # 5th Grade
    rf" ({TITLE_WORD})\b",  # Robins class
    r"\d[-/.]\d+[-/.]\d|\b(19|20)\d\d[-/]\d\d",  # a date
    r"\b(19|20)\d\d\b.*[a-z]|[a-z].*\b(19|20)\d\d$",  # Spring 2024
    r"[^\W\d]: ",  # Source: office
]
TITLE = re.compile("|".join(TITLE_SIGNS))
# The words of a sentence. The short ones count only in lower case: To, An and Do are names too.
SENTENCE = re.compile(
    r"(?i:\b(keep|away|from|needs?|near|with|must|not|should|please|sits?|next|only|because"
    r"|behind|beside|today|tomorrow)\b)|\b(is|are|has|to|the|by|at|in|on|no|for|new|off)\b"
)
# The lower-case words that a name may have, such as `de`, `van` and `binti`.
PARTICLE = re.compile(r"\w{1,3}|binti?|binte|dell[aeo]|degli|dela|delos|dalla|van't|['\u2019]\w")
# These head a list that stands beside or below a plan.
SIDE_LIST = re.compile(
    r"(notes?|remarks?|comments?|key|legend|helpers?|absent):?|.+:", re.IGNORECASE
)
# Labels of groups and places, words for no one, and adults.
LABEL = re.compile(
    rf"{SIDE_LIST.pattern}|boys?|girls?|details|values|left|right|middle|cent(re|er)|wall"
    r"|none|nobody|away|n/a|tb[acd]|ta|aide|assistant|teacher|english|french|spanish|music|reading"
    r"|computers?|printer|reserved|blank|gap|(total|average)s?\b.*|.+ (row|table|group|side|desk)"
    r"|free|glasses|names?|(\d+ )?(students?|pupils?)|(mr|mrs|ms|mx|miss|dr)\.? .+",
    re.IGNORECASE,
)
# No letter or digit; punctuation; several names in one cell; an error; leftover markup.
NO_NAME = re.compile(
    r"^[\W_]+$|[?!:;@|→\uff0c。、\uff1a\uff1f]|\w ?[&+] ?[^\W\d]| (and|or) |\w\w ?/ ?\w\w"
    r"|,.*,|#[A-Z]|\*\*|\[\d+m|&nbsp|^\w*\d( \w*\d)+$|[\u4e00-\u9fff]{9}"
)
# What Windows-1252 makes of another encoding: signs among letters, or accents on every letter.
GARBLED = re.compile(
    r"[¡-©«¬®-³µ¶\xb8¹»-¿×÷€\u201aƒ„†‡\u02c6‰\u2039\u203a\u02dc™\ufffd]|[À-ÿ]{4}|\b[À-ÿ]{3}\b"
    r"|[a-z][ÂÃŽŠŒŸ]|ø[áí]|[áí]ø"
)


def is_title(text: str) -> bool:
    """Whether the text cannot be a name and reads as a title or a sentence, as `Class 4B` does."""
    is_sentence = text.count(" ") > 1 and len(SENTENCE.findall(text) + _common_words(text)) > 1
    return is_sentence or bool(TITLE.search(text))


def objection(text: str) -> str:
    """Return why the text may not be a student's name, or nothing if it can be one."""
    text = re.sub(r"^\d+: ", "", text)  # the number of a seat
    if GARBLED.search(text):
        return "is no name. If its letters look wrong, save the file as CSV UTF-8"
    words = [word for word in text.split() if not PARTICLE.fullmatch(word)]
    is_wordy = " " in text and (SENTENCE.search(text) or _common_words(text) or len(words) > 5)
    if is_wordy or TITLE.search(text) or LABEL.fullmatch(text):
        return WORDY
    return "does not look like one name" if NO_NAME.search(text) else ""


def _common_words(text: str) -> list[str]:
    """Return the lower-case words of a text that has capitals, other than `de`, `van` and such."""
    words = [] if text.islower() else text.split()
    common = [word for word in words[:-1] if not PARTICLE.fullmatch(word)] + words[-1:]
    return [word for word in common if word.isalpha() and word.islower()]
