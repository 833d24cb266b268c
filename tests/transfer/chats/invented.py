"""One small invented file for each JSON format."""

import json

T = 1684663200  # 2023-05-21 10:00 UTC


def node(parent, role, *parts, at=T, kind="text", **more):
    content = {"content_type": kind, "parts": list(parts)}
    message = {"author": {"role": role}, "create_time": at, "content": content}
    return {"parent": parent, "message": message | more}


def block(uuid, parent, sender, minute, *blocks):
    return {
        "uuid": uuid,
        "parent_message_uuid": parent,
        "sender": sender,
        "created_at": f"2023-05-21T10:0{minute}:00Z",
        "text": "flat",
        "content": [{"type": kind, "text": text} for kind, text in blocks],
    }


def post(id, sender, text, **more):
    when = {"date": "2023-05-21T18:00:00", "date_unixtime": str(T)}
    who = {"from": f"Name {sender}", "from_id": f"user{sender}"}
    return {"id": id, "type": "message", **when, **who, "text": text, **more}


def tavern(*turns):
    rows = [{"chat_metadata": {}}, *({"name": "Ada", "is_user": False} | each for each in turns)]
    return "".join(json.dumps(row) + "\n" for row in rows)


MARKED = "Try \ue200url\ue202this kiln\ue202turn0search0\ue201.\ue200cite\ue202turn0x1\ue201【3†a】"
SPOKEN = {"content_type": "audio_transcription", "text": "spoken"}
CHATGPT = {
    "id": "c1",
    "title": None,
    "create_time": T - 60,
    "current_node": "e",
    "mapping": {
        "root": {"parent": None, "message": None},
        "a": node("root", "user", "half \ud83d, \udc00 and \0 whole 😊", at=None),
        "b": node("a", "assistant", "a tool call", recipient="python"),
        "c": node("b", "assistant", MARKED, at=T + 9),
        "retry": node("b", "assistant", "newer", at=T + 99),
        "d": node("c", "user", SPOKEN, kind="multimodal_text", at=T + 8),
        "e": node("d", "user", {"asset_pointer": "x"}, kind="multimodal_text", at=T + 20),
    },
}
CLAUDE = {
    "uuid": "c1",
    "name": "Clay",
    "chat_messages": [
        block("a", "root", "human", 0, ("text", "Which glaze?")),
        block("c", "a", "assistant", 2, ("thinking", "hm"), ("text", "Blue."), ("text", "Matte.")),
        block("b", "a", "assistant", 1, ("text", "first try")),
    ],
}
TELEGRAM = {
    "messages": [
        post(1, 7, ["a ", {"type": "bold", "text": "b"}]),
        post(2, 8, "", photo="x.jpg"),
        {"id": 3, "type": "unsupported"},
        post(4, 8, "not mine", forwarded_from=None),
        post(5, 8, None, rich_message={"blocks": [{"text": "one"}, {"text": ["two"]}]}),
    ],
    "id": 8,
    "name": "Bo",
    "type": "personal_chat",
}
WEFLOW = {
    "weflow": {},
    "messages": [
        {"type": "引用消息", "content": "好[引用 满：走吗]", "isSend": 1, "createTime": T},
        {"type": "系统消息", "content": "提示", "isSend": None, "createTime": T},
    ],
    "session": {"wxid": "wx1", "displayName": "小满"},
}
