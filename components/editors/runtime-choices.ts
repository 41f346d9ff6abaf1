import type { Target, Transport } from "@/lib/project/types.ts";
import type { Option } from "../ui/inputs.tsx";

export const targets: Option<Target>[] = [
  { value: "sdk-2", label: "SDK 2", hint: "The newest protocol, and older ones." },
  { value: "sdk-1", label: "SDK 1", hint: "The older SDK, up to 2025-11-25." },
  { value: "askr", label: "Askr", hint: "Askr's own MCP server, on Node 24." },
];

export const transports: Option<Transport>[] = [
  { value: "stdio", label: "stdio", hint: "The host starts it." },
  { value: "http", label: "HTTP", hint: "Hosts call a URL." },
  { value: "both", label: "Both", hint: "Chosen at start-up." },
];
