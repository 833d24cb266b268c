import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from dianji.core.schemas import Body, NoNul, Notice, View
from dianji.core.words import Language
from dianji.inference.store import State
from dianji.providers.presets import PRESETS

Source = Literal["own", "server", "built_in"]
Sees = Literal["auto", "yes", "no"]


def _known_preset(name: str) -> str:
    if name not in PRESETS:
        raise ValueError(f"must be one of {', '.join(PRESETS)}")
    return name


def _fits_a_header(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise ValueError("holds a character that no key has; paste it again")
    return key


Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), NoNul]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Provider(Body):
    preset: Annotated[Line, AfterValidator(_known_preset)]
    url: Line
    key: Annotated[Line, AfterValidator(_fits_a_header)] | None = Field(
        None, repr=False, description="Left out, the stored key serves, if the URL is the same."
    )


class OwnModel(Provider):
    name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300), NoNul
    ]
    budget: int | None = Field(None, ge=1500, le=1_000_000, description="Tokens in a prompt.")
    temperature: float | None = Field(None, ge=0, le=2)
    sees: Sees = Field("auto", description="With `auto`, it gets pictures until it says it cannot.")


class ImportedModel(View):
    preset: str
    url: str
    name: str
    budget: int | None
    temperature: float | None
    sees: Sees


class ModelView(View):
    """A companion with no model of its own shows the account's, with the source `account`."""

    source: Source | Literal["account"]
    account_source: Source
    server_has_model: bool
    preset: str | None = None
    url: str | None = None
    name: str | None = None
    has_key: bool = False
    budget: int | None = None
    temperature: float | None = None
    sees: Sees = "auto"
    blind: bool = Field(False, description="It has said that it cannot see. Saving forgets this.")
    imported: ImportedModel | None = Field(None, description="From an export; unused until saved.")


class OtherUrlView(View):
    url: str
    label: str
    label_zh: str


class PresetView(View):
    id: str
    name: str
    name_zh: str
    url: str
    other_urls: list[OtherUrlView]
    needs_key: bool
    lists_models: bool
    local: bool
    budget: int


class ListedModelView(View):
    name: str
    context: int | None


class TestResult(View):
    milliseconds: int


class DayUsage(View):
    date: datetime.date
    calls: int = 0
    unreported_calls: int = Field(0, description="Those of the calls whose tokens are unknown.")
    input_tokens: int = Field(0, description="The cached ones included.")
    cached_tokens: int = 0
    output_tokens: int = 0
    cache_hit_rate: float | None = Field(
        None, description="From 0 to 1, over the calls that reported their cached tokens."
    )


class LocalModelView(View):
    name: str
    language: Language | None
    state: State
    done_bytes: int
    total_bytes: int
    problem: Notice | None


class LocalModelsView(View):
    chat: LocalModelView = Field(description="The wanted one, or its stand-in if that has failed.")
    wanted: LocalModelView = Field(description="The chat model for the account's language.")
    encoder: LocalModelView | None
    reranker: LocalModelView | None
    mirror: str = Field(description="The mirror in use; shown to the administrator only.")


class Download(Body):
    mirror: Line | None = Field(None, description="Kept for later downloads; empty forgets it.")
    folder: Line | None = Field(None, description="A folder on the server with the model's files.")


class ServerView(View):
    calls_per_minute: int
    calls_per_day: int
    server_calls_per_day: int
    proxy: str = Field(description="Without its name and password.")


class ServerChange(Body):
    calls_per_minute: Count | None = None
    calls_per_day: Count | None = None
    server_calls_per_day: Count | None = None
    proxy: Line | None = Field(None, repr=False)
