import pytest

from dianji.transfer.chats.reading import DayOrMonth
from tests.support.chat_files import read, zipped


def on_days(*days):
    return "".join(f"{day}, 10:00 - Ada: hello\n" for day in days)


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("[5/21/23, 12:07:09\u202fAM]", "00:07:09"),
        ("\u200e[21.05.23, 21:07:09]", "21:07:09"),
        ("[2023/5/21 下午3:07:09]", "15:07:09"),
        ("21/5/2023, 9:07 p.\u00a0m. -", "21:07:00"),
        ("2023-05-21, 12:07 p.m. -", "12:07:00"),
        ("21.5.2023 klo 9.07 -", "09:07:00"),
        ("2023/5/21 凌晨12:07 -", "00:07:00"),
        ("2023/5/21 中午12:07 -", "12:07:00"),
        ("2023/5/21 晚上11:07 -", "23:07:00"),
        ("2023. 5. 21. 오후 1:07 -", "13:07:00"),
    ],
)
def test_whatsapp_is_read_in_each_phones_layout(stamp, time):
    found = read(f"{stamp} +1 555 0100: List: one\n\ntwo\u2028three\n")

    assert (found.format, found.times) == ("whatsapp", [f"2023-05-21 {time}"])
    assert (found.lines[0].name, found.texts) == ("+1 555 0100", ["List: one\n\ntwo\u2028three"])


@pytest.mark.parametrize(
    ("days", "first"),
    [
        (["01/02/23", "13/02/23"], "2023-02-01"),
        (["01/02/23", "02/13/23"], "2023-01-02"),
        (["05/02/23", "01/03/23"], "2023-02-05"),
        (["02/05/23", "03/01/23"], "2023-02-05"),
        (["04/04/23"], "2023-04-04"),
        (["23/1/14", "23/1/15", "23/1/16"], "2023-01-14"),
        (["14/03/23", "15/03/23", "16/03/23"], "2023-03-14"),
    ],
)
def test_the_file_decides_between_day_and_month_where_it_can(days, first):
    assert read(on_days(*days)).times[0][:10] == first


def test_dates_that_run_forward_both_ways_are_asked_about():
    content = on_days("01/02/23", "02/03/23")

    with pytest.raises(DayOrMonth, match="01/02/23 may be 1 February 2023 or 2 January 2023"):
        read(content)
    assert read(content, day_first=True).times[0][:10] == "2023-02-01"
    assert read(content, day_first=False).times[0][:10] == "2023-01-02"


def test_the_hour_that_comes_twice_keeps_its_order():
    clock = ["00:50", "01:10", "01:50", "01:05", "01:55", "02:01"]

    found = read("".join(f"29/10/2023, {at} - Ada: hi\n" for at in clock), "Europe/London")

    assert [at[11:16] for at in found.times] == ["23:50", "00:10", "00:50", *clock[3:]]


def test_whatsapps_own_words_are_left_out_and_captions_kept():
    ios = [
        "\u200eAda added you",
        "\u200evideo omitted",
        "the view \u200eimage omitted",
        "plan.pdf • \u200e2 pages \u200e<attached: 0007-plan.pdf>",
        "\u200eYou deleted this message.",
        "at eight \u200e<This message was edited>",
        "I added salt, sugar omitted",
    ]
    android = [
        'Ada changed the group name to "Plan: B"',
        "Ada: IMG-1.jpg (file attached)\nour tent",
        "Ada: <Medien ausgeschlossen>",
        "Ada: she wrote\n[21/05/23, 09:00:00] Bo: no",
    ]

    one = read("".join(f"[21/05/23, 10:00:00] Ada: {text}\n" for text in ios))
    other = read("".join(f"21/05/23, 10:00 - {text}\n" for text in android))

    assert one.texts == ["", "the view", "", "at eight", "I added salt, sugar omitted"]
    assert one.skipped == {"notice": 1, "deleted": 1}
    assert other.texts == ["our tent", "", "she wrote\n[21/05/23, 09:00:00] Bo: no"]


def test_an_impossible_date_and_half_a_last_line_are_named():
    found = read(on_days("21/05/23", "31/06/23", "22/07/23") + "22/07/23, 10:")

    assert found.texts == ["hello", "hello"]
    assert "Line 2 has no time" in found.warnings and "Line 4 is incomplete" in found.warnings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_wechat_text_reads_alike_however_it_was_saved(encoding, line_end):
    content = (
        "和小满的聊天\n\n2023-05-21 10:00:00 小满\n下雨了[发呆]\n\n带伞\n\n"
        "2023-05-21 10:00:05 你拍了拍小满\n\n2023-05-21 10:00:09 大树\n[语音]\n\n"
        "2023-05-21 10:01:00 大树\n知道了\n引用:小满:带伞\n\n"
    )

    found = read(content.replace("\n", line_end).encode(encoding), "Asia/Shanghai")

    assert (found.format, found.texts) == ("wechat-txt", ["下雨了[发呆]\n\n带伞", "", "知道了"])
    assert (found.times[0], found.skipped) == ("2023-05-21 02:00:00", {"notice": 1})


def test_qq_has_a_conversation_for_each_chat_and_knows_people_by_number():
    def chat(name):
        return "{0}\n消息分组:同学\n{0}\n消息对象:{1}\n{0}\n\n".format("=" * 64, name)

    first = (
        "2018-03-04 7:01:02 【组长】满满(20001)\n早[表情]\n\n2018-03-04 7:02:00 (20001)\n[图片]\n\n"
    )
    second = (
        "2018-03-05 7:00:00 系统消息(10000)\n提示\n\n2018-03-05 7:00:01 树<t@example.org>\n在\n"
    )

    found = read(
        "消息记录（此消息记录为文本格式）\n\n" + chat("一班") + first + chat("树") + second
    )

    assert [title for _, title, _ in found.conversations] == ["一班", "树"]
    assert [(line.speaker, line.name, line.text) for line in found.lines] == [
        ("20001", "满满", "早"),
        ("20001", "20001", ""),
        ("t@example.org", "树", "在"),
    ]
    assert read(first).format == "qq-txt"


@pytest.mark.parametrize(
    "written",
    [
        *("2023-05-21 22:30:00", "2023/5/21 22:30", "5/21/2023 10:30 PM", "21.05.2023 22:30"),
        *("21-May-23 22:30", "2023年5月21日 22:30", "45067.9375", "2023-05-21T14:30:00Z"),
    ],
)
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_wechat_table_survives_a_spreadsheet(written, separator):
    rows = ["聊天记录", "", " MSG ,Type_Name,CreateTime,is_sender", ",,,", '"a\r\nb",文本,@,TRUE']
    content = "\r\n".join(rows).replace(",", separator).replace("@", written)

    found = read(content.encode("gbk"), "Asia/Shanghai")

    assert (found.texts, found.times) == (["a\nb"], ["2023-05-21 14:30:00"])
    assert found.lines[0].is_user is True and not found.warnings


@pytest.mark.parametrize(
    ("epoch", "hour"),
    [("1684679412", 14), ('"1,684,679,412"', 14), ("1.6846794E+09", 14), ("1.7E+09", 22)],
)
def test_a_rounded_epoch_gives_way_to_the_written_time(epoch, hour):
    found = read(f"Type,CreateTime,StrContent,StrTime\n1.0,{epoch},好,2023-05-21 22:30:12\n")

    assert found.times == [f"2023-05-21 {hour}:30:12"]


def test_rows_that_cannot_be_read_are_named_and_the_rest_kept():
    rows = ["1,0,T,好", "3,0,T,<img/>", '"10,000",0,T,提示', "49,57,T,", "1,0,T,a,b", "7,0,T,?"]
    content = "\n".join(["Type,SubType,CreateTime,StrContent", *rows, '1,0,T,"cut\nof'])

    found = read(content.replace(",T,", ",1684679412,"))

    assert (found.texts, found.skipped) == (["好", ""], {"notice": 1})
    for cause in ("5 is a reply", "6 cannot be read", "7 is of an unknown", "8 to 9 is incomplete"):
        assert cause in found.warnings


def test_a_zip_of_parts_is_read_in_order_with_its_names():
    def part(text):
        head = "type_name,is_sender,talker,room_name,msg,CreateTime"
        return f"{head}\n引用回复,0,wx1,wx1,{text}[引用](x)旧话,2023-05-21 10:00:00\n"

    files = {"p10.csv": part("后"), "p9.csv": part("先"), "users.json": {"wx1": {"remark": "小满"}}}

    found = read(zipped(files | {"other.txt": on_days("21/05/23")}))

    assert [(line.name, line.text) for line in found.lines] == [("小满", "先"), ("小满", "后")]
    assert "other.txt is in another format" in found.warnings
