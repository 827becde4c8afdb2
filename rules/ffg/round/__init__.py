"""The round: initiative, maneuvers, Destiny, and what leftover symbols buy."""
