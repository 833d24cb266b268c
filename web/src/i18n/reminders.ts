// What a reminder's card says. The rest loads with the sheets and the screen.

import { language } from "./index";

const UNITS = { daily: "day", weekly: "week", monthly: "month", yearly: "year" };
const UNITS_ZH = { daily: "天", weekly: "周", monthly: "月", yearly: "年" };

const en = {
  title: "Reminders",
  one: "Reminder",
  every: (unit: keyof typeof UNITS, count: number) =>
    count === 1 ? `Every ${UNITS[unit]}` : `Every ${count} ${UNITS[unit]}s`,
  weekdays: "Weekdays",
  onDays: (every: string, days: string[]) => `${every} on ${days.join(", ")}`,
  snoozed: "Snoozed",
  done: "Delivered",
  cancelled: "Reminder cancelled",
  paused: "Reminder paused",
  pausedWhy: "Its message is in the trash, or kept out of prompts.",
  alsoPaused: (moved: string) => `${moved}. Its reminder is paused`,
  late: (due: string) => `Late · due ${due}`,
  snooze: "Snooze",
  snoozedUntil: (time: string) => `Snoozed until ${time}`,
};

const zh: typeof en = {
  title: "提醒",
  one: "提醒",
  every: (unit, count) =>
    count === 1
      ? `每${UNITS_ZH[unit]}`
      : `每 ${count} ${unit === "monthly" ? "个" : ""}${UNITS_ZH[unit]}`,
  weekdays: "工作日",
  onDays: (every, days) =>
    `${every}${every === "每周" ? days.join("、").replaceAll("周", "") : `的${days.join("、")}`}`,
  snoozed: "已推迟",
  done: "已提醒",
  cancelled: "提醒已取消",
  paused: "提醒已暂停",
  pausedWhy: "设下它的那条消息在回收站里，或者已设为不给模型看。",
  alsoPaused: (moved) => `${moved}，相关提醒已暂停`,
  late: (due) => `迟到了 · 原定 ${due}`,
  snooze: "稍后提醒",
  snoozedUntil: (time) => `已推迟到${time}`,
};

export const reminderText = () => ({ en, zh })[language.value];
