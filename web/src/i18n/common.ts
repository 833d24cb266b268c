const en = {
  appName: "Dianji",
  back: "Back",
  close: "Close",
  save: "Save",
  saved: "Saved",
  undo: "Undo",
  toTrash: "Move to trash",
  erase: "Erase…",
  erased: "Erased for good",
  optional: "Optional",
  loading: "Loading",
  loadFailed: "That didn’t load",
  tryAgain: "Try again",
  toChat: "Go to the chat",
  startChat: "Start chatting",
  today: "Today",
  yesterday: "Yesterday",
  tomorrow: "Tomorrow",
};

const zh: typeof en = {
  appName: "惦记",
  back: "返回",
  close: "关闭",
  save: "保存",
  saved: "已保存",
  undo: "撤销",
  toTrash: "移到回收站",
  erase: "彻底删除…",
  erased: "已彻底删除",
  optional: "选填",
  loading: "正在加载",
  loadFailed: "没能加载出来",
  tryAgain: "再试一次",
  toChat: "去聊天",
  startChat: "开始聊天",
  today: "今天",
  yesterday: "昨天",
  tomorrow: "明天",
};

export const common = { en, zh };

const problemsEn = {
  no_answer: "Can’t reach Dianji. Check your connection, and that the server is running.",
  unexpected: "Something went wrong. Please try again.",
  wrong_password: "That name and password don’t match.",
  not_your_password: "That isn’t your password.",
  too_many_attempts: "Too many tries. Wait a little, then try again.",
  link_expired: "This link has expired or has been used.",
  name_taken: "Someone else signs in with this name. Choose another.",
  admin_only: "Only the administrator can do this.",
  no_lan: "The computer that runs Dianji is not on a local network. Connect it to Wi-Fi first.",
  nothing_to_answer: "No message is waiting for a reply.",
  not_copied: "The browser didn’t allow copying. Select the text above instead.",
  too_many_selected: "At most 10,000 messages can be selected at once.",
  no_model: "There is no model yet. Choose one in model settings; your message is kept.",
};

const problemsZh: typeof problemsEn = {
  no_answer: "连不上惦记。请检查网络，并确认服务还在运行。",
  unexpected: "出了点问题，请再试一次。",
  wrong_password: "名字或密码不对。",
  not_your_password: "密码不对。",
  too_many_attempts: "试的次数太多了，稍等一会儿再来。",
  link_expired: "链接已过期，或者已经用过了。",
  name_taken: "已经有人用这个名字登录了，请换一个。",
  admin_only: "只有管理员可以这样做。",
  no_lan: "运行惦记的电脑不在局域网里，请先给它连上 Wi-Fi。",
  nothing_to_answer: "现在没有等待回复的消息。",
  not_copied: "浏览器不让复制，请直接选取上面的文字。",
  too_many_selected: "一次最多选 10,000 条消息。",
  no_model: "还没有可用的模型。去模型设置里选一个吧，你的消息已经存好了。",
};

/** Sentences by problem code. */
export const problems = { en: problemsEn, zh: problemsZh };
