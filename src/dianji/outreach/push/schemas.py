from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from dianji.core.schemas import Body, Items, Notice, View

AppKind = Literal["bark", "ntfy", "serverchan"]
Kind = Literal["web", AppKind]

Pasted = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4096)]


class NewChannel(Body):
    kind: AppKind
    address: Pasted = Field(description="What the app shows: a URL, a key or a topic.")
    token: Pasted = Field("", description="ntfy's access token.")
    previews: bool = False


class SubscriptionKeys(Body):
    p256dh: Pasted
    auth: Pasted


class Subscription(Body):
    """As `PushSubscription.toJSON()` gives it."""

    endpoint: Pasted
    keys: SubscriptionKeys
    expiration_time: float | None = Field(None, alias="expirationTime")


class ChannelChange(Body):
    previews: bool


class Failure(Notice):
    at: datetime


class ChannelView(View):
    id: int
    kind: Kind
    device: str = Field(description="The name of a subscribed browser.")
    current: bool = Field(description="Whether it is the caller's own subscription.")
    usable: bool = Field(description="False once its address is lost: it must be added again.")
    previews: bool
    opens: str | None = Field(description="Where a tap leads, for Bark, ntfy and ServerChan.")
    created_at: datetime
    sent_at: datetime | None
    failure: Failure | None = Field(description="The last, which may be older than `sent_at`.")


class Channels(Items[ChannelView]):
    key: str = Field(description="The `applicationServerKey` to subscribe with.")


class Linked(View):
    companion: str
