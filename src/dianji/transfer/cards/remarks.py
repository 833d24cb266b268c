"""What an import of a card or of lore tells the user, in their language."""

from collections.abc import Iterable

from dianji.core.schemas import Notice
from dianji.core.words import Language

MOST_NAMED = 12

_SAID: dict[str, tuple[str, str]] = {
    "name": (
        "The card has no name. What is this character called?",
        "这张卡没有名字。这个角色叫什么？",
    ),
    "greeting": ("Which greeting shall open the chat?", "用哪一句开场白？"),
    "companion": ("Which companion is this for?", "导入给哪位伙伴？"),
    "older_card": (
        "The picture's newer card is damaged, so its older one is used.",
        "图片里较新的角色卡已损坏，改用了较旧的那份。",
    ),
    "bad_picture": (
        "The picture cannot be read, so it is not used as the avatar.",
        "图片无法读取，所以没有用作头像。",
    ),
    "no_picture": ("The card's picture is not in the file.", "文件里没有这张卡的头像。"),
    "remote_picture": (
        "The card's picture is on a website, and is not fetched.",
        "这张卡的头像在别的网站上，不会去下载。",
    ),
    "long_name": ("The name is cut to {} characters.", "名字只保留前 {} 个字。"),
    "scripts": ("The card's scripts are not run.", "卡里的脚本不会运行。"),
    "assets": (
        "Expressions, backgrounds and other extra files are not kept: {}.",
        "表情、背景等附带文件不会保留：{} 个。",
    ),
    "group_greetings": (
        "Greetings for group chats are kept for export, but not offered: {}.",
        "群聊专用的开场白只保留在导出里，不能选用：{} 条。",
    ),
    "extensions": (
        "These extensions are kept for export, but not used: {}.",
        "这些扩展只保留在导出里，不会生效：{}。",
    ),
    "linked_book": (
        "The card refers to the lorebook “{}”, which is not in it. Import that too.",
        "这张卡引用了世界书“{}”，但文件里没有。请另外导入。",
    ),
    "macros": (
        "These macros are not supported, and stay as they are written: {}.",
        "不支持这些宏，会原样保留：{}。",
    ),
    "note_role": (
        "Notes marked as the user's or the character's words are sent as the app's.",
        "标为用户或角色发言的注释，会作为软件的注释发送。",
    ),
    "large_card": (
        "The card takes about {} tokens in every prompt. If replies fail for lack of room, "
        "shorten it or raise the model's budget in Settings.",
        "这张卡每次要占用约 {} 个 token。如果因为空间不够而无法回复，"
        "请精简它，或在设置里调高模型的预算。",
    ),
    "lore_features": (
        "These lore settings are kept for export, but not used: {}.",
        "世界书的这些设置只保留在导出里，不会生效：{}。",
    ),
    "broken_keys": (
        "These lore keys are not valid patterns, or too heavy, and never match: {}.",
        "世界书的这些关键词不是有效的正则，或者太复杂，永远不会触发：{}。",
    ),
    "odd_numbers": (
        "In some lore entries these are not numbers, so the usual value is taken: {}.",
        "世界书的部分条目里，这些值不是数字，已按默认值处理：{}。",
    ),
    "unreadable_entries": (
        "These lore entries cannot be read, and are skipped: {}.",
        "世界书的这些条目无法读取，已跳过：{}。",
    ),
    "replaces_persona": (
        "The name, persona, greetings and other card fields of {} are replaced, and erased. "
        "The chat, the memory and what you wrote about yourself stay.",
        "{}的名字、人设、开场白和其他角色设定会被这张卡替换，旧的会彻底删除。"
        "聊天、记忆和你的自我介绍都会保留。",
    ),
    "replaces_avatar": ("The card's picture replaces the avatar.", "头像会换成这张卡的图片。"),
    "replaces_lore": (
        "Imported lore entries that are replaced or removed: {}.",
        "会被替换或移除的已导入条目：{} 条。",
    ),
    "keeps_edits": (
        "Lore entries that you have edited stay as they are: {}.",
        "你改过的世界书条目保持不变：{} 条。",
    ),
    "renumbered": (
        "Lore entries that get a new id, as theirs is taken: {}.",
        "因编号已被占用而重新编号的条目：{} 条。",
    ),
    "keeps_budget": (
        "The companion's lore keeps its present token budget.",
        "世界书沿用现有的 token 预算。",
    ),
    "same_card": (
        "{} already has this card, so it stays as it is, with your edits.",
        "{}用的就是这张卡，所以保持原样，你的修改也都还在。",
    ),
    "chat_has_begun": (
        "The chat has begun, so no greeting is added.",
        "聊天已经开始，所以不会再加开场白。",
    ),
}


def remark(code: str, language: Language, value: object = "") -> Notice:
    return Notice(code=code, detail=_SAID[code][language == "zh"].format(value))


def remarks(found: dict[str, object], language: Language) -> list[Notice]:
    """For each code that has something to tell."""
    return [remark(code, language, value) for code, value in found.items() if value]


def listed(names: Iterable[str]) -> str:
    every = [each[:40] for each in dict.fromkeys(names)]
    return ", ".join(every[:MOST_NAMED] + ["…"] * (len(every) > MOST_NAMED))
