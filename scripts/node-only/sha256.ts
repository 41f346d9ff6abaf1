import { hash } from "node:crypto";

/** Node's own is many times as fast as the one that the page needs. */
export const sha256Of = (text: string): string => hash("sha256", text);
