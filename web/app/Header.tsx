import { ChevronDown, Download, Moon, Sun } from "lucide-react";
import type { ReactElement } from "react";
import { Button, MenuTrigger } from "react-aria-components";
import { useStore } from "zustand";
import { ChoiceMenu } from "../figure/widgets/ChoiceMenu.tsx";
import { IconButton } from "../figure/widgets/IconButton.tsx";
import type { Theme } from "../plot/palette.ts";
import { Nav } from "./Nav.tsx";
import { navigation } from "./navigation.ts";
import { usePlayground } from "./playground/context.ts";
import { PRESETS } from "./playground/presets.ts";
import { UndoRedo } from "./playground/UndoRedo.tsx";
import { OpenDialog } from "./sharing/OpenDialog.tsx";
import { ShareDialog } from "./sharing/ShareDialog.tsx";
import { saveScenario } from "./sharing/save.ts";

interface HeaderProps {
  theme: Theme;
  onToggleTheme(): void;
}

export function Header({ theme, onToggleTheme }: HeaderProps): ReactElement {
  const isPlayground = useStore(navigation, (place) => place.page === "playground");
  return (
    <header className="header">
      <Nav />
      {isPlayground && <ScenarioTools />}
      <IconButton
        label={theme === "dark" ? "Light theme" : "Dark theme"}
        icon={theme === "dark" ? Sun : Moon}
        onPress={onToggleTheme}
      />
    </header>
  );
}

function ScenarioTools(): ReactElement {
  const { store, open } = usePlayground();
  const openPreset = (id: string): void => {
    const preset = PRESETS.find((preset) => preset.id === id);
    if (preset) open(preset.scenario);
  };
  return (
    <>
      <MenuTrigger>
        <Button className="button quiet">
          Presets
          <ChevronDown aria-hidden />
        </Button>
        <ChoiceMenu choices={PRESETS} onPick={openPreset} />
      </MenuTrigger>
      <UndoRedo />
      <div className="tool-group header-end">
        <OpenDialog />
        <Button className="button quiet" onPress={() => saveScenario(store.getState().scenario)}>
          <Download aria-hidden />
          <span className="wide-only">Save</span>
        </Button>
        <ShareDialog />
      </div>
    </>
  );
}
