"""What an import of notes tells the user, in their language."""

from collections.abc import Mapping, Sequence

from dianji.core.schemas import Notice
from dianji.core.words import Language

_MOST_NAMED = 20

# What is lost.
WARNINGS = {
    "not_markdown": ("Pictures and other attachments are not imported", "图片等附件不会导入"),
    "too_large": ("Over 8 MiB, and not imported", "超过 8 MiB，不会导入"),
    "not_text": (
        "Not text in UTF-8, UTF-16 or GB18030, and not imported",
        "不是 UTF-8、UTF-16 或 GB18030 文本，不会导入",
    ),
    "too_deep": ("More than 32 folders deep, and not imported", "层级超过 32 层，不会导入"),
    "erased": (
        "Erased here earlier, and imported again only under another name",
        "之前已彻底删除，改名后才能再次导入",
    ),
    "in_trash": ("In the trash, and left there", "在回收站里，保持不动"),
}
NOTES = {
    "hidden": ("Hidden folders and files are left out", "隐藏的文件夹和文件不会导入"),
    "bad_front_matter": (
        "The front matter is not valid YAML, and is kept as it is",
        "开头的属性不是有效的 YAML，已原样保留",
    ),
    "updated": (
        "Changed since, and saved as new revisions of their pages",
        "内容有变化，会存为原笔记的新版本",
    ),
}


def remarks(
    said: Mapping[str, tuple[str, str]], named: Mapping[str, Sequence[str]], language: Language
) -> list[Notice]:
    found = []
    for code, (english, chinese) in said.items():
        if names := named.get(code):
            shown = list(dict.fromkeys(map(_hidden_part, names)))
            listed = ", ".join(name[-80:] for name in shown[:_MOST_NAMED])
            listed += ", …" * (len(shown) > _MOST_NAMED)
            count = f"{len(names):,}"
            start = f"{chinese}（{count} 个）：" if language == "zh" else f"{english} ({count}): "
            found.append(Notice(code=code, detail=start + listed))
    return found


def _hidden_part(name: str) -> str:
    """`.obsidian/` stands for all that is in it."""
    before, dot, rest = f"/{name}".partition("/.")
    return (before + dot + "".join(rest.partition("/")[:2]))[1:]
