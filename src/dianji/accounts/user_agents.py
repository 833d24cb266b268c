"""Names a device by its User-Agent, in fixed words: nothing of the header itself is kept."""

import re

# The first match counts, since most browsers also claim to be Chrome and Safari.
_BROWSERS = {
    "WeChat": r"MicroMessenger/",
    "Edge": r"Edg(A|iOS|e)?/",
    "Opera": r"OP[RT]/",
    "Samsung Internet": r"SamsungBrowser/",
    "Huawei Browser": r"HuaweiBrowser/",
    "Mi Browser": r"MiuiBrowser/",
    "vivo Browser": r"VivoBrowser/",
    "OPPO Browser": r"HeyTapBrowser/",
    "Quark": r"Quark/",
    "UC Browser": r"UCBrowser/",
    "QQ Browser": r"QQBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/|Mobile/\d+[A-Z]",  # an app on the Home Screen may give only the latter
}
_SYSTEMS = {
    "iPhone": r"iPhone",
    "iPad": r"iPad",
    "HarmonyOS": r"Harmony",
    "Android": r"Android",
    "Windows": r"Windows",
    "ChromeOS": r"CrOS",
    "Mac": r"Macintosh",
    "Linux": r"Linux",
}


def device_name(user_agent: str) -> str:
    """Like "Safari · iPhone"; empty when nothing in it is known."""
    found = (
        next((name for name, sign in signs.items() if re.search(sign, user_agent)), None)
        for signs in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))
