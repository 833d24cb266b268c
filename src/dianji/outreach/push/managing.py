"""What a user can do about channels: add, renew, test and look at them."""

import re
from dataclasses import dataclass

from dianji.accounts import credentials
from dianji.accounts.accounts import Account
from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid, NotFound
from dianji.outreach.push import addresses, browsers, channels, notes
from dianji.outreach.push.addresses import Address
from dianji.outreach.push.channels import Channel
from dianji.outreach.push.courier import Courier
from dianji.outreach.push.schemas import ChannelView, Failure, Kind, NewChannel, Subscription
from dianji.outreach.push.words import notice, say

_TOKEN = re.compile(r"[!-~]+")


@dataclass(frozen=True)
class Managing:
    """On behalf of one request."""

    courier: Courier
    account: Account
    secret: str  # the cookie or token that it came with
    origin: str | None

    def view(self, db: Db, channel: Channel) -> ChannelView:
        failure = None
        if channel.failure and channel.failed_at:
            said = notice(channel.failure, channel.kind, self.account.language)
            failure = Failure(at=channel.failed_at, **said.model_dump())
        return ChannelView(
            id=channel.id,
            kind=channel.kind,
            device=channel.device_name or "",
            current=channel.device == credentials.digest(self.secret),
            usable=channels.address_of(db, self.courier.vault, channel) is not None,
            previews=channel.previews,
            opens=None if channel.kind == "web" else self.courier.origin(channel),
            created_at=channel.created_at,
            sent_at=channel.sent_at,
            failure=failure,
        )

    async def add(self, new: NewChannel) -> ChannelView:
        if new.token and not (new.kind == "ntfy" and _TOKEN.fullmatch(new.token)):
            raise Invalid("bad_token", say("bad_token", self.account.language))
        address = await self._admitted(new.kind, addresses.read(new.kind, new.address, new.token))
        return await self.courier.database.writing(
            self.account.id, self._add, address, kind=new.kind, previews=new.previews
        )

    async def subscribe(self, subscription: Subscription, *, only_again: bool) -> ChannelView:
        address = await self._admitted("web", browsers.read(subscription))
        return await self.courier.database.writing(
            self.account.id, self._subscribe, address, only_again
        )

    async def test(self, channel_id: int) -> ChannelView:
        database, account = self.courier.database, self.account
        channel = await database.writing(account.id, self._start_test, channel_id)
        failure = await self.courier.send(account, channel, notes.trial(account.language))
        await database.writing(account.id, channels.record, channel_id, failure)
        if failure:
            raise Conflict(
                failure.code, notice(failure.code, channel.kind, account.language).detail
            )
        return await database.reading(
            lambda db: self.view(db, channels.own(db, account.id, channel_id))
        )

    async def _admitted(self, kind: Kind, address: Address | None) -> Address:
        if address is None:
            raise Invalid("bad_address", say(f"bad_{kind}", self.account.language))
        if not await self.courier.admits(self.account, address):
            raise Invalid("address_refused", say("address_refused", self.account.language))
        return address

    def _add(self, db: Db, /, address: Address, **values: object) -> ChannelView:
        vault = self.courier.vault
        added = channels.add(db, vault, self.account, address, origin=self.origin, **values)
        return self.view(db, added)

    def _subscribe(self, db: Db, address: Address, only_again: bool) -> ChannelView:
        lasting = credentials.Kind.COOKIE, credentials.Kind.TOKEN
        if not any(credentials.holder(db, self.secret, kind) for kind in lasting):
            raise Invalid("invalid", "A subscription needs a signed-in device, or an API token.")
        device = credentials.digest(self.secret)
        own = channels.of_account(db, self.account.id)
        old = next((each for each in own if each.device == device), None)
        if old and channels.address_of(db, self.courier.vault, old) == address:
            return self.view(db, old)
        if only_again and not old:
            raise NotFound("channel_not_found", "This device has no subscription to renew.")
        previews = old.previews if old else True  # its carrier cannot read them
        return self._add(db, address, kind="web", device=device, previews=previews)

    def _start_test(self, db: Db, channel_id: int) -> Channel:
        channel = channels.own(db, self.account.id, channel_id)
        channels.count_trial(db, self.account)
        channels.change(db, channel, origin=self.origin or channel.origin)
        return channels.own(db, self.account.id, channel_id)
