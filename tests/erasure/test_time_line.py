from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.memory.time_line import Statement, cuts, lay_out

DAYS = 12


def day(number):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)


PROBES = [day(half / 2) for half in range(-1, 2 * DAYS + 2)]
VALUES = st.sampled_from("AB") | st.sampled_from("ABC")
DATES = st.integers(0, DAYS).map(day)


def true_values(statements):
    """At each probe."""
    value_of = {each.seq: each.value for each in statements}
    spans = lay_out(statements)
    return [[value_of[seq] for seq, span in spans.items() if span.holds(at)] for at in PROBES]


@st.composite
def any_statements(draw):
    """Of every form, with dates that often coincide."""
    found = []
    for seq in range(1, draw(st.integers(1, 7)) + 1):
        said = Statement(seq, draw(VALUES), draw(DATES), hidden=draw(st.integers(0, 5)) == 5)
        since, until, cut_at = (draw(st.none() | DATES) for _ in range(3))
        if draw(st.integers(0, 3)) == 3:
            found.append(said._replace(ends=True, until=until))
        else:
            since, until = sorted((since, until)) if since and until else (since, None)
            found.append(said._replace(since=since, until=until, cut_at=cut_at))
    return found


@given(st.lists(st.tuples(DATES, VALUES, st.booleans()), unique_by=lambda n: n[0]), st.randoms())
def test_news_with_distinct_dates_gives_one_time_line_in_any_order(news, chance):
    def told(order):
        return [
            Statement(seq, value, day(100 + seq), *((None, at) if ends else (at, None)), ends)
            for seq, (at, value, ends) in enumerate(order, 1)
        ]

    assert true_values(told(chance.sample(news, len(news)))) == true_values(told(sorted(news)))


@given(any_statements())
def test_a_line_holds_one_value_at_a_time(statements):
    assert all(len(values) <= 1 for values in true_values(statements))


@settings(max_examples=500)
@given(any_statements(), st.sets(st.integers(1, 7), min_size=1))
def test_erasing_changes_no_more_than_hiding_does(statements, erased):
    hidden = [each._replace(hidden=each.hidden or each.seq in erased) for each in statements]

    assert true_values(after_erasing(statements, erased)) == true_values(hidden)


def test_a_value_stays_ended_when_the_statement_that_carried_its_end_is_cut_shorter():
    first = Statement(1, "A", day(0), day(1), cut_at=day(8))
    between, again = Statement(2, "B", day(0), day(3)), Statement(3, "A", day(0), day(5))

    spans = lay_out(after_erasing([first, between, again], {between.seq}))

    assert spans == {1: (day(1), day(3)), 3: (day(5), day(8))}


def test_a_fact_that_is_dated_anew_after_its_cut_is_true_from_then():
    assert lay_out([Statement(1, "A", day(0), day(5), cut_at=day(3))]) == {1: (day(5), None)}


def after_erasing(statements, erased):
    cut = cuts(statements, erased)
    left = (each for each in statements if each.seq not in erased)
    return [each._replace(cut_at=cut.get(each.seq, each.cut_at)) for each in left]
