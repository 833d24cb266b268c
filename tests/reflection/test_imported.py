from tests.transfer.export.exports import bring, export


def test_the_past_that_an_export_brings_is_not_reflected_on_unasked(app, model):
    app.turn(on=True)
    other = app.server.phone("other")
    other.send("I adopted a heron called OLD last week", "none")
    app.later(hours=2)
    bring(app.phone, export(other))

    app.phone.send("I planted a fig tree in the yard today", "none")
    app.later(hours=1)

    assert len(model.requests) == 1 and app.diary == ["We talked."]
