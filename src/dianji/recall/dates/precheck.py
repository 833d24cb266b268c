"""A cheap test that most texts without a date fail. Every rule needs a cue here."""

import re
from functools import cache
from string import ascii_lowercase, digits

# Keeps letters, turns each digit into 0 and all else into a space: far faster than a pattern.
_SHAPES = bytes(
    code if chr(code) in ascii_lowercase else ord("0" if chr(code) in digits else " ")
    for code in range(256)
)
_ENGLISH = b"""
    today tonight tonite yesterday tomorrow tmr tmrw night morning afternoon evening
    day days week weeks weekend weekends fortnight fortnights month months year years
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec spring summer autumn fall winter
    christmas xmas halloween thanksgiving easter valentine valentines nye festival qingming qixi
    0000 0st 0nd 0rd 0th 00st 00nd 00rd 00th
"""
_WORDS = frozenset(_ENGLISH.split())
_CHINESE = """
    月 周 号 年 昨 星期 礼拜 今[天日晚早夜儿] 明[天日晚早儿] 前[天晚些段一阵] 后天
    天[前后以之多半左] 前.{1,4}天 近.{1,5}天 过去.{1,5}天 未来.{1,5}天 接下来.{1,5}天
    这[两几]天 过[两几]天 春[天季节] 夏[天季] 秋[天季] 冬[天季至] 暑假 寒假
    元[旦宵] 情人节 妇女节 愚人节 五一 劳动节 儿童节 教师节 国庆 十一[假长黄] 万圣 双[十1] 平安夜
    圣诞 感恩节 复活节 母亲节 父亲节 除夕 清明 端午 七夕 中秋 重阳 腊八
"""


def may_name_a_date(folded: str) -> bool:
    if not folded.isascii() and _chinese().search(folded):
        return True
    return not _WORDS.isdisjoint(folded.encode("ascii", "replace").translate(_SHAPES).split())


@cache
def _chinese() -> re.Pattern[str]:
    # Each choice begins with a plain character, which lets the search skip all others.
    return re.compile("|".join(_CHINESE.split()))
