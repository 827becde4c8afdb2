import { VERSION } from "vttbridge/version";
import { type Closable, Dialog } from "../ui/layout.tsx";

const KEYS = [
  ["R", "Go to the roster"],
  ["↑ ↓", "Move through the roster; on the map, arrows move the token"],
  ["Shift+click", "Add a token to the selection"],
  ["Esc", "Leave a field; otherwise select nothing"],
  ["T", "Start the selected token's turn"],
  ["A", "Attack with the selected token: ↑ ↓ pick the target, and Enter plays it"],
  ["1 to 6", "Tap the attack's symbols, in their order"],
  ["E", "Edit the selected token"],
  ["N", "Next slot of the turn order; without one, next round"],
  ["Shift+N", "Next round"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Shift+Z", "Redo"],
  ["/", "Type a command; Tab completes it"],
];

export function HelpDialog({ onClose }: Closable) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="keys">
        {KEYS.map(([keys, does]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">Each macro button shows its own key, which wins over these.</p>
      <p class="hint">
        vttbridge {VERSION}{" "}
        is an unofficial fan tool. Its status and macro icons are by the artists of{" "}
        <a href="https://game-icons.net" target="_blank" rel="noreferrer">game-icons.net</a>, under
        CC BY 3.0.
      </p>
    </Dialog>
  );
}
