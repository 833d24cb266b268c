"""The reminders that a message asks for in plain words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce

from dianji.recall.dates.rules import Match
from dianji.recall.terms import shadow
from dianji.reminders.reading import asking, doubts, times
from dianji.reminders.reading.asking import CUE, TIME
from dianji.reminders.reading.pieces import When, whens
from dianji.reminders.reading.quoting import unquoted
from dianji.reminders.schedules import Timing
from dianji.reminders.schemas import TEXT_CHARACTERS

MOST = 5
_EDGE = 400  # a request stands near the start or the end, so the middle is never searched
_HINT = re.compile(
    "remind|alarm|wake me|ping me|a ping|nudge|a shout|let me forget"
    "|提醒|[叫喊].{0,2}我|[闹鬧][钟鐘]"
)
_SENTENCE = r"(?:[^.。!?;\n]|\.(?=\w)|(?<=\b[ap]\.m)\.|(?<=\b[dm]r)\.|(?<=\bmrs)\.)+"
_CLAUSE_END = r",|\band\b|(?<![\0-~]) (?![\0-~])"
_ASIDE = (
    r", ?(?:i|i'm|thanks|thank you|because|or|otherwise|ok|okay)\b|,? (?:because|so i)\b"
    "|[, ](?:我|谢|不然|要不|否则|因为|免得|省得|不要忘|别忘|晚安|拜托|麻烦)"
)
_LEAD_IN = (
    r"(?:[\s,:~-]|(?:again|please|pls|later|up|to|about|that|of|for)\b|i (?:need|have) to\b"
    "|一下|一声|记得)*"
)
_TAIL = (
    r"(?:[\s,:~]|\b(?:please|pls|plz|thanks|thx|ok|okay|for me|(?:will|would|can) you)"
    "|[好行][吗么嘛不]|可以[吗么嘛]|好不好|行不行|谢谢你?|就[好行]|(?<![酒网])吧|[吗啊呀哦哈啦喔呗嘛哟噢])"
)


@dataclass(frozen=True)
class Request:
    text: str
    timing: Timing
    is_bare: bool  # it names nothing to be reminded of, so `text` is the request itself


@dataclass(frozen=True)
class _Text:
    """A stretch as it was written, and as it is read."""

    written: str
    folded: str

    def cut(self, start: int, end: int | None = None) -> "_Text":
        return _Text(self.written[start:end], self.folded[start:end])

    def without(self, used: Sequence[When], start: int, end: int) -> "_Text":
        kept = [at for at in range(start, end) if not any(w.start <= at < w.end for w in used)]
        return _Text(*("".join(text[at] for at in kept) for text in (self.written, self.folded)))

    def trimmed(self) -> str:
        end = len(self.folded)
        while tail := re.search(rf"{_TAIL}\Z", self.folded[max(end - 12, 0) : end]):
            end -= len(tail[0])
        lead_in = re.match(_LEAD_IN, self.folded[:end])
        words = " ".join(self.written[lead_in.end() if lead_in else 0 : end].split())
        return words[:TEXT_CHARACTERS] if any(map(str.isalnum, words)) else ""


def mentions_reminding(text: str) -> bool:
    return _HINT.search(f"{text[:_EDGE]}\n{text[_EDGE:][-_EDGE:]}".lower()) is not None


def requests(text: str, now: datetime, name: str = "") -> list[Request]:
    """Only those that lie ahead. `now` is in the user's zone, and `name` is the companion's."""
    if not mentions_reminding(text):
        return []
    found: list[Request] = []
    for earlier, sentence in _sentences(text):
        for part in _one_cue_each(sentence):
            if len(found) < MOST and (cue := re.search(CUE, part.folded)):
                found += _Reading(part, cue, earlier, now).requests(shadow(name))
    return [each for each in found if each.timing.at > now][:MOST]


def _sentences(text: str) -> Iterator[tuple[_Text, _Text]]:
    """Each after the one before it."""
    bare, is_long = unquoted(text), len(text) > 2 * _EDGE
    for edge in (slice(_EDGE), slice(-_EDGE, None)) if is_long else (slice(None),):
        whole = _Text(text[edge], shadow(bare[edge]).replace(TIME, " "))
        found = [whole.cut(*each.span()) for each in re.finditer(_SENTENCE, whole.folded)]
        if is_long:  # where one has been cut in two
            found = found[1:] if edge.start else found[:-1]
        yield from zip([_Text("", ""), *found], found, strict=False)


def _one_cue_each(sentence: _Text) -> Iterator[_Text]:
    start, reached = 0, None
    for cue in re.finditer(CUE, sentence.folded):
        breaks = list(re.finditer(_CLAUSE_END, sentence.folded[: cue.start()]))
        if reached is not None and breaks and breaks[-1].start() >= reached:
            yield sentence.cut(start, breaks[-1].start())
            start = breaks[-1].end()
        reached = cue.end()
    yield sentence.cut(start)


class _Reading:
    """Of one cue in its sentence."""

    def __init__(self, sentence: _Text, cue: Match, earlier: _Text, now: datetime) -> None:
        self._sentence, self._cue, self._earlier, self._now = sentence, cue, earlier, now
        folded = sentence.folded
        self._whens = whens(folded, now.date())
        inside = {at for each in self._whens for at in range(each.start, each.end)}
        commas = (m.end() for m in re.finditer(r"[,:(]|- |(?<![\0-~]) ", folded[: cue.start()]))
        self._clause = max((at for at in commas if at - 1 not in inside), default=0)
        while (at := self._past_a_lone_time()) < self._clause:
            self._clause = at
        self._before = self._shape(self._clause, cue.start())
        opening = folded[self._clause : cue.start()]
        self._own = self._clause + asking.background(cue, self._before, opening)
        aside = re.compile(_ASIDE).search(folded, cue.end())
        self._end = aside.start() if aside else len(folded)

    def requests(self, name: str) -> list[Request]:
        sentence, cue = self._sentence, self._cue
        earlier = self._earlier.folded + sentence.folded[: self._clause]
        if doubts.cannot_be_kept(sentence.folded):
            return []
        if not asking.is_request(cue, earlier, self._before, self._shape(cue.end(), None), name):
            return []
        when, used = self._own_time()
        if (cue["call"] or cue["ping"]) and not when.has_time:
            return []  # 明天叫我小王
        own = next((each for each in used if each.start >= cue.end()), None)
        rest = sentence.without(used, own.end, self._end).folded if own else ""
        if own and doubts.is_half_read(cue, when, own, rest, self._whens):
            return []
        task = sentence.without(used, cue.end(), self._end).trimmed()
        context = sentence.cut(0, self._own)
        if not task and len(shadow(context.trimmed()).replace(name, "")) < 3:
            context = self._earlier
        when = self._with_context(when, context, shadow(task))
        if cue["wake"] or (cue["english"] and re.fullmatch(r"(?i)it|this|that|then", task)):
            task = ""
        about = f"{sentence.folded} {'wake' * bool(cue['call'] and not task)}"
        text = task or context.trimmed() * (not cue["wake"])
        whole = sentence.cut(self._own).trimmed()
        return [Request(text or whole, t, not text) for t in times.timings(when, self._now, about)]

    def _past_a_lone_time(self) -> int:
        """In "At five, remind me…" the clause begins before the comma."""
        for each in self._whens:
            gap = self._sentence.folded[each.end : self._clause]
            ahead = self._sentence.folded[: each.start].rstrip(" ")
            if each.end <= self._clause and not gap.strip(", ") and ahead[-1:] in ("", ","):
                return each.start
        return self._clause

    def _shape(self, start: int, end: int | None) -> str:
        folded = self._sentence.folded[:end]
        for each in reversed(self._whens):
            if start <= each.start and each.end <= len(folded):
                folded = folded[: each.start] + TIME + folded[each.end :]
        return folded[start:]

    def _own_time(self) -> tuple[When, list[When]]:
        """Times beside the cue are the reminder's. Another may belong to what it is about."""
        cue, sentence = self._cue, self._sentence
        ranked = [w for w in self._whens if self._own <= w.start < cue.end()]
        later = [w for w in self._whens if cue.end() <= w.start < self._end]
        gap = r"(?:[ ,:]|again|please|pls|later|up|要|得|记得|该)*"
        if later and re.fullmatch(gap, sentence.folded[cue.end() : later[0].start]):
            ranked.append(later.pop(0))
        if later and cue["english"] and not sentence.cut(later[-1].end, self._end).trimmed():
            last = later[-1]
            # "Book a table for Friday" and "about the 5 pm call" tell of the task.
            if not re.match("for ", sentence.folded[last.start :]) or not ranked:
                ranked.append(last)
        when, used = When(), list[When]()
        for each in ranked:
            # In 明早八点提醒我周五交稿 the day is the task's.
            if not (used and when.clocks and each.days and when.part) and (
                more := when.joined(each)
            ):
                when, used = more, [*used, each]
        return when, used

    def _with_context(self, when: When, context: _Text, task: str) -> When:
        """ "The interview is on Friday at 3, remind me at 2" takes its day from the interview."""
        told = whens(context.folded, self._now.date())
        event = reduce(lambda one, other: one.joined(other) or one, told, When())
        is_ahead = bool(event.days) and event.days[0] >= self._now.date()
        if when.wait or when.repetition or when.days or (event.days and not is_ahead):
            return when
        if when.has_time and times.is_the_evening_before(when, event, self._now, task):
            return replace(when, part=when.part or "night")
        if when.has_time:
            part = when.part or (event.part if event.part != "noon" else None)
            return replace(when, days=event.days, date_words=event.date_words, part=part)
        if is_ahead or when.lead or (event.has_time and not task):
            return replace(event, lead=when.lead)
        return when
