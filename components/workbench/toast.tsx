import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dismiss, useNotice } from "@/lib/store/notice.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { SeverityIcon } from "../ui/severity-icon.tsx";

export function Toast(): ReactNode {
  const notice = useNotice((state) => state.notice);
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-12 z-60 flex justify-end"
    >
      {notice && (
        <div
          role={notice.failure ? "alert" : undefined}
          className="pointer-events-auto flex max-w-xl items-center gap-2.5 rounded-lg border border-edge bg-raised py-1.5 pr-1.5 pl-3.5 shadow-lg"
        >
          {notice.failure && <SeverityIcon severity="error" />}
          <p className="line-clamp-12 wrap-anywhere whitespace-pre-line">{notice.message}</p>
          {notice.action && (
            <button type="button" className="button h-7" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      )}
    </div>
  );
}
