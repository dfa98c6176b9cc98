"""Check that a sweep's labels say what its points' settings are. A recipe stores both."""

from math import inf

from riddlewalk.config.drafts import DraftPoint
from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.origins import Origins, Place
from riddlewalk.config.sources import read_arguments
from riddlewalk.drawing.private_text import is_private
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.runs import Point
from riddlewalk.setting_words import Several
from riddlewalk.verify.claims import Claim
from riddlewalk.verify.findings import Findings
from riddlewalk.wording import as_typed

NAMING = ("version", "sheet")  # the keys whose labels are names that the user chose


def check_labels(claim: Claim, findings: Findings) -> None:
    """Fail the files of a sweep that has a false label."""
    if claim.is_as_configured:
        return
    points = claim.scenario.points
    recorded = {*ChanceKeys.model_fields, *(key for p in points for key in p.run.settings())}
    for draft, point in zip(claim.recipe.drafts[0].points, points, strict=True):
        for key, label in point.labels.items():
            if key in NAMING or _is_borne_out(key, draft, point):
                continue
            # Settings hold only the students who are present, so they cannot confirm `absent`.
            if key not in recorded or is_private(key, point):
                findings.take_as_given("the label", f"{key}: {label}")
                continue
            for file in claim.tables or claim.figures:
                findings.fail(file, f"its label `{key}: {as_typed(label)}` is not its settings'")


def _is_borne_out(key: str, draft: DraftPoint, point: Point) -> bool:
    """Return whether the settings give the label, or the label as a setting gives the same game."""
    label = point.labels[key]
    if str(draft.keys.label(key)) == str(label):
        return True
    last = Place((inf, 1), shows_default=False, is_scenario=True)
    try:
        with collected_notes():
            typed = read_arguments([f"{key}={label}"]).values[key]
            keys = draft.keys.changed({key: typed if isinstance(label, str) else label})
            keys.check_sizes()
            return keys.run(Origins({**draft.origins.places, key: last})) == point.run
    except RiddlewalkError:
        # The label of a list may be the name of its file, or a figure's words for the list.
        words = point.run.game.words.words.get(key)
        setting = (words.setting or key) if isinstance(words, Several) else None
        is_list = setting and not isinstance(point.run.settings().get(setting), str)
        return bool(is_list) and not str(label).endswith(("]", "}"))
