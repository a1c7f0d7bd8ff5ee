export const en = { nav: { tournaments: "Tournaments" } };

export const zh: typeof en = { nav: { tournaments: "比赛" } };
