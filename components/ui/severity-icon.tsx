import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "@/lib/check/problem.ts";

export function SeverityIcon({ severity }: Pick<Problem, "severity">): ReactNode {
  return severity === "error" ? (
    <CircleX aria-label="Error" className="size-3.5 text-danger" />
  ) : (
    <TriangleAlert aria-label="Warning" className="size-3.5 text-warning" />
  );
}
