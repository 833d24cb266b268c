// What other screens say of Settings. The rest loads with the app.

const en = {
  title: "Settings",
  newCompanion: "New companion",
  reflection: "Reflect after each chat",
  reflectionText:
    "Once you stop talking, your companion rereads the chat, notes what it missed and writes a diary entry. Each time is one more model call, which a paid provider charges for. Memory works without it.",
};

const zh: typeof en = {
  title: "设置",
  newCompanion: "添加伙伴",
  reflection: "聊完之后回顾一下",
  reflectionText:
    "每聊完一阵，伙伴会重读一遍，补记漏掉的事，再写一篇日记。每次多调用一次模型，付费服务会计费。不开也有记忆。",
};

export const settings = { en, zh };
