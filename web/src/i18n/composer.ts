const LONGEST_NAME = 32;

function short(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join("")}…` : name;
}

const en = {
  message: "Message",
  placeholder: "Message…",
  caption: "Caption…",
  send: "Send",
  drawer: "Stickers and kaomoji",
  camera: "Take a photo",
  addPictures: "Add pictures",
  dropHere: "Drop pictures to add them",
  pictures: "Chosen pictures",
  removePicture: (name: string) => `Remove ${name}`,
  noPreview: "This browser can’t preview it, but it can be sent.",
  quoting: (name: string) => `Replying to ${name}`,
  quotingYourself: "Quoting yourself",
  removeQuote: "Remove the quote",
  kinds: { picture: "[Picture] ", sticker: "[Sticker] " },
  tooLong: (length: string, most: string) =>
    `${length} characters is too long: a message holds ${most}. Send it in parts.`,
  tooLarge: (name: string) => `“${short(name)}” is too large: a picture can be up to 25 MiB.`,
  noPicture: (name: string) => `“${short(name)}” isn’t a picture such as a JPEG, PNG or HEIC.`,
  tooMany: (most: number) => `Up to ${most} pictures go at once. The rest were left out.`,
  moreLeftOut: (count: number) => `${count} more couldn’t be added.`,
  notKept: "This device’s storage is full or blocked. Keep this page open until all is sent.",
  pictureLost: "This device no longer has the picture. Please choose it again.",
  refusals: {
    too_large: "It is larger than the server accepts.",
    not_a_picture: "That file isn’t a picture.",
    damaged_picture: "The picture’s file is cut off or damaged.",
    too_many_pixels: "A picture can have up to 120 megapixels.",
    missing_refs: "That sticker or picture has been deleted.",
  },
};

const zh: typeof en = {
  message: "消息",
  placeholder: "说点什么…",
  caption: "配句话…",
  send: "发送",
  drawer: "表情包和颜文字",
  camera: "拍照",
  addPictures: "添加图片",
  dropHere: "松手即可添加图片",
  pictures: "已选的图片",
  removePicture: (name) => `移除 ${name}`,
  noPreview: "这个浏览器没法预览，但可以发送。",
  quoting: (name) => `回复${name}`,
  quotingYourself: "引用自己的话",
  removeQuote: "取消引用",
  kinds: { picture: "[图片] ", sticker: "[表情] " },
  tooLong: (length, most) => `已有 ${length} 字，一条消息最多 ${most} 字，请分几条发。`,
  tooLarge: (name) => `“${short(name)}”太大了，一张图片最大 25 MiB。`,
  noPicture: (name) => `“${short(name)}”不是可以发送的图片。`,
  tooMany: (most) => `一次最多发 ${most} 张，多出的没有添加。`,
  moreLeftOut: (count) => `另有 ${count} 个文件没能添加。`,
  notKept: "这台设备的存储已满或被禁用。消息发出之前，请不要关闭页面。",
  pictureLost: "这台设备上已经没有这张图片了，请重新选一次。",
  refusals: {
    too_large: "超过了服务器允许的大小。",
    not_a_picture: "这个文件不是图片。",
    damaged_picture: "图片文件不完整或已损坏。",
    too_many_pixels: "一张图片最多 1.2 亿像素。",
    missing_refs: "这个表情或图片已经被删除了。",
  },
};

export const composer = { en, zh };
