"""Why a reply said what it did: the things, messages and pages that its prompt held."""

from dianji.chat import answering, messages
from dianji.chat.schemas import MessageView
from dianji.companions.lore import editing
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.core.words import Language
from dianji.memory import presenting, things
from dianji.memory.views import ThingView
from dianji.notes import pages, views
from dianji.replies import marking, versions
from dianji.replies.held import Held
from dianji.replies.schemas import OccasionView, Why


def explain(db: Db, language: Language, companion_id: int, reply_id: int) -> Why:
    record = versions.record_of_chosen(db, companion_id, reply_id)
    if record["held"] is None:
        raise NotFound("reply_not_found", f"No prompt is on record for the reply {reply_id}.")
    held = Held.model_validate(record.pop("held"))
    reason = held.reason
    about_message = [reason.message] if reason and reason.message else []
    about_thing = [reason.thing] if reason and reason.thing else []
    message_seqs = {*held.recent, *held.recalled, *about_message}
    thing_seqs = {*held.core, *held.things, *about_thing}
    said, known = messages.by_seq(db, message_seqs), things.by_seq(db, thing_seqs)
    known = {seq: each for seq, each in known.items() if not each.hidden}
    lore = editing.lines(db, companion_id, held.lore)
    written = pages.by_seq(db, held.pages)
    marked = marking.surviving(db, answering.bubbles(db, reply_id))

    def shown(seqs: list[int]) -> list[ThingView]:
        return presenting.views(db, language, [known[seq] for seq in seqs if seq in known])

    def quoted(seqs: list[int]) -> list[MessageView]:
        return [MessageView.model_validate(said[seq]) for seq in seqs if seq in said]

    occasion = reason and OccasionView(
        **reason.model_dump(exclude={"message", "thing"}),
        message=next(iter(quoted(about_message)), None),
        thing=next(iter(shown(about_thing)), None),
    )
    return Why(
        occasion=occasion,
        core=shown(held.core),
        things=shown([seq for seq in held.things if seq not in about_thing]),
        recalled=quoted([seq for seq in held.recalled if seq not in about_message]),
        pages=[views.line(written[seq]) for seq in held.pages if seq in written],
        lore=lore,
        recent=len(held.recent),
        gone=len(message_seqs)
        + len(thing_seqs)
        - len(said)
        - len(known)
        + len(held.lore)
        - len(lore)
        + len(held.pages)
        - len(written),
        remembered=presenting.views(db, language, [t for each in marked.values() for t in each]),
        estimated_tokens=held.tokens,
        **record,
    )
