import { registrationKinds } from "./choices.ts";
import type { Project } from "./types.ts";

export const nameOf = ({ server }: Project): string => server.name || "Unnamed server";

/** For example "2 tools, 1 prompt". */
export function describeContents(project: Project): string {
  const counts = registrationKinds.flatMap((kind) => {
    const { length } = project[kind];
    return length === 0 ? [] : `${length} ${length === 1 ? kind.slice(0, -1) : kind}`;
  });
  return counts.join(", ") || "Empty";
}
