// Choosing the look, and pictures for it. Loads with Settings.

import { language } from "./index";

const en = {
  title: "Appearance",
  everywhere: "Changes show on all your devices at once.",
  preview: "Preview",
  sample: ["Home yet?", "Almost!"],
  scheme: "Light or dark",
  schemes: { system: "System", light: "Light", dark: "Dark" },
  theme: "Theme",
  wallpaper: "Wallpaper",
  background: "Chat background",
  textSize: "Text size",
  letter: "A",
  textSizes: ["Smallest", "Small", "Standard", "Large", "Largest"],
  ownPicture: "Picture",
  choosePicture: "Choose a picture",
  anotherPicture: "Choose another picture",
  changeAvatar: "Change avatar",
  removeAvatar: "Remove avatar",
  refusals: {
    too_large: "A picture can be up to 25 MB.",
    animation_too_large: "The animation is too long or too large.",
    too_many_stickers: "There is room for 300 stickers. Delete one first.",
  },
  crop: {
    title: "Move and zoom",
    area: "The part to keep. Move it with the arrow keys; zoom with plus and minus.",
    zoom: "Zoom",
    use: "Use as avatar",
  },
};

const zh: typeof en = {
  title: "外观",
  everywhere: "改动会马上同步到你的所有设备。",
  preview: "预览",
  sample: ["到家了吗？", "快啦！"],
  scheme: "明暗",
  schemes: { system: "跟随系统", light: "浅色", dark: "深色" },
  theme: "主题",
  wallpaper: "壁纸",
  background: "聊天背景",
  textSize: "字号",
  letter: "字",
  textSizes: ["最小", "较小", "标准", "较大", "最大"],
  ownPicture: "图片",
  choosePicture: "选一张图片",
  anotherPicture: "换一张图片",
  changeAvatar: "更换头像",
  removeAvatar: "移除头像",
  refusals: {
    too_large: "图片不能超过 25 MB。",
    animation_too_large: "这张动图太长或太大了。",
    too_many_stickers: "最多只能放 300 个表情，先删掉一些吧。",
  },
  crop: {
    title: "移动和缩放",
    area: "要保留的部分。用方向键移动，用加号和减号缩放。",
    zoom: "缩放",
    use: "设为头像",
  },
};

export const appearanceText = () => ({ en, zh })[language.value];
