"""The one transaction that makes a staged export part of the account."""

from sqlalchemy import Table, delete, insert, select, update

from dianji.accounts import salt
from dianji.chat.messages import Position
from dianji.chat.tables import messages
from dianji.companions import companions
from dianji.companions.companions import ARRIVING, Companion
from dianji.companions.tables import cards, lore_entries, lorebooks
from dianji.companions.tables import companions as companion_rows
from dianji.core import events
from dianji.core.database import Db
from dianji.core.errors import Conflict
from dianji.erasure import leaving
from dianji.index import store
from dianji.index.tables import stages
from dianji.look.tables import chat_looks
from dianji.pictures import stickers
from dianji.pictures.pictures import Purpose
from dianji.pictures.tables import pictures
from dianji.providers.tables import companion_models
from dianji.reflection import state as reflection
from dianji.transcript import unread
from dianji.transfer import tables
from dianji.transfer.export import parts, tombstones
from dianji.transfer.export.back import merging, placing, settings
from dianji.transfer.export.back.stage import Stage
from dianji.transfer.export.back.staging import Staging
from dianji.transfer.export.paging import in_shares
from dianji.transfer.notes.arriving import Arrivals

_CHARACTER = (cards, lorebooks, lore_entries)
_SETTINGS = (chat_looks, companion_models)


def show(db: Db, staging: Staging, pages: Arrivals) -> None:
    for stage in staging.stages:
        if stage.joins:
            _join(db, stage)
        else:
            _name(db, stage)
    _account(db, staging)
    staging.survey.pages.show(db, pages, [each.slug for each in staging.survey.coming])
    _batches(db, staging)
    # Undoing it could not be exact, with its settings and stickers and all that is built on it.
    db.execute(delete(tables.batches).where(tables.batches.c.id == staging.batch.id))


def _name(db: Db, stage: Stage) -> None:
    arrival, unseen, record = stage.arrival, stage.unseen, stage.arrival.record
    if arrival.here and (here := companions.find(db, arrival.here.id)):
        if not placing.is_untouched(db, here):
            detail = f"{here.name} was used during the import, so nothing was imported. Try again."
            raise Conflict("changed_meanwhile", detail)
        leaving.remove_companion(db, here, erase=True)
    companions.check_free(db, unseen.account_id, arrival.slug)
    trashed_at = record.trashed_at and min(max(record.trashed_at, record.created_at), db.now)
    own = record.model_dump(include={"created_at", "is_sample"})
    _set(db, unseen, slug=arrival.slug, trashed_at=trashed_at, **own)
    last_read = messages.c.companion_id == unseen.id, messages.c.id == record.read_up_to
    if mark := db.execute(select(*messages.c["at", "seq"]).where(*last_read)).first():
        unread.read_up_to(db, unseen, Position(*mark))
    settings.choose_pace(db, unseen, record)
    reflection.save(db, unseen, reflection.State(live_at=db.now))  # the past, only when asked
    merging.wake(db, unseen)


def _join(db: Db, stage: Stage) -> None:
    unseen, here = stage.unseen, companions.get(db, stage.home.id)
    _set(db, unseen, trashed_at=ARRIVING)
    if not stage.arrival.has_met:
        if placing.has_stock_character(db, here):
            settings.write_words(db, here, stage.arrival.record)
            _hand_over(db, _CHARACTER, unseen, here)
        _hand_over(db, _SETTINGS, unseen, here)
        settings.hand_over_pictures(db, unseen, here.id)
        settings.choose_pace(db, here, stage.arrival.record)
    merging.begin(db, unseen, here)


def _hand_over(db: Db, some: tuple[Table, ...], unseen: Companion, here: Companion) -> None:
    for table in some:
        if not placing.has_rows(db, table, here):
            db.execute(update(table).filter_by(companion_id=unseen.id).values(companion_id=here.id))


def _account(db: Db, staging: Staging) -> None:
    account_id, survey = staging.order.account.id, staging.survey
    for each in survey.account.salts:
        salt.adopt(db, account_id, bytes.fromhex(each))
    if survey.is_first:
        settings.of_account(db, account_id, survey.account, is_fresh=survey.is_fresh)
        settings.hand_over_pictures(db, staging.holder, None)
    for number, name in staging.new_stickers.items():
        stickers.check_room(db, account_id)
        this = update(pictures).where(pictures.c.number == number)
        db.execute(this.values(purpose=Purpose.STICKER, companion_id=None))
        stickers.list_last(db, account_id, number, name)
    for ids in in_shares(survey.erased_stickers):
        tombstones.STICKERS.add(db, account_id, ids)
    for part in parts.OF_ACCOUNT:
        for share in in_shares(staging.source.records(part.name, part.record)):
            part.write(db, account_id, share)
    leaving.remove_companion(db, staging.holder, erase=True)
    events.publish(db, account_id, "look", None)


def _batches(db: Db, staging: Staging) -> None:
    """The earlier imports of a companion that is new here can still be undone."""
    new = {stage.arrival.slug: stage for stage in staging.stages if not stage.joins}
    for batch in staging.survey.batches:
        into = {s.companion: s.is_new for s in batch.into if s.companion in new}
        if not into:
            continue
        row = batch.model_dump(exclude={"into"}) | {"id": staging.batch_ids[batch.id]}
        row |= {"account_id": staging.order.account.id, "state": "whole"}
        number = db.scalar(insert(tables.batches).values(row).returning(tables.batches.c.number))
        for slug, is_new in into.items():
            companion_id, (first, last, count) = (
                new[slug].unseen.id,
                new[slug].spans.get(batch.id, (1, 0, 0)),
            )
            span = {"after_seq": first - 1, "last_seq": last, "added": count, "is_new": is_new}
            db.execute(insert(tables.parts).values(batch=number, companion_id=companion_id, **span))
            # Its entries are in the index already, which is what an undo asks.
            index_id = store.state(db, companion_id, "message").id
            db.execute(insert(stages).values(index_id=index_id, stage=number, change=0))


def _set(db: Db, companion: Companion, **values: object) -> None:
    db.execute(update(companion_rows).where(companion_rows.c.id == companion.id).values(values))
