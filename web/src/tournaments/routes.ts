import type { RouteRecordRaw } from "vue-router";

export const tournamentRoutes: RouteRecordRaw[] = [];
