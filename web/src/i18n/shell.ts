// The home screen, the conversation list and the keyboard shortcuts.

const en = {
  home: "Home",
  apps: "Apps",
  chat: "Chat",
  memory: "Memory",
  notes: "Notes",
  settings: "Settings",
  setStatus: "Set a status",
  status: "Your status:",
  whoseMemory: "Whose memory?",
  unread: (count: string) => `${count} unread`,
  toReview: (count: string) => `${count} to review`,

  chats: "Chats",
  newCompanion: "New companion",
  typing: "typing…",
  you: "You: ",
  picture: "[Picture]",
  sticker: "[Sticker]",
  draft: "[Draft]",
  unsent: "Not sent",
  sayHello: "Say hello",
  pick: { title: "Who’s on your mind?", text: "Choose a chat from the list." },

  offline: "Offline. What you write goes once you’re back.",

  shortcuts: "Keyboard shortcuts",
  keys: {
    next: "Next chat",
    previous: "Previous chat",
    search: "Search this chat",
    write: "Write a message",
    leave: "Close, or leave the field",
    help: "Show these shortcuts",
  },
};

const zh: typeof en = {
  home: "主屏幕",
  apps: "应用",
  chat: "聊天",
  memory: "记忆",
  notes: "笔记",
  settings: "设置",
  setStatus: "设个状态",
  status: "你的状态：",
  whoseMemory: "看谁的记忆？",
  unread: (count) => `${count} 条未读`,
  toReview: (count) => `${count} 条待确认`,

  chats: "聊天",
  newCompanion: "添加伙伴",
  typing: "正在输入…",
  you: "我：",
  picture: "[图片]",
  sticker: "[表情]",
  draft: "[草稿]",
  unsent: "未发出",
  sayHello: "打个招呼吧",
  pick: { title: "在惦记谁？", text: "从左边选一位，接着聊。" },

  offline: "现在离线。消息照常写，连上就会发出。",

  shortcuts: "键盘快捷键",
  keys: {
    next: "下一个聊天",
    previous: "上一个聊天",
    search: "搜索这个聊天",
    write: "写消息",
    leave: "关闭，或离开输入框",
    help: "查看快捷键",
  },
};

export const shell = { en, zh };
