// Several sites can share an origin, and with it the browser's storage.
const PREFIX = "mcp-server-generator";

export const THEME_KEY = `${PREFIX}:theme`;
export const PROJECT_KEY = `${PREFIX}:project`;
export const UNREADABLE_KEY = `${PREFIX}:unreadable`;
