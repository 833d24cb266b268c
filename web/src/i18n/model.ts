// Downloading a local model, which the chat shows too.

const en = {
  ready: "Downloaded and ready",
  download: (size: string) => `Download (${size})`,
  downloading: "Downloading",
  converting: "Preparing the model",
  otherSource: "Use a mirror or a folder",
  mirror: "Mirror",
  mirrorHint: "For when Hugging Face is out of reach.",
  folder: "Folder",
  folderHint: (name: string) =>
    `A folder on the computer hosting Dianji with the files of ${name}.`,
  useFolder: "Load from the folder",
  switchSource: "Switch to this source",
};

const zh: typeof en = {
  ready: "已下载，可以用了",
  download: (size) => `下载（${size}）`,
  downloading: "正在下载",
  converting: "正在准备模型",
  otherSource: "改用镜像或本地文件夹",
  mirror: "镜像地址",
  mirrorHint: "连不上 Hugging Face 时使用。",
  folder: "文件夹",
  folderHint: (name) => `运行惦记的电脑上，存有 ${name} 文件的文件夹。`,
  useFolder: "从文件夹载入",
  switchSource: "改用这个来源",
};

export const model = { en, zh };
