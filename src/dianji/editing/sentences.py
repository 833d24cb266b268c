"""Why a quick edit was not made, for the user. The tools' own refusals are written for a model."""

from dianji.core.errors import Problem
from dianji.core.words import Language

_MISSED = (
    "The model's edit did not fit the page, so nothing was changed. Select the text, or try again.",
    "模型给出的修改和页面对不上，所以什么都没改。可以先选中要改的文字，或者再试一次。",
)
_SENTENCES: dict[str, tuple[str, str]] = {
    "needs_model": (
        "The built-in model is too small to edit pages. Add a model in Settings.",
        "内置模型太小，改不了笔记。请到设置里添加一个模型。",
    ),
    "page_too_long": (
        "This page is too long for the model to read at once. Select the part to change, quote "
        "its words, or ask the agent.",
        "这一页太长，模型一次读不完。请选中要改的部分、用引号写出原文，或者交给智能体。",
    ),
    "selection_too_long": (
        "The selection is too long for the model to read at once. Select less, or ask the agent.",
        "选中的内容太长，模型一次读不完。请少选一些，或者交给智能体。",
    ),
    "instruction_too_long": (
        "The instruction leaves the model no room for the page. Shorten it.",
        "这条要求太长，模型没有余地读页面了。请写短一些。",
    ),
    "unreadable_edit": (
        "The model did not answer with an edit, so nothing was changed. Reword it, or ask the "
        "agent.",
        "模型没有给出修改，所以什么都没改。可以换个说法，或者交给智能体。",
    ),
    "no_single_match": _MISSED,
    "edits_overlap": _MISSED,
    "stale_revision": (
        "The same text was changed meanwhile, so the edit was not made. Try again.",
        "同一处文字刚刚有了改动，所以这次没有修改。请再试一次。",
    ),
    "tool_disabled": (
        "Quick edit needs the tool page_edit, which is switched off in Settings.",
        "快速修改要用到 page_edit 工具，它在设置里被关掉了。",
    ),
}


def refusal(kind: type[Problem], code: str, language: Language = "en") -> Problem:
    return kind(code, _SENTENCES[code][language == "zh"])


def worded(problem: Problem, language: Language) -> Problem:
    is_ours = problem.code in _SENTENCES
    return refusal(type(problem), problem.code, language) if is_ours else problem
