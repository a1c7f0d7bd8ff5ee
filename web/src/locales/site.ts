export const en = {
  nav: {
    main: "Main",
    pk: "Duel",
    replay: "Replays",
    otherLanguage: "中文",
    light: "Light theme",
    dark: "Dark theme",
  },
  direction: { up: "Up", right: "Right", down: "Down", left: "Left" },
  copied: "Copied",
  sure: "Sure?",
  notFound: {
    title: "Nothing here but grass",
    text: "This page does not exist, or it has slithered off.",
    home: "Back to the yard",
  },
  problem: {
    offline: "The server cannot be reached.",
    busy: "The site is too busy. Try again in a moment.",
    flood: "Too many messages at once. Reconnecting…",
    storage: "The server cannot save anything just now ({cause}). Nothing has been lost.",
    too_large: "That is larger than the limit of {kb} KB.",
  },
};

export const zh: typeof en = {
  nav: {
    main: "主导航",
    pk: "对战",
    replay: "录像",
    otherLanguage: "English",
    light: "浅色主题",
    dark: "深色主题",
  },
  direction: { up: "上", right: "右", down: "下", left: "左" },
  copied: "已复制",
  sure: "确定吗？",
  notFound: {
    title: "这里只有一片草地",
    text: "页面不存在，或者已经溜走了。",
    home: "回到院子",
  },
  problem: {
    offline: "无法连接服务器。",
    busy: "网站正忙，请稍后再试。",
    flood: "消息发送过快，正在重新连接…",
    storage: "服务器暂时无法保存数据（{cause}），已有数据没有丢失。",
    too_large: "内容超过了 {kb} KB 的上限。",
  },
};
