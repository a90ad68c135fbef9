"""Actions: who is granted which, what stands in their way, and what they do."""
