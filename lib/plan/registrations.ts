import { memoize } from "../memo.ts";
import type { Registration, RegistrationKind } from "../project/types.ts";
import { uniqueNames } from "../unique.ts";
import { camelName, fileStem, type Name } from "./names.ts";

export type Planned<Item extends Registration> = {
  item: Item;
  /** The file with the contract and the call to the SDK. */
  path: string;
  handlerPath: string;
  /** For the code that lists a template's resources. */
  listPath: string;
  /** For the code that suggests values as the user types. */
  completePath: string;
  registerName: Name;
  handlerName: Name;
  /** Whether there are secrets to keep out of what own code returns. */
  masks: boolean;
};

const wantedNames = memoize((item: Registration, kind: RegistrationKind) => {
  const noun = kind.slice(0, -1);
  const stem = fileStem(item.name, noun);
  return {
    item,
    kind,
    stem,
    registerName: camelName(`register_${stem}`, "register"),
    handlerName: camelName(stem, noun),
  };
});

// The same object for as long as nothing in it changes, so that the emitters can reuse their work.
const planned = memoize(
  (
    { item, kind, handlerName }: ReturnType<typeof wantedNames>,
    stem: string,
    registerName: Name,
    masks: boolean,
  ): Planned<Registration> => ({
    item,
    path: `src/${kind}/${stem}.ts`,
    handlerPath: `src/handlers/${kind}/${stem}.ts`,
    listPath: `src/handlers/${kind}/${stem}.list.ts`,
    completePath: `src/handlers/${kind}/${stem}.complete.ts`,
    registerName,
    handlerName,
    masks,
  }),
);

/** `uniqueName` serves all kinds, because src/server.ts imports their functions side by side. */
export function planRegistrations<Item extends Registration>(
  items: readonly Item[],
  kind: RegistrationKind,
  uniqueName: (wanted: Name) => Name,
  masks: boolean,
): Planned<Item>[] {
  const uniqueStem = uniqueNames("_");
  return items.map((item) => {
    const wanted = wantedNames(item, kind);
    const [stem, registerName] = [uniqueStem(wanted.stem), uniqueName(wanted.registerName)];
    return planned(wanted, stem, registerName, masks) as Planned<Item>;
  });
}
