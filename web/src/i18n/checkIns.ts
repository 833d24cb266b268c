// Check-ins: their settings, and why one was written. Loads on demand.

import type { Why } from "../api/types";
import { formatMoment } from "./format";
import { language } from "./index";

type Occasion = NonNullable<Why["occasion"]>;
const when = ({ at }: Occasion) => (at ? formatMoment(new Date(at)) : "");

const en = {
  group: "Keeping in touch",
  title: "Check-ins",
  about:
    "Your companions write first when they have a reason: a plan that has just passed, a birthday, something left open. Each check-in costs one call to your model.",
  limits: (each: number, all: number) =>
    `At most ${each} a day from each, and ${all} in all. If you don’t answer they wait longer, and stop after three.`,
  howOften: "How often",
  writesFirst: "Writes first",
  frequencies: { off: "Off", rare: "Rarely", normal: "Normal", often: "Often" },
  stopped: "The last three went unanswered, so it waits for you to write.",
  quiet: "Quiet hours",
  from: "From",
  until: "Until",
  quietHint:
    "In your account’s time zone. Reminders still come. Set both to the same time for no quiet hours.",
  occasion: "The occasion",
  why: (occasion: Occasion): string =>
    ({
      plan: "I wrote first because the time of your plan had passed.",
      anniversary: "I wrote first because it was a birthday or an anniversary.",
      festival: `I wrote first because it was ${occasion.festival}.`,
      status: "I wrote first because you had set a new status.",
      thread: "I wrote first because this was still on my mind.",
      highlight: "I wrote first because of a highlight from this day in an earlier year.",
      reminder: `This was your reminder for ${when(occasion)}${occasion.late ? ", and it came late" : ""}.`,
    })[occasion.kind],
};

const zh: typeof en = {
  group: "保持联系",
  title: "主动问候",
  about:
    "有由头的时候，伙伴会先来找你：刚过去的安排、谁的生日、没聊完的事。每次问候会调用一次模型。",
  limits: (each, all) =>
    `每个伙伴每天最多 ${each} 次，合计最多 ${all} 次。你不回，间隔就会拉长，连着三次没回就不再发。`,
  howOften: "频率",
  writesFirst: "主动问候",
  frequencies: { off: "关闭", rare: "偶尔", normal: "适中", often: "经常" },
  stopped: "最近三次你都没回，它在等你先开口。",
  quiet: "免打扰时段",
  from: "从",
  until: "到",
  quietHint: "按账号的时区计算。提醒不受影响。两个时间相同，就是不设免打扰。",
  occasion: "由头",
  why: (occasion) =>
    ({
      plan: "你提过的安排刚过去，所以我来问问。",
      anniversary: "那天是生日或纪念日，所以我先来找你。",
      festival: `那天是${occasion.festival}，所以我先来找你。`,
      status: "看到你换了状态，所以我先来找你。",
      thread: "我还惦记着这件事，所以先来找你。",
      highlight: "往年的这一天有条收藏，所以我先来找你。",
      reminder: `这是你定在${when(occasion)} 的提醒${occasion.late ? "，它迟到了" : ""}。`,
    })[occasion.kind],
};

export const checkInText = () => ({ en, zh })[language.value];
