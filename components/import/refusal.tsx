import type { ReactNode } from "react";
import { SeverityIcon } from "../ui/severity-icon.tsx";

export function Refusal({ message }: { message?: string }): ReactNode {
  if (!message) return null;
  return (
    <p role="alert" className="flex gap-2 rounded-md bg-danger-soft px-3 py-2 [&>svg]:mt-[3px]">
      <SeverityIcon severity="error" />
      <span className="line-clamp-6 wrap-anywhere">{message}</span>
    </p>
  );
}
