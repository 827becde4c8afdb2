import { useState } from "preact/hooks";
import { Panel } from "../ui/layout.tsx";
import { AddFromLibrary } from "./add-token.tsx";
import { Importer } from "./importer.tsx";

export function Library() {
  const [edition, setEdition] = useState(0);
  return (
    <div class="library">
      <Panel title="Library" name="padded">
        <AddFromLibrary edition={edition} isPage />
      </Panel>
      <Panel title="Import" name="padded">
        <Importer onImported={() => setEdition((before) => before + 1)} />
      </Panel>
    </div>
  );
}
