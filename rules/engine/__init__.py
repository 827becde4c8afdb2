"""What every verb of every game is played with."""
