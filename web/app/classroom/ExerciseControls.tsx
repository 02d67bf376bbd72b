import { Fragment, type ReactElement } from "react";
import { FeaturedControl } from "../../figure/controls/FeaturedControl.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { LatecomerFixForAll } from "../../figure/controls/LatecomerFix.tsx";
import { covers } from "../../sim/exercise/locks.ts";
import { isTelling, settingLabel, settingsOf, showSetting } from "../../sim/exercise/settings.ts";
import type { AnyScenario } from "../../sim/types.ts";
import { ScriptControls } from "../script/ScriptControls.tsx";

const MOST_GIVEN = 60;

/** The control for one entry of `unlocked`. */
export function UnlockedControl({ name }: { name: string }): ReactElement {
  if (name === "latecomerFix") return <LatecomerFixForAll />;
  if (name === "measure") return <p className="note">Drag the measure window, under the plots.</p>;
  if (name === "events")
    return <p className="note">Add events with the diamond on the timeline.</p>;
  if (name.endsWith(".controller.source"))
    return <ScriptControls path={name.replace(/\.source$/, "")} />;
  return (
    <>
      <FeaturedControl name={name} />
      {/\.(controller|queue)$/.test(name) && <FieldList of={name} which="common" />}
    </>
  );
}

/** The settings that a student may read, and not change. */
export function Given({ scenario }: { scenario: AnyScenario }): ReactElement {
  const { unlocked, hidden } = scenario.exercise ?? {};
  const given = settingsOf(scenario).filter((it) => isTelling(it) && !covers(unlocked, it.path));
  return (
    <More about="the settings" label="The fixed settings">
      <dl className="given">
        {given.slice(0, MOST_GIVEN).map(({ path, field, value }) => (
          <Fragment key={path}>
            <dt>{settingLabel(scenario, path).replace(/^(.*?) of (.*)$/, "$2: $1")}</dt>
            <dd>{covers(hidden, path) ? "hidden" : showSetting(field, value)}</dd>
          </Fragment>
        ))}
      </dl>
    </More>
  );
}
