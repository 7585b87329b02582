import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { uniq } from "es-toolkit";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party)(?!.*\.([cm]?[jt]s|map)$)/i;

/** The notices of every package that has code in the bundle. */
export function licencesOf({ outputs }: Metafile): string {
  const files = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const byPackage = new Map<string, string[]>();
  for (const file of uniq(files).sort()) {
    const [found, name] = PACKAGE_FOLDER.exec(file) ?? [];
    if (!found) continue;
    // A package that was copied into another's build, without its papers, has the notice of our own copy.
    const folder = existsSync(join(found, "package.json")) ? found : `node_modules/${name}`;
    // A part of a package may have a notice of its own beside it.
    byPackage.set(folder, uniq([...(byPackage.get(folder) ?? [folder]), dirname(file)]));
  }
  const sections = uniq([...byPackage].map(([folder, folders]) => section(folder, folders)));
  return [
    "The files in this folder hold code from these packages, each under its own licence.\n",
    ...sections.sort(),
  ].join(`\n${"-".repeat(80)}\n`);
}

function section(packageFolder: string, folders: readonly string[]): string {
  const { name, version, license, author, repository } = JSON.parse(
    readFileSync(join(packageFolder, "package.json"), "utf8"),
  );
  const notices = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim()),
  );
  if (notices.length === 0 && !license) throw new Error(`${name} has no licence, so it cannot be bundled.`);
  const text =
    uniq(notices).join("\n\n") ||
    `Copyright ${author?.name ?? author ?? `the authors of ${repository?.url ?? name}`}.\nThe package has no licence file; its terms are at https://spdx.org/licenses/${license}.html`;
  return `${name} ${version} (${license ?? "see below"})\n\n${text}\n`;
}
