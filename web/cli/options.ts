import { InvalidArgumentError, Option } from "commander";

export function jobsOption(): Option {
  return new Option(
    "--jobs <n>",
    "how many runs go at once (default: one for each core)",
  ).argParser((text) => {
    if (/^\s*0*[1-9]\d*\s*$/.test(text)) return Number(text);
    throw new InvalidArgumentError("Allowed: a whole number from 1");
  });
}
