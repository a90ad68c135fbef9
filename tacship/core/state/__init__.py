"""What a fight holds under any rules."""
