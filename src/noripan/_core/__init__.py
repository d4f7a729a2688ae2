"""What every game needs. Private."""
