"""Which model answers an account: its own, the server's, or the built-in one."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, bindparam, delete, select

from dianji.accounts.accounts import Account
from dianji.core.database import Db
from dianji.core.settings import Settings
from dianji.core.vault import Vault
from dianji.providers import proxy
from dianji.providers.endpoints import Endpoint
from dianji.providers.guard import Reach
from dianji.providers.presets import PRESETS, preset_for
from dianji.providers.schemas import ModelView, OwnModel, Provider, Source
from dianji.providers.tables import models

_STORED = select(models).where(models.c.account_id == bindparam("account"))


@dataclass(frozen=True)
class Remote:
    endpoint: Endpoint
    budget: int
    is_servers: bool = False


class Choices:
    def __init__(self, settings: Settings, vault: Vault) -> None:
        self._settings = settings
        self._vault = vault

    def source(self, db: Db, account_id: int) -> Source:
        return self._source(_stored(db, account_id))

    def remote(self, db: Db, account: Account) -> Remote | None:
        """None when the built-in model answers."""
        stored = _stored(db, account.id)
        if stored and not stored.use_built_in:
            key = self._key(stored, stored.url)
            return self._own(db, account, stored, key)
        url, name, key_given = (
            self._settings.model_url,
            self._settings.model_name,
            self._settings.model_key,
        )
        if stored or not (url and name):
            return None
        reach = Reach(trusted=True, proxy=proxy.read(db, self._vault))
        key = key_given.get_secret_value() if key_given else None
        endpoint = Endpoint(preset_for(url), url, name, key, reach)
        return Remote(endpoint, endpoint.preset.budget, is_servers=True)

    def proposed(self, db: Db, account: Account, model: OwnModel) -> Remote:
        """A model as typed into the form, which need not be saved."""
        return self._own(db, account, model, self._key_for(db, account, model))

    def view(self, db: Db, account_id: int) -> ModelView:
        stored = _stored(db, account_id)
        source = self._source(stored)
        shown: dict[str, Any] = {}
        if stored:
            names = ("preset", "url", "name", "budget", "temperature")
            shown = {name: getattr(stored, name) for name in names}
            shown["has_key"] = self._key(stored, stored.url) is not None
        elif source == "server":
            shown = {"name": self._settings.model_name}
        return ModelView(source=source, server_has_model=bool(self._settings.model_url), **shown)

    def use_own(self, db: Db, account: Account, model: OwnModel) -> None:
        key = self._key_for(db, account, model)
        sealed = key and self._vault.seal(key, purpose=_purpose(account.id, model.url))
        _put(
            db,
            account.id,
            use_built_in=False,
            sealed_key=sealed,
            **model.model_dump(exclude={"key"}),
        )

    def _source(self, stored: Row[*tuple[Any, ...]] | None) -> Source:
        if stored:
            return "built_in" if stored.use_built_in else "own"
        return "server" if self._settings.model_url else "built_in"

    def _own(
        self, db: Db, account: Account, model: OwnModel | Row[*tuple[Any, ...]], key: str | None
    ) -> Remote:
        preset = PRESETS[model.preset]
        reach = Reach(account.is_admin, self._settings.allowed_hosts, proxy.read(db, self._vault))
        endpoint = Endpoint(preset, model.url, model.name, key, reach, model.temperature)
        return Remote(endpoint, model.budget or preset.budget)

    def _key_for(self, db: Db, account: Account, provider: Provider) -> str | None:
        if provider.key is not None:
            return provider.key or None
        stored = _stored(db, account.id)
        return self._key(stored, provider.url) if stored else None

    def _key(self, stored: Row[*tuple[Any, ...]], url: str) -> str | None:
        # The URL is part of the seal, so a key opens for no address but the one it was saved with.
        if not stored.sealed_key:
            return None
        return self._vault.unseal(stored.sealed_key, purpose=_purpose(stored.account_id, url))


def use_built_in(db: Db, account_id: int) -> None:
    _put(db, account_id, use_built_in=True)


def forget(db: Db, account_id: int) -> None:
    db.execute(delete(models).where(models.c.account_id == account_id))


def _stored(db: Db, account_id: int) -> Row[*tuple[Any, ...]] | None:
    return db.execute(_STORED, {"account": account_id}).first()


def _put(db: Db, account_id: int, **values: object) -> None:
    db.execute(
        db.upsert(models)
        .values(account_id=account_id, **values)
        .on_conflict_do_update(index_elements=["account_id"], set_=values)
    )


def _purpose(account_id: int, url: str) -> str:
    return f"model key {account_id} {url.rstrip('/')}"
