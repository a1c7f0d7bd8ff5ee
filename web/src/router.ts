import { createRouter, createWebHistory } from "vue-router";

import { adminRoutes } from "@/admin/routes";
import { arenaRoutes } from "@/arena/routes";
import { classicRoutes } from "@/classic/routes";
import { comparisonRoutes } from "@/comparisons/routes";
import { ladderRoutes } from "@/ladder/routes";
import PkPage from "@/pages/PkPage.vue";
import { useMe } from "@/stores/me";
import { tournamentRoutes } from "@/tournaments/routes";

declare module "vue-router" {
  interface RouteMeta {
    /** The navigation entry to highlight, which also names the tab. */
    section?: string;
    /** Served by `snakeyard watch`, with no site behind it. */
    standalone?: boolean;
    /** For account holders only. */
    members?: boolean;
    /** Logging in or signing up. */
    entrance?: boolean;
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
      path: "/challenge/:id/",
      component: () => import("@/pages/ChallengePage.vue"),
      props: true,
      meta: { section: "pk" },
    },
    {
      path: "/ranklist/",
      component: () => import("@/pages/RanklistPage.vue"),
      meta: { section: "ranklist" },
    },
    {
      path: "/player/:id(\\d{1,9})/",
      component: () => import("@/pages/ProfilePage.vue"),
      props: true,
    },
    {
      path: "/login/",
      component: () => import("@/pages/EntrancePage.vue"),
      meta: { entrance: true },
    },
    {
      path: "/signup/",
      component: () => import("@/pages/EntrancePage.vue"),
      props: { signingUp: true },
      meta: { entrance: true },
    },
    {
      path: "/account/",
      component: () => import("@/pages/AccountPage.vue"),
      meta: { members: true },
    },
    {
      path: "/record/",
      component: () => import("@/pages/RecordsPage.vue"),
      meta: { section: "records" },
    },
    {
      path: "/record/:id/",
      component: () => import("@/pages/RecordPage.vue"),
      props: true,
      meta: { section: "records" },
    },
    {
      path: "/replay/",
      component: () => import("@/pages/ReplayFilePage.vue"),
      meta: { section: "records" },
    },
    {
      path: "/watch/",
      component: () => import("@/pages/ReplayFilePage.vue"),
      props: { source: "/api/watched-file" },
      meta: { section: "records", standalone: true },
    },
    {
      path: "/user/bot/",
      component: () => import("@/pages/BotsPage.vue"),
      meta: { section: "bots", members: true },
    },
    {
      path: "/user/bot/:id/",
      component: () => import("@/pages/BotEditorPage.vue"),
      props: true,
      meta: { section: "bots", members: true },
    },
    ...arenaRoutes,
    ...classicRoutes,
    ...ladderRoutes,
    ...adminRoutes,
    ...comparisonRoutes,
    ...tournamentRoutes,
    { path: "/404/", component: () => import("@/pages/NotFoundPage.vue") },
    { path: "/:unknown(.*)", redirect: () => ({ path: "/404/", query: {} }) },
  ],
});

router.beforeEach(async (to) => {
  if (to.meta.standalone) return true;
  const me = useMe();
  await me.whenLoaded();
  return !to.meta.members || !!me.account || { path: "/login/", query: { next: to.fullPath } };
});
