"""What damage does once it lands, whatever dealt it."""
