const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What is not a number is handed on as text, for the engine to refuse in its usual words. */
export function typedNumber(text: string, unit: string): number | string {
  const bare = text.toLowerCase().replace(unit.toLowerCase(), "").trim();
  const percent = unit === "" && bare.endsWith("%") ? bare.slice(0, -1).trim() : "";
  if (DECIMAL.test(percent)) return Number((Number(percent) / 100).toPrecision(15));
  return DECIMAL.test(bare) ? Number(bare) : text;
}
