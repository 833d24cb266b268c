"""Makes a card into a new companion, or gives it to one that is there."""

import base64
from dataclasses import dataclass
from functools import cached_property

from dianji.companions import cards, companions
from dianji.companions.cards import Kept
from dianji.companions.companions import FRIEND, Companion
from dianji.companions.macros import Macros
from dianji.companions.schemas import CompanionChange, NewCompanion
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.look import avatars
from dianji.pictures import preparing
from dianji.pictures.encoded import Encoded
from dianji.transfer import slugs
from dianji.transfer.cards import card, exporting, greeting, targets, unsupported
from dianji.transfer.cards.books import Lorebook
from dianji.transfer.cards.merging import Merger, Planner
from dianji.transfer.cards.opening import CardFile
from dianji.transfer.cards.remarks import remark, remarks
from dianji.transfer.history.target import Target
from dianji.transfer.importer import Order, Unanswered
from dianji.transfer.schemas import Choice, Imported, Preview, Question

NAME_CHARACTERS = 64
SAMPLE_CHARACTERS = 600


@dataclass(frozen=True)
class _Plan:
    slug: str | None  # None while a new one has no name
    name: str
    companion: Companion | None
    is_same: bool  # it has this card already
    merger: Merger
    takes_picture: bool
    has_avatar: bool
    may_greet: bool
    where: Question | None


class CardImporter:
    def __init__(self, file: CardFile) -> None:
        self._file, self._card = file, file.card
        self._fingerprint = file.card.fingerprint
        self._planner = Planner(file.card.book or Lorebook(), "card")
        self._unsupported = unsupported.of_card(file.card, file.further_assets)

    @cached_property
    def _avatar(self) -> Encoded | None:
        picture = self._file.picture
        try:
            return preparing.portrait(picture, avatars.SIDE) if picture else None
        except Invalid:
            return None

    def preview(self, order: Order) -> Preview:
        avatar = self._avatar
        with order.database.read() as db:
            return self._preview(order, self._plan(db, order, avatar))

    def run(self, order: Order) -> Imported:
        # This does the slow work too, before the transaction that others wait for.
        preview = _answered(self.preview(order))
        if not order.dry_run:
            with order.database.write(order.account.id) as db:
                plan = self._plan(db, order, self._avatar)
                preview = _answered(self._preview(order, plan))
                self._write(db, order, plan)
        return targets.result(preview)

    def _plan(self, db: Db, order: Order, avatar: Encoded | None) -> _Plan:
        account_id, answers, own = order.account.id, order.answers, self._card
        known = cards.fingerprints(db, account_id)

        def has_it(companion: Companion) -> bool:
            """As it was imported, or as it would be exported now."""
            return known.get(companion.id) == self._fingerprint or (
                (companion.name, companion.persona) == (own.name, own.description)
                and exporting.card_of(db, companion).fingerprint == self._fingerprint
            )

        if answers.companion:
            companion = targets.named(db, account_id, answers.companion)
        else:
            companion = next(filter(has_it, companions.of_account(db, account_id)), None)
        is_same = bool(companion and has_it(companion))
        name = own.name[:NAME_CHARACTERS].strip()
        name = (name or answers.name if companion else answers.name or name) or ""
        name = companion.name if companion and (is_same or not name) else name
        slug = companion.slug if companion else answers.companion
        slug = slug or (slugs.free_slug(db, account_id, name) if name else None)
        chosen = Target(slug or "", name, companion)
        has_avatar = bool(companion and avatars.number(db, companion))
        return _Plan(
            slug,
            name,
            companion,
            is_same,
            Merger({}) if is_same else self._planner.plan(db, companion),
            takes_picture=avatar is not None and not (is_same and has_avatar),
            has_avatar=has_avatar,
            may_greet=companion is None or greeting.replaceable(db, companion) is not None,
            where=targets.question(db, order, chosen, own.name) if name else None,
        )

    def _preview(self, order: Order, plan: _Plan) -> Preview:
        own, old, language, avatar = (
            self._card,
            plan.companion,
            order.account.language,
            self._avatar,
        )
        is_replaced = old is not None and not plan.is_same
        warnings: dict[str, object] = {
            "replaces_persona": is_replaced and old and old.name,
            "replaces_avatar": plan.takes_picture and plan.has_avatar,
            **plan.merger.warnings,
            "bad_picture": self._file.picture and avatar is None,
            "long_name": len(own.name) > NAME_CHARACTERS and NAME_CHARACTERS,
        }
        warnings |= self._unsupported | dict.fromkeys(self._file.faults, True)
        notes: dict[str, object] = {
            "same_card": plan.is_same and plan.name,
            "chat_has_begun": is_replaced and own.greetings and not plan.may_greet,
        }
        entries = len(own.book.entries) if own.book else 0
        return Preview(
            format=self._file.format,
            kind="card",
            companion=plan.slug,
            added=int(not plan.is_same),
            skipped=int(plan.is_same),
            counts={"greetings": len(own.greetings), "lore_entries": entries},
            warnings=remarks(warnings, language),
            notes=remarks(notes | plan.merger.notes, language),
            creator_notes=card.creator_notes(own.rest, language),
            name=plan.name,
            is_new=old is None,
            picture=avatar and _as_url(avatar),
            questions=self._questions(order, plan),
        )

    def _questions(self, order: Order, plan: _Plan) -> list[Question]:
        own, account, questions = self._card, order.account, []
        if not own.name and not plan.is_same:
            detail, chosen = remark("name", account.language).detail, [plan.name] * bool(plan.name)
            questions.append(
                Question(name="name", detail=detail, required=not chosen, chosen=chosen)
            )
        number = order.answers.greeting or 1
        greetings = plan.companion.greetings if plan.companion and plan.is_same else own.greetings
        greeting.check_number(number, max(len(greetings), 1))
        if len(greetings) > 1 and plan.may_greet and not plan.is_same:
            user = self._user_name(order, plan) or account.display_name
            char = own.script.nickname or plan.name or "…"
            fill = Macros(char, user or FRIEND[account.language], plan.slug or "")
            choices = [
                Choice(value=str(n), label=str(n), sample=fill(text).strip()[:SAMPLE_CHARACTERS])
                for n, text in enumerate(greetings, 1)
            ]
            detail = remark("greeting", account.language).detail
            asked = Question(name="greeting", detail=detail, required=False, choices=choices)
            questions.append(asked.model_copy(update={"chosen": [str(number)]}))
        return [*questions, *filter(None, [plan.where])]

    def _user_name(self, order: Order, plan: _Plan) -> str:
        given = "".join(order.answers.me[:1]).replace("\0", "")[:NAME_CHARACTERS]
        return (plan.companion.user_name if plan.companion else "") or given

    def _write(self, db: Db, order: Order, plan: _Plan) -> None:
        own = self._card
        new = NewCompanion(slug=plan.slug or "", name=plan.name, manner=own.manner)
        companion = plan.companion or companions.create(db, order.account.id, new)
        if not plan.is_same:
            user = self._user_name(order, plan)
            wanted = CompanionChange(name=plan.name, persona=own.description, user_name=user)
            companion = companions.change(
                db, companion, wanted, greetings=own.greetings, script=own.script
            )
            plan.merger.write(db, companion)
        # Its own export must not make it forget the file that it came from.
        kept = cards.read(db, companion.id) if plan.is_same else None
        cards.write(
            db, companion.id, Kept(own.rest, kept.fingerprint if kept else self._fingerprint)
        )
        if plan.takes_picture and self._avatar:
            avatars.put(db, companion, self._avatar)
        # The same card again brings no greeting back that the user has removed, or changed.
        if companion.greetings and plan.may_greet and (order.answers.greeting or not plan.is_same):
            greeting.choose(db, companion, order.answers.greeting or 1)


def _answered(preview: Preview) -> Preview:
    if missing := [each for each in preview.questions if each.required]:
        raise Unanswered(missing[0])
    return preview


def _as_url(picture: Encoded) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.content).decode()}"
