// The titles of the themes, wallpapers and chat backgrounds.

const en = {
  themes: {
    persimmon: "Persimmon",
    celadon: "Celadon",
    indigo: "Indigo",
    blossom: "Blossom",
    ink: "Ink",
  },
  wallpapers: { hills: "Hills", moon: "Moon", waves: "Waves", osmanthus: "Flowers", glow: "Glow" },
  backgrounds: {
    plain: "Plain",
    wash: "Wash",
    dots: "Dots",
    grid: "Squares",
    petals: "Petals",
    stars: "Stars",
  },
};

const zh: typeof en = {
  themes: { persimmon: "柿子", celadon: "青瓷", indigo: "靛蓝", blossom: "桃花", ink: "水墨" },
  wallpapers: { hills: "远山", moon: "月色", waves: "海浪", osmanthus: "桂花", glow: "霞光" },
  backgrounds: {
    plain: "素色",
    wash: "晕染",
    dots: "圆点",
    grid: "方格",
    petals: "落花",
    stars: "星星",
  },
};

export const looks = { en, zh };
