import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export type Action = {
  label: string;
  /** Tells apart actions with the same label. */
  id?: string;
  icon: LucideIcon;
  run: () => void;
  shortcut?: string;
  disabled?: boolean;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  startsGroup?: boolean;
};

type Props = {
  actions: Action[];
  align?: "start" | "end";
  onOpen?: () => void;
  children: ReactNode;
};

export function Menu({ actions, align = "end", onOpen, children }: Props): ReactNode {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align={align}
        sideOffset={4}
        collisionPadding={8}
        className="z-50 min-w-44 rounded-lg border border-edge bg-raised p-1 font-sans text-sm font-normal text-ink shadow-lg outline-none"
      >
        {actions.flatMap(
          ({ label, id = label, icon: Icon, run, shortcut, disabled, checked, startsGroup }) => [
            startsGroup && <DropdownMenu.Separator key={`${id}-`} className="my-1 h-px bg-line" />,
            <DropdownMenu.Item
              key={id}
              disabled={disabled}
              onSelect={run}
              {...(checked !== undefined && { role: "menuitemradio", "aria-checked": checked })}
              className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-disabled:opacity-40 data-highlighted:bg-hover"
            >
              <Icon className="text-muted" />
              <span className="max-w-64 grow truncate">{label}</span>
              {shortcut && (
                <kbd aria-hidden className="pl-4 font-sans text-xs text-muted">
                  {shortcut}
                </kbd>
              )}
              {checked && <Check className="text-accent-ink" />}
            </DropdownMenu.Item>,
          ],
        )}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
