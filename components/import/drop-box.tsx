import { FolderUp, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, type Ref, useRef } from "react";

type BoxProps = { title: string; hint: string; children: ReactNode };

/** Says what can be dropped, above the buttons that choose it instead. */
export function DropBox({ title, hint, children }: BoxProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 rounded-lg border border-dashed border-edge bg-panel px-4 py-7 text-center">
      <p className="font-medium">{title}</p>
      <p className="text-xs text-muted">{hint}</p>
      <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>
    </div>
  );
}

type FolderProps = Omit<ComponentProps<"input">, "ref"> & {
  ref?: Ref<HTMLButtonElement>;
  onPick: (files: FileList) => void;
};

type Props = FolderProps & { icon: LucideIcon; label: string };

export function ChooseFiles({ icon: Icon, label, ref, onPick, ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button ref={ref} type="button" className="button" onClick={() => input.current?.click()}>
        <Icon className="text-muted" />
        {label}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        onChange={({ target }) => {
          if (target.files) onPick(target.files);
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
        {...rest}
      />
    </>
  );
}

export function ChooseFolder(props: FolderProps): ReactNode {
  return (
    <ChooseFiles icon={FolderUp} label="Choose a folder" {...{ webkitdirectory: "" }} {...props} />
  );
}
