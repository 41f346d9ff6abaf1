// Several sites can share an origin, and with it the browser's storage.
export const PREFIX = "mcp-server-generator";

export const THEME_KEY = `${PREFIX}:theme`;
export const OPEN_KEY = `${PREFIX}:open`;
export const SELECTION_KEY = `${PREFIX}:selection`;
export const RESCUE_PREFIX = `${PREFIX}:rescue:`;
