"""Why a reply said what it did: the things and messages that its prompt held."""

from sqlalchemy import select

from dianji.chat import answering, messages
from dianji.chat.schemas import MessageView
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.core.words import Language
from dianji.memory import presenting, things
from dianji.memory.views import ThingView
from dianji.replies import marking
from dianji.replies.held import Held
from dianji.replies.schemas import Why
from dianji.replies.tables import replies


def explain(db: Db, language: Language, companion_id: int, reply_id: int) -> Why:
    this = replies.c.id == reply_id, replies.c.companion_id == companion_id
    reply = db.execute(select(replies).where(*this)).first()
    if reply is None or reply.held is None:
        raise NotFound("reply_not_found", f"No prompt is on record for a reply {reply_id}.")
    held = Held.model_validate(reply.held)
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
        input_tokens=reply.input_tokens,
        cached_tokens=reply.cached_tokens,
        output_tokens=reply.output_tokens,
    )
