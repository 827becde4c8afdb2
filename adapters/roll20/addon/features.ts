// What the add-on does, in the words that say that it is off.

export const FEATURES = {
  link: "Everything that goes through the chat",
  tokens: "Following the tokens",
  bars: "Showing damage on bars",
  markers: "Showing status icons",
  tooltip: "Showing criticals in tooltips",
  fog: "Showing foes to players before they act",
  turns: "Following the turn order",
  dice: "Adding dice to rolls",
};
