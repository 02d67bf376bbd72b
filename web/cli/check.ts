import { Command } from "commander";
import { check, type Report, type Verdict } from "../index.ts";
import { InputError } from "../sim/input-error.ts";
import { FILE_HELP, nameOf, naming, readArgument } from "./input.ts";

const MISSED = 1;

export const checkCommand = new Command("check")
  .description('run scenarios against the bands in their "expect"; exit status 1 on a miss')
  .argument("<files...>", `each ${FILE_HELP}`)
  .action(async (files: string[]) => {
    // Nothing is printed until every file has proved to be good input.
    const reports: [string, Report][] = [];
    for (const file of files) reports.push([nameOf(file), await checkFile(file)]);

    for (const [name, { holds, verdicts }] of reports) {
      console.log(`${holds ? "ok  " : "MISS"}  ${name}`);
      for (const verdict of verdicts) if (!verdict.holds) console.log(`      ${miss(verdict)}`);
    }
    const held = reports.filter(([, report]) => report.holds).length;
    console.log(`${held} of ${reports.length} hold`);
    if (held < reports.length) process.exitCode = MISSED;
  });

async function checkFile(file: string): Promise<Report> {
  const scenario = await readArgument(file);
  return naming(file, () => {
    if (Object.keys(scenario.expect ?? {}).length === 0) {
      const example = '{ "utilization": [0.9, 1] }';
      throw new InputError(`expect: has nothing to check. Allowed: bands, such as ${example}`);
    }
    return check(scenario);
  });
}

function miss({ figure, value, low, high }: Verdict): string {
  const shown = value === null ? "undefined" : Number(value.toPrecision(6));
  return `${figure} is ${shown}, expected ${low} to ${high}`;
}
