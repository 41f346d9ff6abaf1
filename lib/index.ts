import "./graphql/preload.ts";

export type { Fix, Problem } from "./check/problem.ts";
export { type Compilation, compile } from "./compile.ts";
export type { FileRole, GeneratedFile } from "./emit/file.ts";
export type { GenerationRecord } from "./emit/project/record.ts";
export { type Choice, chooseOperations } from "./import/reimport/choose.ts";
export { type Match, matchImports } from "./import/reimport/match.ts";
export { reimport, type Reimported, type ReimportOptions } from "./import/reimport/reimport.ts";
export { breaksClients, type Revision } from "./import/reimport/report.ts";
export { entriesOf, readFolder } from "./import/sources/folder.ts";
export { mergeImport } from "./import/merge.ts";
export { readImport } from "./import/read.ts";
export { type Filters, selectOperations } from "./import/select.ts";
export type * from "./import/types.ts";
export { readZip } from "./import/sources/zip.ts";
export { limits } from "./limits.ts";
export type { Action, Change, Reconciled } from "./output/changes.ts";
export type { Disk } from "./output/disk.ts";
export { readRecord } from "./output/ownership.ts";
export { reconcile } from "./output/reconcile.ts";
export { zipProject } from "./output/zip.ts";
export { emptyProject } from "./project/starters/empty.ts";
export { exampleProject } from "./project/starters/example.ts";
export { loadProject, readProject } from "./project/load/load.ts";
export { saveProject } from "./project/format/save.ts";
export type * from "./project/types.ts";
export type { Result } from "./result.ts";
export {
  fromJsonSchema,
  objectFromJsonSchema,
} from "./schema/from-json-schema/from-json-schema.ts";
export type * from "./schema/types.ts";
