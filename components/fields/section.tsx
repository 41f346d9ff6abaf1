import { type ReactNode, useId } from "react";

type Props = { title: string; hint?: ReactNode; action?: ReactNode; children?: ReactNode };

export function Section({ title, hint, action, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-3 border-t pt-6">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <h3 id={id} className="text-[0.875rem] font-semibold">
            {title}
          </h3>
          {hint && <p className="mt-0.5 text-xs text-muted">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
