"""FFG's skills, talents, qualities and weapon figures."""
