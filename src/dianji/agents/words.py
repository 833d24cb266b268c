"""What a run tells the user, in each language."""

from dianji.core.schemas import Notice
from dianji.core.words import Language

_SENTENCES: dict[str, tuple[str, str]] = {
    "aborted": ("Stopped. The edits made so far stay.", "已停止。已经做完的修改会保留。"),
    "cancel_ignored": (
        "{agent} did not stop when it was told to, so it was ended. The edits made before stay.",
        "{agent} 收到停止指令后没有停下，已被强制结束。之前做完的修改会保留。",
    ),
    "interrupted": (
        "The server stopped during this run. The edits made so far stay. It is not run again.",
        "运行途中服务器停止了。已经做完的修改会保留，这次请求不会自动重来。",
    ),
    "internal": (
        "Dianji made a mistake, and the run has ended. The server's log says where.",
        "惦记自己出了错，这次运行已结束。详情在服务器日志里。",
    ),
    "page_in_trash": ("The page is in the trash.", "这一页已经在回收站里了。"),
    "agent_died": ("{agent} ended before it had finished.", "{agent} 还没做完就退出了。"),
    "agent_silent": (
        "{agent} showed no sign of work for {seconds:g} seconds, so it was ended.",
        "{agent} 已经 {seconds:g} 秒没有动静，被结束了。",
    ),
    "agent_slow_start": (
        "{agent} was not ready within {seconds:g} seconds.",
        "{agent} 在 {seconds:g} 秒内没能启动。",
    ),
    "run_too_long": (
        "{agent} had not finished after {seconds:g} seconds, so it was ended.",
        "{agent} 过了 {seconds:g} 秒还没做完，被结束了。",
    ),
    "agent_flooded": (
        "{agent} sent far more than any answer needs, so it was ended.",
        "{agent} 发来的内容多得不正常，被结束了。",
    ),
    "agent_error": ("{agent} reported an error: {cause}", "{agent} 报告了一个错误：{cause}"),
    "agent_needs_login": (
        "{agent} wants to be signed in. The administrator can give it a key in DIANJI_AGENTS.",
        "{agent} 要求先登录。管理员可以在 DIANJI_AGENTS 里为它配置密钥。",
    ),
    "agent_protocol": (
        "{agent} gave an answer that version 1 of ACP does not allow.",
        "{agent} 的应答不符合 ACP 第 1 版协议。",
    ),
    "refusal": ("{agent} declined the request.", "{agent} 拒绝了这个请求。"),
    "cancelled": ("{agent} stopped of its own accord.", "{agent} 自己停下了。"),
    "max_tokens": (
        "The answer was cut off at the model's limit.",
        "回答达到模型的长度上限，被截断了。",
    ),
    "max_turn_requests": (
        "{agent} has taken as many steps as it may at once. Ask it to go on.",
        "{agent} 这一轮的步数用完了，可以让它接着做。",
    ),
    "tools_missing": (
        "{agent} never asked for Dianji's tools, so it could not read or change your notes.",
        "{agent} 没有接上惦记的工具，所以读不到、也改不了你的笔记。",
    ),
    "model_unavailable": (
        "{agent} does not offer the model {model} now, and uses its own choice.",
        "{agent} 现在不提供模型 {model}，改用它默认的模型。",
    ),
    "output_cut": (
        "{agent} sent more than is kept of one run. The rest is left out.",
        "{agent} 发来的内容超过了单次保存的上限，其余部分已略去。",
    ),
    "queue_full": (
        "{most} requests are waiting or under way already. Wait for one, or stop it.",
        "已经有 {most} 个请求在排队或运行。请等一等，或者先停掉一个。",
    ),
    "agents_busy": (
        "All the agents that may run at once are at work. Try again in a moment.",
        "能同时运行的智能体都在忙，请稍后再试。",
    ),
    "allow_once": ("Allow", "允许"),
    "allow_always": ("Allow for this thread", "这个对话里都允许"),
    "reject_once": ("Decline", "拒绝"),
    "untitled_request": ("{agent} asks for permission", "{agent} 请求许可"),
}


def notice(code: str, language: Language, **names: object) -> Notice:
    return Notice(code=code, detail=_SENTENCES[code][language == "zh"].format(**names))
