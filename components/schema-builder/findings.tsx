import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";

const SHOWN_DETAILS = 12;

type Props = { id: string; ok?: boolean; verdict?: string; details: string[] };

/** What was made of the text in a box. Screen readers hear it change. */
export function Findings({ id, ok, verdict, details }: Props): ReactNode {
  const Icon = ok ? CircleCheck : CircleX;
  const more = details.length - SHOWN_DETAILS;
  return (
    <div id={id} aria-live="polite" className="space-y-1 text-xs wrap-anywhere">
      {verdict && (
        <p className={`flex gap-1.5 font-medium ${ok ? "text-success" : "text-danger"}`}>
          <Icon className="mt-0.5 size-3.5" />
          {verdict}
        </p>
      )}
      {[...details.slice(0, SHOWN_DETAILS), ...(more > 0 ? [`And ${more} more.`] : [])].map(
        (detail, index) => (
          <p key={index} className="pl-5">
            {detail}
          </p>
        ),
      )}
    </div>
  );
}
