"""Why a reply said what it did: the things and messages that its prompt held."""

from dianji.chat import answering, messages
from dianji.chat.schemas import MessageView
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.core.words import Language
from dianji.memory import presenting, things
from dianji.memory.views import ThingView
from dianji.replies import marking, versions
from dianji.replies.held import Held
from dianji.replies.schemas import Why


def explain(db: Db, language: Language, companion_id: int, reply_id: int) -> Why:
    record = versions.record_of_chosen(db, companion_id, reply_id)
    if record["held"] is None:
        raise NotFound("reply_not_found", f"No prompt is on record for the reply {reply_id}.")
    held = Held.model_validate(record.pop("held"))
    said = messages.by_seq(db, [*held.recent, *held.recalled])
    known = things.by_seq(db, [*held.core, *held.things])
    known = {seq: each for seq, each in known.items() if not each.hidden}
    marked = marking.surviving(db, answering.bubbles(db, reply_id))

    def shown(seqs: list[int]) -> list[ThingView]:
        return presenting.views(db, language, [known[seq] for seq in seqs if seq in known])

    everything = len({*held.recent, *held.recalled}) + len({*held.core, *held.things})
    return Why(
        core=shown(held.core),
        things=shown(held.things),
        recalled=[MessageView.model_validate(said[seq]) for seq in held.recalled if seq in said],
        recent=len(held.recent),
        gone=everything - len(said) - len(known),
        remembered=presenting.views(db, language, [t for each in marked.values() for t in each]),
        estimated_tokens=held.tokens,
        **record,
    )
