import type { RouteRecordRaw } from "vue-router";

const section = "tournaments";
const planPage = () => import("@/pages/TournamentPlanPage.vue");

export const tournamentRoutes: RouteRecordRaw[] = [
  {
    path: "/tournaments/",
    component: () => import("@/pages/TournamentsPage.vue"),
    meta: { section },
  },
  { path: "/tournaments/new/", component: planPage, meta: { section, members: true } },
  {
    path: "/tournaments/join/:code/",
    component: () => import("@/pages/TournamentJoinPage.vue"),
    props: true,
    meta: { section, members: true },
  },
  {
    path: "/tournaments/:id/",
    component: () => import("@/pages/TournamentPage.vue"),
    props: true,
    meta: { section },
  },
  {
    path: "/tournaments/:id/edit/",
    component: planPage,
    props: true,
    meta: { section, members: true },
  },
  {
    path: "/tournaments/:id/projector/",
    component: () => import("@/pages/ProjectorPage.vue"),
    props: true,
    meta: { section },
  },
];
