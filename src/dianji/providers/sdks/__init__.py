"""Calls through pydantic-ai. Each SDK takes seconds to import, so none is imported early."""

import os

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
