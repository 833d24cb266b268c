"""Stands in on loopback for the push services, and refuses what their documents do not allow."""

import base64
import json
import os
import re
import threading
from collections import defaultdict, deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpcore2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from dianji.providers.guard import Guard
from tests.support.phone import eventually

BARK_KEY = "Zq7InventedBarkKey0042"
TOPIC = "invented-topic_9f3"
SEND_KEY = "SCT100200TInventedSendKey00"
ADDRESSES = {
    "bark": f"https://api.day.app/{BARK_KEY}/这里改成你自己的推送内容",
    "ntfy": TOPIC,
    "serverchan": SEND_KEY,
}
# Only ever an answer of the resolver below. Every connection stays on loopback.
PUBLIC = "93.184.216.34"


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def derive(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Subscriber:
    """A browser's side of Web Push, from RFC 8291 and 8292 and not from the server's libraries."""

    def __init__(self, key, host):
        self.server_key, self.host = key, host
        self.path = f"/push/{os.urandom(12).hex()}?token=a%2Bb"
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._private.public_key()
        self._public = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.json = {
            "endpoint": f"https://{host}{self.path}",
            "expirationTime": None,
            "keys": {"p256dh": encode(self._public), "auth": encode(self._auth)},
        }

    def verify(self, authorization):
        """The token's claims."""
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", authorization
        ).groups()
        assert key == self.server_key
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(
            utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert header["alg"] == "ES256"
        return claims

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert body[20] == 65 and len(record) <= int.from_bytes(body[16:20])
        shared = self._private.exchange(ec.ECDH(), point(sender))
        secret = derive(self._auth, shared, b"WebPush: info\0" + self._public + sender, 32)
        key = derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(salt, secret, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1].decode()


@dataclass
class Push:
    url: str
    headers: dict
    text: str  # the body; decrypted, for Web Push
    claims: dict | None = None

    @property
    def fields(self):
        return json.loads(self.text)


class PushServices:
    def __init__(self, clock):
        self.taken = defaultdict(list)
        self.tries = defaultdict(int)
        self.faults = []
        self.names = {}
        self.guard = Guard(resolver=self._resolve, connector=self._connect)
        self._clock = clock
        self._subscribers = {}
        self._answers = defaultdict(deque)
        self._held = {}
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.services = self

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        for release in self._held.values():
            release.set()
        self._http.shutdown()
        self._http.server_close()
        assert not self.faults

    def subscriber(self, key, host="web.push.apple.com"):
        subscriber = Subscriber(key, host)
        self._subscribers[subscriber.path] = subscriber
        return subscriber

    def will_answer(self, kind, status, body=b"", headers=None, times=1):
        self._answers[kind].extend([(status, body, headers or {})] * times)

    def hold(self, kind):
        """Its answers wait until the event is set."""
        return self._held.setdefault(kind, threading.Event())

    def wait_for(self, kind, count=1):
        return (
            eventually(lambda: self.faults or self.taken[kind][count - 1 :])
            and (self.taken[kind][count - 1])
        )

    async def _resolve(self, host):
        return self.names.get(host, [PUBLIC])

    async def _connect(self, address, port):
        is_the_model = address == "127.0.0.1"
        port = port if is_the_model else self._http.server_port
        stream = await httpcore2.AnyIOBackend().connect_tcp("127.0.0.1", port)

        async def stay_plain(*_, **__):
            return stream

        stream.start_tls = stay_plain
        return stream

    def answer(self, path, headers, body):
        kind = self._kind(path)
        self.tries[kind] += 1
        if kind in self._held:
            self._held[kind].wait(60)
        if self._answers[kind]:
            return self._answers[kind].popleft()
        push = Push(headers["host"] + path, headers, "" if kind == "web" else body.decode())
        if kind == "web":
            self._open(self._subscribers[path], push, body)
        else:
            _check_app(kind, push)
        self.taken[kind].append(push)
        good = {"bark": {"code": 200}, "ntfy": {"event": "message"}, "serverchan": {"code": 0}}
        return (201, b"", {}) if kind == "web" else (200, json.dumps(good[kind]).encode(), {})

    def _kind(self, path):
        if path in self._subscribers:
            return "web"
        return "bark" if path.endswith("/push") else "ntfy" if path == "/" else "serverchan"

    def _open(self, subscriber, push, body):
        assert len(body) <= 4096 and int(push.headers["ttl"]) > 0
        assert push.headers["content-encoding"] == "aes128gcm"
        push.claims = claims = subscriber.verify(push.headers["authorization"])
        assert claims["aud"] == f"https://{subscriber.host}"
        assert 0 < claims["exp"] - self._clock.now().timestamp() <= 86400
        assert re.fullmatch(r"https://[a-z0-9.-]+\.(com|net|org)", claims["sub"])
        push.text = subscriber.decrypt(body)


def _check_app(kind, push):
    fields = push.fields
    assert push.headers["content-type"].startswith("application/json")
    if kind == "bark":
        assert {*fields} <= {"device_key", "title", "body", "url", "group", "isArchive"}
        assert fields["device_key"] and fields["body"] and len(push.text.encode()) < 3800
    elif kind == "ntfy":
        assert {*fields} <= {"topic", "title", "message", "click"}
        assert re.fullmatch(r"[-\w]{1,64}", fields["topic"], re.ASCII)
        assert 0 < len(fields["message"].encode()) <= 4096
    else:
        where = r"sctapi\.ftqq\.com/SCT\w+\.send|(\d+)\.push\.ft07\.com/send/sctp\1t\w+\.send"
        assert re.fullmatch(where, push.url) and {*fields} <= {"title", "desp", "short", "noip"}
        assert re.fullmatch(".{1,32}", fields["title"]) and len(fields["short"]) <= 64
        assert len(fields["desp"].encode()) <= 32 * 1024


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, content, more = self.server.services.answer(self.path, headers, body)
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **more}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            pass  # the server gave up waiting
        except Exception as fault:
            self.server.services.faults.append(fault)
            raise

    def log_message(self, *_):
        pass


class Channels:
    """What Settings → Notifications does, for one device."""

    def __init__(self, phone, services):
        self.http, self._services = phone.http, services

    def add(self, kind, address=None, **fields):
        if kind == "web":
            return self.subscribe().raise_for_status().json()
        return self.try_adding(kind, address, **fields).raise_for_status().json()

    def try_adding(self, kind, address=None, **fields):
        body = {"kind": kind, "address": address or ADDRESSES[kind], **fields}
        return self.http.post("/api/push/channels", json=body)

    def subscribe(self, method="POST", **options):
        self.browser = self._services.subscriber(self.key, **options)
        return self.http.request(method, "/api/push/subscription", json=self.browser.json)

    def test(self, channel):
        return self.http.post(f"/api/push/channels/{channel['id']}/test")

    @property
    def key(self):
        return self.http.get("/api/push/channels").json()["key"]

    @property
    def listed(self):
        return self.http.get("/api/push/channels").json()["items"]


def hurry(server, **span):
    """Moves the clock on, and wakes the worker that would not notice for two seconds."""
    server.clock.advance(**span or {"seconds": 3})
    server.database.signals.send("jobs")
