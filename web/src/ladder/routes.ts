import type { RouteRecordRaw } from "vue-router";

export const ladderRoutes: RouteRecordRaw[] = [];
