// Loads with the search of the archive.

import { formatNumber } from "./format";
import { language } from "./index";

const en = {
  title: (name: string) => `Search the chat with ${name}`,
  field: "Search messages",
  clear: "Clear the words",
  you: "You",
  saidBy: (name?: string) => `Said by ${name ?? "you"}`,
  anyTime: "Any time",
  dates: "Dates",
  since: "From",
  until: "To",
  sinceDay: (day: string) => `From ${day}`,
  untilDay: (day: string) => `Up to ${day}`,
  apply: "Show messages",
  results: "Results",
  count: (count: number, more: boolean) =>
    `${formatNumber(count)}${more ? "+" : ""} ${count === 1 ? "message" : "messages"}`,
  lookInside: "Search inside words too",
  none: "Nothing found",
  noneText: "Every word must be in the message. Try fewer words, or others.",
  noneFiltered: "Try another speaker, other dates or fewer words.",
  failed: "The search didn’t work",
  calendar: "Calendar",
  calendarHint: "Pick a day to go to its first message.",
  yearBefore: "Previous year",
  monthBefore: "Previous month",
  monthAfter: "Next month",
  yearAfter: "Next year",
  noChat: "Nothing to search yet",
  noChatText: "Whatever you two say can be found here, by its words or its day.",
};

const zh: typeof en = {
  title: (name) => `查找和${name}的聊天记录`,
  field: "搜索聊天记录",
  clear: "清空关键词",
  you: "我",
  saidBy: (name) => `只看${name ?? "我"}说的`,
  anyTime: "不限时间",
  dates: "时间范围",
  since: "从",
  until: "到",
  sinceDay: (day) => `${day}起`,
  untilDay: (day) => `截至${day}`,
  apply: "查看消息",
  results: "搜索结果",
  count: (count, more) => `${formatNumber(count)}${more ? "+" : ""} 条消息`,
  lookInside: "也搜单词的一部分",
  none: "没有找到",
  noneText: "消息里要包含每个关键词。试试少写几个，或者换个说法。",
  noneFiltered: "试试换个人、换段时间，或者少写几个关键词。",
  failed: "没能完成搜索",
  calendar: "日历",
  calendarHint: "点一个日子，回到那天的第一条消息。",
  yearBefore: "上一年",
  monthBefore: "上个月",
  monthAfter: "下个月",
  yearAfter: "下一年",
  noChat: "还没有聊天记录",
  noChatText: "你们聊过的话，以后都能在这里按词语或日期找到。",
};

export const searchText = () => ({ en, zh })[language.value];
