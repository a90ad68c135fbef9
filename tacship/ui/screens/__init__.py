"""What the GM can be looking at. A screen takes keys and clicks, and paints itself as rows."""
