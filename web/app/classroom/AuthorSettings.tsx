import { type ReactElement, useState } from "react";
import { Button } from "react-aria-components";
import { ledbatIds } from "../../figure/controls/latecomer-fixes.ts";
import { HIDEABLE, type Hideable } from "../../sim/exercise/locks.ts";
import { isTelling, settingLabel, settingsOf, showSetting } from "../../sim/exercise/settings.ts";
import { type Choice, locate } from "../../sim/schema.ts";
import { isSwarm } from "../../sim/types.ts";
import { type AuthorProps, Box, Pick } from "./AuthorFields.tsx";
import { numberOrText, revise } from "./draft.ts";

type Access = "locked" | "unlocked";

const ACCESS: Choice<Access | "hidden">[] = [
  { id: "locked", label: "Locked" },
  { id: "unlocked", label: "May change" },
  { id: "hidden", label: "Hidden" },
];
const HIDEABLE_LABELS: Record<Hideable, string> = {
  results: "The results",
  network: "The network above the plots",
  guides: "The buffer's and targets' lines, and events",
  reasons: "Asking why",
  otherPlots: "Plots other than these",
};
const MOST_ROWS = 150;

/** For each setting: whether students may change it, may see it, or each get their own. */
export function AuthorSettings({ scenario, exercise }: AuthorProps): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const all = settingsOf(scenario);
  const isOffered = ({ path, field }: (typeof all)[number]): boolean =>
    Boolean(field["x-label"]) &&
    !field["x-once"] &&
    !path.endsWith(".id") &&
    !(path.includes("ink.buffer") && locate(scenario, path)?.value === null);
  const paths = all
    .filter(
      (it) =>
        it.path.endsWith(".source") ||
        (isOffered(it) && (showsAll || isTelling(it) || it.path === "seed")),
    )
    .map(({ path }) => path)
    // The link and the flows are what an exercise is usually about.
    .sort((a, b) => Number(b.includes(".")) - Number(a.includes(".")));
  const views = isSwarm(scenario)
    ? []
    : [
        ...(ledbatIds(scenario).length > 0 ? ["latecomerFix"] : []),
        "measure",
        ...(showsAll ? ["events"] : []),
      ];
  const named = [
    ...(exercise.unlocked ?? []),
    ...(exercise.hidden ?? []),
    ...(exercise.perStudent ?? []).map(({ set }) => set),
  ];
  const rows = [
    ...new Set([
      ...paths.slice(0, MOST_ROWS),
      ...views,
      ...named.filter((name) => !HIDEABLE.includes(name as Hideable)),
    ]),
  ];
  return (
    <>
      <section aria-label="What students may change">
        <h3>What students may change</h3>
        {rows.map((path) => (
          <SettingRow key={path} {...{ scenario, exercise, path }} />
        ))}
        <Button className="text-button" onPress={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show only the main settings" : "Show every setting"}
        </Button>
      </section>
      <section aria-label="Also hide">
        <h3>Also hide</h3>
        {HIDEABLE.map((what) => (
          <label key={what} className="pick">
            <input
              type="checkbox"
              checked={exercise.hidden?.includes(what) ?? false}
              onChange={({ target }) => list("hidden", what, target.checked)}
            />
            {HIDEABLE_LABELS[what]}
          </label>
        ))}
        <p className="note">
          A hidden setting hides the last four too. It is out of sight, but the plots may still tell
          it, as throughput does a rate, and the link must hold it.
        </p>
      </section>
    </>
  );
}

function list(name: "unlocked" | "hidden", path: string, isListed: boolean): void {
  revise((exercise) => {
    exercise[name] = [
      ...(exercise[name] ?? []).filter((it) => it !== path),
      ...(isListed ? [path] : []),
    ];
  });
}

function draw(path: string, values: number[] | undefined): void {
  revise((exercise) => {
    const others = (exercise.perStudent ?? []).filter(({ set }) => set !== path);
    exercise.perStudent = values ? [...others, { set: path, values }] : others;
  });
}

function SettingRow({ scenario, exercise, path }: AuthorProps & { path: string }): ReactElement {
  const found = locate(scenario, path);
  const label = settingLabel(scenario, path);
  const drawn = exercise.perStudent?.find(({ set }) => set === path);
  const seen = exercise.unlocked?.includes(path)
    ? "unlocked"
    : exercise.hidden?.includes(path)
      ? "hidden"
      : "locked";
  const value = found?.value;
  const choices: Choice[] = [
    ...ACCESS,
    ...(typeof value === "number"
      ? [
          { id: "locked drawn", label: "By name" },
          { id: "hidden drawn", label: "By name, hidden" },
        ]
      : []),
  ];
  const choose = (access: string): void => {
    list("unlocked", path, access === "unlocked");
    list("hidden", path, access.startsWith("hidden"));
    draw(
      path,
      access.endsWith("drawn") ? (drawn?.values ?? valuesAround(value as number)) : undefined,
    );
  };
  const kind = (value as { kind?: string } | null)?.kind;
  const isShown = found?.field["x-label"] && !drawn;
  return (
    <div className="setting-row" data-access={drawn ? "drawn" : seen}>
      <span>
        {label} {isShown && <span className="note">{showSetting(found.field, kind ?? value)}</span>}
      </span>
      <Pick
        label={label}
        choices={choices}
        value={drawn ? `${seen} drawn` : seen}
        onChange={choose}
      />
      {drawn && (
        <Box
          label="A student's name draws one of"
          value={drawn.values.join(", ")}
          onChange={(text) =>
            draw(
              path,
              text.split(/[,;]?\s+|;/).flatMap((it) => numberOrText(it.replace(/,$/, "")) ?? []),
            )
          }
        />
      )}
    </div>
  );
}

function valuesAround(value: number): number[] {
  const isSmallCount = Number.isInteger(value) && value < 5;
  const near = [0.6, 0.8, 1, 1.2, 1.4].map((part, at) =>
    isSmallCount ? value + at : value * part,
  );
  return [
    ...new Set(
      near.map((it) => (Number.isInteger(value) ? Math.round(it) : Number(it.toPrecision(2)))),
    ),
  ];
}
