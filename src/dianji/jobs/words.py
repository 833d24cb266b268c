"""Background work in a user's words. An exception's own may quote a chat, and are never shown."""

from dianji.core.schemas import Notice
from dianji.core.words import Language

Words = dict[str, tuple[str, str]]  # English, Chinese

_TITLES: Words = {
    "reply": ("Reply", "回复"),
    "check_in": ("Check-in", "主动问候"),
    "plan_check_in": ("Thinking of a reason to write", "想想要不要来找你"),
    "remind": ("Reminder", "提醒"),
    "forget_reminder": ("Erasing a cancelled reminder", "清除已取消的提醒"),
    "push": ("Notification", "通知"),
    "send_push": ("Notification", "通知"),
    "embed": ("Indexing memories", "整理记忆索引"),
    "index_pages": ("Indexing notes", "整理笔记索引"),
    "embed_pages": ("Indexing notes", "整理笔记索引"),
    "agent_run": ("A request to an agent", "交给智能体的请求"),
    "reflect": ("Reflecting on your chat", "回顾聊天"),
    "empty_trash": ("Emptying the trash", "清理回收站"),
    "undo_import": ("Tidying up after an import", "整理导入的内容"),
    "erase_uploads": ("Erasing unsent pictures", "清理没发出的图片"),
    "reschedule_reminders": ("Setting reminders anew", "重新安排提醒"),
    "merge_export": ("Finishing an import", "完成导入"),
    "prune_audit": ("Erasing old tool activity", "清理旧的工具调用记录"),
    "other": ("Housekeeping", "日常整理"),
}

# What has no words here cannot be cancelled.
_ON_CANCEL: Words = {
    "reply": (
        "The reply stops. What it has written stays, and so does your message.",
        "回复会停下。已经写出的部分和你的消息都会保留。",
    ),
    "check_in": (
        "This check-in is skipped. Later ones still come.",
        "这次问候会跳过，以后的照常。",
    ),
    "remind": (
        "The reminder is cancelled, with all its repeats.",
        "这个提醒会被取消，以后的重复也不再提醒。",
    ),
    "push": (
        "No notification is sent. The message stays in the chat.",
        "不再发送这条通知，消息仍在聊天里。",
    ),
    "embed": (
        "Indexing pauses until the next message. Until then, some memories are found only by "
        "their words.",
        "索引会暂停，有新消息时再继续。在那之前，部分记忆只能按字面找到。",
    ),
    "reflect": (
        "It stops here. What has been learnt stays, and later chats are not affected.",
        "回顾到此为止。已经记下的会保留，以后的聊天不受影响。",
    ),
    "agent_run": (
        "The agent stops. The edits that it has made stay.",
        "智能体会停下，已经做完的修改会保留。",
    ),
    "given_up": ("It leaves this list, and is not tried again.", "它会从列表里消失，不再重试。"),
}
_ON_CANCEL["send_push"] = _ON_CANCEL["push"]

# By the names of the functions that jobs run as their steps.
_STEP_OF = {
    "_take_turn": "queueing",
    "_start_run": "working",
    "_wait_for_burst": "listening",
    **dict.fromkeys(("_start_call", "_count_call"), "asking"),
    **dict.fromkeys(("move", "record"), "asking_again"),
    **dict.fromkeys(("add_bubbles", "discard"), "writing"),
    **dict.fromkeys(("_end_call", "_commit", "store_vectors", "_merge_a_share"), "saving"),
    **dict.fromkeys(("_start_sending", "_end_sending"), "sending"),
    **dict.fromkeys(("_erase_a_share", "_undo_a_share"), "erasing"),
}
_STEPS: Words = {
    "starting": ("Starting", "正在开始"),
    "preparing": ("Getting ready", "正在准备"),
    "queueing": ("Waiting for a free agent", "正在等待空闲的智能体"),
    "working": ("The agent is at work", "智能体正在处理"),
    "listening": ("Waiting for you to finish", "等你说完"),
    "asking": ("Asking the model", "正在询问模型"),
    "asking_again": ("About to ask the model again", "准备再次询问模型"),
    "writing": ("Writing", "正在写"),
    "saving": ("Saving", "正在保存"),
    "sending": ("Sending", "正在发送"),
    "erasing": ("Erasing", "正在清除"),
}

_SENTENCES: Words = {
    "internal": (
        "Something went wrong in Dianji. The server's log says where.",
        "惦记自己出了错，详情在服务器日志里。",
    ),
    "not_failed": (
        "Only what has failed can be tried again. This will run at its time.",
        "只有失败的任务才能重试，这一项到时间就会执行。",
    ),
    "cannot_retry": ("This cannot be tried again from here.", "这一项不能在这里重试。"),
    "cannot_cancel": (
        "This cannot be cancelled: it keeps your data in order.",
        "这一项不能取消，你的数据要靠它整理。",
    ),
}


def title(label: str, language: Language) -> str:
    return _in(language, _TITLES.get(label, _TITLES["other"]))


def on_cancel(label: str, language: Language) -> str:
    return _in(language, _ON_CANCEL.get(label, ("", "")))


def step(name: str | None, language: Language) -> Notice:
    code = _STEP_OF.get(name, "preparing") if name else "starting"
    return Notice(code=code, detail=_in(language, _STEPS[code]))


def fault(language: Language) -> Notice:
    return Notice(code="internal", detail=refusal("internal", language))


def refusal(code: str, language: Language) -> str:
    return _in(language, _SENTENCES[code])


def _in(language: Language, words: tuple[str, str]) -> str:
    return words[language == "zh"]
