"""One model at one provider, with all that is needed to call it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from dianji.core.words import Language
from dianji.providers.guard import Reach
from dianji.providers.presets import Preset

# The ends of a pasted address that each API's client adds by itself.
_ADDED_PATHS = {"openai": "/chat/completions", "anthropic": "/v1", "gemini": "/v1beta"}


@dataclass(frozen=True)
class Endpoint:
    preset: Preset
    url: str
    name: str
    key: str | None = field(repr=False)
    reach: Reach
    temperature: float | None = None
    plain: bool = False

    @property
    def host(self) -> str:
        """The host, with its port if the address names one; empty for a malformed address."""
        try:
            return urlsplit(self.url).netloc.rpartition("@")[2].lower()
        except ValueError:
            return ""

    @property
    def base_url(self) -> str:
        return self.url.rstrip("/").removesuffix(_ADDED_PATHS[self.preset.api])

    @property
    def switches(self) -> Mapping[str, object]:
        return {} if self.plain else self.preset.switches

    @property
    def switched(self) -> bool:
        """Whether a plain request would differ from this one."""
        return not self.plain and (bool(self.preset.switches) or self.preset.may_refuse_usage)

    def provider_name(self, language: Language) -> str:
        if not self.preset.url:
            return self.host
        return self.preset.name_zh if language == "zh" else self.preset.name
