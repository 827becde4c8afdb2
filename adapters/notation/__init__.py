"""How people write each game's figures. Every reader of a sheet, a roll or a file parses here."""
