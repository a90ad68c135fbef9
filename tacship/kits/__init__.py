"""What some rule sets share, but not all."""
