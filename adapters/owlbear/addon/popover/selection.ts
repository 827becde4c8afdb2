// The tokens of the open scene, and which of them this person has selected.

import OBR, { type Image } from "@owlbear-rodeo/sdk";
import { useEffect, useState } from "preact/hooks";
import { isToken, sceneItems } from "../tokens.ts";

export interface Selection {
  tokens: Image[];
  selected: Image[];
}

/** Null until Owlbear has answered. It listens for as long as the page lives. */
export function useSelection(): Selection | null {
  const [tokens, setTokens] = useState<Image[]>();
  const [ids, setIds] = useState<string[]>();
  useEffect(() => {
    const look = async () => setTokens((await sceneItems()).filter(isToken));
    OBR.scene.items.onChange((items) => setTokens(items.filter(isToken)));
    OBR.scene.onReadyChange(look);
    OBR.player.onChange(({ selection = [] }) => setIds(selection));
    void OBR.player.getSelection().then((selection = []) => setIds(selection));
    void look();
  }, []);
  if (!tokens || !ids) return null;
  return { tokens, selected: tokens.filter((token) => ids.includes(token.id)) };
}
