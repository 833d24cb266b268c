"""How each kind of job is shown, and cancelled so that its feature stays in order.

A kind that is not here, such as erasure's, is listed and retried, and cannot be cancelled.
"""

from datetime import timedelta

from sqlalchemy import Column, ColumnElement, null, select

from dianji.agents import queue, runs, threads
from dianji.chat import answering
from dianji.companions.companions import CHECK_IN_JOB
from dianji.companions.tables import companions
from dianji.core import jobs
from dianji.core.tables import jobs as job_rows
from dianji.index.store import EMBED
from dianji.jobs.work import Details, Kind, Work
from dianji.outreach.check_ins import preferences
from dianji.outreach.push import channels, deliveries, words
from dianji.outreach.push.tables import deliveries as delivery_rows
from dianji.reflection import state as reflection
from dianji.reflection.tables import states as reflections
from dianji.reminders import editing, reminders, settling
from dianji.reminders.tables import reminders as reminder_rows
from dianji.replies import replies
from dianji.replies.asking import REFLECTION_JOB, Asking
from dianji.replies.tables import replies as reply_rows

AFTER_A_SKIP = timedelta(hours=12)  # or the same occasion would be planned again at once

_SUBJECT = job_rows.c.subject


def _companion_of(key: Column[int]) -> ColumnElement[int]:
    return select(key.table.c.companion_id).where(key == _SUBJECT).scalar_subquery()


def _drop(work: Work, _: Asking) -> None:
    jobs.cancel(work.db, work.kind, work.subject)


def _describe_reply(work: Work) -> Details:
    reply = replies.get(work.db, work.subject)
    answerable = answering.can_answer_again(work.db, reply.companion_id, reply.id)
    attempts = None if work.is_queued else reply.version
    return Details(problem=reply.problem, attempts=attempts, can_start_again=answerable)


def _cancel_reply(work: Work, asking: Asking) -> None:
    if work.is_queued:
        asking.stop(work.db, work.companion)
        return
    reply = replies.get(work.db, work.subject)
    state = "stopped" if reply.state == "failed" else reply.state
    replies.move(work.db, work.companion, reply, state)


def _reply_again(work: Work, asking: Asking) -> None:
    asking.retry(work.db, work.account, work.companion)


_earlier = reply_rows.alias()
_LATEST_REPLY = (
    select(_earlier.c.id)
    .where(_earlier.c.companion_id == companions.c.id, ~_earlier.c.writes_first)
    .order_by(_earlier.c.id.desc())
    .limit(1)
    .scalar_subquery()
)
_FAILED_REPLIES = (
    select(
        reply_rows.c.id.label("subject"),
        reply_rows.c.companion_id,
        reply_rows.c.asked_at.label("at"),
    )
    .join_from(companions, reply_rows, reply_rows.c.id == _LATEST_REPLY)
    .where(reply_rows.c.state.in_(("failed", "incomplete")), reply_rows.c.problem_code.is_not(None))
)


def _describe_check_in(work: Work) -> Details:
    planned_at = preferences.pace(work.db, work.companion).planned_at
    is_planned = planned_at and (work.state != "waiting" or planned_at == work.at)
    return Details(None if is_planned else "plan_check_in")


def _skip_check_in(work: Work, _: Asking) -> None:
    db = work.db
    preferences.plan(db, work.companion, None)
    again_at = max(db.now, work.at or db.now) + AFTER_A_SKIP
    jobs.put(db, CHECK_IN_JOB, work.account.id, work.subject, again_at)


def _describe_reminder(work: Work) -> Details:
    reminder = reminders.find(work.db, work.subject)
    if reminder and reminder.state == "waiting":
        return Details(about=reminder.text)
    return Details("forget_reminder")


def _describe_push(work: Work) -> Details:
    delivery = deliveries.find(work.db, work.subject)
    channel = channels.find(work.db, delivery.channel_id) if delivery else None
    if not (delivery and channel):
        return Details()
    language, code = work.account.language, delivery.failure
    return Details(
        about=channel.device_name or words.service(channel.kind, language),
        problem=words.notice(code, channel.kind, language) if code else None,
        attempts=delivery.tries if code and work.state == "failed" else None,
        can_start_again=not channel.has_expired,
    )


_FAILED_PUSHES = (
    select(
        delivery_rows.c.id.label("subject"),
        delivery_rows.c.companion_id,
        delivery_rows.c.failed_at.label("at"),
    )
    .join_from(companions, delivery_rows)
    .where(delivery_rows.c.failure.is_not(None))
)


def _cancel_reflection(work: Work, asking: Asking) -> None:
    before = reflection.read(work.db, work.subject)
    if before.run_until:
        reflection.stop(work.db, work.companion)
    else:
        passed_over = reflection.State(done=before.done, live_at=work.db.now)
        reflection.save(work.db, work.companion, passed_over)
        _drop(work, asking)


# These are not started again from the list: a run over history must first show what it costs.
_FAILED_REFLECTIONS = (
    select(
        reflections.c.companion_id.label("subject"), reflections.c.companion_id, null().label("at")
    )
    .join_from(companions, reflections)
    .where(reflections.c.problem_code.is_not(None))
)


def _describe_run(work: Work) -> Details:
    run = runs.find(work.db, work.subject)
    thread = threads.find(work.db, run.thread_seq) if run else None
    return Details(about=thread.title or "" if thread else "")


def _abort_run(work: Work, asking: Asking) -> None:
    if run := runs.find(work.db, work.subject):
        queue.abort(work.db, work.account, [run])
    else:
        _drop(work, asking)


KINDS: dict[str, Kind] = {
    replies.JOB: Kind(
        _companion_of(reply_rows.c.id),
        _describe_reply,
        _cancel_reply,
        _FAILED_REPLIES,
        _reply_again,
    ),
    CHECK_IN_JOB: Kind(_SUBJECT, _describe_check_in, _skip_check_in),
    settling.JOB: Kind(
        _companion_of(reminder_rows.c.seq),
        _describe_reminder,
        lambda work, _: editing.cancel_job(work.db, work.subject),
    ),
    replies.PUSH_JOB: Kind(_SUBJECT, cancel=_drop),
    deliveries.JOB: Kind(
        _companion_of(delivery_rows.c.id),
        _describe_push,
        lambda work, _: deliveries.drop(work.db, work.subject),
        _FAILED_PUSHES,
        lambda work, _: deliveries.start(work.db, work.account.id, work.subject),
    ),
    REFLECTION_JOB: Kind(
        _SUBJECT,
        lambda work: Details(problem=reflection.read(work.db, work.subject).problem),
        _cancel_reflection,
        _FAILED_REFLECTIONS,
    ),
    queue.JOB: Kind(describe=_describe_run, cancel=_abort_run),
    EMBED: Kind(_SUBJECT, cancel=_drop),
}
