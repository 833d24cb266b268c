// Settings → Notifications. Loads with Settings.

import { language } from "./index";

const en = {
  title: "Notifications",
  here: "On this device",
  turnOn: "Notify me here",
  invitation: "Hear from your companions while Dianji is closed",
  invitationText: "Check-ins, reminders and replies. Only this device can read them.",
  missing: {
    inApp: {
      title: "This is another app’s browser",
      text: "It can’t show notifications. Tap its ··· menu and open Dianji in Safari or Chrome.",
    },
    https: {
      title: "This address has no HTTPS",
      text: "Browsers allow notifications only on addresses that start with https://.",
    },
    homeScreen: {
      title: "Add Dianji to your Home Screen",
      text: "An iPhone or iPad notifies only from there. Tap Share, then Add to Home Screen. Open Dianji from its icon, and come back to this page.",
    },
    oldIos: {
      title: "This needs iOS 16.4 or later",
      text: "Update your iPhone or iPad, and check that Lockdown Mode is off.",
    },
    unsupported: {
      title: "This browser can’t receive notifications",
      text: "Try Chrome, Edge, Firefox or Safari, in a window that isn’t private.",
    },
    denied: {
      title: "Notifications are blocked",
      text: "Allow them in the site’s settings, beside the address bar. For an app on the Home Screen, allow them in the phone’s own Settings.",
    },
  },
  orAnApp: "Or use one of the apps below. They need none of this.",
  https: {
    title: "The shortest way to HTTPS",
    tailscale:
      "Install Tailscale on the computer and the phone. Run this on the computer, and open the address that it prints:",
    caddy: "Or, with a domain that leads to the computer, let Caddy get the certificate:",
  },
  notAllowed: "The browser wasn’t given permission. Tap again, and choose Allow.",
  noService:
    "The browser couldn’t reach its push service. That is usual for Chrome in mainland China, and in private windows. Use one of the apps below.",
  elsewhere: "Also sent to",
  add: "Through another app",
  addNote: "Without previews, these say only “A new message”.",
  browser: "A browser",
  isOn: "Notifications are on",
  apps: {
    bark: {
      name: "Bark",
      fits: "A free app for iPhone",
      label: "Bark address",
      how: "Open Bark, copy any of its sample addresses, and paste it here as it is.",
    },
    ntfy: {
      name: "ntfy",
      fits: "A free app for Android and iPhone",
      label: "Topic or its address",
      how: "Subscribe to this topic in the ntfy app first, or paste one of your own. Whoever knows its name can read it, so it won’t be shown again.",
    },
    serverchan: {
      name: "ServerChan",
      fits: "Arrives in WeChat",
      label: "SendKey",
      how: "Sign in at sct.ftqq.com and copy your SendKey. The free plan allows about five pushes a day.",
    },
  },
  copyTopic: "Copy this topic",
  copied: "Copied",
  token: "Access token",
  protected: "The topic is protected",
  addAndTest: "Add and test",
  previews: "Show previews",
  previewsHere: "The name and the words show on the lock screen.",
  previewsThere: (app: string) => `${app} can then read the name and the words.`,
  test: "Test",
  tested: "Sent. It should arrive in a moment.",
  sent: (moment: string) => `Last sent: ${moment}`,
  added: (moment: string) => `Added: ${moment}`,
  failed: (moment: string) => `Last failure: ${moment}.`,
  opens: (address: string) => `A tap opens ${address}`,
  opensNothing: "A tap can’t open Dianji yet. Open this page on your phone, and tap Test there.",
  remove: "Remove",
  turnOff: "Turn off",
  removeAsk: "Stop notifying here?",
  removeText: "Its address is erased. You can add it again at any time.",
};

const zh: typeof en = {
  title: "通知",
  here: "这台设备",
  turnOn: "在这里通知我",
  invitation: "关掉惦记，也能收到消息",
  invitationText: "问候、提醒和回复都会通知你，内容只有这台设备能读到。",
  missing: {
    inApp: {
      title: "这是应用内置的浏览器",
      text: "它收不到通知。请点右上角的 ··· 菜单，选择在浏览器中打开。",
    },
    https: {
      title: "这个地址没有 HTTPS",
      text: "只有以 https:// 开头的地址，浏览器才允许发通知。",
    },
    homeScreen: {
      title: "先把惦记添加到主屏幕",
      text: "iPhone 和 iPad 只给主屏幕上的网页发通知。点“分享”，再点“添加到主屏幕”，然后从图标打开惦记，回到这一页。",
    },
    oldIos: {
      title: "需要 iOS 16.4 或更新的系统",
      text: "请升级系统，并确认没有开启锁定模式。",
    },
    unsupported: {
      title: "这个浏览器收不到通知",
      text: "换 Chrome、Edge、Firefox 或 Safari 试试，不要用无痕窗口。",
    },
    denied: {
      title: "通知被禁止了",
      text: "请在地址栏旁的网站设置里允许通知。如果是从主屏幕打开的，就到手机的系统设置里允许。",
    },
  },
  orAnApp: "也可以改用下面的应用，它们没有这些要求。",
  https: {
    title: "用上 HTTPS 最快的办法",
    tailscale: "在电脑和手机上都装好 Tailscale，在电脑上运行这条命令，再用手机打开它给出的地址：",
    caddy: "如果有指向这台电脑的域名，也可以让 Caddy 自动申请证书：",
  },
  notAllowed: "浏览器还没得到许可。请再点一次，并选择“允许”。",
  noService:
    "浏览器连不上它的推送服务。在中国大陆用 Chrome，或者在无痕窗口里，通常都会这样。请改用下面的应用。",
  elsewhere: "还会通知到",
  add: "通过其他应用",
  addNote: "除非打开预览，它们只会说“你有一条新消息”。",
  browser: "浏览器",
  isOn: "通知已开启",
  apps: {
    bark: {
      name: "Bark",
      fits: "iPhone 上的免费应用",
      label: "Bark 地址",
      how: "打开 Bark，复制任意一条示例地址，原样粘贴到这里。",
    },
    ntfy: {
      name: "ntfy",
      fits: "安卓和 iPhone 都能用的免费应用",
      label: "主题或它的地址",
      how: "先在 ntfy 里订阅这个主题，或者粘贴你自己的。知道主题名就能读到通知，所以添加后不会再显示。",
    },
    serverchan: {
      name: "Server酱",
      fits: "发到微信里",
      label: "SendKey",
      how: "登录 sct.ftqq.com，复制你的 SendKey。免费版每天大约能发五条。",
    },
  },
  copyTopic: "复制这个主题",
  copied: "已复制",
  token: "访问令牌",
  protected: "主题设了访问权限",
  addAndTest: "添加并测试",
  previews: "显示预览",
  previewsHere: "锁屏上会显示名字和消息内容。",
  previewsThere: (app) => `打开后，名字和消息内容能被 ${app} 读到。`,
  test: "测试",
  tested: "已发出，应该马上就到。",
  sent: (moment) => `最近发送：${moment}`,
  added: (moment) => `添加于：${moment}`,
  failed: (moment) => `最近一次失败：${moment}。`,
  opens: (address) => `点通知会打开 ${address}`,
  opensNothing: "点通知还打不开惦记。请在手机上打开这一页，再点一次“测试”。",
  remove: "移除",
  turnOff: "关闭通知",
  removeAsk: "不再通知到这里？",
  removeText: "它的地址会被清除，以后随时可以重新添加。",
};

export const notificationText = () => ({ en, zh })[language.value];
