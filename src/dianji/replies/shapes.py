"""How much a prompt may hold, for each kind of model."""

from dataclasses import dataclass

from dianji.core.words import Language
from dianji.providers.chat_models import Chosen
from dianji.providers.choice import Remote
from dianji.replies.brief_wording import Brief
from dianji.replies.wording import Full, Wording


@dataclass(frozen=True)
class Shape:
    wording: Wording
    language: Language
    budget: int
    recent_messages: int
    hits: int
    hits_with_neighbours: int
    # The tokens that the model counts for each that we estimate.
    ratio: float = 1
    waits_for_second_stage: bool = False
    # The built-in model overlooks even what was just said, unless it is recalled.
    recalls_recent: bool = False
    # It also reads out whatever it is shown, so it gets facts only when they are recalled.
    has_core: bool = True
    has_notes: bool = True  # and likewise no lore, and of a card only the description
    sees: bool = False


def shape_for(chosen: Chosen, language: Language) -> Shape:
    if isinstance(chosen.model, Remote):
        most, ratio = chosen.model.budget, chosen.traits.token_ratio
        return Shape(
            Full(language),
            language,
            most,
            200,
            8,
            hits_with_neighbours=3,
            ratio=ratio,
            sees=chosen.sees,
        )
    language = chosen.model.language or language
    return Shape(
        Brief(language),
        language,
        800,
        6,
        hits=2,
        hits_with_neighbours=0,
        recalls_recent=True,
        has_core=False,
        has_notes=False,
    )
