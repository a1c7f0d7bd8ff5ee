import type { RouteRecordRaw } from "vue-router";

export const comparisonRoutes: RouteRecordRaw[] = [
  {
    path: "/comparison/:id/",
    component: () => import("@/pages/ComparisonPage.vue"),
    props: true,
    meta: { section: "bots", members: true },
  },
];
