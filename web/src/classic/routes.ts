import type { RouteRecordRaw } from "vue-router";

const meta = { section: "classic" };

export const classicRoutes: RouteRecordRaw[] = [
  { path: "/classic/", component: () => import("@/pages/ClassicPage.vue"), meta },
  { path: "/classic/autopilot/", component: () => import("@/pages/AutopilotPage.vue"), meta },
  {
    path: "/classic/run/:id/",
    component: () => import("@/pages/ClassicRunPage.vue"),
    props: true,
    meta,
  },
];
