import { createRouter, createWebHistory } from "vue-router";

import PkPage from "@/pages/PkPage.vue";

declare module "vue-router" {
  interface RouteMeta {
    /** The navigation entry to highlight, which also names the tab. */
    section?: string;
    /** Served by `snakeyard watch`, with no site behind it. */
    standalone?: boolean;
  }
}

export const router = createRouter({
  history: createWebHistory(),
  scrollBehavior: (to, from, saved) => (to.path === from.path ? false : (saved ?? { top: 0 })),
  routes: [
    { path: "/", redirect: "/pk/" },
    { path: "/pk/", component: PkPage, meta: { section: "pk" } },
    {
      path: "/pk/:id/",
      component: () => import("@/pages/DuelPage.vue"),
      props: true,
      meta: { section: "pk" },
    },
    {
      path: "/record/:id/",
      component: () => import("@/pages/RecordPage.vue"),
      props: true,
      meta: { section: "replay" },
    },
    {
      path: "/replay/",
      component: () => import("@/pages/ReplayFilePage.vue"),
      meta: { section: "replay" },
    },
    {
      path: "/watch/",
      component: () => import("@/pages/ReplayFilePage.vue"),
      props: { source: "/api/watched-file" },
      meta: { section: "replay", standalone: true },
    },
    { path: "/404/", component: () => import("@/pages/NotFoundPage.vue") },
    { path: "/:unknown(.*)", redirect: () => ({ path: "/404/", query: {} }) },
  ],
});
