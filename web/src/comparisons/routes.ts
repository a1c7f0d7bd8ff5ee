import type { RouteRecordRaw } from "vue-router";

export const comparisonRoutes: RouteRecordRaw[] = [];
