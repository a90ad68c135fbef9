"""Suggested turns and forecasts."""
