// Runs in Roll20's own page, the only place that knows which game this is and whether we are its GM.

const roll20 = window as { campaign_id?: string | number; is_gm?: boolean };
const { dataset } = document.documentElement;

const waiting = setInterval(() => {
  const lacking = (["is_gm", "campaign_id"] as const).find((name) => roll20[name] === undefined);
  // A chat or a sheet that is popped out has the game's address too.
  const isTheGame = /^\/editor\/?$/.test(location.pathname);
  dataset.vttbridgeLacks = lacking && isTheGame ? `the page's variable ${lacking}` : "";
  if (!roll20.campaign_id || !roll20.is_gm) return;
  clearInterval(waiting);
  dataset.vttbridgeGame = String(roll20.campaign_id);
}, 250);

export {};
