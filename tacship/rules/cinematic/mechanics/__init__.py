"""The rules that hold whatever action is taken."""
