// Loads with the drawer of stickers and kaomoji.

import { language } from "./index";

const en = {
  stickers: "Stickers",
  kaomoji: "Kaomoji",
  manage: { stickers: "Manage stickers", kaomoji: "Edit kaomoji" },
  add: "Add stickers",
  notAdded: (name: string, why: string) => `“${name}” wasn’t added. ${why}`,
  noStickers: "Add pictures or GIFs you like. Your companion can send them too.",
  noKaomoji: "No kaomoji yet. Tap the pencil to add some.",
};

const zh: typeof en = {
  stickers: "表情包",
  kaomoji: "颜文字",
  manage: { stickers: "管理表情包", kaomoji: "编辑颜文字" },
  add: "添加表情",
  notAdded: (name, why) => `“${name}”没能添加。${why}`,
  noStickers: "把喜欢的图片或动图加进来，伙伴也会拿来发给你。",
  noKaomoji: "还没有颜文字，点右上角的铅笔加几个吧。",
};

export const drawerText = () => ({ en, zh })[language.value];
