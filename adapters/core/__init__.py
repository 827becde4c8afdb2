"""What every platform shares: its contract, sheets, staying in step, events and macros."""
