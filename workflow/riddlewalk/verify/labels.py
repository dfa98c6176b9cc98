"""Hold a sweep's labels against its points' settings. A recipe gives the two apart."""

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

NAMING = ("version", "sheet")  # keys whose labels are only names, as a file's is


def check_labels(claim: Claim, findings: Findings) -> None:
    if claim.is_as_configured:
        return
    points = claim.scenario.points
    recorded = {*ChanceKeys.model_fields, *(key for p in points for key in p.run.settings())}
    for draft, point in zip(claim.recipe.config.drafts[0].points, points, strict=True):
        for key, label in point.labels.items():
            if key in NAMING or _is_borne_out(key, draft, point):
                continue
            # A class is kept as those who are present, by seat, with their links worked out.
            if key not in recorded or is_private(key, point):
                findings.pass_over("[label] of a sweep", "which its settings do not record")
                continue
            for file in claim.tables or claim.figures:
                findings.fail(file, f"its label `{key}: {as_typed(label)}` is not its settings'")


def _is_borne_out(key: str, draft: DraftPoint, point: Point) -> bool:
    """Whether the settings give the label, or the label as a setting gives the same game."""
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
        # In place of a list may stand the name of its file, or a figure's words for it.
        words = point.run.game.words.words.get(key)
        setting = (words.setting or key) if isinstance(words, Several) else None
        is_list = setting and not isinstance(point.run.settings().get(setting), str)
        return bool(is_list) and not str(label).endswith(("]", "}"))
