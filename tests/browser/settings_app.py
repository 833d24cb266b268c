"""What the tests of Settings share."""

from tests.support.pictures import file_of, halves

DESKTOP = {"width": 1280, "height": 800}
# Short enough for a sticker's name.
HOSTILE = "<img src=x onerror=alert(1)>"


def radio(tab, name):
    return tab.page.get_by_role("radio", name=name, exact=True)


def look_of(phone):
    return phone.http.get("/api/look").json()


def as_file(name, content=None):
    return {"name": name, "mimeType": "image/png", "buffer": content or file_of(halves())}


def touch(tab, start, *moves, hold=lambda: None):
    """Puts fingers down at `start`, waits for `hold`, moves them, and lifts them."""
    screen = tab.page.context.new_cdp_session(tab.page)

    def send(kind, fingers):
        points = [{"id": id, "x": x, "y": y} for id, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.page.evaluate("new Promise(done => requestAnimationFrame(done))")

    send("touchStart", start)
    hold()
    for fingers in moves:
        send("touchMove", fingers)
    send("touchEnd", [])
