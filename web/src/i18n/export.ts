// Taking everything, or one chat, out. Loads with Settings.

import { language } from "./index";

const en = {
  everything: "Export everything",
  everythingDetail: "Chats, memory and pictures, as one zip",
  first: "Export everything first",
  firstDetail: "You can import it again later",
  chat: "Export this chat",
  chatNote: "Only the words. To keep memory and pictures too, export everything in Settings.",
  markdown: "As Markdown",
  markdownDetail: "To read, print or keep in your notes",
  sillytavern: "For SillyTavern",
  sillytavernDetail: "A JSONL chat file",
  sending: "Downloading…",
  sent: (size: string) =>
    `Your browser has been sent all of it (${size}). Check that it is in your downloads, and keep it safe: anyone who has it can read it.`,
  cutOff: "The download was cancelled or cut off, so the file is not complete. Tap to try again.",
  unknown: "Can’t tell whether the download finished. Check your downloads, or tap to try again.",
};

const zh: typeof en = {
  everything: "导出全部数据",
  everythingDetail: "聊天、记忆和图片，打成一个 zip",
  first: "先导出全部数据",
  firstDetail: "以后还能再导入回来",
  chat: "导出聊天记录",
  chatNote: "只含文字。想连记忆和图片一起保存，请在设置里导出全部数据。",
  markdown: "导出为 Markdown",
  markdownDetail: "方便阅读、打印，或存进笔记",
  sillytavern: "导出到 SillyTavern",
  sillytavernDetail: "酒馆能读的 JSONL 聊天文件",
  sending: "正在下载…",
  sent: (size) =>
    `已全部传给浏览器（${size}）。请确认文件在下载列表里，并妥善保管：拿到它的人都能看到里面的内容。`,
  cutOff: "下载被取消或中断了，文件不完整。点一下可以重试。",
  unknown: "无法确认是否下载完成。请查看下载列表，或点一下重试。",
};

export const exportText = () => ({ en, zh })[language.value];
