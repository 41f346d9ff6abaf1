import type { SettingDefinition } from "../../environment.ts";

/** Stands for the src/settings.ts that is generated for each project. */
export const settingDefinitions: Record<string, SettingDefinition> = {};
