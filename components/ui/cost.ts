import { figure } from "@/lib/counted.ts";

/** "12.4 kB · about 3,100 tokens". */
export function describeCost({ bytes, tokens }: { bytes: number; tokens: number }): string {
  return `${describeBytes(bytes)} · about ${figure(tokens)} tokens`;
}

export function describeBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
