import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

export type Branch = {
  /** Its keys from the root, joined by dots. */
  path: string;
  name: string;
  type: string;
  about: string;
  isTicked: boolean;
  /** It cannot be unticked. */
  isFixed?: boolean;
  /** Asked for only when it is unfolded, as types refer to each other without end. */
  inside?: () => Branch[];
};

type Props = {
  branches: Branch[];
  onTick: (path: string, on: boolean) => void;
  /** Whether what is ticked starts unfolded. */
  showsTicked?: boolean;
};

export function TickTree({ branches, ...rest }: Props): ReactNode {
  // What is ticked at first stands on top, and then no row moves under the pointer.
  const [first] = useState(
    () => new Set(branches.filter(({ isTicked }) => isTicked).map(({ path }) => path)),
  );
  const sorted = branches.toSorted((a, b) => +first.has(b.path) - +first.has(a.path));
  return (
    <ul>
      {sorted.map((branch) => (
        <Row key={branch.path} branch={branch} {...rest} />
      ))}
    </ul>
  );
}

function Row({ branch, ...rest }: Omit<Props, "branches"> & { branch: Branch }): ReactNode {
  const { path, name, type, about, isTicked, isFixed, inside } = branch;
  const [open, setOpen] = useState(Boolean(rest.showsTicked) && isTicked);
  return (
    <li>
      <div className="flex h-7 items-center rounded-md pr-2 text-xs hover:bg-hover">
        {inside ? (
          <button
            type="button"
            aria-label={`Fields of ${path}`}
            aria-expanded={open}
            className="flex size-6 shrink-0 cursor-pointer items-center justify-center text-muted"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight className={`size-3 ${open ? "rotate-90" : ""}`} />
          </button>
        ) : (
          <span className="w-6 shrink-0" />
        )}
        <label title={about} className="flex h-full min-w-0 grow cursor-pointer items-center gap-2">
          <input
            type="checkbox"
            aria-label={path}
            className="size-3.5 shrink-0 cursor-pointer accent-accent"
            checked={isTicked}
            disabled={isFixed}
            onChange={({ target }) => rest.onTick(path, target.checked)}
          />
          <span className="max-w-4/5 shrink-0 truncate font-mono">{name}</span>
          <span className="truncate font-mono text-muted sm:max-w-2/5">{type}</span>
          <span className="min-w-0 flex-1 truncate text-muted max-sm:hidden">{about}</span>
        </label>
      </div>
      {inside && open && (
        <div className="ml-3 border-l pl-1">
          <TickTree branches={inside()} {...rest} />
        </div>
      )}
    </li>
  );
}
