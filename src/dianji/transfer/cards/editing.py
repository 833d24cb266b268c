"""A companion's card as its editor sees it. Every companion has one, if only a blank."""

from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.companions.lore.entries import keys_of, text_of
from dianji.companions.schemas import CompanionChange
from dianji.core.database import Db
from dianji.transfer.cards import card, exporting, greeting, unsupported
from dianji.transfer.cards.remarks import remarks
from dianji.transfer.cards.schemas import CardChange, CardView


def view(db: Db, companion: Companion) -> CardView:
    own = exporting.card_of(db, companion)
    data = own.rest["data"]
    return CardView(
        **dict(companion.script),
        greetings=companion.greetings,
        may_greet=greeting.replaceable(db, companion) is not None,
        creator=text_of(data.get("creator")),
        creator_notes=card.creator_notes(own.rest, companion.language),
        version=text_of(data.get("character_version")),
        tags=list(keys_of(data.get("tags"))),
        unsupported=remarks(unsupported.of_card(own), companion.language),
    )


def change(db: Db, companion: Companion, wanted: CardChange) -> Companion:
    """Call under the account's lock."""
    given = wanted.model_dump(exclude_none=True, exclude={"greetings"})
    greetings = wanted.greetings and [each for each in wanted.greetings if each.strip()]
    script = companion.script.model_copy(update=given)
    return companions.change(db, companion, CompanionChange(), greetings=greetings, script=script)
