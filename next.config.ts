import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants.js";

export default function config(phase: string): NextConfig {
  return {
    output: "export",
    // Relative URLs let one export work from any folder of any host.
    assetPrefix: phase === PHASE_DEVELOPMENT_SERVER ? undefined : ".",
    turbopack: { root: import.meta.dirname },
    // `npm run typecheck` does this, so starting the app does not wait for it.
    typescript: { ignoreBuildErrors: true },
    devIndicators: false,
    agentRules: false,
    experimental: { agentUpgrade: false },
  };
}
